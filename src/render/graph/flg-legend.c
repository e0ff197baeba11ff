#include "config.h"

#include "flg-legend.h"

#include <glib/gi18n.h>
#include <math.h>

#include "flg-marks.h"

#define ENTRY_SPACING 14
#define SWATCH_SPACING 5
#define MAX_TEXT_CHARS 40

/* A name whose boxes cover less of the picture would be hard to find in it. */
#define MIN_NAME_SHARE 0.003

typedef struct
{
  const FlgLegendEntry *entry;
  double area; /* of its boxes; what goes first where room is short has the least */
  double width;
  gboolean is_quiet;
} Item;

/* Whether boxes of @swatch are among those that @entry explains. */
static gboolean
explains (const FlgLegendEntry *entry, FlgSwatch swatch)
{
  if (swatch >= FLG_SWATCH_RAMP)
    return !entry->every_hue && swatch == entry->swatch;
  return entry->every_hue
         || (entry->swatch < FLG_SWATCH_RAMP
             && swatch / FLG_N_TINTS == entry->swatch / FLG_N_TINTS);
}

static double
sum_areas (const FlgLegendEntry *entry, const double *areas)
{
  double sum = 0;

  for (FlgSwatch swatch = 0; swatch < FLG_N_SWATCHES; swatch++)
    sum += explains (entry, swatch) ? areas[swatch] : 0;
  return sum;
}

static double
sum_all (const double *areas)
{
  double sum = 0;

  for (FlgSwatch swatch = 0; swatch < FLG_N_SWATCHES; swatch++)
    sum += areas[swatch];
  return sum;
}

static double
measure_area (const FlgLegendEntry *entry, const FlgTally *tally)
{
  gboolean has_color = entry->swatch != flg_swatch_for_hue (FLG_HUE_NEUTRAL, 0)
                       && entry->swatch != FLG_SWATCH_UNCHANGED;

  /* A mark cannot be guessed, so it goes last. In a thin box, only its colour can show. */
  if (entry->mark != 0)
    return (has_color ? tally->flags : tally->marks) & entry->mark ? G_MAXDOUBLE : 0;
  return sum_areas (entry, tally->strong) + sum_areas (entry, tally->quiet);
}

GPtrArray *
flg_legend_list (const FlgColors *colors, const FlgTally *tally)
{
  GPtrArray *entries = g_ptr_array_new ();
  double least = MIN_NAME_SHARE * (sum_all (tally->strong) + sum_all (tally->quiet));

  for (guint i = 0; i < colors->legend->len; i++)
    {
      FlgLegendEntry *entry = &g_array_index (colors->legend, FlgLegendEntry, i);

      if (measure_area (entry, tally) > (entry->swatch < FLG_SWATCH_RAMP ? least : 0)
          || (colors->has_quiet && entry->mark == 0 && sum_areas (entry, tally->strong) > 0))
        g_ptr_array_add (entries, entry);
    }
  return entries;
}

static FlgRect
get_swatch_rect (const FlgPen *pen, const FlgLegendEntry *entry, double x)
{
  double side = pen->line_height - 2;
  FlgRect rect = { x, 1, side, side };

  if (entry->every_hue)
    rect.width = FLG_N_LIGHT_HUES * ceil (side / 2);
  else if (entry->mark != 0)
    rect.width = flg_marks_measure (rect, entry->mark) + 3;
  return rect;
}

static double
set_text (FlgPen *pen, const char *text)
{
  return flg_pen_set_text (pen, text, MAX_TEXT_CHARS * pen->char_width);
}

static void
add_item (GArray *items, FlgPen *pen, const FlgLegendEntry *entry, double area, gboolean is_quiet)
{
  double width = get_swatch_rect (pen, entry, 0).width + SWATCH_SPACING
                 + set_text (pen, entry->text) + ENTRY_SPACING;

  g_array_append_vals (items, &(Item){ entry, area, width, is_quiet }, 1);
}

/* Returns the room that is left. */
static double
drop_what_does_not_fit (GArray *items, double room)
{
  for (guint i = 0; i < items->len; i++)
    room -= g_array_index (items, Item, i).width;

  while (room < 0 && items->len > 0)
    {
      guint least = 0;

      for (guint i = 1; i < items->len; i++)
        if (g_array_index (items, Item, i).area <= g_array_index (items, Item, least).area)
          least = i;
      room += g_array_index (items, Item, least).width;
      g_array_remove_index (items, least);
    }
  return room;
}

static void
paint_item (cairo_t *cr, FlgPen *pen, const Item *item, double x)
{
  const FlgPalette *palette = pen->palette;
  const FlgInk *inks = item->is_quiet ? palette->quiet_inks : palette->inks;
  const FlgLegendEntry *entry = item->entry;
  FlgRect rect = get_swatch_rect (pen, entry, x);
  double step = rect.width / FLG_N_LIGHT_HUES;

  flg_fill_rect (cr, rect, inks[entry->swatch].fill);
  for (FlgHue hue = 0; entry->every_hue && hue < FLG_N_LIGHT_HUES; hue++)
    flg_fill_rect (cr, (FlgRect){ x + hue * step, rect.y, step, rect.height },
                   inks[flg_swatch_for_hue (hue, 0)].fill);
  if (palette->high_contrast)
    flg_paint_outline (cr, rect, 1, palette->rule);
  flg_marks_paint (cr, rect, entry->mark, inks[entry->swatch].text);

  set_text (pen, entry->text);
  flg_pen_show_text (pen, cr, x + rect.width + SWATCH_SPACING, 0, palette->text);
}

/* It says why some colours are strong, at the right end, if there is room. */
static void
paint_tones (cairo_t *cr, FlgPen *pen, const FlgTally *tally, double room, double right)
{
  double width;

  if (sum_all (tally->strong) == 0 || sum_all (tally->quiet) == 0)
    return;

  width = flg_pen_set_text (pen, _ ("Strong colors are my code"), room);
  if (!flg_pen_is_cut (pen))
    flg_pen_show_text (pen, cr, right - width, 0, pen->palette->dim_text);
}

void
flg_legend_paint (cairo_t *cr, FlgPen *pen, const FlgScene *scene, double width)
{
  const FlgLegendEntry matches = { _ ("Matches"), FLG_SWATCH_MATCH };
  const FlgTally *tally = scene->tally;
  g_autoptr (GPtrArray) entries = flg_legend_list (scene->colors, tally);
  g_autoptr (GArray) items = g_array_new (FALSE, FALSE, sizeof (Item));
  double x = flg_pen_set_text (pen, scene->colors->title, width) + ENTRY_SPACING, room;

  flg_pen_show_text (pen, cr, 0, 0, pen->palette->dim_text);
  for (guint i = 0; i < entries->len; i++)
    {
      const FlgLegendEntry *entry = entries->pdata[i];

      add_item (items, pen, entry, measure_area (entry, tally),
                sum_areas (entry, tally->quiet) > sum_areas (entry, tally->strong));
    }
  if (scene->matches != NULL)
    add_item (items, pen, &matches, G_MAXDOUBLE, FALSE);

  room = drop_what_does_not_fit (items, width - x + ENTRY_SPACING);
  for (guint i = 0; i < items->len; i++)
    {
      paint_item (cr, pen, &g_array_index (items, Item, i), x);
      x += g_array_index (items, Item, i).width;
    }
  paint_tones (cr, pen, tally, room - ENTRY_SPACING, width);
}
