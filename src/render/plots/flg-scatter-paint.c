#include "config.h"

#include "flg-scatter-private.h"

#include <glib/gi18n.h>
#include <math.h>

#define MIN_DECADE_FOR_MINOR_TICKS 36
#define LABEL_SPACING 8

/* A line of the grid or a tick, from @offset along the other axis. */
static void
paint_rule (cairo_t *cr, FlgTimeKind phase, double place, double offset, double length,
            FlgRgb color)
{
  flg_fill_rect (cr,
                 phase == FLG_TIME_RUN ? (FlgRect){ floor (place), offset, 1, length }
                                       : (FlgRect){ offset, floor (place), length, 1 },
                 color);
}

static void
paint_tick (const FlgScatter *self, cairo_t *cr, FlgTimeKind phase, double place, double length)
{
  double offset =
      phase == FLG_TIME_RUN ? self->frame.y + self->frame.height : self->frame.x - length;

  paint_rule (cr, phase, place, offset, length, self->pen->palette->rule);
}

/* Leaves out a label that would come too near the last one, which ends at @taken. */
static void
paint_tick_label (const FlgScatter *self, cairo_t *cr, FlgTimeKind phase, double place,
                  const char *text, double *taken)
{
  FlgPen *pen = self->pen;
  double width = flg_pen_set_text (pen, text, self->width);
  FlgPoint corner;

  if (phase == FLG_TIME_RUN)
    {
      corner.x = MIN (round (place - width / 2), self->width - width - 2);
      corner.y = self->frame.y + self->frame.height + FLG_SCATTER_TICK + 2;
      if (corner.x < *taken + LABEL_SPACING / 2.0)
        return;
      *taken = corner.x + width;
    }
  else
    {
      corner.x = self->frame.x - FLG_SCATTER_TICK - FLG_SCATTER_GAP - width;
      corner.y = round (place - pen->line_height / 2.0);
      if (corner.y + pen->line_height > *taken)
        return;
      *taken = corner.y;
    }
  flg_pen_show_text (pen, cr, corner.x, corner.y, pen->palette->dim_text);
}

static void
paint_axis (const FlgScatter *self, cairo_t *cr, FlgTimeKind phase)
{
  const FlgLogScale *scale = &self->scales[phase];
  const FlgRect *plot = &self->plot;
  gboolean across = phase == FLG_TIME_RUN;
  double decade = fabs (scale->end - scale->start) / (scale->high - scale->low);
  double room = across ? 6 * self->pen->char_width + LABEL_SPACING : self->pen->line_height;
  int stride = (int) ceil (room / decade);
  double taken = across ? 0 : self->height;

  paint_tick (self, cr, phase, scale->zero, FLG_SCATTER_TICK);
  paint_tick_label (self, cr, phase, scale->zero, "0", &taken);
  for (int exponent = (int) scale->low; exponent <= scale->high; exponent++)
    {
      g_autofree char *label = flg_scatter_format_tick (self, phase, exponent);
      double place = flg_log_scale_place (scale, exponent);

      paint_rule (cr, phase, place, across ? plot->y : plot->x, across ? plot->height : plot->width,
                  self->pen->palette->grid);
      paint_tick (self, cr, phase, place, FLG_SCATTER_TICK);
      if ((exponent - (int) scale->low) % stride == 0)
        paint_tick_label (self, cr, phase, place, label, &taken);

      for (int factor = 2; factor < 10 && decade >= MIN_DECADE_FOR_MINOR_TICKS; factor++)
        if (exponent + log10 (factor) <= scale->high)
          paint_tick (self, cr, phase, flg_log_scale_place (scale, exponent + log10 (factor)),
                      FLG_SCATTER_TICK / 2.0);
    }
}

static void
paint_lanes (const FlgScatter *self, cairo_t *cr)
{
  const FlgRect *frame = &self->frame, *plot = &self->plot;
  const FlgPalette *palette = self->pen->palette;
  double bottom = frame->y + frame->height;

  flg_fill_rect (cr, (FlgRect){ frame->x, plot->y, FLG_SCATTER_LANE, plot->height }, palette->grid);
  flg_fill_rect (cr, (FlgRect){ plot->x, bottom - FLG_SCATTER_LANE, plot->width, FLG_SCATTER_LANE },
                 palette->grid);
}

static void
paint_titles (const FlgScatter *self, cairo_t *cr)
{
  FlgPen *pen = self->pen;
  double width;

  flg_pen_set_text (pen, _ ("Inference time (self)"), self->width - 2 * FLG_SCATTER_MARGIN);
  flg_pen_show_text (pen, cr, FLG_SCATTER_MARGIN, FLG_SCATTER_MARGIN - 2, pen->palette->text);

  width = flg_pen_set_text (pen, _ ("Run time (self)"), self->frame.width);
  flg_pen_show_text (pen, cr, self->frame.x + self->frame.width - width,
                     self->legend_y - pen->line_height - 2 * FLG_SCATTER_GAP, pen->palette->text);
}

static FlgPoint
place_equal_times (const FlgScatter *self, double exponent)
{
  return (FlgPoint){ flg_log_scale_place (&self->scales[FLG_TIME_RUN], exponent),
                     flg_log_scale_place (&self->scales[FLG_TIME_INFERENCE], exponent) };
}

static void
paint_diagonal (const FlgScatter *self, cairo_t *cr)
{
  const FlgLogScale *across = &self->scales[FLG_TIME_RUN];

  cairo_save (cr);
  cairo_rectangle (cr, self->plot.x, self->plot.y, self->plot.width, self->plot.height);
  cairo_clip (cr);

  /* It passes behind the names. */
  cairo_rectangle (cr, 0, 0, self->width, self->height);
  for (guint i = 0; i < self->names->len; i++)
    {
      const FlgRect *name = &g_array_index (self->names, FlgScatterName, i).rect;

      cairo_rectangle (cr, name->x, name->y, name->width, name->height);
    }
  cairo_set_fill_rule (cr, CAIRO_FILL_RULE_EVEN_ODD);
  cairo_clip (cr);

  flg_scatter_paint_dashes (cr, self->pen->palette, place_equal_times (self, across->low - 1),
                            place_equal_times (self, across->high + 1));
  cairo_restore (cr);
}

static void
paint_row (const FlgScatter *self, cairo_t *cr, FlgId row)
{
  const FlgMethodTimes *cost = &self->costs->rows[row];
  gint64 run = cost->self[FLG_TIME_RUN];

  flg_scatter_paint_dot (cr, self->pen->palette, self->points[row],
                         flg_scatter_get_ramp_step (cost),
                         run > 0 ? (double) cost->dispatch / (double) run : 0);
}

static void
paint_names (const FlgScatter *self, cairo_t *cr)
{
  for (guint i = 0; i < self->names->len; i++)
    {
      const FlgScatterName *name = &g_array_index (self->names, FlgScatterName, i);

      flg_pen_set_text (self->pen, flg_scatter_get_name (self, name->row), name->rect.width + 1);
      flg_pen_show_text (self->pen, cr, name->rect.x, name->rect.y, self->pen->palette->text);
    }
}

void
flg_scatter_paint (const FlgScatter *self, cairo_t *cr)
{
  paint_lanes (self, cr);
  paint_axis (self, cr, FLG_TIME_RUN);
  paint_axis (self, cr, FLG_TIME_INFERENCE);
  paint_titles (self, cr);
  paint_diagonal (self, cr);
  for (guint i = self->shown->len; i-- > 0;)
    paint_row (self, cr, g_array_index (self->shown, FlgId, i));
  paint_names (self, cr);
  flg_scatter_paint_legend (cr, self->pen, (FlgPoint){ FLG_SCATTER_MARGIN, self->legend_y },
                            self->width - 2 * FLG_SCATTER_MARGIN);
}

void
flg_scatter_paint_mark (const FlgScatter *self, cairo_t *cr, FlgId row, double thickness)
{
  FlgPoint point = self->points[row];

  cairo_arc (cr, point.x, point.y, FLG_DOT_REACH + 1 + thickness / 2, 0, 2 * G_PI);
  flg_set_source (cr, self->pen->palette->background);
  cairo_fill_preserve (cr);
  flg_set_source (cr, self->pen->palette->text);
  cairo_set_line_width (cr, thickness);
  cairo_stroke (cr);
  paint_row (self, cr, row);
}
