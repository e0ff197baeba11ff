/* The Firefox Profiler's two formats: Gecko profiles, and the processed ones that it and samply
 * save. The layout is told by the keys that are there, and not by the version. */

#include "config.h"

#include <glib/gi18n.h>
#include <math.h>

#include "flg-firefox-stacks.h"

#define NEWEST_VERSION 70

typedef struct
{
  const FlgFirefoxFile *file;
  const FlgFirefoxProcess *root;
  FlgBuilder *builder;
  GArray *shared_stacks;
  GHashTable *thread_ids;

  /* FLG_NONE for a metric that the file does not have. */
  guint time_metric, size_metric, samples_metric;
  gboolean has_fractions;
} Reader;

static gint64
get_interval (const Reader *self, const FlgFirefoxTables *thread)
{
  return thread->process->interval > 0 ? thread->process->interval : self->root->interval;
}

static gboolean
has_fractions (const FlgFirefoxTables *thread)
{
  for (guint row = 0; row < flg_firefox_count_rows (thread, FLG_FIREFOX_SAMPLE_WEIGHT); row++)
    {
      gint64 weight = flg_firefox_get_cell (thread, FLG_FIREFOX_SAMPLE_WEIGHT, row);

      if (weight != FLG_FIREFOX_NULL && weight % FLG_FIREFOX_ONE != 0)
        return TRUE;
    }
  return FALSE;
}

static guint
add_metric (Reader *self, const char *name, FlgUnit unit, FlgMetricKind kind)
{
  FlgMetric metric = { flg_builder_add_string (self->builder, name, -1), unit, kind };

  metric.decimals = self->has_fractions && unit != FLG_UNIT_NANOSECONDS ? 6 : 0;
  return flg_builder_add_metric (self->builder, &metric);
}

static void
add_metrics (Reader *self)
{
  gboolean has_time = FALSE, has_size = FALSE, has_clock = TRUE;

  for (guint i = 0; i < self->file->threads->len; i++)
    {
      const FlgFirefoxTables *thread = self->file->threads->pdata[i];

      has_size |= thread->weight == FLG_FIREFOX_WEIGHT_BYTES;
      has_time |=
          thread->weight == FLG_FIREFOX_WEIGHT_MILLISECONDS
          || (thread->weight == FLG_FIREFOX_WEIGHT_SAMPLES && get_interval (self, thread) > 0);
      has_clock &= thread->columns[FLG_FIREFOX_SAMPLE_TIME] != NULL
                   || thread->columns[FLG_FIREFOX_SAMPLE_TIME_DELTA] != NULL;
      if (thread->weight != FLG_FIREFOX_WEIGHT_MILLISECONDS)
        self->has_fractions |= has_fractions (thread);
    }

  self->time_metric =
      has_time ? add_metric (self, "time", FLG_UNIT_NANOSECONDS, FLG_METRIC_WALL) : FLG_NONE;
  self->size_metric =
      has_size ? add_metric (self, "bytes", FLG_UNIT_BYTES, FLG_METRIC_ALLOCATION) : FLG_NONE;
  self->samples_metric = add_metric (self, "samples", FLG_UNIT_COUNT, FLG_METRIC_OTHER);
  flg_builder_set_clock (self->builder, has_clock ? FLG_CLOCK_NANOSECONDS : FLG_CLOCK_ORDER);
}

static FlgId
add_text (Reader *self, const char *text)
{
  return text != NULL ? flg_builder_add_string (self->builder, text, -1) : 0;
}

/* Threads may lack an id, and those of different processes may share one. */
static FlgId
add_thread (Reader *self, const FlgFirefoxTables *thread, guint index)
{
  char *id = thread->id != NULL ? g_strdup (thread->id) : g_strdup_printf ("%u", index + 1);
  const char *name = thread->name != NULL ? thread->name : "";
  FlgId row;

  while (g_hash_table_contains (self->thread_ids, id))
    {
      g_autofree char *taken = id;

      id = g_strdup_printf ("%s.%u", taken, index + 1);
    }
  g_hash_table_add (self->thread_ids, id);

  /* Every process calls its main thread that. */
  if (g_str_equal (name, "GeckoMain") && thread->process_name != NULL)
    name = thread->process_name;
  row = flg_builder_add_thread (self->builder, add_text (self, id), add_text (self, name));
  return flg_builder_set_process (self->builder, row, add_text (self, thread->process_id),
                                  add_text (self, thread->process_name));
}

/* What is out of range stays so, for the builder to refuse, but cannot wrap. */
static gint64
limit (gint64 value)
{
  return CLAMP (value, -FLG_MAX_WEIGHT - 1, FLG_MAX_WEIGHT + 1);
}

static gint64
multiply (gint64 cell, gint64 interval)
{
  double product = (double) cell / FLG_FIREFOX_ONE * (double) interval;

  if (fabs (product) > (double) FLG_MAX_WEIGHT)
    return G_MAXINT64;
  return cell % FLG_FIREFOX_ONE == 0 ? cell / FLG_FIREFOX_ONE * interval : llround (product);
}

static gboolean
weigh (const Reader *self, const FlgFirefoxTables *thread, guint row, gint64 *weights,
       GError **error)
{
  gint64 cell = flg_firefox_get_cell (thread, FLG_FIREFOX_SAMPLE_WEIGHT, row);
  gint64 divisor = self->has_fractions ? 1 : FLG_FIREFOX_ONE;

  if (cell == G_MAXINT64)
    return flg_fail (error, FLG_ERROR_INVALID,
                     _ ("the weight of sample %u is too large, or is no number"), row);
  if (cell == FLG_FIREFOX_NULL)
    cell = FLG_FIREFOX_ONE;

  weights[self->samples_metric] =
      (thread->weight == FLG_FIREFOX_WEIGHT_SAMPLES ? cell : FLG_FIREFOX_ONE) / divisor;
  if (thread->weight == FLG_FIREFOX_WEIGHT_BYTES)
    weights[self->size_metric] = cell / divisor;
  else if (thread->weight == FLG_FIREFOX_WEIGHT_MILLISECONDS)
    weights[self->time_metric] = cell;
  else if (self->time_metric != FLG_NONE)
    weights[self->time_metric] = multiply (cell, MAX (get_interval (self, thread), 0));
  return TRUE;
}

/* A child process counts time from its own start. */
static gint64
get_start (const Reader *self, const FlgFirefoxProcess *process)
{
  if (process->start_time <= 0 || self->root->start_time <= 0)
    return 0;
  return limit (process->start_time - self->root->start_time);
}

static gint64
get_time (const FlgFirefoxTables *thread, guint row, gint64 start, gint64 previous)
{
  gint64 time = flg_firefox_get_cell (thread, FLG_FIREFOX_SAMPLE_TIME, row);
  gint64 delta = flg_firefox_get_cell (thread, FLG_FIREFOX_SAMPLE_TIME_DELTA, row);

  if (time != FLG_FIREFOX_NULL)
    return limit (start + limit (time));
  return delta != FLG_FIREFOX_NULL ? limit (previous + limit (delta)) : previous;
}

static gboolean
add_samples (Reader *self, const FlgFirefoxTables *thread, guint index, const GArray *stacks,
             GError **error)
{
  gint64 start = get_start (self, thread->process), weights[FLG_MAX_METRICS] = { 0 };
  FlgSample sample = FLG_SAMPLE_INIT;

  sample.thread = add_thread (self, thread, index);
  sample.time = start;
  for (guint row = 0, stack; row < flg_firefox_count_rows (thread, FLG_FIREFOX_SAMPLE_STACK); row++)
    {
      if (flg_firefox_get_cell (thread, FLG_FIREFOX_SAMPLE_STACK, row) == FLG_FIREFOX_NULL)
        sample.stack = flg_format_add_stand_in (self->builder, FLG_NAME_NO_FRAMES);
      else if (flg_firefox_get_index (thread, FLG_FIREFOX_SAMPLE_STACK, row, stacks->len, &stack,
                                      error))
        sample.stack = g_array_index (stacks, FlgId, stack);
      else
        return FALSE;

      sample.time = get_time (thread, row, start, sample.time);
      if (ABS (sample.time) > FLG_MAX_WEIGHT)
        return flg_fail (error, FLG_ERROR_INVALID,
                         _ ("the time of sample %u is too large, or is no number"), row);
      if (!weigh (self, thread, row, weights, error)
          || !flg_builder_add_sample (self->builder, &sample, weights, error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
add_threads (Reader *self, FlgInput *input, GError **error)
{
  for (guint i = 0; i < self->file->threads->len; i++)
    {
      const FlgFirefoxTables *thread = self->file->threads->pdata[i];
      g_autoptr (GArray) stacks =
          thread->columns[FLG_FIREFOX_STACK_FRAME] != NULL
              ? flg_firefox_add_stacks (thread, self->file, self->builder, error)
              : g_array_ref (self->shared_stacks);

      if (stacks == NULL || !add_samples (self, thread, i, stacks, error)
          || !flg_input_check (input, error))
        return FALSE;
    }
  return TRUE;
}

static void
warn_left_out (const FlgFirefoxFile *file, FlgBuilder *builder)
{
  const FlgLeftOut kinds[] = {
    { ngettext ("marker", "markers", file->n_markers), file->n_markers },
    { ngettext ("counter", "counters", file->n_counters), file->n_counters },
    { ngettext ("allocation", "allocations", file->n_allocations), file->n_allocations },
  };

  flg_format_warn_left_out (builder, kinds, G_N_ELEMENTS (kinds));
}

static gboolean
build (FlgFirefoxFile *file, FlgInput *input, FlgBuilder *builder, GError **error)
{
  g_autoptr (GHashTable) ids = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GArray) stacks = flg_firefox_add_stacks (file->shared, file, builder, error);
  Reader self = { file, file->processes->pdata[0], builder, stacks, ids };

  if (stacks == NULL)
    return FALSE;
  if (self.root->processed_version == 0)
    flg_builder_set_format (builder, "gecko");
  if (self.root->processed_version > NEWEST_VERSION)
    flg_builder_warn (builder,
                      _ ("The file is newer than version %d of its format, so details may be "
                         "missing"),
                      NEWEST_VERSION);
  warn_left_out (file, builder);
  flg_firefox_correct_interval (file, builder);
  add_metrics (&self);
  if (!add_threads (&self, input, error))
    return FALSE;
  flg_builder_replace_empty_default (builder);
  return TRUE;
}

static gboolean
read_firefox (FlgInput *input, FlgBuilder *builder, GError **error)
{
  g_autoptr (FlgFirefoxFile) file = NULL;
  g_auto (FlgJson) json;

  flg_json_skip_title (input, builder);
  flg_json_init (&json, input);
  file = flg_firefox_file_read (&json);
  if (!flg_json_finish (&json, error))
    return FALSE;
  file->symbols = flg_samply_symbols_read_beside (input, builder);
  return build (file, input, builder, error);
}

static gboolean
is_address (const char *name)
{
  return g_str_has_prefix (name, "0x") && name[2 + strspn (name + 2, "0123456789abcdef")] == '\0';
}

static char *
review_names (const FlgProfile *profile)
{
  guint count = 0;

  for (guint i = 0; i < profile->n_functions; i++)
    count += is_address (flg_profile_get_string (profile, profile->functions[i].name));
  if (count <= profile->n_functions / 2)
    return NULL;
  return g_strdup (_ ("Most functions are known only by their addresses. For names, open the file "
                      "with “samply load” where it was recorded, and download it from there"));
}

const FlgFormat flg_format_firefox = { "firefox", flg_firefox_file_sniff, read_firefox,
                                       review_names };
