#include "config.h"

#include <glib/gi18n.h>
#include <math.h>

#include "flg-caption.h"
#include "flg-figure.h"
#include "flg-ranking.h"

#define ROW_PADDING 4
#define CELL_PADDING 8
#define MIN_NAME_WIDTH 80
#define MIN_BAR_WIDTH 60
#define MAX_BAR_WIDTH 320

/* Of the room that the numbers leave, what the sources may take from the names. */
#define SOURCE_SHARE 0.4

typedef struct
{
  FlgFigure figure;
  FlgRanking *ranking;
  int *widths; /* by column, with the padding */
  int bar_width;
  int row_height;
  guint n_shown;
} Table;

static int
measure_column (Table *self, const FlgRankingColumn *column)
{
  double widest = 0;

  for (guint i = 0; i < column->cells->len; i++)
    widest = fmax (
        widest, flg_pen_set_text (self->figure.pen, column->cells->pdata[i], self->figure.width));
  return (int) widest + 1 + 2 * CELL_PADDING;
}

/* Numbers are never cut. Texts share what is left, and bars get what those do not need. */
static gboolean
size_columns (Table *self, GError **error)
{
  guint n_columns = self->ranking->columns->len;
  gboolean has_source = !flg_ranking_get_column (self->ranking, 1)->is_number;
  int room = self->figure.width;

  g_assert (n_columns > 1);
  self->widths = g_new (int, n_columns);
  for (guint i = 0; i < n_columns; i++)
    {
      const FlgRankingColumn *column = flg_ranking_get_column (self->ranking, i);

      self->widths[i] = measure_column (self, column);
      room -= column->is_number ? self->widths[i] : 0;
    }
  if (room < MIN_NAME_WIDTH)
    {
      g_set_error (error, FLG_ERROR, FLG_ERROR_USAGE, _ ("The table needs a width of at least %d"),
                   self->figure.options->width + MIN_NAME_WIDTH - room);
      return FALSE;
    }

  if (has_source)
    {
      int most = MAX ((int) (room * SOURCE_SHARE), room - self->widths[0]);

      self->widths[1] = room < 2 * MIN_NAME_WIDTH ? 0 : MIN (self->widths[1], most);
      room -= self->widths[1];
    }
  if (room - self->widths[0] >= MIN_BAR_WIDTH)
    self->bar_width = MIN (room - self->widths[0], MAX_BAR_WIDTH);
  self->widths[0] = room - self->bar_width;
  return TRUE;
}

static gboolean
prepare (FlgFigure *figure, GCancellable *cancellable, GError **error)
{
  Table *self = (Table *) figure;
  const FlgForest *forest = figure->tree->forest;
  g_autofree char *total = flg_caption_describe_total (figure->tree);
  g_autofree char *change = forest->base != NULL ? flg_caption_describe_change (forest) : NULL;

  self->ranking =
      flg_ranking_new (figure->tree, figure->options->sort, figure->options->rows, error);
  if (self->ranking == NULL)
    return FALSE;

  self->row_height = figure->pen->line_height + 2 * ROW_PADDING;
  figure->caption = g_strjoin (FLG_CAPTION_SEPARATOR, total,
                               flg_ranking_describe_order (self->ranking), change, NULL);
  figure->finding = flg_ranking_describe_leaders (self->ranking);
  return size_columns (self, error);
}

/* The titles and the note on what is left out take a row each. */
static int
fit (FlgFigure *figure, int room)
{
  Table *self = (Table *) figure;

  self->n_shown = MIN (self->ranking->n_rows, (guint) MAX (room / self->row_height - 2, 1));
  return (int) (self->n_shown + 2) * self->row_height;
}

static void
paint_bar (Table *self, cairo_t *cr, int x, guint row)
{
  const FlgPen *pen = self->figure.pen;
  double width =
      ceil (flg_ranking_get_share (self->ranking, row) * (self->bar_width - CELL_PADDING));

  flg_fill_rect (cr, (FlgRect){ x + CELL_PADDING, ROW_PADDING + 2, width, pen->line_height - 4 },
                 pen->palette->inks[flg_swatch_for_hue (FLG_HUE_BLUE, 0)].fill);
}

static void
paint_line (Table *self, cairo_t *cr, guint line)
{
  FlgPen *pen = self->figure.pen;
  int x = 0;

  for (guint i = 0; i < self->ranking->columns->len; i++)
    {
      const FlgRankingColumn *column = flg_ranking_get_column (self->ranking, i);
      int room = self->widths[i] - 2 * CELL_PADDING;
      double slack = room - flg_pen_set_text (pen, column->cells->pdata[line], room);
      gboolean is_strong = column->is_ranked || (i == 0 && line > 0);

      if (room > 0)
        flg_pen_show_text (pen, cr, x + CELL_PADDING + (column->is_number ? slack : 0), ROW_PADDING,
                           is_strong ? pen->palette->text : pen->palette->dim_text);
      x += self->widths[i];
      if (column->is_ranked && line > 0 && self->bar_width > 0)
        paint_bar (self, cr, x - CELL_PADDING, line - 1);
      x += column->is_ranked ? self->bar_width : 0;
    }
  flg_fill_rect (cr, (FlgRect){ 0, self->row_height - 1, self->figure.width, 1 },
                 line == 0 ? pen->palette->rule : pen->palette->grid);
}

static void
paint (FlgFigure *figure, cairo_t *cr)
{
  Table *self = (Table *) figure;
  g_autofree char *note = flg_ranking_describe_count (self->ranking, self->n_shown);

  for (guint line = 0; line <= self->n_shown; line++)
    {
      paint_line (self, cr, line);
      cairo_translate (cr, 0, self->row_height);
    }
  flg_pen_set_text (figure->pen, note, figure->width);
  flg_pen_show_text (figure->pen, cr, CELL_PADDING, 2 * ROW_PADDING,
                     figure->pen->palette->dim_text);
}

static void
clear (FlgFigure *figure)
{
  Table *self = (Table *) figure;

  g_clear_pointer (&self->ranking, flg_ranking_free);
  g_free (self->widths);
}

const FlgFigureKind flg_figure_table = {
  sizeof (Table), N_ ("Table of the top methods"), prepare, fit, paint, clear,
};
