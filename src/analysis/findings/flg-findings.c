#include "flg-findings-private.h"

#include <string.h>

/* Two runs of the same code differ by more than these, so less could not be confirmed. */
#define MIN_SHARE 0.03
#define MIN_WAIT_NANOSECONDS 10000000

#define MAX_PER_KIND 3

const char *const flg_finding_kind_names[] = {
  "invalidation", "dispatch", "specialization", "generated", "precompile", "load", "hot", NULL,
};

gboolean
flg_inspection_is_notable (const FlgInspection *self, gint64 weight)
{
  return weight > 0 && (double) weight >= MIN_SHARE * (double) self->whole
         && (self->compilation == NULL || weight >= MIN_WAIT_NANOSECONDS);
}

static void
clear_finding (gpointer data)
{
  g_clear_pointer (&((FlgFinding *) data)->stacks, g_array_unref);
}

void
flg_inspection_offer (FlgInspection *self, const FlgFinding *finding)
{
  if (flg_inspection_is_notable (self, finding->weight))
    g_array_append_vals (self->findings->list, finding, 1);
  else if (finding->stacks != NULL)
    g_array_unref (finding->stacks);
}

static void
inspect_hot_spots (FlgInspection *self)
{
  for (FlgId key = 0; key < self->profile->keys[FLG_LEVEL_METHOD].n_keys; key++)
    {
      const FlgHotSpot *spot = &self->hot_spots->spots[key];

      if (spot->line == FLG_NONE)
        continue;
      flg_inspection_offer (
          self, &(FlgFinding){ FLG_FINDING_HOT, spot->weight, spot->line, spot->line,
                               self->profile->frames[spot->line].line > 0 ? FLG_LEVEL_LINE
                                                                          : FLG_LEVEL_METHOD,
                               .metric = self->hot_spots->forest->metric,
                               .hot = { *spot, self->hot_spots->weight } });
    }
}

static int
compare_findings (gconstpointer a, gconstpointer b)
{
  const FlgFinding *left = a, *right = b;

  return (left->weight < right->weight) - (left->weight > right->weight);
}

static void
rank (GArray *list)
{
  guint counts[FLG_N_FINDING_KINDS] = { 0 };

  g_array_sort (list, compare_findings);
  for (guint i = 0; i < list->len;)
    if (++counts[g_array_index (list, FlgFinding, i).kind] > MAX_PER_KIND)
      g_array_remove_index (list, i);
    else
      i++;
}

static gboolean
inspect_compilation (FlgInspection *self, GCancellable *cancellable, GError **error)
{
  self->findings->coverage = flg_coverage_new (self->compilation);
  self->findings->savings = flg_savings_estimate (self->compilation, self->hot_spots);

  if (!flg_inspect_invalidations (self, cancellable, error)
      || !flg_inspect_loading (self, cancellable, error))
    return FALSE;
  flg_inspect_dispatch (self);
  flg_inspect_specializations (self);
  flg_inspect_generators (self);
  flg_inspect_workloads (self);
  return TRUE;
}

static FlgFindings *
inspect (FlgForest *shown, GCancellable *cancellable, GError **error)
{
  FlgProfile *profile = shown->profile;
  g_autoptr (FlgFindings) self = g_atomic_rc_box_new0 (FlgFindings);
  g_autoptr (FlgCompilation) compilation = NULL;
  g_autoptr (FlgHotSpots) hot_spots = NULL;
  FlgInspection inspection = { self, shown, profile, flg_forest_get_mine (shown) };

  self->profile = g_object_ref (profile);
  self->has_mine = memchr (inspection.is_mine, TRUE, profile->n_frames) != NULL;
  self->list = g_array_new (FALSE, FALSE, sizeof (FlgFinding));
  g_array_set_clear_func (self->list, clear_finding);

  if (flg_hot_spots_choose_metric (shown) != NULL)
    {
      if ((hot_spots = inspection.hot_spots = flg_hot_spots_new (shown, cancellable, error))
          == NULL)
        return NULL;
      self->metric = hot_spots->forest->metric;
      inspection.whole = hot_spots->weight;
    }
  if (flg_compilation_is_known (profile))
    {
      compilation = inspection.compilation = flg_compilation_new (shown, cancellable, error);
      if (compilation == NULL)
        return NULL;
      self->metric = compilation->forest->metric;
      inspection.whole += compilation->weight;
      if (flg_profile_has_phases (profile))
        inspection.whole +=
            profile->wait->phases[FLG_PHASE_LOAD] + profile->wait->phases[FLG_PHASE_INIT];
    }

  if (hot_spots != NULL)
    inspect_hot_spots (&inspection);
  if (compilation != NULL && !inspect_compilation (&inspection, cancellable, error))
    return NULL;
  rank (self->list);
  return g_steal_pointer (&self);
}

/* Only My Code drops the stacks without a frame of mine, such as what my method invalidated. */
FlgFindings *
flg_findings_new (FlgForest *shown, GCancellable *cancellable, GError **error)
{
  g_autoptr (FlgView) view = flg_view_copy (shown->view);
  g_autoptr (FlgForest) forest = NULL;

  flg_view_set_only_mine (view, FALSE);
  forest = flg_view_is_only_mine (shown->view)
               ? flg_forest_new (shown->profile, view, cancellable, error)
               : flg_forest_ref (shown);
  return forest != NULL ? inspect (forest, cancellable, error) : NULL;
}

FlgFindings *
flg_findings_ref (FlgFindings *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
findings_clear (gpointer data)
{
  FlgFindings *self = data;

  g_array_unref (self->list);
  g_clear_pointer (&self->coverage, flg_coverage_free);
  g_free (self->savings);
  g_object_unref (self->profile);
}

void
flg_findings_unref (FlgFindings *self)
{
  g_atomic_rc_box_release_full (self, findings_clear);
}

const FlgSaving *
flg_findings_get_saving (const FlgFindings *self, FlgId frame)
{
  return self->savings != NULL
             ? &self->savings[self->profile->keys[FLG_LEVEL_METHOD].of_frame[frame]]
             : NULL;
}

guint8 *
flg_findings_mark_stacks (const FlgFindings *self, const FlgFinding *finding)
{
  const FlgProfile *profile = self->profile;
  const FlgId *methods = profile->keys[FLG_LEVEL_METHOD].of_frame;
  guint8 *marks = g_new0 (guint8, profile->n_stacks + 1);

  for (guint i = 0; finding->stacks != NULL && i < finding->stacks->len; i++)
    marks[g_array_index (finding->stacks, FlgId, i)] = TRUE;
  for (FlgId stack = 0; finding->stacks == NULL && stack < profile->n_stacks; stack++)
    marks[stack] = methods[profile->stacks[stack].frame] == methods[finding->frame];
  return marks;
}
