/* What the mouse, the touchpad and fingers do to FlgFlameGraph. */

#include "flg-flame-graph-private.h"

#include <math.h>

/* For one click of the wheel. */
#define WHEEL_PIXELS 60
#define WHEEL_ZOOM 1.3

/* In pixels; a shorter drag is a click. */
#define DRAG_THRESHOLD 4

static gboolean
has_modifier (gpointer controller, GdkModifierType modifier)
{
  return (gtk_event_controller_get_current_event_state (controller) & modifier) != 0;
}

static void
follow_cursor (FlgFlameGraph *self)
{
  GdkCursor *cursor = gtk_widget_get_cursor (GTK_WIDGET (self));
  const char *name = flg_flame_graph_choose_cursor (self);

  if (g_strcmp0 (name, cursor != NULL ? gdk_cursor_get_name (cursor) : NULL) != 0)
    gtk_widget_set_cursor_from_name (GTK_WIDGET (self), name);
}

static void
on_motion (FlgFlameGraph *self, double x, double y)
{
  graphene_point_t pointer = GRAPHENE_POINT_INIT (x, y);

  if (self->hovered != FLG_NONE && !graphene_point_equal (&pointer, &self->pointer))
    gtk_widget_queue_draw (GTK_WIDGET (self));
  self->has_pointer = TRUE;
  self->pointer = pointer;
  if (self->drag.kind == FLG_DRAG_NONE)
    follow_cursor (self);
  flg_flame_graph_update_hovered (self);
}

static void
on_leave (FlgFlameGraph *self)
{
  self->has_pointer = FALSE;
  flg_flame_graph_update_hovered (self);
}

static gboolean
on_scroll (FlgFlameGraph *self, double dx, double dy, GtkEventControllerScroll *controller)
{
  if (gtk_event_controller_scroll_get_unit (controller) == GDK_SCROLL_UNIT_WHEEL)
    {
      dx *= WHEEL_PIXELS;
      dy *= WHEEL_PIXELS;
    }

  if (has_modifier (controller, GDK_CONTROL_MASK))
    flg_flame_graph_zoom_at (self, pow (WHEEL_ZOOM, -dy / WHEEL_PIXELS),
                             self->pointer.x - self->origin.x);
  else if (has_modifier (controller, GDK_SHIFT_MASK))
    flg_flame_graph_move_from (self, &self->viewport, dx + dy, 0);
  else
    flg_flame_graph_move_from (self, &self->viewport, dx, dy);
  return GDK_EVENT_STOP;
}

static void
set_drag_kind (FlgFlameGraph *self, FlgDragKind kind)
{
  static const char *const cursors[] = {
    [FLG_DRAG_PAN] = "grabbing", [FLG_DRAG_BAND] = "col-resize"
  };

  self->drag.kind = kind;
  gtk_widget_set_cursor_from_name (GTK_WIDGET (self), cursors[kind]);
  gtk_widget_queue_draw (GTK_WIDGET (self));
  flg_flame_graph_update_hovered (self);
}

/* Every press comes here, so that the second of a double click can keep a drag from beginning. */
static void
on_pressed (FlgFlameGraph *self, int n_presses, double x, double y)
{
  GtkWidget *widget = GTK_WIDGET (self);
  FlgId node;

  if (flg_flame_graph_is_empty (self) || gtk_widget_pick (widget, x, y, GTK_PICK_DEFAULT) != widget)
    return;

  gtk_widget_grab_focus (widget);
  x -= self->origin.x;
  y -= self->origin.y;
  node = flg_flame_graph_find_node (self, x, y);
  if (n_presses % 2 == 0 && node != FLG_NONE)
    flg_flame_graph_zoom_to (self, node);
  else
    self->drag = (FlgDrag){ FLG_DRAG_PRESSED, x, y, x, flg_flame_graph_is_on_clock (self, x, y),
                            self->viewport };
}

static void
on_drag_update (FlgFlameGraph *self, double dx, double dy, GtkGesture *gesture)
{
  FlgDrag *drag = &self->drag;

  if (drag->kind == FLG_DRAG_PRESSED && hypot (dx, dy) >= DRAG_THRESHOLD)
    set_drag_kind (self, drag->picks_range || has_modifier (gesture, GDK_CONTROL_MASK)
                             ? FLG_DRAG_BAND
                             : FLG_DRAG_PAN);

  if (drag->kind == FLG_DRAG_PAN)
    flg_flame_graph_move_from (self, &drag->before, -dx, -dy);
  else if (drag->kind == FLG_DRAG_BAND)
    {
      drag->x = CLAMP (drag->x, 0, self->viewport.width);
      drag->band_x = CLAMP (drag->x + dx, 0, self->viewport.width);
      gtk_widget_queue_draw (GTK_WIDGET (self));
    }
}

static double
get_share_of_profile (const FlgTree *tree, double position)
{
  double length = (double) (tree->profile->end_time - tree->profile->start_time);

  return MIN (((double) tree->origin + position) / length, 1);
}

static void
finish_band (FlgFlameGraph *self, const FlgDrag *drag)
{
  double start = flg_viewport_get_position (&self->viewport, MIN (drag->x, drag->band_x));
  double end = flg_viewport_get_position (&self->viewport, MAX (drag->x, drag->band_x));

  if (fabs (drag->x - drag->band_x) < DRAG_THRESHOLD)
    return;
  if (drag->picks_range)
    g_signal_emit_by_name (self, "range-picked", get_share_of_profile (self->tree, start),
                           get_share_of_profile (self->tree, end));
  else
    flg_flame_graph_visit (self, (FlgZoomStop){ start, end, self->viewport.scroll, FLG_NONE },
                           FALSE);
}

static void
on_drag_end (FlgFlameGraph *self)
{
  FlgDrag drag = self->drag;

  set_drag_kind (self, FLG_DRAG_NONE);
  if (drag.kind == FLG_DRAG_BAND)
    finish_band (self, &drag);
  else if (drag.kind == FLG_DRAG_PRESSED && drag.y >= 0 && drag.y < self->viewport.height
           && !flg_flame_graph_click_lanes (self, drag.x, drag.y))
    flg_flame_graph_set_selected (self, flg_flame_graph_find_node (self, drag.x, drag.y));
}

static void
cancel_drag (FlgFlameGraph *self)
{
  set_drag_kind (self, FLG_DRAG_NONE);
}

static void
on_pinch_begin (FlgFlameGraph *self)
{
  cancel_drag (self);
  self->pinch_scale = 1;
}

static void
on_pinch (FlgFlameGraph *self, double scale, GtkGesture *gesture)
{
  double x, y;

  if (scale <= 0 || !gtk_gesture_get_bounding_box_center (gesture, &x, &y))
    return;
  flg_flame_graph_zoom_at (self, scale / self->pinch_scale, x - self->origin.x);
  self->pinch_scale = scale;
}

void
flg_flame_graph_add_controllers (FlgFlameGraph *self)
{
  GtkEventController *motion = gtk_event_controller_motion_new ();
  GtkEventController *scroll =
      gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES);
  GtkGesture *click = gtk_gesture_click_new ();
  GtkGesture *drag = gtk_gesture_drag_new ();
  GtkGesture *pinch = gtk_gesture_zoom_new ();
  gpointer controllers[] = { motion, scroll, click, drag, pinch };

  g_signal_connect_swapped (motion, "enter", G_CALLBACK (on_motion), self);
  g_signal_connect_swapped (motion, "motion", G_CALLBACK (on_motion), self);
  g_signal_connect_swapped (motion, "leave", G_CALLBACK (on_leave), self);
  g_signal_connect_swapped (scroll, "scroll", G_CALLBACK (on_scroll), self);
  g_signal_connect_swapped (click, "pressed", G_CALLBACK (on_pressed), self);
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (on_drag_update), self);
  g_signal_connect_swapped (drag, "drag-end", G_CALLBACK (on_drag_end), self);
  g_signal_connect_swapped (drag, "cancel", G_CALLBACK (cancel_drag), self);
  g_signal_connect_swapped (pinch, "begin", G_CALLBACK (on_pinch_begin), self);
  g_signal_connect_swapped (pinch, "scale-changed", G_CALLBACK (on_pinch), self);

  for (guint i = 0; i < G_N_ELEMENTS (controllers); i++)
    gtk_widget_add_controller (GTK_WIDGET (self), controllers[i]);
}
