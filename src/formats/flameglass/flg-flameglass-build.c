/* Checks the tables of a .flameglass file, and gives their rows to the builder. */

#include "config.h"

#include <glib/gi18n.h>

#include "flg-flameglass-file.h"

#define ROWS_BETWEEN_CHECKS 65536
#define TIME_COLUMN 1

typedef struct
{
  FlgFlameglassFile *file;
  FlgFlameglassTable table;
  const FlgFlameglassColumn *columns;
  const FlgFlameglassValues *data;
  guint n_columns, n_rows, row;

  /* The row, with the builder's ids in place of references. */
  gint64 values[FLG_FLAMEGLASS_MAX_COLUMNS];
  gint64 weights[FLG_MAX_METRICS];
  GArray *children;

  /* By the builder's ids, for specializations that have no name. */
  GArray *function_names, *method_names;
} Cursor;

static gboolean refuse (Cursor *self, guint column, gboolean at_row, GError **error,
                        const char *format, ...) G_GNUC_PRINTF (5, 6);

static gboolean
refuse (Cursor *self, guint column, gboolean at_row, GError **error, const char *format, ...)
{
  const char *table = flg_flameglass_table_names[self->table], *name = self->columns[column].name;
  g_autofree char *cause = NULL;
  va_list arguments;

  va_start (arguments, format);
  cause = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  if (self->data[column].values != NULL)
    flg_input_set_place (self->file->input, self->data[column].offset);
  if (at_row)
    /* Translators: a table, its column, a number and the cause */
    return flg_fail (error, FLG_ERROR_INVALID, _ ("%s.%s, row %u: %s"), table, name, self->row,
                     cause);
  return flg_fail (error, FLG_ERROR_INVALID, "%s.%s: %s", table, name, cause);
}

static guint
get_list_start (const FlgFlameglassValues *data, guint list)
{
  return list == 0 ? 0 : g_array_index (data->ends, guint, list - 1);
}

static gboolean
check_length (Cursor *self, guint column, guint length, GError **error)
{
  return length == self->n_rows
         || refuse (self, column, FALSE, error, _ ("its length is %u, but that of “%s” is %u"),
                    length, self->columns[0].name, self->n_rows);
}

static gboolean
check_shape (Cursor *self, guint column, GError **error)
{
  const FlgFlameglassValues *data = &self->data[column];

  if (!self->columns[column].nested)
    return check_length (self, column, data->values->len, error);
  if (self->table == FLG_FLAMEGLASS_TERMS)
    return check_length (self, column, data->ends->len, error);

  if (data->ends->len != self->file->n_metrics)
    return refuse (self, column, FALSE, error,
                   _ ("the number of lists is %u, but that of metrics is %u"), data->ends->len,
                   self->file->n_metrics);
  for (guint i = 0; i < data->ends->len; i++)
    if (!check_length (self, column, get_list_start (data, i + 1) - get_list_start (data, i),
                       error))
      return FALSE;
  return TRUE;
}

static gboolean
check_columns (Cursor *self, GError **error)
{
  gboolean has_rows = FALSE;

  for (guint i = 0; i < self->n_columns; i++)
    has_rows |= self->data[i].values != NULL && self->data[i].values->len > 0;
  for (guint i = 0; has_rows && i < self->n_columns; i++)
    {
      if (self->data[i].values == NULL && self->columns[i].required)
        return refuse (self, i, FALSE, error, _ ("this column is missing"));
      if (self->data[i].values != NULL && !check_shape (self, i, error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
check_clock (Cursor *self, GError **error)
{
  gboolean has_times = self->data[TIME_COLUMN].values != NULL;
  const char *clock = flg_flameglass_clock_names[self->file->clock];

  if (self->n_rows == 0 || has_times == (self->file->clock >= FLG_CLOCK_TICKS))
    return TRUE;
  if (!has_times)
    return refuse (self, TIME_COLUMN, FALSE, error, _ ("the clock “%s” needs this column"), clock);
  flg_builder_warn (self->file->builder, _ ("Ignored samples.time, as the clock is “%s”"), clock);
  return TRUE;
}

/* Gives the value at @index of a column, with a reference turned into the builder's id. */
static gboolean
resolve (Cursor *self, guint column, guint index, gint64 *result, GError **error)
{
  const FlgFlameglassColumn *description = &self->columns[column];
  const GArray *ids = self->file->ids[description->target];
  long long value = g_array_index (self->data[column].values, gint64, index);

  *result = value;
  if (description->type == FLG_FLAMEGLASS_SIGNED
      || (description->type == FLG_FLAMEGLASS_NULLABLE && value == -1))
    return TRUE;
  if (description->type == FLG_FLAMEGLASS_BITS && value >= 0)
    {
      *result = value & description->maximum;
      self->file->unknown_flags |= value - *result;
      return TRUE;
    }
  if (description->type == FLG_FLAMEGLASS_NUMBER || description->type == FLG_FLAMEGLASS_BITS)
    return (value >= 0 && value <= description->maximum)
           || refuse (self, column, TRUE, error, _ ("%lld is not between 0 and %u"), value,
                      description->maximum);

  if (value >= 0 && value < ids->len)
    {
      *result = g_array_index (ids, FlgId, value);
      return TRUE;
    }
  if (description->target == self->table && value >= 0 && value < self->n_rows)
    return refuse (self, column, TRUE, error,
                   _ ("%lld is not an earlier row, so it could make a cycle"), value);
  return refuse (self, column, TRUE, error, _ ("%lld is out of range, as “%s” has length %u"),
                 value, flg_flameglass_table_names[description->target],
                 description->target == self->table ? self->n_rows : ids->len);
}

static gboolean
load_nested (Cursor *self, guint column, GError **error)
{
  const FlgFlameglassValues *data = &self->data[column];

  if (self->table == FLG_FLAMEGLASS_SAMPLES)
    {
      for (guint i = 0; i < self->file->n_metrics; i++)
        self->weights[i] = g_array_index (data->values, gint64, i * self->n_rows + self->row);
      return TRUE;
    }

  g_array_set_size (self->children, 0);
  for (guint i = get_list_start (data, self->row); i < get_list_start (data, self->row + 1); i++)
    {
      gint64 child;

      if (!resolve (self, column, i, &child, error))
        return FALSE;
      g_array_append_vals (self->children, &(FlgId){ child }, 1);
    }
  return TRUE;
}

static gboolean
load_row (Cursor *self, GError **error)
{
  for (guint i = 0; i < self->n_columns; i++)
    if (self->data[i].values == NULL)
      self->values[i] = flg_flameglass_column_get_default (&self->columns[i]);
    else if (!(self->columns[i].nested ? load_nested (self, i, error)
                                       : resolve (self, i, self->row, &self->values[i], error)))
      return FALSE;
  return TRUE;
}

static FlgId
remember_name (GArray *names, FlgId id, FlgId name)
{
  if (id == names->len)
    g_array_append_val (names, name);
  return id;
}

static FlgId
add_specialization (Cursor *self, FlgSpecialization specialization)
{
  if (specialization.name == 0 && specialization.term == FLG_NONE)
    specialization.name = g_array_index (self->method_names, FlgId, specialization.method);
  return flg_builder_add_specialization (self->file->builder, &specialization);
}

static FlgReason
find_reason (FlgBuilder *builder, FlgId word)
{
  int reason = flg_names_find (flg_reason_names, flg_builder_get_string (builder, word));

  return reason < 0 ? FLG_REASON_UNKNOWN : (FlgReason) reason;
}

/* For the tables whose rows cannot be wrong once their values are in range. */
static FlgId
add_plain_row (Cursor *self)
{
  FlgBuilder *builder = self->file->builder;
  const gint64 *v = self->values;

  switch (self->table)
    {
    case FLG_FLAMEGLASS_TERMS:
      return flg_builder_add_term (builder, v[0], v[1], (FlgId *) (gpointer) self->children->data,
                                   self->children->len);
    case FLG_FLAMEGLASS_FUNCTIONS:
      return remember_name (self->function_names,
                            flg_builder_add_function (builder, v[0], v[1] != 0 ? v[1] : v[0]),
                            v[0]);
    case FLG_FLAMEGLASS_METHODS:
      return remember_name (
          self->method_names,
          flg_builder_add_method (builder, &(FlgMethod){ v[0], v[1], v[2], v[3], v[4] }),
          g_array_index (self->function_names, FlgId, v[0]));
    case FLG_FLAMEGLASS_SPECIALIZATIONS:
      return add_specialization (self, (FlgSpecialization){ v[0], v[1], v[2], v[3] != 0 });
    case FLG_FLAMEGLASS_FRAMES:
      return flg_builder_add_frame (builder, &(FlgFrame){ v[0], v[1], v[2], v[3], v[4] });
    case FLG_FLAMEGLASS_STACKS:
      return v[2] == 0 ? flg_builder_add_stack (builder, v[0], v[1])
                       : flg_builder_add_call (builder, v[0], v[1], v[2]);
    case FLG_FLAMEGLASS_THREADS:
      return flg_builder_set_process (builder, flg_builder_add_thread (builder, v[0], v[1]), v[2],
                                      v[3]);
    case FLG_FLAMEGLASS_LABELS:
      return flg_builder_add_label (builder, v[0], v[1], v[2]);
    case FLG_FLAMEGLASS_TRIGGERS:
      flg_builder_add_trigger (builder, v[0], v[1]);
      return self->row;
    case FLG_FLAMEGLASS_INVALIDATIONS:
      flg_builder_add_invalidation (builder, v[0], find_reason (builder, v[1]));
      return self->row;
    case FLG_FLAMEGLASS_RECOMPILATIONS:
      flg_builder_add_recompilation (builder, v[0], v[1]);
      return self->row;
    default:
      g_return_val_if_reached (FLG_NONE);
    }
}

static gboolean
add_row (Cursor *self, GError **error)
{
  FlgBuilder *builder = self->file->builder;
  const gint64 *v = self->values;
  guint64 task;
  FlgId id;

  if (self->table == FLG_FLAMEGLASS_SAMPLES)
    return flg_builder_add_sample (builder, &(FlgSample){ v[0], v[1], v[2], v[3], v[4], v[5] != 0 },
                                   self->weights, error);

  if (self->table != FLG_FLAMEGLASS_TASKS)
    id = add_plain_row (self);
  else if (g_ascii_string_to_unsigned (flg_builder_get_string (builder, v[0]), 10, 0, G_MAXUINT64,
                                       &task, NULL))
    id = flg_builder_add_task (builder, task);
  else
    return refuse (self, 0, TRUE, error, _ ("the string is not a decimal number of up to 64 bits"));
  g_array_append_val (self->file->ids[self->table], id);
  return flg_builder_check (builder, error);
}

static gboolean
build_table (Cursor *self, FlgFlameglassTable table, GError **error)
{
  self->table = table;
  self->columns = flg_flameglass_columns[table];
  self->data = self->file->columns[table];
  self->n_rows = self->data[0].values != NULL ? self->data[0].values->len : 0;
  for (self->n_columns = 0; self->columns[self->n_columns].name != NULL;)
    self->n_columns++;

  if (self->n_rows > 0)
    flg_input_set_place (self->file->input, self->data[0].offset);
  if (!check_columns (self, error)
      || (table == FLG_FLAMEGLASS_SAMPLES && !check_clock (self, error)))
    return FALSE;
  for (self->row = 0; self->row < self->n_rows; self->row++)
    if (!load_row (self, error) || !add_row (self, error)
        || (self->row % ROWS_BETWEEN_CHECKS == 0 && !flg_input_check (self->file->input, error)))
      return FALSE;
  return TRUE;
}

gboolean
flg_flameglass_file_build (FlgFlameglassFile *self, GError **error)
{
  g_autoptr (GArray) children = g_array_new (FALSE, FALSE, sizeof (FlgId));
  g_autoptr (GArray) function_names = g_array_new (FALSE, FALSE, sizeof (FlgId));
  g_autoptr (GArray) method_names = g_array_new (FALSE, FALSE, sizeof (FlgId));
  Cursor cursor = { self, .children = children, .function_names = function_names,
                    .method_names = method_names };

  for (FlgFlameglassTable table = FLG_FLAMEGLASS_TERMS; table < FLG_FLAMEGLASS_N_TABLES; table++)
    if (!build_table (&cursor, table, error))
      return FALSE;
  return TRUE;
}
