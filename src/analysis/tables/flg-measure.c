#include "config.h"

#include "flg-measure.h"

#include <glib/gi18n.h>

#include "flg-invalidations.h"
#include "flg-trigger-changes.h"

const char *const flg_measure_names[] = { "total",     "count",         "specializations",
                                          "entrances", "invalidations", NULL };

/* While comparing, the profile's own flag also covers the frames of the other run. */
static gboolean
has_own_signatures (const FlgProfile *profile)
{
  for (FlgId id = 0; id < profile->n_specializations; id++)
    if (profile->specializations[id].has_signature)
      return TRUE;
  return FALSE;
}

static gboolean
is_recorded (const FlgForest *forest, FlgMeasureKind kind)
{
  /* A recording in which nothing was inferred has no signatures, and that is its figure. */
  gboolean is_known_empty = forest->profile->n_triggers == 0 && flg_triggers_are_known (forest);

  switch (kind)
    {
    case FLG_MEASURE_COUNT:
      return forest->count != NULL || is_known_empty;
    case FLG_MEASURE_SPECIALIZATIONS:
      return (forest->metric->kind != FLG_METRIC_LOAD && has_own_signatures (forest->profile))
             || is_known_empty;
    case FLG_MEASURE_ENTRANCES:
      return flg_triggers_are_known (forest);
    case FLG_MEASURE_INVALIDATIONS:
      /* Comparing drops the logs of both if either lacks them, which would blame the wrong file. */
      return flg_invalidations_are_logged (flg_profile_get_uncompared (forest->profile));
    default:
      return TRUE;
    }
}

static gboolean
require_figure (const FlgForest *forest, FlgMeasureKind kind, const char *name, GError **error)
{
  if (is_recorded (forest, kind))
    return TRUE;

  if (kind == FLG_MEASURE_INVALIDATIONS)
    return flg_fail (error, FLG_ERROR_INVALID, _ ("%s: the file does not record invalidations"),
                     name);
  return flg_fail (error, FLG_ERROR_INVALID,
                   _ ("%s: the file does not record the figure “%s” for the metric “%s”"), name,
                   flg_measure_names[kind], forest->view->metric);
}

static void
add_part (FlgMeasure *self, FlgId frame, gint64 before, gint64 after)
{
  FlgMeasurePart part = { frame, before, after };

  self->before += before;
  self->after += after;
  if (after > before)
    g_array_append_val (self->parts, part);
}

static void
add_methods (FlgMeasure *self, FlgForest *forest, FlgColumn column)
{
  g_autoptr (FlgTable) table = NULL;

  self->level = MAX (forest->view->level, FLG_LEVEL_METHOD);
  table = flg_table_new (forest, self->level);
  for (FlgId row = 0; row < table->n_rows + table->n_vanished; row++)
    {
      FlgId frame = table->rows[row].frame;

      /* ROOT has time, but was not inferred. */
      if (column == FLG_COLUMN_SELF || !(forest->profile->frames[frame].flags & FLG_FLAG_ROOT))
        add_part (self, frame,
                  table->base_rows != NULL ? flg_row_get (&table->base_rows[row], column) : 0,
                  flg_row_get (&table->rows[row], column));
    }
}

static void
add_calling_lines (FlgMeasure *self, FlgForest *forest)
{
  g_autoptr (FlgTriggerChanges) changes = flg_trigger_changes_new (forest);

  self->level = FLG_LEVEL_LINE;
  for (FlgId row = 0; row < changes->n_rows; row++)
    {
      FlgId own_row = row;
      const FlgTriggers *triggers = flg_trigger_changes_locate (changes, &own_row);
      g_autoptr (GArray) callers = flg_triggers_list_callers (triggers, own_row);

      add_part (self, callers->len > 0 ? g_array_index (callers, FlgId, 0) : FLG_NONE,
                changes->rows[row].before.count, changes->rows[row].after.count);
    }
}

static gboolean
add_causes (FlgMeasure *self, FlgProfile *profile, const FlgView *view, GError **error)
{
  g_autoptr (FlgInvalidations) all = flg_invalidations_new_for_view (profile, view, NULL, error);

  if (all == NULL)
    return FALSE;

  self->level = FLG_LEVEL_SPECIALIZATION;
  for (const FlgCause *cause = all->causes; cause < all->causes + all->n_causes; cause++)
    {
      const FlgCause *old = all->base != NULL ? flg_invalidations_find (all->base, cause) : NULL;

      add_part (self, cause->frame, old != NULL ? old->victims : 0, cause->victims);
    }
  self->before = all->base != NULL ? all->base->victims : 0;
  return TRUE;
}

static int
compare_growth (gconstpointer a, gconstpointer b)
{
  const FlgMeasurePart *first = a, *second = b;
  gint64 left = first->after - first->before, right = second->after - second->before;

  return (left < right) - (left > right);
}

FlgMeasure *
flg_measure_new (FlgForest *forest, const FlgView *view, FlgMeasureKind kind, const char *name,
                 GError **error)
{
  FlgMeasure *self;

  if (!require_figure (forest, kind, name, error)
      || (forest->base != NULL
          && !require_figure (forest->base, kind, forest->profile->base_name, error)))
    return NULL;

  self = g_new0 (FlgMeasure, 1);
  self->kind = kind;
  self->parts = g_array_new (FALSE, FALSE, sizeof (FlgMeasurePart));
  if (kind == FLG_MEASURE_TOTAL)
    {
      add_methods (self, forest, FLG_COLUMN_SELF);
      self->metric = forest->metric;
      /* The sum of the scaled rows has their rounding in it. */
      self->before =
          forest->base != NULL ? flg_forest_scale_base (forest, forest->base->weight) : 0;
    }
  else if (kind == FLG_MEASURE_COUNT || kind == FLG_MEASURE_SPECIALIZATIONS)
    add_methods (self, forest,
                 kind == FLG_MEASURE_COUNT ? FLG_COLUMN_COUNT : FLG_COLUMN_SPECIALIZATIONS);
  else if (kind == FLG_MEASURE_ENTRANCES)
    add_calling_lines (self, forest);
  else if (!add_causes (self, forest->profile, view, error))
    {
      flg_measure_free (self);
      return NULL;
    }
  g_array_sort (self->parts, compare_growth);
  return self;
}

void
flg_measure_free (FlgMeasure *self)
{
  g_array_unref (self->parts);
  g_free (self);
}
