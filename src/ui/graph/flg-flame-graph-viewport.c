/* Which part of the tree FlgFlameGraph shows, and where. */

#include "flg-flame-graph-private.h"

#include <math.h>

#include "flg-axis.h"

#define MARGIN 12
#define LEGEND_MARGIN 8

/* The rows that are kept in sight for hairlines, beyond the last wide box. */
#define SPIKE_ROWS 6

/* Rows left in view beside a node that is scrolled to. */
#define CONTEXT_ROWS 2

/* A node narrower than the first is zoomed to the second, in pixels. */
#define MIN_REVEALED_WIDTH 4
#define REVEALED_WIDTH 120

static double
get_extent (FlgFlameGraph *self)
{
  return flg_flame_graph_is_empty (self) ? 1 : (double) self->tree->extent;
}

static double
get_span (FlgFlameGraph *self)
{
  return self->viewport.end - self->viewport.start;
}

static double
limit_span (FlgFlameGraph *self, double span)
{
  return CLAMP (span, self->tree ? flg_layout_get_min_span (self->tree) : 1, get_extent (self));
}

/* Only the depths in the visible part count, so that the view cannot be left on nothing. */
static double
get_max_scroll (FlgFlameGraph *self)
{
  const FlgViewport *viewport = &self->viewport;
  guint n_rows;

  if (self->lanes != NULL)
    return MAX (0, self->lanes->height - viewport->height);
  n_rows = self->tree ? flg_layout_count_depths (self->tree, viewport->start, viewport->end) : 0;
  return MAX (0, n_rows * viewport->row_height - viewport->height);
}

gboolean
flg_flame_graph_is_zoomed (FlgFlameGraph *self)
{
  return get_span (self) < get_extent (self);
}

static void
update_adjustments (FlgFlameGraph *self)
{
  const FlgViewport *viewport = &self->viewport;
  double max_scroll = get_max_scroll (self), span = get_span (self);

  self->updating_adjustments = TRUE;
  gtk_adjustment_configure (self->hadjustment, viewport->start, 0, get_extent (self), span / 10,
                            span * 0.9, span);
  gtk_adjustment_configure (self->vadjustment,
                            viewport->icicle ? viewport->scroll : max_scroll - viewport->scroll, 0,
                            max_scroll + viewport->height, viewport->row_height,
                            viewport->height * 0.9, viewport->height);
  self->updating_adjustments = FALSE;
}

void
flg_flame_graph_move (FlgFlameGraph *self, double start, double span, double scroll)
{
  FlgViewport *viewport = &self->viewport;
  FlgViewport old = *viewport;
  double max_scroll;

  span = limit_span (self, span);
  viewport->start = CLAMP (start, 0, get_extent (self) - span);
  viewport->end = MIN (viewport->start + span, get_extent (self));
  max_scroll = get_max_scroll (self);
  viewport->scroll = CLAMP (round (scroll), 0, max_scroll);
  if (viewport->start == old.start && viewport->end == old.end && viewport->scroll == old.scroll)
    return;

  flg_flame_graph_invalidate (self);
  gtk_widget_queue_allocate (GTK_WIDGET (self));
  flg_flame_graph_update_hovered (self);
  if (viewport->start != old.start || viewport->end != old.end)
    flg_flame_graph_update_zoomed_node (self);
  if (viewport->start != old.start)
    g_object_notify (G_OBJECT (self), "zoom-start");
  if (viewport->end != old.end)
    g_object_notify (G_OBJECT (self), "zoom-end");
}

void
flg_flame_graph_move_from (FlgFlameGraph *self, const FlgViewport *from, double dx, double dy)
{
  flg_flame_graph_move (self, flg_viewport_get_position (from, dx), from->end - from->start,
                        from->scroll + (from->icicle ? dy : -dy));
}

void
flg_flame_graph_zoom_at (FlgFlameGraph *self, double factor, double x)
{
  const FlgViewport *viewport = &self->viewport;
  double span = limit_span (self, get_span (self) / factor);
  double start;

  x = CLAMP (x, 0, viewport->width);
  start = flg_viewport_get_position (viewport, x) - span * x / viewport->width;
  flg_flame_graph_visit (self, (FlgZoomStop){ start, start + span, viewport->scroll, FLG_NONE },
                         TRUE);
}

void
flg_flame_graph_zoom_by (FlgFlameGraph *self, double factor)
{
  double x = self->viewport.width / 2;
  FlgRect rect;

  g_return_if_fail (factor > 0);

  if (self->selected != FLG_NONE && flg_flame_graph_get_node_rect (self, self->selected, &rect))
    x = rect.x + rect.width / 2;
  flg_flame_graph_zoom_at (self, factor, x);
}

void
flg_flame_graph_pan_to (FlgFlameGraph *self, double start)
{
  flg_flame_graph_move (self, start, get_span (self), self->viewport.scroll);
}

void
flg_flame_graph_reset_zoom (FlgFlameGraph *self)
{
  flg_flame_graph_visit (self, (FlgZoomStop){ 0, get_extent (self), 0, FLG_NONE }, FALSE);
}

/* The scroll nearest the present one that shows the depths from that of @node to @last, or else
 * the first of them. */
static double
get_scroll_to_show (FlgFlameGraph *self, FlgId node, guint last)
{
  const FlgViewport *viewport = &self->viewport;
  double context =
      CLAMP ((viewport->height - viewport->row_height) / 2, 0, CONTEXT_ROWS * viewport->row_height);
  double least = (last + 1) * viewport->row_height + context - viewport->height;

  if (self->lanes != NULL)
    return flg_flame_graph_unfold_to (self, node);
  return MIN (MAX (viewport->scroll, least),
              self->tree->depth[node] * viewport->row_height - context);
}

void
flg_flame_graph_zoom_to (FlgFlameGraph *self, FlgId node)
{
  const FlgTree *tree = self->tree;
  double start, span, scroll;
  guint n_depths;

  g_return_if_fail (tree && node < tree->n_nodes);

  start = (double) tree->start[node];
  span = (double) tree->width[node];
  if (span == 0)
    return;
  n_depths =
      flg_layout_count_lane_depths (tree, flg_tree_find_lane (tree, node), start, start + span);
  scroll = get_scroll_to_show (self, node, MAX (n_depths, 1) - 1);
  flg_flame_graph_visit (self, (FlgZoomStop){ start, start + span, scroll, node }, FALSE);
}

void
flg_flame_graph_scroll_to (FlgFlameGraph *self, FlgId node)
{
  const FlgTree *tree = self->tree;
  double span = get_span (self);
  double left, flush_right;

  g_return_if_fail (tree && node < tree->n_nodes);

  /* The node inside the view, or the view inside a wider node. */
  left = (double) tree->start[node];
  flush_right = left + (double) tree->width[node] - span;
  flg_flame_graph_move (
      self, CLAMP (self->viewport.start, MIN (left, flush_right), MAX (left, flush_right)), span,
      get_scroll_to_show (self, node, tree->depth[node]));
}

void
flg_flame_graph_reveal (FlgFlameGraph *self, FlgId node)
{
  const FlgViewport *viewport = &self->viewport;
  const FlgTree *tree = self->tree;
  double width;

  g_return_if_fail (tree && node < tree->n_nodes);

  width = (double) tree->width[node];
  if (width > 0 && width / get_span (self) * viewport->width < MIN_REVEALED_WIDTH)
    {
      double span = limit_span (self, width * viewport->width / REVEALED_WIDTH);
      double start = (double) tree->start[node] + (width - span) / 2;

      flg_flame_graph_visit (self, (FlgZoomStop){ start, start + span, viewport->scroll, FLG_NONE },
                             FALSE);
    }
  flg_flame_graph_scroll_to (self, node);
}

static gboolean
share_timeline (const FlgTree *a, const FlgTree *b)
{
  return a->view->order == FLG_ORDER_TIME && b->view->order == FLG_ORDER_TIME
         && a->metric == b->metric && a->extent == b->extent && a->origin == b->origin;
}

/* Whether the viewport was zoomed to times that the new tree has too, as after picking a lane. */
static gboolean
has_zoomed_times (FlgFlameGraph *self, const FlgTree *old_tree)
{
  const FlgTree *tree = self->tree;
  double shift = (double) (old_tree->origin - tree->origin);

  return tree->clock != FLG_CLOCK_NONE && old_tree->clock == tree->clock
         && old_tree->metric == tree->metric && get_span (self) < (double) old_tree->extent
         && self->viewport.end + shift > 0 && self->viewport.start + shift < (double) tree->extent;
}

void
flg_flame_graph_carry_zoom (FlgFlameGraph *self, const FlgTree *old_tree, FlgId node)
{
  flg_flame_graph_set_zoomed_node (self, FLG_NONE);
  flg_flame_graph_forget_nodes (self);
  if (old_tree && !flg_flame_graph_is_empty (self) && share_timeline (old_tree, self->tree))
    flg_flame_graph_update_zoomed_node (self);
  else if (old_tree && !flg_flame_graph_is_empty (self) && has_zoomed_times (self, old_tree))
    {
      flg_flame_graph_move (self,
                            self->viewport.start + (double) (old_tree->origin - self->tree->origin),
                            get_span (self), 0);
      flg_flame_graph_forget_stops (self);
      flg_flame_graph_update_zoomed_node (self);
    }
  else
    {
      flg_flame_graph_reset_zoom (self);
      flg_flame_graph_forget_stops (self);
      if (node != FLG_NONE)
        flg_flame_graph_zoom_to (self, node);
    }

  /* Even the same number is another node now. */
  g_object_notify (G_OBJECT (self), "zoomed-node");
}

static int
measure_scrollbar (GtkWidget *scrollbar, GtkOrientation orientation)
{
  int size;

  gtk_widget_measure (scrollbar, orientation, -1, &size, NULL, NULL, NULL);
  return size;
}

static void
place_scrollbar (GtkWidget *scrollbar, GtkAllocation place, gboolean is_needed)
{
  is_needed = is_needed && place.width >= measure_scrollbar (scrollbar, GTK_ORIENTATION_HORIZONTAL)
              && place.height >= measure_scrollbar (scrollbar, GTK_ORIENTATION_VERTICAL);
  gtk_widget_set_child_visible (scrollbar, is_needed);
  if (is_needed)
    gtk_widget_size_allocate (scrollbar, &place, -1);
}

/* A few thin spikes must not keep the rows low. They can be scrolled to. */
static guint
count_rows_to_fit (const FlgTree *tree)
{
  return MIN (tree->n_depths, flg_layout_count_wide_depths (tree) + SPIKE_ROWS) + 2;
}

/* The scrollbars keep their room while hidden, so that zooming moves no box under the pointer. */
void
flg_flame_graph_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  FlgFlameGraph *self = FLG_FLAME_GRAPH (widget);
  FlgViewport *viewport = &self->viewport;
  FlgPen *pen = flg_flame_graph_get_pen (self);
  int bar_width = measure_scrollbar (self->vscrollbar, GTK_ORIENTATION_HORIZONTAL);
  int bar_height = measure_scrollbar (self->hscrollbar, GTK_ORIENTATION_VERTICAL);
  int graph_width = MAX (1, width - MARGIN - MAX (MARGIN, bar_width));
  int legend_y = height - LEGEND_MARGIN - pen->line_height;
  int axis_height = flg_axis_measure (pen);
  int top = viewport->icicle ? LEGEND_MARGIN + axis_height : 0;
  int graph_height = MAX (1, legend_y - bar_height - (viewport->icicle ? top : axis_height));
  /* Lanes share out the spare room themselves. */
  int row_height = self->tree == NULL || self->lanes != NULL
                       ? pen->row_height
                       : flg_pen_fit_rows (pen, count_rows_to_fit (self->tree), graph_height);
  double old_height = viewport->height, max_scroll;

  flg_flame_graph_place_path (self, MARGIN, graph_width, &top, &graph_height);
  self->names_width =
      self->lanes != NULL ? flg_lane_painter_measure_names (pen, self->lanes, graph_width) : 0;
  graph_width -= self->names_width;
  if (graph_width != viewport->width || graph_height != viewport->height
      || legend_y != self->legend_y)
    flg_flame_graph_invalidate (self);
  self->origin = GRAPHENE_POINT_INIT (MARGIN + self->names_width, top);
  self->legend_y = legend_y;
  viewport->width = graph_width;
  viewport->height = graph_height;
  viewport->scale = gtk_widget_get_scale_factor (widget);
  viewport->scroll = round (viewport->scroll / viewport->row_height * row_height);
  viewport->row_height = row_height;
  flg_flame_graph_fit_lanes (self, old_height);
  max_scroll = get_max_scroll (self);
  viewport->scroll = MIN (viewport->scroll, max_scroll);

  update_adjustments (self);
  place_scrollbar (self->vscrollbar,
                   (GtkAllocation){ width - bar_width, top, bar_width, graph_height },
                   max_scroll > 0);
  place_scrollbar (
      self->hscrollbar,
      (GtkAllocation){ MARGIN + self->names_width, legend_y - bar_height, graph_width, bar_height },
      flg_flame_graph_is_zoomed (self));
}

static void
follow_adjustment (FlgFlameGraph *self, GtkAdjustment *adjustment)
{
  const FlgViewport *viewport = &self->viewport;
  double value = gtk_adjustment_get_value (adjustment);

  if (self->updating_adjustments)
    return;
  if (adjustment == self->hadjustment)
    flg_flame_graph_move (self, value, get_span (self), viewport->scroll);
  else
    flg_flame_graph_move (self, viewport->start, get_span (self),
                          viewport->icicle ? value : get_max_scroll (self) - value);
}

static GtkWidget *
add_scrollbar (FlgFlameGraph *self, GtkOrientation orientation, GtkAdjustment **adjustment)
{
  GtkWidget *scrollbar;

  *adjustment = g_object_ref_sink (gtk_adjustment_new (0, 0, 1, 0, 0, 1));
  g_signal_connect_object (*adjustment, "value-changed", G_CALLBACK (follow_adjustment), self,
                           G_CONNECT_SWAPPED);
  scrollbar = gtk_scrollbar_new (orientation, *adjustment);
  gtk_widget_set_parent (scrollbar, GTK_WIDGET (self));

  /* The axis runs from left to right in every language. */
  gtk_widget_set_direction (gtk_widget_get_first_child (scrollbar), GTK_TEXT_DIR_LTR);
  return scrollbar;
}

void
flg_flame_graph_init_scrollbars (FlgFlameGraph *self)
{
  self->hscrollbar = add_scrollbar (self, GTK_ORIENTATION_HORIZONTAL, &self->hadjustment);
  self->vscrollbar = add_scrollbar (self, GTK_ORIENTATION_VERTICAL, &self->vadjustment);
}
