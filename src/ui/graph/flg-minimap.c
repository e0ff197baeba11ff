#include "flg-minimap.h"

#include "flg-overview-plot.h"
#include "flg-paint-cache.h"
#include "flg-snapshot.h"
#include "flg-style.h"

struct _FlgMinimap
{
  GtkWidget parent_instance;

  FlgFlameGraph *graph;
  FlgTree *tree;
  GskRenderNode *picture;
  double drag_start; /* where the visible part began, as a share of the axis */
};

G_DEFINE_FINAL_TYPE (FlgMinimap, flg_minimap, GTK_TYPE_WIDGET)

static void
invalidate (FlgMinimap *self)
{
  g_clear_pointer (&self->picture, gsk_render_node_unref);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static gboolean
is_ready (FlgMinimap *self)
{
  return self->graph != NULL && self->tree != NULL && gtk_widget_get_width (GTK_WIDGET (self)) > 0;
}

static FlgSpan
get_visible (FlgMinimap *self)
{
  double extent = (double) self->tree->extent, start, end;

  g_object_get (self->graph, "zoom-start", &start, "zoom-end", &end, NULL);
  return extent > 0 ? (FlgSpan){ start / extent, end / extent } : FLG_SPAN_WHOLE;
}

/* Before a zoom it would only repeat the graph. */
static void
follow_zoom (FlgMinimap *self)
{
  gtk_widget_set_visible (GTK_WIDGET (self), self->graph != NULL && self->tree != NULL
                                                 && !flg_span_is_whole (get_visible (self)));
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
flg_minimap_set_graph (FlgMinimap *self, FlgFlameGraph *graph)
{
  g_set_weak_pointer (&self->graph, graph);
  g_signal_connect_object (graph, "notify::zoom-start", G_CALLBACK (follow_zoom), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (graph, "notify::zoom-end", G_CALLBACK (follow_zoom), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (graph, "notify::icicle", G_CALLBACK (invalidate), self,
                           G_CONNECT_SWAPPED);
}

void
flg_minimap_set_tree (FlgMinimap *self, FlgTree *tree)
{
  g_set_object (&self->tree, tree);
  invalidate (self);
  follow_zoom (self);
}

static void
on_drag_update (FlgMinimap *self, double dx, double dy)
{
  double share = self->drag_start + dx / gtk_widget_get_width (GTK_WIDGET (self));

  if (is_ready (self))
    flg_flame_graph_pan_to (self->graph, share * (double) self->tree->extent);
}

/* A press beside the visible part brings that under the pointer. */
static void
on_drag_begin (FlgMinimap *self, double x, double y)
{
  double share = x / gtk_widget_get_width (GTK_WIDGET (self));
  FlgSpan visible;

  if (!is_ready (self))
    return;
  visible = get_visible (self);
  self->drag_start = visible.from;
  if (share < visible.from || share > visible.to)
    self->drag_start = share - (visible.to - visible.from) / 2;
  on_drag_update (self, 0, 0);
}

static void
paint (GtkWidget *widget, cairo_t *cr, int width, int height)
{
  FlgMinimap *self = FLG_MINIMAP (widget);
  gboolean icicle;

  g_object_get (self->graph, "icicle", &icicle, NULL);
  flg_overview_paint_miniature (cr, flg_style_get_palette (widget), self->tree,
                                icicle || flg_tree_has_lanes (self->tree), width, height);
}

static void
flg_minimap_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  FlgMinimap *self = FLG_MINIMAP (widget);
  FlgSpan visible;

  if (!is_ready (self))
    return;

  if (self->picture == NULL)
    self->picture = flg_paint_cache_render (widget, paint);
  gtk_snapshot_append_node (snapshot, self->picture);
  visible = get_visible (self);
  if (!flg_span_is_whole (visible))
    flg_snapshot_part (snapshot, flg_style_get_palette (widget), visible.from, visible.to,
                       gtk_widget_get_width (widget), gtk_widget_get_height (widget));
}

static void
flg_minimap_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  invalidate (FLG_MINIMAP (widget));
}

static void
flg_minimap_finalize (GObject *object)
{
  FlgMinimap *self = FLG_MINIMAP (object);

  g_clear_weak_pointer (&self->graph);
  g_clear_object (&self->tree);
  g_clear_pointer (&self->picture, gsk_render_node_unref);

  G_OBJECT_CLASS (flg_minimap_parent_class)->finalize (object);
}

static void
flg_minimap_class_init (FlgMinimapClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = flg_minimap_finalize;
  widget_class->size_allocate = flg_minimap_size_allocate;
  widget_class->snapshot = flg_minimap_snapshot;
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);
}

static void
flg_minimap_init (FlgMinimap *self)
{
  GtkGesture *drag = gtk_gesture_drag_new ();

  g_signal_connect_swapped (drag, "drag-begin", G_CALLBACK (on_drag_begin), self);
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (on_drag_update), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (drag));

  flg_style_watch (self, G_CALLBACK (invalidate));
}
