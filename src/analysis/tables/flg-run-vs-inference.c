#include "flg-run-vs-inference.h"

#include <stdlib.h>

#include "flg-table.h"

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

static const FlgMetricKind metric_kinds[FLG_N_TIME_KINDS] = {
  [FLG_TIME_RUN] = FLG_METRIC_CPU,
  [FLG_TIME_INFERENCE] = FLG_METRIC_INFERENCE,
};

gboolean
flg_run_vs_inference_is_known (const FlgProfile *profile)
{
  const FlgMetric *run = flg_profile_find_time (profile, FLG_METRIC_CPU);
  const FlgMetric *inference = flg_profile_find_time (profile, FLG_METRIC_INFERENCE);

  return run != NULL && inference != NULL && inference->counts_calls
         && run->decimals == inference->decimals;
}

static FlgForest *
make_forest (FlgProfile *profile, const FlgView *view, FlgTimeKind kind, GCancellable *cancellable,
             GError **error)
{
  g_autoptr (FlgView) own = flg_view_copy (view);

  flg_view_switch_metric (own, profile, flg_profile_find_time (profile, FLG_METRIC_CPU),
                          flg_profile_find_time (profile, metric_kinds[kind]));
  own->native = FLG_HIDE;
  return flg_forest_new (profile, own, cancellable, error);
}

/* Until they are ranked, the rows are indexed by key. */
static void
add_forest (FlgRunVsInference *self, const FlgForest *forest, FlgTimeKind kind)
{
  const FlgKeys *keys = &self->profile->keys[FLG_LEVEL_METHOD];

  self->metrics[kind] = forest->metric;
  self->totals[kind] = forest->weight;
  for (FlgId node = 0; node < forest->n_nodes; node++)
    {
      FlgMethodTimes *cost = &self->rows[keys->of_frame[forest->frame[node]]];

      cost->frame = forest->frame[node];
      cost->self[kind] += forest->self[node];
      if (kind == FLG_TIME_RUN && forest->dispatch != NULL)
        cost->dispatch += forest->dispatch[node];
    }
}

static void
add_specializations (FlgRunVsInference *self, FlgForest *inference)
{
  const FlgKeys *keys = &self->profile->keys[FLG_LEVEL_METHOD];
  g_autoptr (FlgTable) table = flg_table_new (inference, FLG_LEVEL_METHOD);

  for (const FlgRow *row = table->rows; row < table->rows + table->n_rows; row++)
    self->rows[keys->of_frame[row->frame]].specializations = row->specializations;
}

static int
compare_sums (gconstpointer a, gconstpointer b)
{
  const FlgMethodTimes *left = a, *right = b;
  int order = COMPARE (right->self[FLG_TIME_RUN] + right->self[FLG_TIME_INFERENCE],
                       left->self[FLG_TIME_RUN] + left->self[FLG_TIME_INFERENCE]);

  return order != 0 ? order : COMPARE (left->frame, right->frame);
}

static void
rank_rows (FlgRunVsInference *self)
{
  const FlgKeys *keys = &self->profile->keys[FLG_LEVEL_METHOD];

  for (FlgId key = 0; key < keys->n_keys; key++)
    if (self->rows[key].self[FLG_TIME_RUN] > 0 || self->rows[key].self[FLG_TIME_INFERENCE] > 0)
      self->rows[self->n_rows++] = self->rows[key];
  if (self->n_rows > 0)
    qsort (self->rows, self->n_rows, sizeof (FlgMethodTimes), compare_sums);

  self->row_of_key = flg_ids_new (keys->n_keys);
  for (FlgId row = 0; row < self->n_rows; row++)
    self->row_of_key[keys->of_frame[self->rows[row].frame]] = row;
}

FlgRunVsInference *
flg_run_vs_inference_new (FlgProfile *profile, const FlgView *view, GCancellable *cancellable,
                          GError **error)
{
  g_autoptr (FlgRunVsInference) self = NULL;

  g_return_val_if_fail (flg_run_vs_inference_is_known (profile), NULL);

  self = g_atomic_rc_box_new0 (FlgRunVsInference);
  self->profile = g_object_ref (profile);
  self->rows = g_new0 (FlgMethodTimes, profile->keys[FLG_LEVEL_METHOD].n_keys);
  for (FlgTimeKind kind = 0; kind < FLG_N_TIME_KINDS; kind++)
    {
      g_autoptr (FlgForest) forest = make_forest (profile, view, kind, cancellable, error);

      if (forest == NULL)
        return NULL;
      add_forest (self, forest, kind);
      if (kind == FLG_TIME_INFERENCE)
        add_specializations (self, forest);
    }
  rank_rows (self);
  return g_steal_pointer (&self);
}

FlgRunVsInference *
flg_run_vs_inference_ref (FlgRunVsInference *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
costs_clear (gpointer data)
{
  FlgRunVsInference *self = data;

  g_object_unref (self->profile);
  g_free (self->rows);
  g_free (self->row_of_key);
}

void
flg_run_vs_inference_unref (FlgRunVsInference *self)
{
  g_atomic_rc_box_release_full (self, costs_clear);
}

static int
compare_rows (const FlgRunVsInference *self, FlgId a, FlgId b, FlgTimeKind kind)
{
  int order = COMPARE (self->rows[a].self[kind], self->rows[b].self[kind]);

  /* Of two that tie, the earlier row has more of the other time. */
  return order != 0 ? order : COMPARE (b, a);
}

FlgId
flg_run_vs_inference_step (const FlgRunVsInference *self, FlgId row, FlgTimeKind kind,
                           int direction)
{
  FlgId next = FLG_NONE;

  for (FlgId other = 0; other < self->n_rows; other++)
    if (compare_rows (self, other, row, kind) == direction
        && (next == FLG_NONE || compare_rows (self, next, other, kind) == direction))
      next = other;
  return next;
}
