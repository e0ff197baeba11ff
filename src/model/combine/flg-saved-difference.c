/* Takes a file of `pprof -diff_base` apart into the two runs that it was made of. */

#include "flg-combine.h"
#include "flg-import.h"

static gboolean
marks_base (const FlgProfile *profile, FlgId label)
{
  return g_str_equal (flg_profile_get_string (profile, profile->labels[label].key), "pprof::base")
         && g_str_equal (flg_profile_get_string (profile, profile->labels[label].value), "true");
}

static gboolean
is_of_base (const FlgProfile *profile, guint row)
{
  for (FlgId id = profile->samples.labels[row]; id != FLG_NONE; id = profile->labels[id].previous)
    if (marks_base (profile, id))
      return TRUE;
  return FALSE;
}

gboolean
flg_combine_has_base_samples (const FlgProfile *profile)
{
  gboolean has_mark = FALSE;

  if (profile->calls != NULL || profile->samples.labels == NULL)
    return FALSE;
  for (FlgId id = 0; id < profile->n_labels; id++)
    has_mark |= marks_base (profile, id);

  /* A saved view may list labels that none of its samples has. */
  for (guint row = 0; has_mark && row < profile->samples.n_rows; row++)
    if (is_of_base (profile, row))
      return TRUE;
  return FALSE;
}

static FlgBuilder *
start_run (const FlgProfile *profile)
{
  FlgBuilder *builder = flg_builder_new ();

  flg_builder_set_format (builder, profile->format);
  flg_builder_set_project (builder, profile->project);
  flg_builder_set_clock (builder, profile->clock);
  flg_builder_add_traits (builder, profile->traits);
  for (guint i = 0; i < profile->n_metrics; i++)
    {
      FlgMetric metric = profile->metrics[i];

      metric.name =
          flg_builder_add_string (builder, flg_profile_get_string (profile, metric.name), -1);
      flg_builder_add_metric (builder, &metric);
    }
  flg_builder_set_default_metric (builder, profile->default_metric);
  return builder;
}

static FlgProfile *
extract_run (const FlgProfile *profile, gboolean is_base, GError **error)
{
  g_autoptr (FlgBuilder) builder = start_run (profile);
  g_autofree FlgId *stacks = g_new (FlgId, profile->n_stacks);
  g_auto (FlgImport) import = { 0 };

  for (guint i = 0; !is_base && i < profile->warnings->len; i++)
    flg_builder_warn (builder, "%s", (const char *) profile->warnings->pdata[i]);
  flg_import_init (&import, builder, profile);
  flg_import_frames (&import);
  import.skips_label = marks_base;
  flg_import_lanes (&import);
  for (FlgId id = 0; id < profile->n_stacks; id++)
    {
      FlgStack stack = profile->stacks[id];

      stacks[id] = flg_builder_add_stack (
          builder, stack.parent != FLG_NONE ? stacks[stack.parent] : FLG_NONE,
          import.frames[stack.frame]);
    }

  for (guint row = 0; row < profile->samples.n_rows; row++)
    {
      FlgSample sample = flg_import_sample (&import, row, stacks[profile->samples.stack[row]]);
      gint64 weights[FLG_MAX_METRICS] = { 0 };

      /* A run may have weighed nothing, but a profile needs a sample. */
      if (is_of_base (profile, row) == is_base)
        for (guint i = 0; i < profile->n_metrics; i++)
          weights[i] = profile->samples.weights[i][row] * (is_base ? -1 : 1);
      else if (row > 0)
        continue;
      if (!flg_builder_add_sample (builder, &sample, weights, error))
        return NULL;
    }
  return flg_builder_finish (builder, error);
}

static FlgProfile *
compare_runs (FlgProfile *profile, GError **error)
{
  g_autoptr (FlgProfile) after = extract_run (profile, FALSE, error);
  g_autoptr (FlgProfile) before = after != NULL ? extract_run (profile, TRUE, error) : NULL;
  FlgProfile *compared = before != NULL ? flg_combine_compare (
                             &(FlgPart){ after, "after" }, &(FlgPart){ before, "before" }, error)
                                        : NULL;

  if (compared != NULL)
    {
      g_set_object (&compared->uncompared, profile);
      g_set_object (&compared->base->uncompared, profile);
    }
  return compared;
}

FlgProfile *
flg_combine_compare_within (FlgProfile *profile, GError **error)
{
  return flg_combine_has_base_samples (profile) ? compare_runs (profile, error)
                                                : flg_combine_compare_columns (profile, error);
}
