#include "flg-inference-summary.h"

#include "flg-label.h"

static int
compare_modules (gconstpointer a, gconstpointer b)
{
  const FlgModuleCost *left = a, *right = b;

  return (left->inference < right->inference) - (left->inference > right->inference);
}

static void
add_up_outside (FlgInferenceSummary *self, const FlgForest *forest)
{
  const FlgProfile *profile = forest->profile;
  const FlgSamples *samples = &profile->samples;

  for (guint i = 0; i < samples->n_rows; i++)
    {
      gint64 weight = samples->weights[forest->metric_index][i];

      if (profile->frames[profile->stacks[samples->stack[i]].frame].flags & FLG_FLAG_ROOT
          && flg_filter_admits (&forest->filter, profile, forest->metric, i, &weight))
        self->outside += weight;
    }
  self->knows_outside = self->outside > 0;
}

/* Returns the part of each node's self weight that is not precompilable. It goes by samples, as a
 * node also holds the inference of the frames that the view hides. */
static gint64 *
weigh_not_precompilable (const FlgForest *forest)
{
  const FlgProfile *profile = forest->profile;
  gint64 *weights = g_new0 (gint64, forest->n_nodes);

  for (guint i = 0; profile->flags & FLG_FLAG_NOT_PRECOMPILABLE && i < profile->samples.n_rows; i++)
    {
      FlgId frame = profile->stacks[profile->samples.stack[i]].frame;
      gint64 weight;
      FlgId node = flg_forest_place_sample (forest, i, &weight);

      if (node != FLG_NONE && profile->frames[frame].flags & FLG_FLAG_NOT_PRECOMPILABLE)
        weights[node] += weight;
    }
  return weights;
}

FlgInferenceSummary *
flg_inference_summary_new (const FlgForest *forest)
{
  const FlgKeys *keys = &forest->profile->keys[FLG_LEVEL_MODULE];
  g_autofree FlgId *index_of_key = flg_ids_new (keys->n_keys);
  g_autofree gint64 *red = weigh_not_precompilable (forest);
  FlgInferenceSummary *self = g_new0 (FlgInferenceSummary, 1);

  self->modules = g_array_new (FALSE, FALSE, sizeof (FlgModuleCost));
  for (FlgId node = 0; node < forest->n_nodes; node++)
    {
      FlgId *index = &index_of_key[keys->of_frame[forest->frame[node]]];
      FlgModuleCost module = { flg_label_get_short (forest->profile, forest->frame[node],
                                                    FLG_LEVEL_MODULE) };

      if (forest->flags[node] & FLG_FLAG_ROOT)
        continue;
      if (*index == FLG_NONE)
        *index = g_array_append_val (self->modules, module)->len - 1;
      g_array_index (self->modules, FlgModuleCost, *index).inference += forest->self[node];
      g_array_index (self->modules, FlgModuleCost, *index).not_precompilable += red[node];
      self->inference += forest->self[node];
      self->not_precompilable += red[node];
    }
  g_array_sort (self->modules, compare_modules);
  add_up_outside (self, forest);
  return self;
}

void
flg_inference_summary_free (FlgInferenceSummary *self)
{
  g_array_unref (self->modules);
  g_free (self);
}
