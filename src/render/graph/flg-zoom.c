#include "config.h"

#include "flg-zoom.h"

#include <glib/gi18n.h>
#include <math.h>

#include "flg-amount.h"
#include "flg-layout.h"

/* With a longer axis, in lengths of the graph, no picture has a pixel for it. */
#define MAX_EXTENTS 32767

/* Ticks are counted in 64 bits. */
#define MAX_POSITION 0x1p62

static gboolean
parse_bounds (const char *text, FlgAmount bounds[2], GError **error)
{
  if (flg_amount_parse_pair (bounds, text))
    return TRUE;

  g_set_error (error, FLG_ERROR, FLG_ERROR_USAGE,
               _ ("Cannot zoom to “%s”: write FROM:TO, such as %s or %s"), text, "1.5s:2s",
               "10%:25%");
  return FALSE;
}

gboolean
flg_zoom_check (const char *text, GError **error)
{
  FlgAmount bounds[2];

  return parse_bounds (text, bounds, error);
}

gboolean
flg_zoom_has_unit (const char *text)
{
  FlgAmount bounds[2];

  return flg_amount_parse_pair (bounds, text) && (bounds[0].unit >= 0 || bounds[1].unit >= 0);
}

/* A time is as the axis shows it, and a share is one of the graph. */
static double
find_position (const FlgAmount *amount, const FlgTree *tree)
{
  double extent = (double) tree->extent;
  double reading = flg_amount_resolve (amount, flg_tree_get_axis_metric (tree)->decimals, extent);

  return amount->is_share ? reading : reading - (double) tree->origin;
}

gboolean
flg_zoom_parse (const char *text, const FlgTree *tree, double *start, double *end, GError **error)
{
  const FlgMetric *metric = flg_tree_get_axis_metric (tree);
  double extent = (double) tree->extent;
  FlgAmount bounds[2];

  if (!parse_bounds (text, bounds, error))
    return FALSE;
  if (!flg_amount_fits (&bounds[0], metric->unit) || !flg_amount_fits (&bounds[1], metric->unit))
    {
      g_set_error (error, FLG_ERROR, FLG_ERROR_USAGE,
                   _ ("Cannot zoom to “%s”: the metric’s unit is “%s”"), text,
                   flg_unit_names[metric->unit]);
      return FALSE;
    }

  *start = bounds[0].is_given ? find_position (&bounds[0], tree) : 0;
  *end = bounds[1].is_given ? find_position (&bounds[1], tree) : extent;
  if (MAX (*start, 0) >= MIN (*end, extent))
    {
      g_set_error (error, FLG_ERROR, FLG_ERROR_USAGE,
                   _ ("Cannot zoom to “%s”: no part of the graph lies there"), text);
      return FALSE;
    }
  if (*end > extent && (*end - *start > MAX_EXTENTS * extent || *end > MAX_POSITION))
    return flg_fail (error, FLG_ERROR_USAGE,
                     _ ("Cannot zoom to “%s”: the graph would be thinner than a pixel"), text);
  *end = MAX (*end, *start + flg_layout_get_min_span (tree));
  return TRUE;
}

char *
flg_zoom_format (const FlgTree *tree, double start, double end)
{
  double unit = pow (10, flg_tree_get_axis_metric (tree)->decimals), origin = (double) tree->origin;
  char from[G_ASCII_DTOSTR_BUF_SIZE], to[G_ASCII_DTOSTR_BUF_SIZE];

  return g_strconcat (g_ascii_dtostr (from, sizeof from, (origin + start) / unit), ":",
                      g_ascii_dtostr (to, sizeof to, (origin + end) / unit), NULL);
}
