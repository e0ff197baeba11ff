#include "config.h"

#include "flg-change-plot.h"

#include <glib/gi18n.h>
#include <math.h>

#include "flg-caption.h"
#include "flg-change-summary.h"

#define HEADLINE_SIZE 1.25
#define GAP 4
#define N_BARS 2

struct _FlgChangePlot
{
  FlgChangeSummary *summary;
  FlgPen *pen, *headline_pen;
  GStrv headline, gone; /* in lines; @gone may be NULL */
  double width;
  int bars_y, gone_y, height;
};

FlgChangePlot *
flg_change_plot_new (FlgTree *tree, FlgPen *pen, double width, GCancellable *cancellable,
                     GError **error)
{
  FlgChangeSummary *summary = flg_change_summary_new (tree, FLG_COLUMN_SELF, 0, cancellable, error);
  FlgChangePlot *self;

  if (summary == NULL)
    return NULL;

  self = g_new (FlgChangePlot, 1);
  *self = (FlgChangePlot){ summary, pen, flg_pen_new_from (pen, HEADLINE_SIZE, PANGO_WEIGHT_BOLD),
                           .width = width };
  self->headline =
      flg_pen_wrap (self->headline_pen, summary->headline, FLG_CAPTION_SEPARATOR, width);
  self->bars_y = (int) g_strv_length (self->headline) * self->headline_pen->line_height + GAP;
  self->height = self->bars_y + N_BARS * pen->line_height;
  if (summary->turnover[FLG_TURNOVER_GONE] != NULL)
    {
      self->gone = flg_pen_wrap (pen, summary->turnover[FLG_TURNOVER_GONE], " ", width);
      self->gone_y = self->height + GAP;
      self->height = self->gone_y + (int) g_strv_length (self->gone) * pen->line_height;
    }
  return self;
}

void
flg_change_plot_free (FlgChangePlot *self)
{
  flg_change_summary_free (self->summary);
  flg_pen_free (self->headline_pen);
  g_strfreev (self->headline);
  g_strfreev (self->gone);
  g_free (self);
}

int
flg_change_plot_get_height (const FlgChangePlot *self)
{
  return self->height;
}

char *
flg_change_plot_describe (const FlgChangePlot *self)
{
  g_autofree char *headline = g_strconcat (self->summary->headline, ".", NULL);

  return g_strjoin (" ", headline, self->summary->turnover[FLG_TURNOVER_GONE], NULL);
}

/* What one total has more than the other is in the colour of a fall, or of a rise. */
static void
paint_bars (FlgChangePlot *self, cairo_t *cr)
{
  FlgPen *pen = self->pen;
  const FlgInk *inks = pen->palette->inks;
  const char *titles[N_BARS] = { _ ("Before"), _ ("After") };
  double totals[N_BARS] = { fmax ((double) self->summary->before, 0),
                            fmax ((double) self->summary->after, 0) };
  double left = 0, scale, common;

  for (guint bar = 0; bar < N_BARS; bar++)
    {
      left = fmax (left, flg_pen_set_text (pen, titles[bar], self->width / 2) + 2 * GAP);
      flg_pen_show_text (pen, cr, 0, self->bars_y + (double) bar * pen->line_height,
                         pen->palette->dim_text);
    }
  scale = (self->width - left) / fmax (fmax (totals[0], totals[1]), 1);
  common = ceil (scale * fmin (totals[0], totals[1]));
  for (guint bar = 0; bar < N_BARS; bar++)
    {
      FlgRect rect = { left, self->bars_y + (double) bar * pen->line_height + 2, common,
                       pen->line_height - 4 };

      flg_fill_rect (cr, rect, pen->palette->rule);
      rect.x += common;
      rect.width = ceil (scale * totals[bar]) - common;
      flg_fill_rect (cr, rect,
                     inks[FLG_SWATCH_UNCHANGED + (bar == 0 ? -1 : 1) * FLG_N_CHANGE_STEPS].fill);
    }
}

void
flg_change_plot_paint (FlgChangePlot *self, cairo_t *cr, double x, double y)
{
  FlgRgb color = self->pen->palette->text;

  cairo_save (cr);
  cairo_translate (cr, x, y);
  flg_pen_show_lines (self->headline_pen, cr, self->headline, (FlgRect){ 0, 0, self->width },
                      color);
  paint_bars (self, cr);
  flg_pen_show_lines (self->pen, cr, self->gone, (FlgRect){ 0, self->gone_y, self->width }, color);
  cairo_restore (cr);
}
