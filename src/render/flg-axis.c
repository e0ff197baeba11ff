#include "config.h"

#include "flg-axis.h"

#include <glib/gi18n.h>
#include <math.h>

#include "flg-wait-text.h"
#include "flg-weight.h"

#define TICK_LENGTH 4
#define MIN_TICK_SPACING 90
#define LABEL_SPACING 12

/* Shares are counted in steps of this many decimals of a percent. */
#define SHARE_DECIMALS 12
#define SHARE_UNIT 1e12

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

static gboolean
is_clock (const FlgTree *tree)
{
  return tree->clock == FLG_CLOCK_NANOSECONDS;
}

/* What 100% is. A clock whose rate is unknown has shares of the recording. */
static double
measure_whole (const FlgTree *tree)
{
  if (tree->clock != FLG_CLOCK_NONE)
    return MAX (1, (double) (tree->profile->end_time - tree->profile->start_time));
  return MAX (1, flg_tree_position_to_weight (tree, (double) tree->extent));
}

char *
flg_axis_dup_title (const FlgTree *tree)
{
  g_autofree char *whole = flg_weight_format (tree->metric, llround (measure_whole (tree)));

  if (is_clock (tree))
    return g_strdup (_ ("Elapsed time"));
  if (tree->clock != FLG_CLOCK_NONE)
    return g_strdup (_ ("Share of the recording"));
  if (tree->n_lanes > 1)
    /* Translators: the title of an axis in percent; %s is a weight such as “1.68 s” */
    return g_strdup_printf (_ ("Share of the longest lane (%s)"), whole);
  /* Translators: the title of an axis in percent; a metric and its total, as in “Share of cpu (1.68
   * s)” */
  return g_strdup_printf (_ ("Share of %s (%s)"), flg_metric_get_noun (tree->profile, tree->metric),
                          whole);
}

static char *
dup_weight_title (const FlgTree *tree)
{
  /* Translators: the title of an axis; %s is a metric, as in “Total cpu” */
  return g_strdup_printf (_ ("Total %s"), flg_metric_get_noun (tree->profile, tree->metric));
}

typedef struct
{
  const FlgTree *tree;
  gboolean is_absolute; /* a reading is a time or a weight, and else a share */
} Axis;

static double
get_reading (const Axis *self, double position)
{
  double inside = MIN (position, (double) self->tree->extent);
  double reading = flg_tree_position_to_weight (self->tree, inside) + (position - inside)
                   + (double) self->tree->origin;

  return self->is_absolute ? reading : reading / measure_whole (self->tree) * 100 * SHARE_UNIT;
}

static double
get_position (const Axis *self, gint64 reading)
{
  double scale = self->is_absolute ? 1 : measure_whole (self->tree) / (100 * SHARE_UNIT);

  return flg_tree_weight_to_position (self->tree,
                                      (double) reading * scale - (double) self->tree->origin);
}

static char *
format_reading (const Axis *self, gint64 reading, gint64 step, double largest)
{
  g_autofree char *number = NULL;
  int n_decimals = SHARE_DECIMALS;

  if (self->is_absolute)
    return flg_axis_format_tick (flg_tree_get_axis_metric (self->tree), reading, step, largest);

  for (; n_decimals > 0 && step % 10 == 0; step /= 10)
    n_decimals--;
  number = g_strdup_printf ("%.*f", n_decimals, (double) reading / SHARE_UNIT);
  /* Translators: a percentage; %s is its number */
  return g_strdup_printf (_ ("%s%%"), number);
}

/* Far into a long axis the labels grow, and need more room. */
static gint64
choose_step (FlgPen *pen, const Axis *self, double from, double to, double width)
{
  gint64 step = flg_axis_round_step (MIN_TICK_SPACING * (to - from) / width);
  g_autofree char *last = format_reading (self, (gint64) to, step, to);
  double spacing = flg_pen_set_text (pen, last, width) + 2 * LABEL_SPACING;

  return flg_axis_round_step (MAX (spacing, MIN_TICK_SPACING) * (to - from) / width);
}

void
flg_axis_paint (cairo_t *cr, FlgPen *pen, const FlgTree *tree, const FlgViewport *viewport,
                int names_width)
{
  const FlgPalette *palette = pen->palette;
  gboolean has_weights = viewport->has_weight_axis && tree->clock == FLG_CLOCK_NONE;
  Axis axis = { tree, has_weights || is_clock (tree) };
  double from = get_reading (&axis, viewport->start), to = get_reading (&axis, viewport->end);
  gint64 step = choose_step (pen, &axis, from, to, viewport->width);
  gint64 first = ((gint64) ceil (from) + step - 1) / step * step;
  double rule_y = viewport->icicle ? -3 : viewport->height + 1;
  double tick_y = viewport->icicle ? rule_y - TICK_LENGTH : rule_y + 1;
  double label_y = viewport->icicle ? tick_y - pen->line_height : tick_y + TICK_LENGTH + 1;
  g_autofree char *title = has_weights ? dup_weight_title (tree) : flg_axis_dup_title (tree);
  double free_x = flg_pen_set_text (pen, title, names_width + viewport->width / 2) + LABEL_SPACING
                  - names_width;

  /* Above the names of lanes, or in place of the first labels, which costs no row. */
  flg_pen_show_text (pen, cr, -names_width, label_y, palette->text);
  flg_fill_rect (cr, (FlgRect){ 0, rule_y, viewport->width, 1 }, palette->rule);
  for (gint64 tick = first; (double) tick <= to; tick += step)
    {
      g_autofree char *label = format_reading (&axis, tick, step, to);
      double x = floor (flg_viewport_get_x (viewport, get_position (&axis, tick)));
      double width = flg_pen_set_text (pen, label, viewport->width);
      double label_x = CLAMP (round (x - width / 2), 0, viewport->width - width);

      x = CLAMP (x, 0, viewport->width - 1);
      flg_fill_rect (cr, (FlgRect){ x, 0, 1, viewport->height }, palette->grid);
      flg_fill_rect (cr, (FlgRect){ x, tick_y, 1, TICK_LENGTH }, palette->rule);
      if (label_x < free_x)
        continue;
      flg_pen_show_text (pen, cr, label_x, label_y, palette->dim_text);
      free_x = label_x + width + LABEL_SPACING;
    }
}
