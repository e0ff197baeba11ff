/* The symbols of a scatter plot, and the legend that explains them. */

#include "config.h"

#include "flg-scatter-private.h"

#include <glib/gi18n.h>

#define RING_THICKNESS 2.5
#define MIN_ARC 0.04 /* of a turn, so that any dispatch shows */

#define SYMBOL_GAP 4
#define ENTRY_GAP 10
#define DASHES_WIDTH 18

/* The fewest specializations that get each colour. */
static const guint ramp_floors[FLG_N_RAMP_STEPS] = { 0, 1, 2, 5, 20 };

typedef struct
{
  cairo_t *cr;
  FlgPen *pen;
  double left, right;
  FlgPoint next;
} Flow;

guint
flg_scatter_get_ramp_step (const FlgMethodTimes *cost)
{
  guint step = FLG_N_RAMP_STEPS - 1;

  while (cost->specializations < ramp_floors[step])
    step--;
  return step;
}

/* A thin whole ring shows what the arc is a share of. */
static void
paint_ring (cairo_t *cr, const FlgPalette *palette, FlgPoint point, double share)
{
  const double radius = FLG_DOT_REACH - RING_THICKNESS / 2, top = -G_PI / 2;

  flg_set_source (cr, palette->alert);
  cairo_set_line_width (cr, 0.6);
  cairo_arc (cr, point.x, point.y, radius, 0, 2 * G_PI);
  cairo_stroke (cr);
  cairo_set_line_width (cr, RING_THICKNESS);
  cairo_arc (cr, point.x, point.y, radius, top, top + 2 * G_PI * CLAMP (share, MIN_ARC, 1));
  cairo_stroke (cr);
}

void
flg_scatter_paint_dot (cairo_t *cr, const FlgPalette *palette, FlgPoint point, guint ramp_step,
                       double dispatch_share)
{
  cairo_arc (cr, point.x, point.y, FLG_DOT_RADIUS, 0, 2 * G_PI);
  flg_set_source (cr, palette->inks[FLG_SWATCH_RAMP + ramp_step].fill);
  cairo_fill_preserve (cr);
  flg_set_source (cr, palette->dim_text);
  cairo_set_line_width (cr, 0.6);
  cairo_stroke (cr);
  if (dispatch_share > 0)
    paint_ring (cr, palette, point, dispatch_share);
}

void
flg_scatter_paint_dashes (cairo_t *cr, const FlgPalette *palette, FlgPoint from, FlgPoint to)
{
  cairo_save (cr);
  flg_set_source (cr, palette->dim_text);
  cairo_set_line_width (cr, 1);
  cairo_set_dash (cr, (double[]){ 4, 3 }, 2, 0);
  cairo_move_to (cr, from.x, from.y);
  cairo_line_to (cr, to.x, to.y);
  cairo_stroke (cr);
  cairo_restore (cr);
}

/* Writes @text after room for a symbol, and returns the middle of that room. */
static FlgPoint
add_entry (Flow *self, double symbol_width, const char *text)
{
  double indent = symbol_width > 0 ? symbol_width + SYMBOL_GAP : 0;
  double width = indent + flg_pen_set_text (self->pen, text, self->right - self->left - indent);
  FlgPoint start;

  if (self->next.x > self->left && self->next.x + width > self->right)
    self->next = (FlgPoint){ self->left, self->next.y + self->pen->row_height };
  start = self->next;
  self->next.x += width + ENTRY_GAP;

  if (self->cr != NULL)
    flg_pen_show_text (self->pen, self->cr, start.x + indent, start.y,
                       self->pen->palette->dim_text);
  return (FlgPoint){ start.x + symbol_width / 2, start.y + (self->pen->line_height | 1) / 2.0 };
}

static char *
describe_ramp_step (guint step)
{
  if (step == FLG_N_RAMP_STEPS - 1)
    /* Translators: this many or more */
    return g_strdup_printf (_ ("%u+"), ramp_floors[step]);
  if (ramp_floors[step + 1] == ramp_floors[step] + 1)
    return g_strdup_printf ("%u", ramp_floors[step]);
  /* Translators: a range of numbers */
  return g_strdup_printf (_ ("%u–%u"), ramp_floors[step], ramp_floors[step + 1] - 1);
}

double
flg_scatter_paint_legend (cairo_t *cr, FlgPen *pen, FlgPoint origin, double width)
{
  Flow flow = { cr, pen, origin.x, origin.x + width, origin };
  FlgPoint ring, dashes;

  add_entry (&flow, 0, _ ("Specializations"));
  for (guint step = 0; step < FLG_N_RAMP_STEPS; step++)
    {
      g_autofree char *text = describe_ramp_step (step);
      FlgPoint dot = add_entry (&flow, 2 * FLG_DOT_RADIUS + 1, text);

      if (cr != NULL)
        flg_scatter_paint_dot (cr, pen->palette, dot, step, 0);
    }

  ring = add_entry (&flow, 2 * FLG_DOT_REACH, _ ("Dispatch share of run time"));
  dashes = add_entry (&flow, DASHES_WIDTH, _ ("Equal times"));
  if (cr != NULL)
    {
      paint_ring (cr, pen->palette, ring, 0.4);
      flg_scatter_paint_dashes (cr, pen->palette,
                                (FlgPoint){ dashes.x - DASHES_WIDTH / 2.0, dashes.y },
                                (FlgPoint){ dashes.x + DASHES_WIDTH / 2.0, dashes.y });
    }
  return flow.next.y + pen->line_height - origin.y;
}
