#include "config.h"

#include <glib/gi18n.h>

#include "flg-caption.h"
#include "flg-figure.h"
#include "flg-phase-plot.h"
#include "flg-picture.h"
#include "flg-sheet-plot.h"
#include "flg-wait-text.h"

#define SPACING 12
#define SWATCH_SPACING 4

typedef struct
{
  FlgFigure figure;
  FlgPhasePlot bars;
  FlgSheet *sheet;
  FlgSheetPlot table;
} Phases;

static char *
describe_base (const FlgProfile *profile)
{
  if (profile->base == NULL)
    return NULL;
  /* Translators: %s is a file */
  return g_strdup_printf (flg_wait_get_base (profile) != NULL ? _ ("against %s")
                                                              : _ ("%s has no phases to compare"),
                          profile->base_name);
}

static char *
describe_phases (const FlgProfile *profile)
{
  GString *text = g_string_new (NULL);

  for (FlgPhase phase = 0; phase < FLG_N_PHASES; phase++)
    {
      g_autofree char *part =
          flg_phase_describe (phase, profile->wait, flg_wait_get_base (profile));

      g_string_append_printf (text, "%s%s.", phase > 0 ? " " : "", part);
    }
  return g_string_free (text, FALSE);
}

static gboolean
prepare (FlgFigure *figure, GCancellable *cancellable, GError **error)
{
  Phases *self = (Phases *) figure;
  const FlgProfile *profile = figure->tree->profile;
  g_autofree char *wait = NULL;
  g_autofree char *base = NULL;

  if (!flg_picture_check (FLG_IMAGE_PHASES, figure->tree, error))
    return FALSE;

  wait = flg_wait_describe (profile->wait, flg_wait_get_base (profile));
  base = describe_base (profile);
  figure->caption = g_strjoin (FLG_CAPTION_SEPARATOR, wait, base, NULL);
  figure->finding = describe_phases (profile);
  self->bars = flg_phase_plot_lay_out_to_scale (figure->pen, profile, figure->width);
  self->sheet = flg_wait_tabulate (profile->wait, flg_wait_get_base (profile));
  return flg_sheet_plot_lay_out (&self->table, figure->pen, self->sheet,
                                 figure->pen->line_height + SWATCH_SPACING, figure->width, error);
}

static int
fit (FlgFigure *figure, int room)
{
  Phases *self = (Phases *) figure;

  return (int) self->bars.height + SPACING + flg_sheet_plot_get_height (&self->table);
}

/* For all phases or for none, as half a sentence explains nothing. */
static gboolean
has_room_to_explain (Phases *self)
{
  for (FlgPhase phase = 0; phase < FLG_N_PHASES; phase++)
    if (flg_pen_set_whole_text (self->figure.pen, flg_phase_explain_briefly (phase),
                                self->figure.width - self->table.end)
        == 0)
      return FALSE;
  return TRUE;
}

static void
paint (FlgFigure *figure, cairo_t *cr)
{
  Phases *self = (Phases *) figure;
  FlgPen *pen = figure->pen;
  gboolean explains = has_room_to_explain (self);

  flg_phase_plot_paint (&self->bars, cr, pen, FLG_N_PHASES);
  cairo_translate (cr, 0, self->bars.height + SPACING);
  flg_sheet_plot_paint (&self->table, cr, pen);
  for (FlgPhase phase = 0; phase < FLG_N_PHASES; phase++)
    {
      double y = (phase + 1.0) * self->table.line_height + self->table.text_y;

      flg_phase_plot_paint_swatch (cr, pen, phase, 0, y);
      if (!explains)
        continue;
      flg_pen_set_text (pen, flg_phase_explain_briefly (phase), figure->width);
      flg_pen_show_text (pen, cr, self->table.end, y, pen->palette->dim_text);
    }
}

static void
clear (FlgFigure *figure)
{
  g_clear_pointer (&((Phases *) figure)->sheet, flg_sheet_free);
}

const FlgFigureKind flg_figure_phases = {
  sizeof (Phases), N_ ("Phases of the wait"), prepare, fit, paint, clear,
};
