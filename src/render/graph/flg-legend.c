#include "config.h"

#include "flg-legend.h"

#include <glib/gi18n.h>
#include <math.h>

#include "flg-marks.h"

#define ENTRY_SPACING 14
#define SWATCH_SPACING 5
#define MAX_TEXT_CHARS 40

/* Places one thing after another. Without @cr it only measures. */
typedef struct
{
  cairo_t *cr;
  FlgPen *pen;
  const FlgInk *inks;
  double width;
  double x;
  int y;
} Flow;

static void
paint_swatch (const Flow *flow, const FlgLegendEntry *entry, FlgRect rect)
{
  const FlgInk *inks = flow->inks;

  if (!entry->every_hue)
    {
      flg_fill_rect (flow->cr, rect, inks[entry->swatch].fill);
      if (flow->pen->palette->high_contrast)
        flg_paint_outline (flow->cr, rect, 1, flow->pen->palette->rule);
      flg_marks_paint (flow->cr, rect, entry->mark, inks[entry->swatch].text);
      return;
    }

  rect.width /= FLG_N_LIGHT_HUES;
  for (FlgHue hue = 0; hue < FLG_N_LIGHT_HUES; hue++)
    {
      flg_fill_rect (flow->cr, rect, inks[flg_swatch_for_hue (hue, 0)].fill);
      rect.x += rect.width;
    }
}

static double
measure_swatch (const FlgLegendEntry *entry, double side)
{
  if (entry->every_hue)
    return FLG_N_LIGHT_HUES * ceil (side / 2);

  /* Only the marks in the corners leave enough of a square to show its colour. */
  return entry->mark & ~FLG_RED_FLAGS ? 2 * side : side;
}

static void
wrap_before (Flow *flow, double width)
{
  if (flow->x > 0 && flow->x + width > flow->width)
    {
      flow->x = 0;
      flow->y += flow->pen->row_height;
    }
}

static void
add_note (Flow *flow, const char *text)
{
  double width = flg_pen_set_text (flow->pen, text, flow->width);

  wrap_before (flow, width);
  if (flow->cr)
    flg_pen_show_text (flow->pen, flow->cr, flow->x, flow->y, flow->pen->palette->dim_text);
  flow->x += width + ENTRY_SPACING;
}

static void
add_entry (Flow *flow, const FlgLegendEntry *entry)
{
  FlgPen *pen = flow->pen;
  double side = pen->line_height - 4;
  double swatch_width = measure_swatch (entry, side);
  double indent = swatch_width + SWATCH_SPACING;
  double room = MIN (flow->width - indent, MAX_TEXT_CHARS * pen->char_width);
  double width = indent + flg_pen_set_text (pen, entry->text, room);

  wrap_before (flow, width);
  if (flow->cr)
    {
      paint_swatch (flow, entry, (FlgRect){ flow->x, flow->y + 2, swatch_width, side });
      flg_pen_show_text (pen, flow->cr, flow->x + indent, flow->y, pen->palette->text);
    }
  flow->x += width + ENTRY_SPACING;
}

/* Shows the entries of flags, and the first @n_plain of the others. */
static int
flow_legend (cairo_t *cr, FlgPen *pen, const FlgScene *scene, double width, guint n_plain)
{
  const GArray *entries = scene->colors->legend;
  Flow flow = { cr, pen, scene->matches ? pen->palette->faded_inks : pen->palette->inks, width };
  guint n_met = 0;

  add_note (&flow, scene->colors->title);
  for (guint i = 0; i < entries->len; i++)
    {
      const FlgLegendEntry *entry = &g_array_index (entries, FlgLegendEntry, i);

      if (entry->mark != 0 || n_met++ < n_plain)
        add_entry (&flow, entry);
      else if (n_met == n_plain + 1)
        add_note (&flow, "…");
    }
  flow.inks = pen->palette->inks;
  if (scene->matches)
    add_entry (&flow, &(FlgLegendEntry){ _ ("Matches"), FLG_SWATCH_MATCH });
  return flow.y + pen->line_height;
}

/* Returns the height with as many plain entries as fit, and their number in @n_plain. */
static int
fit_legend (FlgPen *pen, const FlgScene *scene, double width, int max_height, guint *n_plain)
{
  for (*n_plain = scene->colors->legend->len;; --*n_plain)
    {
      int height = flow_legend (NULL, pen, scene, width, *n_plain);

      if (height <= max_height || *n_plain <= 1)
        return height;
    }
}

int
flg_legend_measure (FlgPen *pen, const FlgScene *scene, double width, int max_height)
{
  guint n_plain;

  return fit_legend (pen, scene, width, max_height, &n_plain);
}

void
flg_legend_paint (cairo_t *cr, FlgPen *pen, const FlgScene *scene, double width, int max_height)
{
  guint n_plain = scene->colors->legend->len;

  if (max_height < G_MAXINT)
    fit_legend (pen, scene, width, max_height, &n_plain);
  flow_legend (cr, pen, scene, width, n_plain);
}
