#include "config.h"

#include "flg-axis.h"

#include <glib/gi18n.h>
#include <math.h>

#include "flg-weight.h"

#define TICK_LENGTH 4
#define MIN_TICK_SPACING 90
#define LABEL_SPACING 12

/* Each is a thousand of the one before. */
static const char *const time_units[] = { N_ ("%s ns"), N_ ("%s µs"), N_ ("%s ms"), N_ ("%s s"),
                                          NULL };
static const char *const size_units[] = { N_ ("%s B"),  N_ ("%s kB"), N_ ("%s MB"),
                                          N_ ("%s GB"), N_ ("%s TB"), NULL };

gint64
flg_axis_round_step (double least)
{
  static const int factors[] = { 1, 2, 5 };
  gint64 power = 1;

  for (; power <= G_MAXINT64 / 10; power *= 10)
    for (guint i = 0; i < G_N_ELEMENTS (factors); i++)
      if ((double) (power * factors[i]) >= least)
        return power * factors[i];
  return power * 5;
}

char *
flg_axis_format_tick (const FlgMetric *metric, gint64 position, gint64 step, double largest)
{
  const char *const *unit = metric->unit == FLG_UNIT_BYTES ? size_units : time_units;
  int exponent = (int) metric->decimals;
  g_autofree char *number = NULL;
  GString *text;
  int n_decimals;

  if (metric->unit == FLG_UNIT_COUNT)
    return flg_weight_format (metric, position);

  for (; unit[1] && largest >= pow (10, exponent + 3); unit++)
    exponent += 3;
  for (n_decimals = exponent; n_decimals > 0 && step % 10 == 0; step /= 10)
    n_decimals--;

  number = g_strdup_printf ("%.*f", n_decimals, (double) position / pow (10, exponent));
  text = g_string_new (_ (*unit));
  g_string_replace (text, "%s", number, 1);
  return g_string_free (text, FALSE);
}

int
flg_axis_measure (const FlgPen *pen)
{
  return pen->line_height + TICK_LENGTH + 3;
}

/* Far into a long axis the labels grow, and need more room. */
static gint64
choose_step (FlgPen *pen, const FlgMetric *metric, const FlgViewport *viewport)
{
  double weight_per_pixel = (viewport->end - viewport->start) / viewport->width;
  gint64 step = flg_axis_round_step (MIN_TICK_SPACING * weight_per_pixel);
  g_autofree char *last =
      flg_axis_format_tick (metric, (gint64) viewport->end, step, viewport->end);
  double spacing = flg_pen_set_text (pen, last, viewport->width) + 2 * LABEL_SPACING;

  return flg_axis_round_step (MAX (spacing, MIN_TICK_SPACING) * weight_per_pixel);
}

void
flg_axis_paint (cairo_t *cr, FlgPen *pen, const FlgMetric *metric, const FlgViewport *viewport)
{
  const FlgPalette *palette = pen->palette;
  gint64 step = choose_step (pen, metric, viewport);
  gint64 first = ((gint64) ceil (viewport->start) + step - 1) / step * step;
  double rule_y = viewport->icicle ? -3 : viewport->height + 1;
  double tick_y = viewport->icicle ? rule_y - TICK_LENGTH : rule_y + 1;
  double label_y = viewport->icicle ? tick_y - pen->line_height : tick_y + TICK_LENGTH + 1;
  double free_x = 0;

  flg_fill_rect (cr, (FlgRect){ 0, rule_y, viewport->width, 1 }, palette->rule);
  for (gint64 tick = first; (double) tick <= viewport->end; tick += step)
    {
      g_autofree char *label = flg_axis_format_tick (metric, tick, step, viewport->end);
      double x = MIN (floor (flg_viewport_get_x (viewport, (double) tick)), viewport->width - 1);
      double width = flg_pen_set_text (pen, label, viewport->width);
      double label_x = CLAMP (round (x - width / 2), 0, viewport->width - width);

      flg_fill_rect (cr, (FlgRect){ x, 0, 1, viewport->height }, palette->grid);
      flg_fill_rect (cr, (FlgRect){ x, tick_y, 1, TICK_LENGTH }, palette->rule);
      if (label_x < free_x)
        continue;
      flg_pen_show_text (pen, cr, label_x, label_y, palette->dim_text);
      free_x = label_x + width + LABEL_SPACING;
    }
}
