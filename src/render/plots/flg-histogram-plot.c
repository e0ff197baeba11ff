#include "flg-histogram-plot.h"

#include <math.h>

#include "flg-axis.h"
#include "flg-weight.h"

#define TICK_LENGTH 4
#define TEXT_SPACING 8

/* A lone bar would otherwise fill the plot. */
#define MIN_BINS 6

static void
paint_bar (cairo_t *cr, FlgPen *pen, FlgRect column, guint count, guint largest)
{
  g_autofree char *text = flg_weight_format_count (count);
  double height = ceil ((column.height - pen->line_height) * count / largest);
  FlgRect bar = { column.x + 1, column.height - height, column.width - 1, height };
  double text_width = flg_pen_set_text (pen, text, column.width + TEXT_SPACING / 2.0);

  flg_fill_rect (cr, bar, pen->palette->inks[flg_swatch_for_hue (FLG_HUE_BLUE, 0)].fill);
  if (count > 0 && !flg_pen_is_cut (pen))
    flg_pen_show_text (pen, cr, bar.x + (bar.width - text_width) / 2, bar.y - pen->line_height,
                       pen->palette->text);
}

void
flg_histogram_paint (cairo_t *cr, FlgPen *pen, const FlgHistogram *histogram,
                     const FlgMetric *metric, double width, double height)
{
  guint end = MIN (MAX (histogram->end, histogram->first + MIN_BINS), FLG_HISTOGRAM_MAX_BINS);
  double step = (width - 1) / (end - histogram->first);
  double base = floor (height - pen->line_height - TICK_LENGTH);
  double free_from = 0;

  if (histogram->largest == 0)
    return;

  flg_fill_rect (cr, (FlgRect){ 0, base, width, 1 }, pen->palette->rule);
  for (guint bin = histogram->first; bin <= end; bin++)
    {
      gint64 bound = flg_histogram_get_bound (bin);
      g_autofree char *text = flg_axis_format_tick (metric, bound, MAX (bound, 1), (double) bound);
      double x = round (step * (bin - histogram->first));
      double text_width = flg_pen_set_text (pen, text, width);
      double left = CLAMP (x - text_width / 2, 0, width - text_width);

      if (left >= free_from)
        {
          flg_fill_rect (cr, (FlgRect){ x, base, 1, TICK_LENGTH }, pen->palette->rule);
          flg_pen_show_text (pen, cr, left, base + TICK_LENGTH, pen->palette->dim_text);
          free_from = left + text_width + TEXT_SPACING;
        }
      if (bin < end)
        paint_bar (cr, pen,
                   (FlgRect){ x, 0, round (step * (bin + 1 - histogram->first)) - x, base },
                   histogram->counts[bin], histogram->largest);
    }
}
