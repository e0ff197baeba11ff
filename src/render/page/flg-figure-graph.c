#include "config.h"

#include <glib/gi18n.h>
#include <math.h>

#include "flg-axis.h"
#include "flg-caption.h"
#include "flg-figure.h"
#include "flg-lane-painter.h"
#include "flg-lane-text.h"
#include "flg-legend.h"
#include "flg-ranking.h"
#include "flg-zoom.h"

#define SPACING 12
#define CUT_MARK_HEIGHT 8

/* A fitted height takes in a row that covers this share of what the first row does. Thin boxes
 * count only in the first rows, so that a deep haze of them does not fill the picture. */
#define MIN_ROW_COVERAGE 0.025
#define MIN_BOX_WIDTH 6
#define ROWS_WITH_THIN_BOXES 24
#define MAX_FITTED_ROWS 100

/* The rows that lanes share in a fitted height, and the most pixels that it has. */
#define USUAL_LANE_ROWS 44
#define MAX_LANES_HEIGHT 16000

/* Rows grow until the graph is this tall for its width. */
#define USUAL_ASPECT 0.3

/* So few rows are not worth a cut. */
#define SPARE_ROWS 4

typedef struct
{
  FlgFigure figure;
  FlgColors *colors;
  FlgMatches *matches;
  FlgTally tally;
  FlgScene scene;
  FlgViewport viewport;
  guint n_available, n_rows;
  FlgLaneLayout *lanes; /* NULL unless the tree has them */
  int names_width;
  guint n_cut_lanes;
  int cut_y, graph_y, legend_y;
} Graph;

/* How many pixels the boxes that count cover. The scale must not change the answer. */
static int
measure_row (const Graph *self, guint row)
{
  g_autoptr (GArray) boxes = g_array_new (FALSE, FALSE, sizeof (FlgBox));
  FlgViewport viewport = self->viewport;
  int covered = 0;

  viewport.scale = 1;
  flg_layout_add_row (self->scene.tree, &viewport, self->figure.options->skip_levels + row, boxes);
  for (guint i = 0; i < boxes->len; i++)
    {
      const FlgBox *box = &g_array_index (boxes, FlgBox, i);

      if (row < ROWS_WITH_THIN_BOXES || box->right - box->left >= MIN_BOX_WIDTH)
        covered += box->right - box->left;
    }
  return covered;
}

/* A few thin spikes must not leave the picture mostly empty. */
static guint
fit_rows (const Graph *self)
{
  guint n_available = self->n_available;
  double least = n_available > 0 ? MIN_ROW_COVERAGE * measure_row (self, 0) : 0;
  guint n_rows = self->figure.options->min_levels;

  while (n_rows < MIN (n_available, MAX_FITTED_ROWS) && measure_row (self, n_rows) >= least)
    n_rows++;
  return n_rows + SPARE_ROWS >= n_available ? n_available : n_rows;
}

static int
measure_cut (const Graph *self)
{
  return self->figure.n_cut_levels + self->n_cut_lanes > 0
             ? CUT_MARK_HEIGHT + self->figure.pen->line_height
             : 0;
}

/* Stacks the parts from top to bottom around a graph of the viewport's height. Returns theirs. */
static int
place_parts (Graph *self)
{
  const FlgImageOptions *options = self->figure.options;
  int axis = options->no_axis ? 0 : flg_axis_measure (self->figure.pen);
  int cut = measure_cut (self);
  int bottom = axis + cut + (int) self->viewport.height;

  self->graph_y = self->viewport.icicle ? axis : cut;
  self->cut_y = self->viewport.icicle ? bottom - cut : 0;
  self->legend_y = bottom + SPACING;
  return options->no_legend ? bottom : self->legend_y + self->figure.pen->line_height;
}

static int
set_rows (Graph *self, guint n_rows)
{
  self->n_rows = n_rows;
  self->figure.n_cut_levels = self->n_available - n_rows;
  self->viewport.height = MAX (n_rows, 1) * self->viewport.row_height;
  return place_parts (self);
}

/* Leaves out the lines that do not fit, from the bottom up. */
static int
fit_lanes (Graph *self, int room)
{
  FlgLaneLayout *lanes = self->lanes;
  double row_height = self->figure.pen->row_height, available;

  self->n_cut_lanes = 0;
  self->viewport.height = 0;
  available = MIN (room, MAX_LANES_HEIGHT) - place_parts (self);
  lanes->min_levels = room == G_MAXINT ? self->figure.options->min_levels : 0;
  flg_lane_layout_fit (lanes, row_height,
                       room == G_MAXINT ? USUAL_LANE_ROWS * row_height : available);
  flg_lane_layout_shrink (lanes, available - CUT_MARK_HEIGHT - self->figure.pen->line_height);

  self->viewport.height = lanes->height;
  for (guint i = lanes->lines->len; i-- > 1 && place_parts (self) > MIN (room, MAX_LANES_HEIGHT);)
    {
      const FlgLaneLine *line = flg_lane_layout_get_line (lanes, i);

      if (line->kind != FLG_LINE_PROCESS || !flg_lane_layout_is_open (lanes, line->index))
        self->n_cut_lanes += line->n_lanes;
      self->viewport.height = line->y;
    }
  if (room != G_MAXINT && self->n_cut_lanes == 0)
    self->viewport.height += MAX (room - place_parts (self), 0);
  return place_parts (self);
}

static void
set_row_height (Graph *self, int row_height)
{
  self->viewport.row_height = row_height;
  self->viewport.scroll = (double) self->figure.options->skip_levels * row_height;
}

static int
fit (FlgFigure *figure, int room)
{
  Graph *self = (Graph *) figure;
  int height;

  if (self->lanes != NULL)
    return fit_lanes (self, room);
  set_row_height (self, figure->pen->row_height);
  if (room == G_MAXINT)
    {
      guint n_rows = fit_rows (self);

      set_row_height (self, flg_pen_fit_rows (figure->pen, n_rows, figure->width * USUAL_ASPECT));
      return set_rows (self, n_rows);
    }

  height = set_rows (self, self->n_available);
  if (height <= room)
    {
      self->viewport.height += room - height;
      set_row_height (self, flg_pen_fit_rows (figure->pen, self->n_rows, self->viewport.height));
      return place_parts (self);
    }

  height = set_rows (self, MIN (1, self->n_available));
  return height > room ? height : set_rows (self, 1 + (room - height) / figure->pen->row_height);
}

static gboolean
set_viewport (Graph *self, GError **error)
{
  const FlgImageOptions *options = self->figure.options;
  const FlgTree *tree = self->figure.tree;
  FlgViewport *viewport = &self->viewport;
  guint n_depths, n_skipped = options->skip_levels;

  *viewport = (FlgViewport){
    .end = (double) MAX (tree->extent, 1),
    .width = self->figure.width,
    .row_height = self->figure.pen->row_height,
    .scroll = (double) n_skipped * self->figure.pen->row_height,
    .scale = options->scale,
    .icicle = options->icicle,
  };
  if (options->zoom
      && !flg_zoom_parse (options->zoom, tree, &viewport->start, &viewport->end, error))
    return FALSE;

  n_depths = flg_layout_count_depths (tree, viewport->start, viewport->end);
  if (n_skipped > 0 && n_skipped >= n_depths)
    {
      g_set_error (error, FLG_ERROR, FLG_ERROR_USAGE,
                   _ ("No level is left to draw: the graph’s depth is %u"), n_depths);
      return FALSE;
    }

  self->n_available = n_depths - n_skipped;
  return TRUE;
}

static gboolean
prepare_lanes (Graph *self, GError **error)
{
  const FlgImageOptions *options = self->figure.options;

  if (!flg_tree_has_lanes (self->figure.tree) || self->figure.tree->extent == 0)
    return options->lane_levels == NULL
           || flg_fail (
               error, FLG_ERROR_USAGE,
               _ ("This view has no lanes; they take --order time and several threads or tasks"));

  self->lanes = flg_lane_layout_new (self->figure.tree, NULL);
  self->lanes->skip_levels = options->skip_levels;
  self->names_width =
      flg_lane_painter_measure_names (self->figure.pen, self->lanes, self->figure.width);
  self->viewport.width -= self->names_width;
  self->viewport.scroll = 0;
  self->viewport.icicle = TRUE;
  return options->lane_levels == NULL
         || flg_lane_layout_parse_levels (self->lanes, options->lane_levels, error);
}

/* A ranking without rows formats no label. */
static char *
describe_leaders (FlgTree *tree)
{
  g_autoptr (FlgRanking) ranking = flg_ranking_new (tree, FLG_COLUMN_SELF, 0, NULL);

  return flg_ranking_describe_leaders (ranking);
}

/* All of the extent unless it is zoomed. */
static gint64
measure_span (const Graph *self)
{
  const FlgTree *tree = self->figure.tree;
  const FlgViewport *viewport = &self->viewport;

  if (viewport->end - viewport->start >= (double) tree->extent)
    return tree->extent;
  return llround (flg_tree_position_to_weight (tree, viewport->end)
                  - flg_tree_position_to_weight (tree, viewport->start));
}

static gboolean
prepare (FlgFigure *figure, GCancellable *cancellable, GError **error)
{
  Graph *self = (Graph *) figure;
  const FlgImageOptions *options = figure->options;

  if (options->highlight != NULL)
    {
      self->matches =
          flg_matches_new_for_pattern (figure->tree, options->highlight, cancellable, error);
      if (self->matches == NULL)
        return FALSE;
    }
  self->colors = flg_colors_new (figure->tree, options->color);
  self->scene = (FlgScene){ figure->tree, self->colors, options->labels, self->matches,
                            .tally = &self->tally };
  if (!set_viewport (self, error) || !prepare_lanes (self, error))
    return FALSE;

  figure->caption = flg_caption_describe (figure->tree, self->scene.matches, measure_span (self),
                                          options->skip_levels);
  figure->finding = describe_leaders (figure->tree);
  return TRUE;
}

/* Dots go on from every stack that the cut ends, and a note says how far. */
static void
paint_cut (Graph *self, cairo_t *cr)
{
  const FlgViewport *viewport = &self->viewport;
  FlgPen *pen = self->figure.pen;
  FlgRgb color = pen->palette->dim_text;
  g_autoptr (GArray) boxes = g_array_new (FALSE, FALSE, sizeof (FlgBox));
  g_autofree char *note = g_strdup_printf (ngettext ("Dotted stacks go on for %u more level",
                                                     "Dotted stacks go on for up to %u more levels",
                                                     self->figure.n_cut_levels),
                                           self->figure.n_cut_levels);
  double marks_y = viewport->icicle ? 1 : pen->line_height + 1;
  int free_x = 0;
  double note_width = flg_pen_set_text (pen, note, viewport->width);

  flg_pen_show_text (pen, cr, viewport->width - note_width, viewport->icicle ? CUT_MARK_HEIGHT : 0,
                     color);
  flg_layout_add_row (self->scene.tree, viewport, self->figure.options->skip_levels + self->n_rows,
                      boxes);
  for (guint i = 0; i < boxes->len; i++)
    {
      const FlgBox *box = &g_array_index (boxes, FlgBox, i);

      free_x = MAX (free_x, (int) (box->left / viewport->scale));
      for (; free_x < box->right / viewport->scale; free_x += 3)
        for (int y = 0; y < CUT_MARK_HEIGHT - 2; y += 2)
          flg_fill_rect (cr, (FlgRect){ free_x, marks_y + y, 1, 1 }, color);
    }
}

static void
paint_cut_lanes (Graph *self, cairo_t *cr)
{
  FlgPen *pen = self->figure.pen;
  g_autofree char *count = flg_lane_text_count_more (self->figure.tree, self->n_cut_lanes);
  /* Translators: %s is such as “4 more threads” */
  g_autofree char *note = g_strdup_printf (_ ("Left out for lack of room: %s"), count);

  flg_pen_set_text (pen, note, self->figure.width);
  flg_pen_show_text (pen, cr, 0, CUT_MARK_HEIGHT, pen->palette->dim_text);
}

static void
paint_graph (Graph *self, cairo_t *cr)
{
  if (self->scene.tree->extent == 0)
    {
      flg_pen_set_text (self->figure.pen, _ ("Nothing in this view has any weight"),
                        self->viewport.width);
      flg_pen_show_text (self->figure.pen, cr, 0, 0, self->figure.pen->palette->text);
      return;
    }
  cairo_translate (cr, self->names_width, 0);
  if (!self->figure.options->no_axis)
    flg_axis_paint (cr, self->figure.pen, self->scene.tree, &self->viewport, self->names_width);
  if (self->lanes != NULL)
    flg_paint_lanes (cr, self->figure.pen, &self->scene, self->lanes, &self->viewport,
                     self->names_width);
  else
    flg_paint_boxes (cr, self->figure.pen, &self->scene, &self->viewport);
}

static void
paint_legend (Graph *self, cairo_t *cr)
{
  flg_legend_paint (cr, self->figure.pen, &self->scene, self->figure.width);
}

static void
paint_part (Graph *self, cairo_t *cr, int y, void (*painter) (Graph *, cairo_t *))
{
  cairo_save (cr);
  cairo_translate (cr, 0, flg_viewport_snap (&self->viewport, y));
  painter (self, cr);
  cairo_restore (cr);
}

static void
paint (FlgFigure *figure, cairo_t *cr)
{
  Graph *self = (Graph *) figure;

  if (figure->n_cut_levels > 0)
    paint_part (self, cr, self->cut_y, paint_cut);
  if (self->n_cut_lanes > 0)
    paint_part (self, cr, self->cut_y, paint_cut_lanes);
  paint_part (self, cr, self->graph_y, paint_graph);
  if (figure->tree->extent > 0 && !figure->options->no_legend)
    paint_part (self, cr, self->legend_y, paint_legend);
}

static void
clear (FlgFigure *figure)
{
  Graph *self = (Graph *) figure;

  g_clear_pointer (&self->matches, flg_matches_unref);
  g_clear_pointer (&self->lanes, flg_lane_layout_free);
  g_clear_pointer (&self->colors, flg_colors_free);
}

const FlgFigureKind flg_figure_graph = {
  sizeof (Graph), N_ ("Flame graph"), prepare, fit, paint, clear,
};
