/* Recognizes and scans a .flameglass file. */

#include "config.h"

#include <glib/gi18n.h>

#include "flg-flameglass-file.h"
#include "flg-json-fields.h"

#define MAX_DECIMALS 18
#define MAX_UNKNOWN_LISTED 5
#define MAX_UNKNOWN_LENGTH 40

typedef struct
{
  FlgFlameglassFile file;
  FlgJson json;
  FlgMetric metrics[FLG_MAX_METRICS];
  GPtrArray *metric_names;
  gint64 default_metric;
  guint64 default_metric_offset;
  gboolean has_kinds, has_inference_trait;
  GHashTable *seen;
  GString *unknown; /* the first few */
  guint64 n_unknown;
} Reader;

static void
note_unknown (gpointer reader, const char *place, FlgSlice name)
{
  Reader *self = reader;

  if (self->n_unknown < MAX_UNKNOWN_LISTED)
    g_string_append_printf (self->unknown, "%s%s%.*s", self->n_unknown > 0 ? ", " : "", place,
                            (int) MIN (name.size, MAX_UNKNOWN_LENGTH), name.data);
  else if (self->n_unknown == MAX_UNKNOWN_LISTED)
    g_string_append (self->unknown, ", …");
  self->n_unknown++;
}

static void
warn_of_unknown (Reader *self)
{
  for (guint bit = 0; bit < 64; bit++)
    if (self->file.unknown_flags >> bit & 1)
      {
        g_autofree char *flag = g_strdup_printf ("%llu", 1ULL << bit);

        note_unknown (self, "frames.flags=", (FlgSlice){ flag, strlen (flag) });
      }
  if (self->n_unknown > 0)
    flg_builder_warn (
        self->file.builder,
        ngettext (
            "Ignored %llu part of the file that this version of Flameglass does not know: %s",
            "Ignored %llu parts of the file that this version of Flameglass does not know: %s",
            self->n_unknown),
        (unsigned long long) self->n_unknown, self->unknown->str);
}

static int
find_column (FlgFlameglassTable table, FlgSlice name)
{
  for (int i = 0; flg_flameglass_columns[table][i].name != NULL; i++)
    if (flg_json_equals (name, flg_flameglass_columns[table][i].name))
      return i;
  return -1;
}

static char *
read_text (FlgJson *json)
{
  FlgSlice text = flg_json_read_string (json);

  return g_utf8_make_valid (text.data, (gssize) text.size);
}

static guint
read_word (FlgJson *json, const char *const *names)
{
  int index = flg_json_find (flg_json_read_string (json), names);
  g_autofree char *choices = g_strjoinv (", ", (char **) names);

  if (index < 0)
    flg_json_fail (json, FLG_ERROR_INVALID, _ ("expected one of: %s"), choices);
  return MAX (index, 0);
}

static void
read_version (Reader *self)
{
  long long version = flg_json_read_integer (&self->json);

  if (version > FLG_FLAMEGLASS_VERSION)
    flg_json_fail (&self->json, FLG_ERROR_UNRECOGNIZED,
                   _ ("the file has version %lld of the format, but this program reads only up to "
                      "version %d; update Flameglass"),
                   version, FLG_FLAMEGLASS_VERSION);
  else if (version < 1)
    flg_json_fail (&self->json, FLG_ERROR_INVALID, _ ("there is no version %lld of the format"),
                   version);
}

/* Returns its name. */
static char *
read_metric (Reader *self, FlgMetric *metric)
{
  FlgJson *json = &self->json;
  g_autofree char *name = NULL;
  gboolean has_unit = FALSE;
  gint64 decimals = 0;
  FlgSlice key;

  flg_json_enter_object (json);
  while (flg_json_next_member (json, &key))
    if (flg_json_equals (key, "name"))
      {
        g_free (name);
        name = read_text (json);
      }
    else if (flg_json_equals (key, "unit"))
      {
        metric->unit = read_word (json, flg_unit_names);
        has_unit = TRUE;
      }
    else if (flg_json_equals (key, "kind"))
      {
        FlgSlice word = flg_json_read_string (json);
        int kind = flg_json_find (word, flg_metric_kind_names);

        if (kind < 0)
          note_unknown (self, "metrics.kind=", word);
        metric->kind = kind < 0 ? FLG_METRIC_OTHER : (FlgMetricKind) kind;
        self->has_kinds = TRUE;
      }
    else if (flg_json_equals (key, "decimals"))
      decimals = flg_json_read_integer (json);
    else if (flg_json_equals (key, "spans_time"))
      metric->spans_time = flg_json_read_boolean (json);
    else if (flg_json_equals (key, "counts_calls"))
      metric->counts_calls = flg_json_read_boolean (json);
    else
      note_unknown (self, "metrics.", key);

  if (name == NULL || !has_unit)
    flg_json_fail (json, FLG_ERROR_INVALID, _ ("a metric needs a name and a unit"));
  if (decimals < 0 || decimals > MAX_DECIMALS)
    flg_json_fail (json, FLG_ERROR_INVALID, _ ("a metric has from 0 to %d decimals"), MAX_DECIMALS);
  metric->decimals = decimals;
  return g_steal_pointer (&name);
}

static void
read_metrics (Reader *self)
{
  flg_json_enter_array (&self->json);
  while (flg_json_next_item (&self->json))
    if (self->file.n_metrics < FLG_MAX_METRICS)
      g_ptr_array_add (self->metric_names,
                       read_metric (self, &self->metrics[self->file.n_metrics++]));
    else
      flg_json_fail (&self->json, FLG_ERROR_LIMIT,
                     _ ("there are more metrics than the limit of %d"), FLG_MAX_METRICS);
}

static void
read_default_metric (Reader *self)
{
  self->default_metric_offset = flg_json_get_offset (&self->json);
  self->default_metric = flg_json_read_integer (&self->json);
}

static void
read_wait (Reader *self)
{
  FlgWait wait = flg_flameglass_read_wait (&self->json, note_unknown, self);

  flg_builder_set_wait (self->file.builder, &wait);
}

static void
read_project (Reader *self)
{
  g_autofree char *folder = read_text (&self->json);

  flg_builder_set_project (self->file.builder, folder);
}

static void
read_clock (Reader *self)
{
  self->file.clock = read_word (&self->json, flg_flameglass_clock_names);
}

static void
read_traits (Reader *self)
{
  flg_json_enter_array (&self->json);
  while (flg_json_next_item (&self->json))
    {
      FlgSlice word = flg_json_read_string (&self->json);
      int bit = flg_json_find (word, flg_flameglass_trait_names);

      if (bit >= 0)
        flg_builder_add_traits (self->file.builder, 1 << bit);
      else if (flg_json_equals (word, "inference"))
        self->has_inference_trait = TRUE;
      else
        note_unknown (self, "traits=", word);
    }
}

static void
read_warnings (Reader *self)
{
  flg_json_enter_array (&self->json);
  while (flg_json_next_item (&self->json))
    {
      g_autofree char *text = read_text (&self->json);

      flg_builder_warn (self->file.builder, "%s", text);
    }
}

static void
read_strings (Reader *self)
{
  GArray *ids = self->file.ids[FLG_FLAMEGLASS_STRINGS];

  flg_json_enter_array (&self->json);
  while (flg_json_next_row (&self->json, ids))
    {
      FlgSlice text = flg_json_read_string (&self->json);
      FlgId id = flg_builder_add_slice (self->file.builder, text);
      g_autoptr (GError) error = NULL;

      if (ids->len == 0 && text.size > 0)
        flg_json_fail (&self->json, FLG_ERROR_INVALID, _ ("the first string must be empty"));
      if (!flg_builder_check (self->file.builder, &error))
        flg_json_fail (&self->json, error->code, "%s", error->message);
      g_array_append_val (ids, id);
    }
}

static const struct
{
  const char *name;
  void (*read) (Reader *self);
  gboolean required;
} header_members[] = {
  { "flameglass", read_version, TRUE },
  { "metrics", read_metrics, TRUE },
  { "default_metric", read_default_metric },
  { "wait", read_wait },
  { "project", read_project },
  { "clock", read_clock },
  { "traits", read_traits },
  { "warnings", read_warnings },
  { "strings", read_strings, TRUE },
};

/* Fails at the second sight of @member, which is any address that stands for it. */
static gboolean
is_new (Reader *self, gconstpointer member)
{
  if (!g_hash_table_add (self->seen, (gpointer) member))
    flg_json_fail (&self->json, FLG_ERROR_INVALID, _ ("this member is given twice"));
  return !flg_json_has_failed (&self->json);
}

static void
read_column (FlgJson *json, const FlgFlameglassColumn *column, FlgFlameglassValues *out)
{
  out->offset = flg_json_get_offset (json);
  out->values = g_array_new (FALSE, FALSE, sizeof (gint64));
  if (!column->nested)
    {
      flg_json_read_integers (json, out->values);
      return;
    }

  out->ends = g_array_new (FALSE, FALSE, sizeof (guint));
  flg_json_enter_array (json);
  while (flg_json_next_row (json, out->ends))
    {
      flg_json_read_integers (json, out->values);
      g_array_append_val (out->ends, out->values->len);
    }
}

static gboolean
check_within (Reader *self, const char *member, GError **error)
{
  if (flg_json_check (&self->json, error))
    return TRUE;
  g_prefix_error (error, "%s: ", member);
  return FALSE;
}

static gboolean
read_table (Reader *self, FlgFlameglassTable table, GError **error)
{
  g_autofree char *place = g_strconcat (flg_flameglass_table_names[table], ".", NULL);
  FlgSlice key;

  flg_json_enter_object (&self->json);
  while (flg_json_next_member (&self->json, &key))
    {
      int index = find_column (table, key);
      const FlgFlameglassColumn *column;
      g_autofree char *path = NULL;

      if (index < 0)
        {
          note_unknown (self, place, key);
          continue;
        }
      column = &flg_flameglass_columns[table][index];
      path = g_strconcat (place, column->name, NULL);
      if (is_new (self, column))
        read_column (&self->json, column, &self->file.columns[table][index]);
      if (!check_within (self, path, error))
        return FALSE;
    }
  return check_within (self, flg_flameglass_table_names[table], error);
}

static gboolean
read_member (Reader *self, FlgSlice key, GError **error)
{
  int table = flg_json_find (key, flg_flameglass_table_names);

  for (guint i = 0; i < G_N_ELEMENTS (header_members); i++)
    if (flg_json_equals (key, header_members[i].name))
      {
        if (is_new (self, &header_members[i]))
          header_members[i].read (self);
        return check_within (self, header_members[i].name, error);
      }
  if (table < 0)
    note_unknown (self, "", key);
  return table < 0 || read_table (self, table, error);
}

/* A file without kinds says only that its calls are inferences, and has these names. */
static FlgMetricKind
imply_kind (const char *name, const FlgMetric *metric)
{
  if (metric->counts_calls)
    return g_str_equal (name, "llvm") ? FLG_METRIC_CODEGEN : FLG_METRIC_INFERENCE;
  return g_str_equal (name, "sampled-time") ? FLG_METRIC_CPU : FLG_METRIC_OTHER;
}

static gboolean
build_header (Reader *self, GError **error)
{
  FlgBuilder *builder = self->file.builder;

  for (guint i = 0; i < G_N_ELEMENTS (header_members); i++)
    if (header_members[i].required && !g_hash_table_contains (self->seen, &header_members[i]))
      return flg_fail (error, FLG_ERROR_INVALID, _ ("“%s” is missing"), header_members[i].name);
  if (self->file.n_metrics == 0)
    return flg_fail (error, FLG_ERROR_INVALID, _ ("the list of metrics is empty"));
  if (self->default_metric < 0 || self->default_metric >= self->file.n_metrics)
    {
      flg_input_set_place (self->file.input, self->default_metric_offset);
      return flg_fail (error, FLG_ERROR_INVALID, _ ("default_metric: there is no metric %lld"),
                       (long long) self->default_metric);
    }

  for (guint i = 0; i < self->file.n_metrics; i++)
    {
      self->metrics[i].name = flg_builder_add_string (builder, self->metric_names->pdata[i], -1);
      if (!self->has_kinds && self->has_inference_trait)
        self->metrics[i].kind = imply_kind (self->metric_names->pdata[i], &self->metrics[i]);
      flg_builder_add_metric (builder, &self->metrics[i]);
    }
  flg_builder_set_default_metric (builder, self->default_metric);
  flg_builder_set_clock (builder, self->file.clock);
  return TRUE;
}

static void
reader_clear (Reader *self)
{
  for (guint table = 0; table < FLG_FLAMEGLASS_N_TABLES; table++)
    {
      g_array_unref (self->file.ids[table]);
      for (guint i = 0; i < FLG_FLAMEGLASS_MAX_COLUMNS; i++)
        {
          g_clear_pointer (&self->file.columns[table][i].values, g_array_unref);
          g_clear_pointer (&self->file.columns[table][i].ends, g_array_unref);
        }
    }
  g_ptr_array_unref (self->metric_names);
  g_hash_table_unref (self->seen);
  g_string_free (self->unknown, TRUE);
  flg_json_clear (&self->json);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Reader, reader_clear)

static gboolean
read_flameglass (FlgInput *input, FlgBuilder *builder, GError **error)
{
  g_auto (Reader) self = { .file = { input, builder },
                           .metric_names = g_ptr_array_new_with_free_func (g_free),
                           .seen = g_hash_table_new (NULL, NULL),
                           .unknown = g_string_new (NULL) };
  FlgSlice key;

  for (guint table = 0; table < FLG_FLAMEGLASS_N_TABLES; table++)
    self.file.ids[table] = g_array_new (FALSE, FALSE, sizeof (FlgId));
  flg_json_skip_title (input, builder);
  flg_json_init (&self.json, input);
  flg_json_enter_object (&self.json);
  while (flg_json_next_member (&self.json, &key))
    if (!read_member (&self, key, error))
      return FALSE;
  if (!flg_json_finish (&self.json, error) || !build_header (&self, error)
      || !flg_flameglass_file_build (&self.file, error))
    return FALSE;
  warn_of_unknown (&self);
  return TRUE;
}

/* Leaves @json after the value if it returns FALSE. */
static gboolean
looks_like_table (FlgJson *json, FlgFlameglassTable table)
{
  FlgSlice key;

  if (table == FLG_FLAMEGLASS_STRINGS && flg_json_peek (json) == FLG_JSON_ARRAY)
    {
      flg_json_enter_array (json);
      for (guint i = 0; flg_json_next_item (json); i++)
        if (i == 0 && flg_json_peek (json) == FLG_JSON_STRING
            && flg_json_read_string (json).size == 0)
          return !flg_json_has_failed (json);
    }
  else if (flg_json_peek (json) == FLG_JSON_OBJECT)
    {
      flg_json_enter_object (json);
      while (flg_json_next_member (json, &key))
        if (find_column (table, key) >= 0 && flg_json_peek (json) == FLG_JSON_ARRAY)
          return TRUE;
    }
  return FALSE;
}

/* A tool that rewrites JSON may move the version behind a table that outlasts the head. */
static gboolean
sniff_flameglass (const FlgHead *head)
{
  g_auto (FlgJson) json = { 0 };
  FlgSlice key;

  flg_json_init_head (&json, head);
  flg_json_enter_object (&json);
  while (flg_json_next_member (&json, &key))
    {
      int table = flg_json_find (key, flg_flameglass_table_names);

      if (flg_json_equals (key, "flameglass") || (table >= 0 && looks_like_table (&json, table)))
        return TRUE;
    }
  return FALSE;
}

const FlgFormat flg_format_flameglass = { "flameglass", sniff_flameglass, read_flameglass };
