#include "config.h"

#include <glib/gi18n.h>
#include <math.h>

#include "flg-axis.h"
#include "flg-callout-layout.h"
#include "flg-caption.h"
#include "flg-figure.h"
#include "flg-lane-painter.h"
#include "flg-lane-text.h"
#include "flg-legend.h"
#include "flg-zoom.h"

#define SPACING 12
#define CUT_MARK_HEIGHT 8

/* A fitted height takes in the rows that have names. A few rows of thinner boxes follow, and a few
 * more while they cover this share of what the first row does, but no deep haze. */
#define MIN_UNNAMED_ROWS 2
#define MAX_UNNAMED_ROWS 6
#define MIN_ROW_COVERAGE 0.08
#define MAX_FITTED_ROWS 100

/* The rows that lanes share in a fitted height, and the most pixels that it has. */
#define USUAL_LANE_ROWS 44
#define MAX_LANES_HEIGHT 16000

/* What an unfolded lane keeps unless the options say. */
#define USUAL_LANE_LEVELS 10

/* Rows grow until the graph is this tall for its width. */
#define USUAL_ASPECT 0.3

/* So few rows are not worth a cut. */
#define SPARE_ROWS 4

/* The ends of a zoomed part are given to this fraction of its length. */
#define ZOOM_PRECISION 100

/* The most rows of notes that are added beyond the leaves. */
#define MAX_NOTE_ROWS 16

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
  FlgCalloutLayout *callouts; /* NULL without any */
  int headroom;               /* for their notes, beyond the leaves and the cut */
  int cut_y, graph_y, legend_y;
} Graph;

static int
measure_coverage (const Graph *self, guint row)
{
  return flg_figure_measure_row (&self->figure, self->scene.tree, self->viewport, row).covered;
}

/* Returns the FlgIds that the callouts point at. */
static GArray *
list_targets (const Graph *self)
{
  if (self->callouts == NULL)
    return g_array_new (FALSE, FALSE, sizeof (FlgId));
  return flg_callout_layout_list_targets (self->callouts, &self->viewport,
                                          self->figure.options->skip_levels);
}

/* A few thin spikes must not leave the picture mostly empty. */
static guint
fit_rows (const Graph *self)
{
  const FlgImageOptions *options = self->figure.options;
  guint most = MIN (self->n_available, MAX_FITTED_ROWS);
  guint n_named =
      flg_figure_count_named_rows (&self->figure, self->scene.tree, self->viewport, most);
  guint n_rows = MIN (n_named + MIN_UNNAMED_ROWS, most);
  double least = most > 0 ? MIN_ROW_COVERAGE * measure_coverage (self, 0) : 0;
  g_autoptr (GArray) targets = list_targets (self);

  while (n_rows < MIN (n_named + MAX_UNNAMED_ROWS, most)
         && measure_coverage (self, n_rows) >= least)
    n_rows++;

  n_rows = MAX (n_rows, (guint) options->min_levels);
  for (guint i = 0; i < targets->len; i++)
    {
      guint row = self->scene.tree->depth[g_array_index (targets, FlgId, i)] - options->skip_levels;

      if (row < most)
        n_rows = MAX (n_rows, row + 1);
    }
  return n_rows + SPARE_ROWS >= self->n_available ? self->n_available : n_rows;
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
  int bottom = axis + cut + self->headroom + (int) self->viewport.height;

  self->graph_y = self->viewport.icicle ? axis : self->headroom + cut;
  self->cut_y = self->viewport.icicle ? bottom - self->headroom - cut : self->headroom;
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

static void
unfold_targets (Graph *self)
{
  g_autoptr (GArray) targets = list_targets (self);

  for (guint i = 0; i < targets->len; i++)
    flg_lane_layout_reveal (self->lanes, g_array_index (targets, FlgId, i));
}

/* Leaves out the lines that do not fit, from the bottom up. */
static int
fit_lanes (Graph *self, int room)
{
  FlgLaneLayout *lanes = self->lanes;
  double row_height = self->figure.pen->row_height, available;
  int min_levels = self->figure.options->min_levels;

  self->n_cut_lanes = 0;
  self->viewport.height = 0;
  available = MIN (room, MAX_LANES_HEIGHT) - place_parts (self);
  lanes->min_levels = room != G_MAXINT ? 0 : min_levels > 0 ? min_levels : USUAL_LANE_LEVELS;
  flg_lane_layout_fit (lanes, row_height,
                       room == G_MAXINT ? USUAL_LANE_ROWS * row_height : available);
  if (self->figure.options->lane_levels == NULL)
    unfold_targets (self);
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
fit_graph (Graph *self, int room)
{
  FlgFigure *figure = &self->figure;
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

static FlgDrawnGraph
get_drawn_graph (const Graph *self)
{
  return (FlgDrawnGraph){ &self->scene, self->lanes, &self->viewport };
}

/* Returns how badly the notes fit. */
static guint
place_notes (Graph *self, int headroom, int room)
{
  FlgDrawnGraph drawn = get_drawn_graph (self);
  const FlgViewport *viewport = &self->viewport;
  int cut;

  self->headroom = headroom;
  if (fit_graph (self, room) > room && headroom > 0)
    return G_MAXUINT;
  cut = measure_cut (self);
  return flg_callout_layout_place (
      self->callouts, &drawn,
      (FlgRect){ 0, viewport->icicle ? 0 : -self->graph_y, viewport->width,
                 viewport->height + cut + headroom },
      (FlgRect){ 0, self->cut_y - self->graph_y, viewport->width, cut });
}

/* Notes go into the graph's empty space. It gets more only where that helps. */
static int
fit_with_notes (Graph *self, int room)
{
  guint least = place_notes (self, 0, room);
  int row_height = flg_callout_layout_measure_row (self->callouts), best = 0;

  for (int n_rows = 1; least > 0 && n_rows <= MAX_NOTE_ROWS; n_rows *= 2)
    {
      guint badness = place_notes (self, n_rows * row_height, room);

      if (badness < least)
        {
          least = badness;
          best = self->headroom;
        }
    }
  if (best != self->headroom)
    place_notes (self, best, room);
  if (room == G_MAXINT)
    self->headroom = MAX (flg_callout_layout_measure_overhang (self->callouts, &self->viewport)
                              - measure_cut (self),
                          0);
  return place_parts (self);
}

static void
describe (Graph *self)
{
  FlgFigure *figure = &self->figure;
  FlgDrawnGraph drawn = get_drawn_graph (self);
  g_autofree char *widest = flg_drawn_graph_describe (&drawn);
  GString *text = g_string_new (widest);

  if (self->callouts != NULL)
    {
      flg_callout_layout_describe (self->callouts, text);
      g_strfreev (figure->warnings);
      figure->warnings = flg_callout_layout_list_warnings (self->callouts);
    }
  g_free (figure->finding);
  figure->finding = g_string_free (text, text->len == 0);
}

static int
fit (FlgFigure *figure, int room)
{
  Graph *self = (Graph *) figure;
  int height = self->callouts != NULL ? fit_with_notes (self, room) : fit_graph (self, room);

  describe (self);
  return height;
}

static gboolean
set_viewport (Graph *self, GError **error)
{
  const FlgImageOptions *options = self->figure.options;
  const FlgTree *tree = self->figure.tree;
  FlgViewport *viewport = &self->viewport;
  guint n_depths;

  *viewport = flg_figure_make_viewport (&self->figure, (double) MAX (tree->extent, 1));
  if (options->zoom
      && !flg_zoom_parse (options->zoom, tree, &viewport->start, &viewport->end, error))
    return FALSE;

  viewport->has_weight_axis =
      options->zoom != NULL
      && (flg_zoom_has_unit (options->zoom) || viewport->end > (double) tree->extent);

  n_depths = flg_layout_count_depths (tree, viewport->start, viewport->end);
  if (!flg_figure_check_depth (&self->figure, n_depths, error))
    return FALSE;

  self->n_available = n_depths - options->skip_levels;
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
  self->lanes->is_picture = TRUE;
  self->lanes->skip_levels = options->skip_levels;
  self->names_width =
      flg_lane_painter_measure_names (self->figure.pen, self->lanes, self->figure.width);
  self->viewport.width -= self->names_width;
  self->viewport.scroll = 0;
  self->viewport.icicle = TRUE;
  return options->lane_levels == NULL
         || flg_lane_layout_parse_levels (self->lanes, options->lane_levels, error);
}

static char *
make_caption (const Graph *self)
{
  const FlgTree *tree = self->figure.tree;
  const FlgMetric *metric = flg_tree_get_axis_metric (tree);
  double start = MAX (self->viewport.start, 0),
         end = MIN (self->viewport.end, (double) tree->extent);
  gboolean is_whole = end - start >= (double) tree->extent;
  gint64 from = llround (flg_tree_position_to_weight (tree, start));
  gint64 to = is_whole ? tree->extent : llround (flg_tree_position_to_weight (tree, end));
  g_autofree char *caption =
      flg_caption_describe (tree, self->matches, to - from, self->figure.options->skip_levels);
  g_autofree char *first = NULL, *last = NULL;
  gint64 step = flg_axis_round_step ((double) (to - from) / ZOOM_PRECISION);

  if (is_whole || tree->clock != FLG_CLOCK_NANOSECONDS)
    return g_steal_pointer (&caption);
  first = flg_axis_format_tick (metric, tree->origin + from, step, (double) (tree->origin + to));
  last = flg_axis_format_tick (metric, tree->origin + to, step, (double) (tree->origin + to));
  /* Translators: a caption that ends in “zoomed to 500 ms, 7.0% of the graph”, and two times */
  return g_strdup_printf (_ ("%s, from %s to %s"), caption, first, last);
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

  if (options->callouts != NULL && options->callouts[0] != NULL)
    {
      self->callouts = flg_callout_layout_new (
          figure->tree, (const char *const *) options->callouts, figure->pen, cancellable, error);
      if (self->callouts == NULL)
        return FALSE;
    }
  figure->caption = make_caption (self);
  return TRUE;
}

/* Dots go on from every stack that the cut ends, and a line says how far. */
static void
paint_cut (Graph *self, cairo_t *cr)
{
  const FlgViewport *viewport = &self->viewport;
  FlgPen *pen = self->figure.pen;
  FlgRgb color = pen->palette->dim_text;
  g_autoptr (GArray) boxes = g_array_new (FALSE, FALSE, sizeof (FlgBox));
  g_autofree char *text = g_strdup_printf (ngettext ("Dotted stacks go on for %u more level",
                                                     "Dotted stacks go on for up to %u more levels",
                                                     self->figure.n_cut_levels),
                                           self->figure.n_cut_levels);
  double marks_y = viewport->icicle ? 1 : pen->line_height + 1;
  int free_x = 0;
  double text_width = flg_pen_set_text (pen, text, viewport->width);

  flg_pen_show_text (pen, cr, viewport->width - text_width, viewport->icicle ? CUT_MARK_HEIGHT : 0,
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
  g_autofree char *text = g_strdup_printf (_ ("Left out for lack of room: %s"), count);

  flg_pen_set_text (pen, text, self->figure.width);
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
  if (self->callouts != NULL)
    flg_callout_layout_paint (self->callouts, cr);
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
  cairo_translate (cr, 0, flg_figure_snap (&self->figure, y));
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
  g_clear_pointer (&self->callouts, flg_callout_layout_free);
  g_clear_pointer (&self->lanes, flg_lane_layout_free);
  g_clear_pointer (&self->colors, flg_colors_free);
}

const FlgFigureKind flg_figure_graph = {
  sizeof (Graph), N_ ("Flame graph"), prepare, fit, paint, clear,
};
