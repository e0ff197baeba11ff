#include "config.h"

#include "flg-graph-pair.h"

#include <glib/gi18n.h>
#include <math.h>

#include "flg-axis.h"
#include "flg-caption.h"
#include "flg-change-text.h"
#include "flg-legend.h"
#include "flg-weight.h"

#define SPACING 12
#define HEADING_SIZE 1.1
#define HEADING_GAP 4
#define ARROW_HEAD 5

/* A graph goes on for this many levels after the last that has a name. One that is too narrow for
 * any name gets only enough to look like a graph. */
#define UNNAMED_ROWS 2
#define MIN_ROWS 4

/* So that stacks which both graphs have are seldom cut at different heights. */
#define USUAL_ROWS 10

typedef enum
{
  BEFORE,
  AFTER,
  N_SIDES
} Side;

typedef struct
{
  FlgTree *tree;
  FlgColors *colors;
  FlgMatches *matches;
  FlgViewport viewport;
  gint64 weight; /* scaled, if the view says so */
  double width;  /* of the part that it fills */
  guint n_depths, n_available, n_worthy, n_rows;
} Graph;

struct _FlgGraphPair
{
  const FlgFigure *figure;
  FlgPen *heading_pen;
  Graph graphs[N_SIDES];
  double span; /* the weight that the picture's width stands for */
};

/* No moment of one run is a certain moment of the other, so both graphs merge their calls. */
static gboolean
build_trees (FlgGraphPair *self, GCancellable *cancellable, GError **error)
{
  FlgTree *tree = self->figure->tree;
  g_autoptr (FlgView) view = flg_view_copy (tree->view);

  if (view->order == FLG_ORDER_TIME)
    view->order = FLG_ORDER_WEIGHT;
  self->graphs[AFTER].tree = view->order == tree->view->order
                                 ? g_object_ref (tree)
                                 : flg_tree_new (tree->profile, view, cancellable, error);
  if (self->graphs[AFTER].tree != NULL)
    self->graphs[BEFORE].tree = flg_tree_new (tree->profile->base, view, cancellable, error);
  return self->graphs[BEFORE].tree != NULL;
}

static void
place_graph (FlgGraphPair *self, Graph *graph, double factor)
{
  const FlgFigure *figure = self->figure;
  guint n_skipped = figure->options->skip_levels, n_named;
  guint min_levels = figure->options->min_levels > 0 ? figure->options->min_levels : USUAL_ROWS;

  graph->viewport = flg_figure_make_viewport (figure, self->span / factor);
  graph->width = flg_viewport_get_x (&graph->viewport, (double) graph->tree->extent);
  graph->n_depths = graph->tree->extent > 0
                        ? flg_layout_count_depths (graph->tree, 0, (double) graph->tree->extent)
                        : 0;
  graph->n_available = graph->n_depths - MIN (graph->n_depths, n_skipped);
  n_named = flg_figure_count_named_rows (figure, graph->tree, graph->viewport, graph->n_available);
  graph->n_worthy = n_named > 0 ? MAX (n_named + UNNAMED_ROWS, min_levels) : MIN_ROWS;
}

static gboolean
place_graphs (FlgGraphPair *self, GError **error)
{
  const FlgForest *forest = self->figure->tree->forest;
  Graph *before = &self->graphs[BEFORE], *after = &self->graphs[AFTER];
  double factor = (double) forest->base_scale;

  before->weight = flg_forest_scale_base (forest, forest->base->weight);
  after->weight = forest->weight;
  self->span =
      fmax (1, fmax ((double) before->tree->extent * factor, (double) after->tree->extent));
  place_graph (self, before, factor);
  place_graph (self, after, 1);
  return flg_figure_check_depth (self->figure, MAX (before->n_depths, after->n_depths), error);
}

static gboolean
color_graphs (FlgGraphPair *self, GCancellable *cancellable, GError **error)
{
  const FlgImageOptions *options = self->figure->options;

  if (options->color == FLG_COLOR_DIFFERENCE)
    return flg_fail (error, FLG_ERROR_USAGE,
                     _ ("--color difference does not apply to --picture before-after"));

  for (Side side = 0; side < N_SIDES; side++)
    {
      Graph *graph = &self->graphs[side];

      graph->colors =
          flg_colors_new_for_pair (graph->tree, self->graphs[AFTER - side].tree, options->color);
      if (options->highlight != NULL
          && (graph->matches =
                  flg_matches_new_for_pattern (graph->tree, options->highlight, cancellable, error))
                 == NULL)
        return FALSE;
    }
  return TRUE;
}

FlgGraphPair *
flg_graph_pair_new (const FlgFigure *figure, GCancellable *cancellable, GError **error)
{
  FlgGraphPair *self = g_new0 (FlgGraphPair, 1);

  self->figure = figure;
  self->heading_pen = flg_pen_new_from (figure->pen, HEADING_SIZE, PANGO_WEIGHT_BOLD);
  if (!build_trees (self, cancellable, error) || !color_graphs (self, cancellable, error)
      || !place_graphs (self, error))
    g_clear_pointer (&self, flg_graph_pair_free);
  return self;
}

void
flg_graph_pair_free (FlgGraphPair *self)
{
  for (Side side = 0; side < N_SIDES; side++)
    {
      g_clear_pointer (&self->graphs[side].matches, flg_matches_unref);
      g_clear_pointer (&self->graphs[side].colors, flg_colors_free);
      g_clear_object (&self->graphs[side].tree);
    }
  flg_pen_free (self->heading_pen);
  g_free (self);
}

char *
flg_graph_pair_dup_caption (const FlgGraphPair *self)
{
  return flg_caption_describe_pair (self->graphs[AFTER].tree, self->graphs[BEFORE].matches,
                                    self->graphs[AFTER].matches,
                                    self->figure->options->skip_levels);
}

static int
measure_heading (const FlgGraphPair *self)
{
  return self->heading_pen->line_height + HEADING_GAP;
}

int
flg_graph_pair_fit (FlgGraphPair *self, guint max_rows)
{
  const FlgFigure *figure = self->figure;
  int height = SPACING;

  for (Side side = 0; side < N_SIDES; side++)
    {
      Graph *graph = &self->graphs[side];

      graph->n_rows = MIN (MIN (graph->n_worthy, graph->n_available), max_rows);
      graph->viewport.height = MAX (graph->n_rows, 1) * graph->viewport.row_height;
      height += measure_heading (self) + (int) graph->viewport.height;
    }
  return height + (figure->options->no_axis ? 0 : flg_axis_measure (figure->pen))
         + (figure->options->no_legend ? 0 : SPACING / 2 + figure->pen->line_height);
}

guint
flg_graph_pair_count_cut_levels (const FlgGraphPair *self)
{
  const Graph *before = &self->graphs[BEFORE], *after = &self->graphs[AFTER];

  return MAX (before->n_available - before->n_rows, after->n_available - after->n_rows);
}

/* Where the graph comes from, or NULL if one file holds both. */
static char *
describe_origin (const FlgGraphPair *self, Side side)
{
  const FlgForest *forest = self->figure->tree->forest;
  const FlgProfile *profile = forest->profile;
  g_autofree char *weight = flg_weight_format (forest->metric, forest->base->weight);

  if (side == BEFORE && forest->base_scale != 1)
    /* Translators: a file, and a weight such as “3.48 s” */
    return g_strdup_printf (_ ("%s, scaled from %s"), profile->base_name, weight);
  if (side == BEFORE && profile->base->uncompared == profile->uncompared)
    return NULL;
  return g_strdup (side == BEFORE ? profile->base_name : self->figure->source_name);
}

static void
paint_heading (FlgGraphPair *self, cairo_t *cr, Side side)
{
  const Graph *graph = &self->graphs[side];
  FlgPen *pen = self->figure->pen;
  guint n_cut = graph->n_available - graph->n_rows;
  g_autofree char *weight = flg_weight_format (graph->tree->metric, graph->weight);
  g_autofree char *title =
      g_strdup_printf (side == BEFORE ? _ ("Before: %s") : _ ("After: %s"), weight);
  g_autofree char *origin = describe_origin (self, side);
  g_autofree char *note = g_strdup_printf (
      ngettext ("%u deeper level left out", "%u deeper levels left out", n_cut), n_cut);
  double left = flg_pen_set_text (self->heading_pen, title, self->figure->width) + SPACING;
  double right = self->figure->width, y = self->heading_pen->baseline - pen->baseline;

  flg_pen_show_text (self->heading_pen, cr, 0, 0, pen->palette->text);
  if (n_cut > 0)
    {
      right -= flg_pen_set_text (pen, note, right - left);
      flg_pen_show_text (pen, cr, right, y, pen->palette->dim_text);
    }
  if (origin != NULL && right - left > 2 * SPACING)
    {
      flg_pen_set_text (pen, origin, right - left - SPACING);
      flg_pen_show_text (pen, cr, left, y, pen->palette->dim_text);
    }
}

/* An arrow spans what the shorter graph lacks, and points the way that the total has moved. */
static void
paint_difference (FlgGraphPair *self, cairo_t *cr, const Graph *graph)
{
  const Graph *before = &self->graphs[BEFORE], *after = &self->graphs[AFTER];
  FlgPen *pen = self->heading_pen;
  g_autofree char *text = flg_change_format (graph->tree->metric, before->weight, after->weight);
  double left = ceil (graph->width) + HEADING_GAP, right = self->figure->width;
  double width = flg_pen_set_whole_text (pen, text, right - left - 4 * SPACING);
  double x = round ((left + right - width) / 2);
  double y = floor (flg_viewport_get_row_y (&graph->viewport, self->figure->options->skip_levels)
                    + graph->viewport.row_height / 2);
  double tip = graph == after ? left : right, back = graph == after ? ARROW_HEAD : -ARROW_HEAD;

  if (width == 0)
    return;
  flg_pen_show_text (pen, cr, x, y - pen->line_height / 2.0, pen->palette->text);
  flg_fill_rect (cr, (FlgRect){ left, y, x - left - ARROW_HEAD, 1 }, pen->palette->dim_text);
  x += width + ARROW_HEAD;
  flg_fill_rect (cr, (FlgRect){ x, y, right - x, 1 }, pen->palette->dim_text);
  cairo_move_to (cr, tip, y + 0.5);
  cairo_rel_line_to (cr, 2 * back, -ARROW_HEAD);
  cairo_rel_line_to (cr, 0, 2 * ARROW_HEAD);
  cairo_fill (cr);
}

void
flg_graph_pair_paint (FlgGraphPair *self, cairo_t *cr)
{
  const FlgFigure *figure = self->figure;
  const FlgImageOptions *options = figure->options;
  FlgTally tally = { 0 };
  FlgScene scene = { .labels = options->labels, .tally = &tally, .pair = figure->tree->forest };
  FlgViewport axis = {
    .end = self->span, .width = figure->width, .scale = options->scale, .has_weight_axis = TRUE
  };
  double y = 0;

  for (Side side = 0; side < N_SIDES; side++)
    {
      const Graph *graph = &self->graphs[side];

      cairo_save (cr);
      cairo_translate (cr, 0, flg_figure_snap (figure, y));
      paint_heading (self, cr, side);
      cairo_translate (cr, 0, flg_figure_snap (figure, measure_heading (self)));
      scene.tree = graph->tree;
      scene.colors = graph->colors;
      scene.matches = graph->matches;
      if (graph->n_rows > 0)
        flg_paint_boxes (cr, figure->pen, &scene, &graph->viewport);
      paint_difference (self, cr, graph);
      cairo_restore (cr);
      y += measure_heading (self) + graph->viewport.height + (side == BEFORE ? SPACING : 0);
    }

  cairo_save (cr);
  cairo_translate (cr, 0, flg_figure_snap (figure, y));
  if (!options->no_axis)
    {
      flg_axis_paint (cr, figure->pen, self->graphs[AFTER].tree, &axis, 0);
      cairo_translate (cr, 0, flg_figure_snap (figure, flg_axis_measure (figure->pen)));
    }
  cairo_translate (cr, 0, flg_figure_snap (figure, SPACING / 2.0));
  if (!options->no_legend)
    flg_legend_paint (cr, figure->pen, &scene, figure->width);
  cairo_restore (cr);
}
