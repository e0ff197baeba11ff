#include "config.h"

#include <glib/gi18n.h>
#include <math.h>

#include "flg-caption.h"
#include "flg-change-summary.h"
#include "flg-graph-pair.h"
#include "flg-phase-plot.h"
#include "flg-picture.h"
#include "flg-sheet-plot.h"
#include "flg-wait-text.h"

#define SPACING 16
#define GAP 6
#define HEADLINE_SIZE 1.35
#define MIN_BAR_WIDTH 40

/* Two graphs share the picture, so each has fewer levels than one alone. */
#define MAX_LEVELS 24

/* Where the height is short, the table loses rows once the graphs are down to a few levels. At
 * their fewest, a sentence takes its place. */
#define FEW_LEVELS 8
#define FEWEST_LEVELS 4
#define FEW_ROWS 3

typedef struct
{
  FlgFigure figure;
  FlgChangeSummary *summary;
  FlgGraphPair *graphs;

  FlgPen *headline_pen;
  GStrv headline;    /* NULL unless the page has another heading */
  FlgPhasePlot bars; /* without any unless both sides have phases */
  FlgSheet *sheet;   /* NULL if nothing has changed, or for lack of room */
  FlgSheetPlot table;
  guint n_rows;
  GStrv notes;

  int bars_y, graphs_y, table_y, notes_y;
} BeforeAfter;

static gboolean
set_rows (BeforeAfter *self, guint n_rows, GError **error)
{
  self->n_rows = n_rows;
  g_clear_pointer (&self->sheet, flg_sheet_free);
  if (n_rows == 0)
    return TRUE;
  self->sheet = flg_change_summary_tabulate (self->summary, n_rows);
  return flg_sheet_plot_lay_out (&self->table, self->figure.pen, self->sheet, 0, self->figure.width,
                                 error);
}

static GStrv
wrap_notes (const BeforeAfter *self)
{
  g_autoptr (GStrvBuilder) notes = g_strv_builder_new ();

  for (FlgTurnover turnover = 0; turnover < FLG_N_TURNOVERS; turnover++)
    if (self->summary->turnover[turnover] != NULL)
      {
        g_auto (GStrv) lines = flg_pen_wrap (self->figure.pen, self->summary->turnover[turnover],
                                             " ", self->figure.width);

        g_strv_builder_addv (notes, (const char **) lines);
      }
  return g_strv_builder_end (notes);
}

static gboolean
prepare (FlgFigure *figure, GCancellable *cancellable, GError **error)
{
  BeforeAfter *self = (BeforeAfter *) figure;
  const FlgImageOptions *options = figure->options;
  const FlgProfile *profile = figure->tree->profile;

  if (!flg_picture_check (FLG_IMAGE_BEFORE_AFTER, figure->tree, error)
      || (self->summary = flg_change_summary_new (figure->tree, options->sort, options->rows,
                                                  cancellable, error))
             == NULL
      || (self->graphs = flg_graph_pair_new (figure, cancellable, error)) == NULL)
    return FALSE;

  figure->title = self->summary->headline;
  figure->caption = flg_graph_pair_dup_caption (self->graphs);
  figure->finding = flg_change_summary_describe (self->summary);

  self->headline_pen = flg_pen_new_from (figure->pen, HEADLINE_SIZE, PANGO_WEIGHT_BOLD);
  if (options->title != NULL)
    {
      g_autofree char *changes = g_steal_pointer (&figure->finding);

      self->headline =
          flg_pen_wrap (self->headline_pen, figure->title, FLG_CAPTION_SEPARATOR, figure->width);
      figure->finding = g_strconcat (figure->title, ". ", changes, NULL);
    }
  if (flg_wait_is_compared (profile))
    self->bars = flg_phase_plot_lay_out_to_scale (figure->pen, profile, figure->width);
  self->notes = wrap_notes (self);
  return set_rows (self, self->summary->n_rows, error);
}

/* Returns the height. */
static int
place_parts (BeforeAfter *self, guint max_levels)
{
  FlgPen *pen = self->figure.pen;
  int y = 0;

  if (self->headline != NULL)
    y += (int) g_strv_length (self->headline) * self->headline_pen->line_height + 2 * GAP;
  self->bars_y = y;
  if (self->bars.n_bars > 0)
    y += (int) (self->bars.height + GAP
                + flg_phase_plot_paint_key (&self->bars, NULL, pen, self->figure.width))
         + SPACING;
  self->graphs_y = y;
  y += flg_graph_pair_fit (self->graphs, max_levels);
  self->table_y = y + SPACING - GAP;
  if (self->sheet != NULL)
    y = self->table_y + flg_sheet_plot_get_height (&self->table);
  self->notes_y = y + GAP;
  if (self->notes[0] != NULL)
    y = self->notes_y + (int) g_strv_length (self->notes) * pen->line_height;

  self->figure.n_cut_levels = flg_graph_pair_count_cut_levels (self->graphs);
  return y;
}

static void
replace_table (BeforeAfter *self)
{
  g_autofree char *text = flg_change_summary_describe (self->summary);

  set_rows (self, 0, NULL);
  g_strfreev (self->notes);
  self->notes = flg_pen_wrap (self->figure.pen, text, " ", self->figure.width);
}

static int
fit (FlgFigure *figure, int room)
{
  BeforeAfter *self = (BeforeAfter *) figure;
  guint n_levels = MAX (MAX_LEVELS, figure->options->min_levels);

  n_levels = MIN (n_levels, (guint) MAX (room / figure->pen->row_height, 1));
  while (n_levels > FEW_LEVELS && place_parts (self, n_levels) > room)
    n_levels--;
  while (self->n_rows > FEW_ROWS && place_parts (self, n_levels) > room)
    set_rows (self, self->n_rows - 1, NULL);
  if (place_parts (self, FEWEST_LEVELS) > room)
    replace_table (self);
  while (n_levels > 1 && place_parts (self, n_levels) > room)
    n_levels--;
  return place_parts (self, n_levels);
}

static void
paint_phases (BeforeAfter *self, cairo_t *cr)
{
  flg_phase_plot_paint (&self->bars, cr, self->figure.pen, FLG_N_PHASES);
  cairo_translate (cr, 0, self->bars.height + GAP);
  flg_phase_plot_paint_key (&self->bars, cr, self->figure.pen, self->figure.width);
}

static void
paint_graphs (BeforeAfter *self, cairo_t *cr)
{
  flg_graph_pair_paint (self->graphs, cr);
}

/* A fall goes to the left of a rule and a rise to the right, in the room that the table leaves. */
static void
paint_table (BeforeAfter *self, cairo_t *cr)
{
  FlgPen *pen = self->figure.pen;
  guint n_lines = flg_sheet_count_lines (self->sheet);
  double room = self->figure.width - self->table.end, least = 0, most = 0, scale, zero;

  flg_sheet_plot_paint (&self->table, cr, pen);
  if (room < MIN_BAR_WIDTH)
    return;

  for (guint line = 1; line < n_lines; line++)
    {
      double change = (double) flg_change_summary_get_change (self->summary, self->n_rows, line);

      least = fmin (least, change);
      most = fmax (most, change);
    }
  scale = (room - 1) / (most - least);
  zero = round (self->table.end - least * scale);
  for (guint line = 1; line < n_lines; line++)
    {
      double width = round (
          scale * (double) flg_change_summary_get_change (self->summary, self->n_rows, line));
      int step = (FLG_N_CHANGE_STEPS - (line > self->n_rows ? 2 : 0)) * (width < 0 ? -1 : 1);

      flg_fill_rect (cr,
                     (FlgRect){ zero + fmin (width, 0),
                                (double) line * self->table.line_height + self->table.text_y + 2,
                                fabs (width), pen->line_height - 4 },
                     pen->palette->inks[FLG_SWATCH_UNCHANGED + step].fill);
    }
  flg_fill_rect (
      cr, (FlgRect){ zero, self->table.line_height, 1, (n_lines - 1.0) * self->table.line_height },
      pen->palette->rule);
}

static void
paint_part (BeforeAfter *self, cairo_t *cr, int y, void (*painter) (BeforeAfter *, cairo_t *))
{
  cairo_save (cr);
  cairo_translate (cr, 0, flg_figure_snap (&self->figure, y));
  painter (self, cr);
  cairo_restore (cr);
}

static void
paint (FlgFigure *figure, cairo_t *cr)
{
  BeforeAfter *self = (BeforeAfter *) figure;
  FlgRgb color = figure->pen->palette->text;

  flg_pen_show_lines (self->headline_pen, cr, self->headline, (FlgRect){ 0, 0, figure->width },
                      color);
  if (self->bars.n_bars > 0)
    paint_part (self, cr, self->bars_y, paint_phases);
  paint_part (self, cr, self->graphs_y, paint_graphs);
  if (self->sheet != NULL)
    paint_part (self, cr, self->table_y, paint_table);
  flg_pen_show_lines (figure->pen, cr, self->notes, (FlgRect){ 0, self->notes_y, figure->width },
                      color);
}

static void
clear (FlgFigure *figure)
{
  BeforeAfter *self = (BeforeAfter *) figure;

  g_clear_pointer (&self->summary, flg_change_summary_free);
  g_clear_pointer (&self->graphs, flg_graph_pair_free);
  g_clear_pointer (&self->headline_pen, flg_pen_free);
  g_clear_pointer (&self->sheet, flg_sheet_free);
  g_strfreev (self->headline);
  g_strfreev (self->notes);
}

const FlgFigureKind flg_figure_before_after = {
  sizeof (BeforeAfter), N_ ("Flame graphs before and after"), prepare, fit, paint, clear,
};
