#include "config.h"

#include <glib/gi18n.h>

#include "flg-pprof-fields.h"
#include "flg-pprof-file.h"
#include "flg-pprof-units.h"
#include "flg-protobuf.h"

/* The tables stay in memory, so they get a tighter limit than the stream. */
#define MAX_TABLES_MIB 2048

typedef struct
{
  FlgPprofFile *file;
  FlgInterner nodes, labels;
  FlgIdMap functions, locations, mappings;
  GArray *stack; /* the location ids of one sample */
  GArray *path;  /* the nodes of the last sample, root first */
  guint n_values;
  guint64 last_string, last_string_place;
  guint64 place, tables_size;
} Parser;

gboolean
flg_pprof_file_sniff (const FlgHead *head)
{
  FlgProtobuf profile = { head->bytes };
  FlgProtobufField field, first;

  /* There is no magic, but each of these signs holds a byte that text does not. */
  while (flg_protobuf_read_field (&profile, &field) && field.number <= PROFILE_LAST)
    {
      FlgProtobuf message = { field.bytes };

      if (field.number == PROFILE_STRING)
        return field.has_bytes && field.value == 0;
      if (!field.has_bytes && field.number < PROFILE_STRING)
        return FALSE;
      if (flg_protobuf_read_field (&message, &first))
        return first.number <= 2 && (!first.has_bytes || field.number == PROFILE_SAMPLE);
    }
  return FALSE;
}

/* The highest index is checked once the table is known. */
static guint64
note_string (Parser *self, guint64 string)
{
  if (string > self->last_string)
    {
      self->last_string = string;
      self->last_string_place = self->place;
    }
  return string;
}

/* An unknown line is written as 0 or -1. */
static guint32
to_line (guint64 value)
{
  return value <= G_MAXINT32 ? value : 0;
}

static gboolean
read_type (Parser *self, FlgSlice message, FlgPprofType *type)
{
  guint64 fields[TYPE_END];

  if (!flg_protobuf_read_numbers (message, fields, TYPE_END))
    return FALSE;
  type->type = note_string (self, fields[TYPE_TYPE]);
  type->unit = note_string (self, fields[TYPE_UNIT]);
  return TRUE;
}

static gboolean
read_label (Parser *self, FlgSlice message, FlgId *chain)
{
  guint64 fields[LABEL_END];
  FlgPprofLabel label = { .previous = *chain };

  if (!flg_protobuf_read_numbers (message, fields, LABEL_END))
    return FALSE;
  label.key = note_string (self, fields[LABEL_KEY]);
  label.text = note_string (self, fields[LABEL_TEXT]);
  label.number = fields[LABEL_NUMBER];
  label.unit = note_string (self, fields[LABEL_UNIT]);
  *chain = flg_interner_add (&self->labels, &label);
  return TRUE;
}

static FlgId
add_nodes (Parser *self)
{
  guint n_known = self->path->len, depth = self->stack->len;
  FlgId parent = FLG_NONE;

  g_array_set_size (self->path, depth);
  for (guint i = 0; i < depth; i++)
    {
      FlgPprofNode node = { g_array_index (self->stack, guint64, depth - 1 - i), parent, i };
      FlgId *step = &g_array_index (self->path, FlgId, i);

      if (i >= n_known
          || FLG_PPROF_ROW (self->nodes.records, Node, *step)->location != node.location)
        {
          *step = flg_interner_add_child (&self->nodes, node.parent, &node);
          n_known = 0;
        }
      parent = *step;
    }
  return parent;
}

static gboolean
read_sample (Parser *self, FlgSlice bytes)
{
  FlgPprofSample sample = { FLG_NONE, FLG_NONE };
  GArray *values = self->file->values;
  guint first_value = values->len;
  FlgProtobuf message = { bytes };
  FlgProtobufField field;
  gboolean valid = TRUE;

  g_array_set_size (self->stack, 0);
  while (valid && flg_protobuf_read_field (&message, &field))
    if (field.number == SAMPLE_LOCATION)
      valid = flg_protobuf_append_numbers (&field, self->stack);
    else if (field.number == SAMPLE_VALUE)
      valid = flg_protobuf_append_numbers (&field, values);
    else if (field.number == SAMPLE_LABEL)
      valid = field.has_bytes && read_label (self, field.bytes, &sample.labels);

  if (self->file->samples->len == 0)
    self->n_values = values->len;
  if (!valid || message.broken || values->len - first_value != self->n_values
      || self->stack->len > FLG_MAX_DEPTH)
    return FALSE;
  sample.node = add_nodes (self);
  g_array_append_val (self->file->samples, sample);
  return TRUE;
}

static gboolean
read_mapping (Parser *self, FlgSlice message)
{
  guint64 fields[MAPPING_END];

  if (!flg_protobuf_read_numbers (message, fields, MAPPING_END))
    return FALSE;
  *flg_id_map_reach (&self->mappings, fields[MAPPING_ID]) =
      note_string (self, fields[MAPPING_FILE]);
  self->file->has_mappings = TRUE;
  return TRUE;
}

static gboolean
read_line (Parser *self, FlgSlice message)
{
  guint64 fields[LINE_END];
  FlgPprofLine line;

  if (!flg_protobuf_read_numbers (message, fields, LINE_END))
    return FALSE;
  line = (FlgPprofLine){ fields[LINE_FUNCTION], to_line (fields[LINE_LINE]) };
  g_array_append_val (self->file->lines, line);
  return TRUE;
}

static gboolean
read_location (Parser *self, FlgSlice bytes)
{
  FlgPprofLocation location = { .first_line = self->file->lines->len };
  FlgProtobuf message = { bytes };
  FlgProtobufField field;
  guint64 id = 0;

  while (flg_protobuf_read_field (&message, &field))
    if (field.number == LOCATION_ID)
      id = field.value;
    else if (field.number == LOCATION_MAPPING)
      location.mapping = field.value;
    else if (field.number == LOCATION_ADDRESS)
      location.address = field.value;
    else if (field.number == LOCATION_LINE && !(field.has_bytes && read_line (self, field.bytes)))
      return FALSE;

  location.n_lines = self->file->lines->len - location.first_line;
  *flg_id_map_reach (&self->locations, id) = self->file->locations->len;
  g_array_append_val (self->file->locations, location);
  return !message.broken;
}

static gboolean
read_function (Parser *self, FlgSlice message)
{
  guint64 fields[FUNCTION_END];
  FlgPprofFunction function;

  if (!flg_protobuf_read_numbers (message, fields, FUNCTION_END))
    return FALSE;
  function.name = note_string (self, fields[FUNCTION_NAME]);
  function.system_name = note_string (self, fields[FUNCTION_SYSTEM_NAME]);
  function.file = note_string (self, fields[FUNCTION_FILE]);
  function.line = to_line (fields[FUNCTION_LINE]);
  *flg_id_map_reach (&self->functions, fields[FUNCTION_ID]) = self->file->functions->len;
  g_array_append_val (self->file->functions, function);
  return TRUE;
}

static gboolean
read_record (Parser *self, const FlgProtobufField *field)
{
  FlgPprofFile *file = self->file;
  FlgPprofType type = { 0 };

  if (field->number <= PROFILE_STRING && !field->has_bytes)
    return FALSE;

  switch (field->number)
    {
    case PROFILE_TYPE:
      if (!read_type (self, field->bytes, &type))
        return FALSE;
      g_array_append_val (file->types, type);
      return TRUE;
    case PROFILE_SAMPLE:
      return read_sample (self, field->bytes);
    case PROFILE_MAPPING:
      return read_mapping (self, field->bytes);
    case PROFILE_LOCATION:
      return read_location (self, field->bytes);
    case PROFILE_FUNCTION:
      return read_function (self, field->bytes);
    case PROFILE_STRING:
      g_ptr_array_add (file->strings,
                       g_utf8_make_valid (field->bytes.data, (gssize) field->bytes.size));
      return TRUE;
    case PROFILE_DROP_FRAMES:
      file->drop_frames = note_string (self, field->value);
      return TRUE;
    case PROFILE_KEEP_FRAMES:
      file->keep_frames = note_string (self, field->value);
      return TRUE;
    case PROFILE_PERIOD_TYPE:
      return read_type (self, field->bytes, &file->period_type);
    case PROFILE_DEFAULT_TYPE:
      file->default_type = note_string (self, field->value);
      return TRUE;
    default:
      return TRUE;
    }
}

static gboolean
check_memory (Parser *self, const FlgProtobufField *field, GError **error)
{
  guint64 size;

  if (field->number != PROFILE_SAMPLE)
    self->tables_size += sizeof (FlgPprofFunction) + field->bytes.size;
  size = self->tables_size + self->nodes.records->len * sizeof (FlgPprofNode)
         + self->labels.records->len * sizeof (FlgPprofLabel)
         + self->file->samples->len * sizeof (FlgPprofSample)
         + self->file->values->len * sizeof (gint64);
  return size >> 20 < MAX_TABLES_MIB
         || flg_fail (error, FLG_ERROR_LIMIT, _ ("the tables are larger than the limit of %d MiB"),
                      MAX_TABLES_MIB);
}

static gboolean
read_records (Parser *self, GError **error)
{
  FlgInput *input = self->file->input;
  FlgSlice next;

  while ((next = flg_input_peek (input, FLG_PROTOBUF_MAX_HEADER)).size > 0)
    {
      FlgProtobuf header = { next };
      FlgProtobufField field;

      self->place = flg_input_get_offset (input);
      flg_input_set_place (input, self->place);
      if (!flg_protobuf_read_header (&header, &field))
        return next.size < FLG_PROTOBUF_MAX_HEADER
                   ? flg_fail (error, FLG_ERROR_TRUNCATED, _ ("the file is cut off"))
                   : flg_fail (error, FLG_ERROR_INVALID, _ ("a record is damaged"));
      flg_input_skip (input, next.size - header.rest.size);

      field.bytes.size = field.has_bytes ? MIN (field.value, G_MAXSIZE) : 0;
      field.bytes.data = flg_input_read (input, field.bytes.size);
      if (field.bytes.data == NULL)
        return flg_fail (error, FLG_ERROR_TRUNCATED, _ ("the file is cut off"));
      if (!read_record (self, &field))
        return flg_fail (error, FLG_ERROR_INVALID, _ ("a record is damaged"));
      if (!check_memory (self, &field, error))
        return FALSE;
    }
  flg_input_set_place (input, flg_input_get_offset (input));
  return TRUE;
}

static gboolean
check_tables (Parser *self, GError **error)
{
  FlgPprofFile *file = self->file;

  if (self->last_string >= file->strings->len)
    {
      flg_input_set_place (file->input, self->last_string_place);
      return flg_fail (error, FLG_ERROR_INVALID,
                       _ ("string %llu is missing; the file may be cut off"),
                       (unsigned long long) self->last_string);
    }
  if (flg_pprof_file_get_string (file, 0)[0] != '\0')
    return flg_fail (error, FLG_ERROR_INVALID, _ ("the first string is not empty"));
  if (file->samples->len == 0)
    return flg_fail (error, FLG_ERROR_INVALID, _ ("the profile holds no samples"));
  if (file->types->len == 0 || file->types->len != self->n_values)
    return flg_fail (error, FLG_ERROR_INVALID,
                     _ ("the samples do not have one value for each sample type"));
  return TRUE;
}

static gboolean
resolve_ids (Parser *self, GError **error)
{
  FlgPprofFile *file = self->file;

  for (guint i = 0; i < file->nodes->len; i++)
    {
      FlgPprofNode *node = FLG_PPROF_ROW (file->nodes, Node, i);
      unsigned long long id = node->location;

      if ((node->location = *flg_id_map_reach (&self->locations, id)) == FLG_NONE)
        return flg_fail (error, FLG_ERROR_INVALID,
                         _ ("location %llu is missing; the file may be cut off"), id);
    }

  for (guint i = 0; i < file->lines->len; i++)
    {
      FlgPprofLine *line = FLG_PPROF_ROW (file->lines, Line, i);
      unsigned long long id = line->function;

      line->function = *flg_id_map_reach (&self->functions, id);
      if (line->function == FLG_NONE && id != 0)
        return flg_fail (error, FLG_ERROR_INVALID,
                         _ ("function %llu is missing; the file may be cut off"), id);
      if (line->function == FLG_NONE)
        {
          /* Id 0 means that the function is not known. */
          line->function = *flg_id_map_reach (&self->functions, id) = file->functions->len;
          g_array_set_size (file->functions, file->functions->len + 1);
        }
    }

  for (guint i = 0; i < file->locations->len; i++)
    {
      FlgPprofLocation *location = FLG_PPROF_ROW (file->locations, Location, i);
      FlgId name = *flg_id_map_reach (&self->mappings, location->mapping);

      location->mapping = name != FLG_NONE ? name : 0;
    }
  return TRUE;
}

static void
parser_init (Parser *self, FlgPprofFile *file)
{
  *self = (Parser){ .file = file };
  flg_interner_init (&self->nodes, sizeof (FlgPprofNode));
  flg_interner_init (&self->labels, sizeof (FlgPprofLabel));
  flg_id_map_init (&self->functions);
  flg_id_map_init (&self->locations);
  flg_id_map_init (&self->mappings);
  self->stack = g_array_new (FALSE, FALSE, sizeof (guint64));
  self->path = g_array_new (FALSE, FALSE, sizeof (FlgId));

  file->types = g_array_new (FALSE, FALSE, sizeof (FlgPprofType));
  file->functions = g_array_new (FALSE, TRUE, sizeof (FlgPprofFunction));
  file->lines = g_array_new (FALSE, FALSE, sizeof (FlgPprofLine));
  file->locations = g_array_new (FALSE, FALSE, sizeof (FlgPprofLocation));
  file->nodes = g_array_ref (self->nodes.records);
  file->labels = g_array_ref (self->labels.records);
  file->samples = g_array_new (FALSE, FALSE, sizeof (FlgPprofSample));
  file->values = g_array_new (FALSE, FALSE, sizeof (gint64));
  file->strings = g_ptr_array_new_with_free_func (g_free);
}

static void
parser_clear (Parser *self)
{
  flg_interner_clear (&self->nodes);
  flg_interner_clear (&self->labels);
  flg_id_map_clear (&self->functions);
  flg_id_map_clear (&self->locations);
  flg_id_map_clear (&self->mappings);
  g_array_unref (self->stack);
  g_array_unref (self->path);
}

FlgPprofFile *
flg_pprof_file_read (FlgInput *input, GError **error)
{
  g_autoptr (FlgPprofFile) file = g_new0 (FlgPprofFile, 1);
  gboolean valid;
  Parser parser;

  file->input = input;
  parser_init (&parser, file);
  valid = read_records (&parser, error) && check_tables (&parser, error)
          && resolve_ids (&parser, error);
  parser_clear (&parser);
  return valid ? g_steal_pointer (&file) : NULL;
}

void
flg_pprof_file_free (FlgPprofFile *self)
{
  GArray *tables[] = {
    self->types, self->functions, self->lines,   self->locations,
    self->nodes, self->labels,    self->samples, self->values,
  };

  for (guint i = 0; i < G_N_ELEMENTS (tables); i++)
    g_array_unref (tables[i]);
  g_ptr_array_unref (self->strings);
  g_free (self);
}

FlgId
flg_pprof_add_label (const FlgPprofFile *self, FlgBuilder *builder, FlgId chain,
                     const FlgPprofLabel *label)
{
  FlgId key = flg_builder_add_string (builder, flg_pprof_file_get_string (self, label->key), -1);
  const char *unit = flg_pprof_file_get_string (self, label->unit);
  g_autofree char *amount = NULL;
  const char *value;

  /* `bytes=64` has said its unit already. */
  if (g_str_equal (unit, flg_builder_get_string (builder, key)))
    unit = "";
  if (label->text == 0)
    amount = flg_pprof_format_amount ((gint64) label->number, unit);
  value = amount != NULL ? amount : flg_pprof_file_get_string (self, label->text);
  return flg_builder_add_label (builder, chain, key, flg_builder_add_string (builder, value, -1));
}
