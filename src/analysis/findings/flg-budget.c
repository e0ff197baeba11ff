#include "config.h"

#include "flg-budget.h"

#include <float.h>
#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "flg-builder.h"
#include "flg-mine.h"
#include "flg-pattern.h"
#include "flg-view-options.h"

gboolean
flg_budget_parse (FlgBudget *self, const char *text, gboolean is_growth, GError **error)
{
  const char *option = is_growth ? "--max-growth" : "--max";
  g_auto (GStrv) sides = g_strsplit (text, "=", 2);
  FlgAmount limit;
  int figure;

  if (g_strv_length (sides) != 2 || !flg_amount_parse (&limit, sides[1]) || !limit.is_given
      || limit.is_share != is_growth)
    return flg_fail (error, FLG_ERROR_USAGE,
                     _ ("%s takes a figure and its limit, such as %s, not “%s”"), option,
                     is_growth ? "count=5%" : "count=2000", text);
  if ((figure = flg_options_parse_word (option, sides[0], flg_measure_names, error)) < 0)
    return FALSE;
  if (!is_growth && figure != FLG_MEASURE_TOTAL
      && (limit.unit >= 0 || limit.number != floor (limit.number)))
    return flg_fail (error, FLG_ERROR_USAGE, _ ("The limit of “%s” is a whole number, not “%s”"),
                     sides[0], sides[1]);

  *self = (FlgBudget){ .figure = figure, .limit = limit };
  return TRUE;
}

/* A limit that was typed in decimals, such as 0.29, may be a hair less as a double. */
static gint64
round_down (double limit)
{
  if (limit != floor (limit))
    limit = floor (limit * (1 + 4 * DBL_EPSILON));
  return (gint64) MIN (limit, (double) FLG_MAX_WEIGHT);
}

gboolean
flg_budget_judge (FlgBudget *self, const FlgMeasure *measure, GError **error)
{
  const FlgMetric *metric = measure->metric;

  if (metric != NULL && !flg_amount_fits (&self->limit, metric->unit))
    return flg_fail (error, FLG_ERROR_USAGE,
                     _ ("The limit of “%s” is in %s, but the metric’s unit is “%s”"),
                     flg_measure_names[self->figure], flg_unit_names[self->limit.unit],
                     flg_unit_names[metric->unit]);

  /* No share of nothing is more than nothing, so any growth from zero breaks a budget. */
  self->allowed = round_down (flg_amount_resolve (
      &self->limit, metric != NULL ? metric->decimals : 0, fabs ((double) measure->before)));
  if (self->limit.is_share)
    self->allowed += measure->before;
  self->measure = measure;
  self->is_broken = measure->after > self->allowed;
  return TRUE;
}

static gboolean
require_pattern (const char *pattern, const FlgProfile *profile, const char *name, GError **error)
{
  g_autofree guint8 *matches = flg_pattern_match (pattern, profile, NULL, error);

  if (matches == NULL)
    return FALSE;
  if (memchr (matches, TRUE, profile->n_frames) == NULL)
    return flg_fail (error, FLG_ERROR_USAGE,
                     _ ("%s: no frame matches “%s”, so nothing was checked. Was it renamed?"), name,
                     pattern);
  return TRUE;
}

gboolean
flg_budget_require_matches (const FlgView *view, FlgProfile *profile, const char *name,
                            GError **error)
{
  /* A compared profile also has the frames of its base, where a renamed function lives on. */
  const FlgProfile *own = flg_profile_get_uncompared (profile);
  g_autoptr (GPtrArray) misses = g_ptr_array_new_with_free_func (g_free);
  g_auto (FlgFilter) filter = { 0 };
  g_autofree guint8 *mine = flg_mine_find (own, view, misses, NULL, error);

  if (mine == NULL || !flg_filter_init (&filter, view, own, misses, error))
    return FALSE;
  if (misses->len > 0)
    return flg_fail (error, FLG_ERROR_USAGE, "%s: %s", name, (const char *) misses->pdata[0]);

  for (guint i = 0; i < view->transforms->len; i++)
    {
      const FlgTransform *transform = &g_array_index (view->transforms, FlgTransform, i);

      if (transform->kind <= FLG_TRANSFORM_ROOT_AT
          && !require_pattern (transform->argument, own, name, error))
        return FALSE;
    }
  return TRUE;
}
