#include "flg-overview-plot.h"

#include <math.h>

#include "flg-axis.h"
#include "flg-lane-layout.h"
#include "flg-weight.h"

/* Lower rows show weight by strength of colour, and have no gap between them. */
#define MIN_BAR_HEIGHT 7
#define MIN_PARTED_HEIGHT 3
#define MIN_STRENGTH 0.3

#define MIN_TICK_SPACING 56
#define TICK_LENGTH 5
#define LABEL_OFFSET 3

/* The miniature of a timeline has only the busiest. */
#define MAX_MINIATURE_LANES 16

/* What a tick of a clock of unknown rate counts. */
#define PERCENT 100

static const FlgMetric nanoseconds = { .unit = FLG_UNIT_NANOSECONDS };

static void
paint_row (cairo_t *cr, const FlgActivity *activity, guint row, FlgRect rect, FlgRgb color)
{
  double step = rect.width / activity->n_buckets;

  for (guint bucket = 0; bucket < activity->n_buckets; bucket++)
    {
      gint64 weight = flg_activity_get_cell (activity, row, bucket)->weight;
      FlgRect cell = { round (bucket * step), rect.y, 0, rect.height };
      double share;

      if (weight == 0)
        continue;
      share = (double) weight / (double) activity->largest;
      cell.width = MAX (round ((bucket + 1) * step) - cell.x, 1);
      if (rect.height >= MIN_BAR_HEIGHT)
        {
          cell.height = ceil (rect.height * share);
          cell.y += rect.height - cell.height;
          flg_fill_rect (cr, cell, color);
          continue;
        }

      cairo_save (cr);
      cairo_rectangle (cr, cell.x, cell.y, cell.width, cell.height);
      cairo_clip (cr);
      flg_set_source (cr, color);
      cairo_paint_with_alpha (cr, MIN_STRENGTH + (1 - MIN_STRENGTH) * sqrt (share));
      cairo_restore (cr);
    }
}

void
flg_overview_paint_activity (cairo_t *cr, const FlgPalette *palette, const FlgActivity *activity,
                             double width, double height)
{
  double step = height / activity->n_rows;

  for (guint row = 0; row < activity->n_rows; row++)
    {
      double top = round (row * step);
      FlgRect rect = { 0, top, width, round ((row + 1) * step) - top };

      if (step >= MIN_PARTED_HEIGHT && row + 1 < activity->n_rows)
        rect.height--;
      flg_fill_rect (cr, rect, palette->grid);
      paint_row (cr, activity, row, rect,
                 activity->is_chosen[row] ? palette->accent : palette->rule);
    }
}

static gint64
get_length (const FlgProfile *profile)
{
  return profile->clock == FLG_CLOCK_NANOSECONDS ? profile->end_time - profile->start_time
                                                 : PERCENT;
}

void
flg_overview_paint_clock (cairo_t *cr, FlgPen *pen, const FlgProfile *profile, double width)
{
  gint64 length = get_length (profile);
  gint64 step = flg_axis_round_step (MIN_TICK_SPACING * (double) length / MAX (width, 1));

  for (gint64 tick = 0; tick < length; tick += step)
    {
      g_autofree char *label =
          profile->clock == FLG_CLOCK_NANOSECONDS
              ? flg_axis_format_tick (&nanoseconds, tick, step, (double) length)
              : g_strdup_printf ("%d%%", (int) tick);
      double x = floor ((double) tick / (double) length * width);

      flg_fill_rect (cr, (FlgRect){ x, 0, 1, TICK_LENGTH }, pen->palette->rule);
      if (x + LABEL_OFFSET + flg_pen_set_text (pen, label, width) <= width)
        flg_pen_show_text (pen, cr, x + LABEL_OFFSET, 0, pen->palette->dim_text);
    }
}

char *
flg_overview_format_time (const FlgProfile *profile, double share)
{
  static const gint64 whole = 1000;

  if (profile->clock == FLG_CLOCK_NANOSECONDS)
    return flg_weight_format (&nanoseconds, llround (share * (double) get_length (profile)));
  return flg_weight_format_share (llround (share * (double) whole), whole);
}

static guint
count_depths (const FlgTree *tree, const FlgTreeLane *const *lanes, double start, double end)
{
  guint most = 0;

  for (guint i = 0; i < CLAMP (tree->n_lanes, 1, MAX_MINIATURE_LANES); i++)
    {
      guint n_depths = flg_layout_count_lane_depths (tree, lanes[i], start, end);

      most = MAX (most, n_depths);
    }
  return most;
}

void
flg_overview_paint_miniature (cairo_t *cr, const FlgPalette *palette, const FlgTree *tree,
                              gboolean icicle, int width, int height)
{
  g_autoptr (FlgLaneLayout) lanes = tree->n_lanes > 1 ? flg_lane_layout_new (tree, NULL) : NULL;
  const FlgTreeLane *shown[MAX_MINIATURE_LANES] = { NULL };
  double step = (double) tree->extent / width;

  for (guint i = 0; lanes != NULL && i < tree->n_lanes; i++)
    if (lanes->states[i].rank < MAX_MINIATURE_LANES)
      shown[lanes->states[i].rank] = lanes->states[i].lane;

  flg_fill_rect (cr, (FlgRect){ 0, 0, width, height }, palette->grid);
  for (int x = 0; tree->extent > 0 && x < width; x++)
    {
      guint depth = count_depths (tree, shown, x * step, (x + 1) * step);
      /* By the square root, or one deep spike would flatten all the rest. */
      double length = depth > 0 ? ceil (height * sqrt ((double) depth / tree->n_depths)) : 0;

      cairo_rectangle (cr, x, icicle ? 0 : height - length, 1, length);
    }
  flg_set_source (cr, palette->inks[flg_swatch_for_hue (FLG_HUE_ORANGE, 0)].fill);
  cairo_fill (cr);
}
