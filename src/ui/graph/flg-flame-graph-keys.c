/* What the keys do to FlgFlameGraph. */

#include "flg-flame-graph-private.h"

#define KEY_ZOOM 2.0

/* Of the viewport. */
#define PAGE 0.9
#define PAN_STEP 0.2

FlgId
flg_flame_graph_find_widest (FlgFlameGraph *self, FlgPlaces row)
{
  const FlgTree *tree = self->tree;
  guint place = flg_tree_bisect_row (tree, row, (gint64) self->viewport.start);
  FlgId widest = tree->by_depth[MIN (place, row.end - 1)];

  for (; place < row.end && (double) tree->intervals[place].start < self->viewport.end; place++)
    if (tree->width[tree->by_depth[place]] > tree->width[widest])
      widest = tree->by_depth[place];
  return widest;
}

/* Where a walk begins: the widest root in view, or the like in the first lane. */
static FlgId
find_first_node (FlgFlameGraph *self)
{
  if (self->lanes != NULL)
    return flg_flame_graph_enter_lane (self, 0);
  return flg_flame_graph_find_widest (self, flg_tree_get_row (self->tree, NULL, 0));
}

/* The argument is the step in a graph of flames. */
static gboolean
walk (GtkWidget *widget, GVariant *argument, gpointer unused)
{
  FlgFlameGraph *self = FLG_FLAME_GRAPH (widget);
  FlgStep step = g_variant_get_int32 (argument);
  FlgId node;

  if (flg_flame_graph_is_empty (self))
    return FALSE;
  if (self->viewport.icicle && (step == FLG_STEP_PARENT || step == FLG_STEP_CHILD))
    step = step == FLG_STEP_PARENT ? FLG_STEP_CHILD : FLG_STEP_PARENT;

  node = self->selected == FLG_NONE ? find_first_node (self)
                                    : flg_tree_step (self->tree, self->selected, step);
  if (node == FLG_NONE)
    {
      gtk_widget_error_bell (widget);
      return TRUE;
    }
  flg_flame_graph_scroll_to (self, node);
  flg_flame_graph_set_selected (self, node);
  return TRUE;
}

static gboolean
zoom_to_selected (GtkWidget *widget, GVariant *argument, gpointer unused)
{
  FlgFlameGraph *self = FLG_FLAME_GRAPH (widget);

  if (self->selected == FLG_NONE)
    return FALSE;
  flg_flame_graph_zoom_to (self, self->selected);
  return TRUE;
}

static gboolean
zoom (GtkWidget *widget, GVariant *factor, gpointer unused)
{
  flg_flame_graph_zoom_by (FLG_FLAME_GRAPH (widget), g_variant_get_double (factor));
  return TRUE;
}

static gboolean
pan (GtkWidget *widget, GVariant *shares, gpointer unused)
{
  FlgFlameGraph *self = FLG_FLAME_GRAPH (widget);
  const FlgViewport *viewport = &self->viewport;
  double dx, dy;

  g_variant_get (shares, "(dd)", &dx, &dy);
  flg_flame_graph_move_from (self, viewport, dx * viewport->width, dy * viewport->height);
  return TRUE;
}

/* Undoes one thing at a time, and then leaves the key to the window. */
static gboolean
back_out (GtkWidget *widget, GVariant *argument, gpointer unused)
{
  FlgFlameGraph *self = FLG_FLAME_GRAPH (widget);

  if (self->drag.kind == FLG_DRAG_BAND)
    {
      self->drag.kind = FLG_DRAG_NONE;
      gtk_widget_queue_draw (widget);
    }
  else if (flg_flame_graph_is_zoomed (self) || self->viewport.scroll > 0)
    flg_flame_graph_reset_zoom (self);
  else if (self->selected != FLG_NONE)
    flg_flame_graph_set_selected (self, FLG_NONE);
  else
    return FALSE;
  return TRUE;
}

void
flg_flame_graph_add_bindings (GtkWidgetClass *klass)
{
  gtk_widget_class_add_binding (klass, GDK_KEY_Up, 0, walk, "i", FLG_STEP_CHILD);
  gtk_widget_class_add_binding (klass, GDK_KEY_Down, 0, walk, "i", FLG_STEP_PARENT);
  gtk_widget_class_add_binding (klass, GDK_KEY_Left, 0, walk, "i", FLG_STEP_PREVIOUS);
  gtk_widget_class_add_binding (klass, GDK_KEY_Right, 0, walk, "i", FLG_STEP_NEXT);

  gtk_widget_class_add_binding (klass, GDK_KEY_Left, GDK_SHIFT_MASK, pan, "(dd)", -PAN_STEP, 0.0);
  gtk_widget_class_add_binding (klass, GDK_KEY_Right, GDK_SHIFT_MASK, pan, "(dd)", PAN_STEP, 0.0);
  gtk_widget_class_add_binding (klass, GDK_KEY_Page_Up, 0, pan, "(dd)", 0.0, -PAGE);
  gtk_widget_class_add_binding (klass, GDK_KEY_Page_Down, 0, pan, "(dd)", 0.0, PAGE);

  gtk_widget_class_add_binding (klass, GDK_KEY_plus, 0, zoom, "d", KEY_ZOOM);
  gtk_widget_class_add_binding (klass, GDK_KEY_equal, 0, zoom, "d", KEY_ZOOM);
  gtk_widget_class_add_binding (klass, GDK_KEY_KP_Add, 0, zoom, "d", KEY_ZOOM);
  gtk_widget_class_add_binding (klass, GDK_KEY_minus, 0, zoom, "d", 1 / KEY_ZOOM);
  gtk_widget_class_add_binding (klass, GDK_KEY_KP_Subtract, 0, zoom, "d", 1 / KEY_ZOOM);

  gtk_widget_class_add_binding (klass, GDK_KEY_Return, 0, zoom_to_selected, NULL);
  gtk_widget_class_add_binding (klass, GDK_KEY_KP_Enter, 0, zoom_to_selected, NULL);
  gtk_widget_class_add_binding (klass, GDK_KEY_Escape, 0, back_out, NULL);
}
