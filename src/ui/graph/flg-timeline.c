#include "config.h"

#include "flg-timeline.h"

#include <glib/gi18n.h>
#include <math.h>

#include "flg-overview-plot.h"
#include "flg-paint-cache.h"
#include "flg-prose.h"
#include "flg-snapshot.h"
#include "flg-style.h"

/* Of the interface font. */
#define FONT_SIZE 0.75

/* In pixels. */
#define ROWS_HEIGHT FLG_TIMELINE_MAX_ROWS
#define MIN_DRAG 3 /* a shorter one is a click */
#define HANDLE_REACH 6
#define HANDLE_WIDTH 5
#define HANDLE_HEIGHT 16

/* In shares of the clock. */
#define KEY_STEP 0.02
#define FIRST_KEY_SPAN 0.1

typedef enum
{
  GRIP_NONE = 0,
  GRIP_FROM = 1 << 0,
  GRIP_TO = 1 << 1,
  GRIP_BOTH = GRIP_FROM | GRIP_TO,
} Grip;

struct _FlgTimeline
{
  GtkWidget parent_instance;

  FlgActivity *activity;
  GskRenderNode *picture;
  FlgSpan span;

  /* Of the drag under way. */
  gboolean is_dragging, has_moved;
  Grip grip;
  FlgSpan before;
};

G_DEFINE_FINAL_TYPE (FlgTimeline, flg_timeline, GTK_TYPE_WIDGET)

static guint picked_signal;

static void
invalidate (FlgTimeline *self)
{
  g_clear_pointer (&self->picture, gsk_render_node_unref);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
flg_timeline_set_activity (FlgTimeline *self, FlgActivity *activity)
{
  g_clear_pointer (&self->activity, flg_activity_unref);
  self->activity = activity != NULL ? flg_activity_ref (activity) : NULL;
  invalidate (self);
}

FlgActivity *
flg_timeline_get_activity (FlgTimeline *self)
{
  return self->activity;
}

FlgSpan
flg_timeline_get_span (FlgTimeline *self)
{
  return self->span;
}

static void
show_span (FlgTimeline *self, FlgSpan span)
{
  self->span = span;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
flg_timeline_set_span (FlgTimeline *self, FlgSpan span)
{
  if (!self->is_dragging)
    show_span (self, span);
}

static double
get_share (FlgTimeline *self, double x)
{
  return x / MAX (gtk_widget_get_width (GTK_WIDGET (self)), 1);
}

static Grip
find_grip (FlgTimeline *self, double x)
{
  double share = get_share (self, x);
  double to_from = fabs (share - self->span.from), to_to = fabs (share - self->span.to);

  if (flg_span_is_whole (self->span))
    return GRIP_NONE;
  if (MIN (to_from, to_to) <= get_share (self, HANDLE_REACH))
    return to_from < to_to ? GRIP_FROM : GRIP_TO;
  return share > self->span.from && share < self->span.to ? GRIP_BOTH : GRIP_NONE;
}

/* One end may pass the other. */
static FlgSpan
move_span (FlgSpan span, Grip grip, double distance)
{
  if (grip == GRIP_BOTH)
    distance = CLAMP (distance, -span.from, 1 - span.to);
  if (grip & GRIP_FROM)
    span.from = CLAMP (span.from + distance, 0, 1);
  if (grip & GRIP_TO)
    span.to = CLAMP (span.to + distance, 0, 1);
  return (FlgSpan){ MIN (span.from, span.to), MAX (span.from, span.to) };
}

static void
on_drag_begin (FlgTimeline *self, double x, double y)
{
  gtk_widget_grab_focus (GTK_WIDGET (self));
  self->is_dragging = TRUE;
  self->has_moved = FALSE;
  self->grip = find_grip (self, x);
  self->before = self->span;
}

static void
on_drag_update (FlgTimeline *self, double dx, double dy, GtkGestureDrag *gesture)
{
  double x;

  self->has_moved |= fabs (dx) >= MIN_DRAG;
  if (!self->is_dragging || !self->has_moved)
    return;

  gtk_gesture_drag_get_start_point (gesture, &x, NULL);
  if (self->grip != GRIP_NONE)
    show_span (self, move_span (self->before, self->grip, get_share (self, dx)));
  else
    show_span (self, move_span ((FlgSpan){ get_share (self, x), get_share (self, x) }, GRIP_TO,
                                get_share (self, dx)));
}

static gboolean
pick (FlgTimeline *self, FlgSpan span)
{
  if (span.to - span.from < get_share (self, MIN_DRAG)
      || (span.from == self->span.from && span.to == self->span.to))
    return FALSE;
  show_span (self, span);
  g_signal_emit (self, picked_signal, 0);
  return TRUE;
}

/* A click beside the range clears it. */
static void
on_drag_end (FlgTimeline *self, double dx, double dy, GtkGestureDrag *gesture)
{
  FlgSpan span;

  if (!self->is_dragging)
    return;
  on_drag_update (self, dx, dy, gesture);
  span = self->has_moved || self->grip != GRIP_NONE ? self->span : FLG_SPAN_WHOLE;
  self->is_dragging = FALSE;
  show_span (self, self->before);
  pick (self, span);
}

static void
on_motion (FlgTimeline *self, double x, double y)
{
  static const char *const cursors[] = { "crosshair", "ew-resize", "ew-resize", "grab" };

  if (!self->is_dragging)
    gtk_widget_set_cursor_from_name (GTK_WIDGET (self), cursors[find_grip (self, x)]);
}

static gboolean
nudge (GtkWidget *widget, GVariant *arguments, gpointer unused)
{
  FlgTimeline *self = FLG_TIMELINE (widget);
  int grip, direction;
  FlgSpan span;

  g_variant_get (arguments, "(ii)", &grip, &direction);
  if (grip == GRIP_BOTH && flg_span_is_whole (self->span))
    span = direction > 0 ? (FlgSpan){ 0, FIRST_KEY_SPAN } : (FlgSpan){ 1 - FIRST_KEY_SPAN, 1 };
  else
    span = move_span (self->span, grip, direction * KEY_STEP);
  if (!pick (self, span))
    gtk_widget_error_bell (widget);
  return TRUE;
}

static gboolean
back_out (GtkWidget *widget, GVariant *arguments, gpointer unused)
{
  FlgTimeline *self = FLG_TIMELINE (widget);

  if (!self->is_dragging)
    return pick (self, FLG_SPAN_WHOLE);
  self->is_dragging = FALSE;
  show_span (self, self->before);
  return TRUE;
}

static gboolean
flg_timeline_query_tooltip (GtkWidget *widget, int x, int y, gboolean by_keyboard,
                            GtkTooltip *tooltip)
{
  FlgTimeline *self = FLG_TIMELINE (widget);
  const FlgActivity *activity = self->activity;
  double share = CLAMP (get_share (self, x), 0, 1);
  g_autofree char *time = NULL, *id = NULL, *thread = NULL, *text = NULL;
  g_autofree char *fitted = NULL;
  FlgId lane = FLG_NONE;

  if (activity == NULL || by_keyboard)
    return FALSE;

  if (y >= 0 && y < ROWS_HEIGHT)
    lane = flg_activity_find_lane (
        activity, y * activity->n_rows / ROWS_HEIGHT,
        MIN ((guint) (share * activity->n_buckets), activity->n_buckets - 1));
  time = flg_overview_format_time (activity->threads->profile, share);
  if (lane != FLG_NONE)
    {
      id = flg_lanes_dup_id (activity->threads, lane);
      thread = g_strjoin (" ", id, flg_lanes_get_name (activity->threads, lane), NULL);
    }
  /* Translators: as in "Thread 3 at 1.25 s". */
  text = thread != NULL
             ? g_strdup_printf (_ ("Thread %s at %s\nDrag to pick a range"), thread, time)
             : g_strdup_printf (_ ("At %s\nDrag to pick a range"), time);
  fitted = flg_prose_fit (text);
  gtk_tooltip_set_text (tooltip, fitted);
  return TRUE;
}

static FlgPen *
new_pen (GtkWidget *widget)
{
  return flg_style_new_pen (widget, FONT_SIZE);
}

static void
paint (GtkWidget *widget, cairo_t *cr, int width, int height)
{
  const FlgActivity *activity = FLG_TIMELINE (widget)->activity;
  g_autoptr (FlgPen) pen = new_pen (widget);

  flg_overview_paint_activity (cr, pen->palette, activity, width, ROWS_HEIGHT);
  cairo_translate (cr, 0, ROWS_HEIGHT);
  flg_overview_paint_clock (cr, pen, activity->threads->profile, width);
}

static void
snapshot_handle (GtkSnapshot *snapshot, const FlgPalette *palette, double x)
{
  graphene_rect_t bounds =
      GRAPHENE_RECT_INIT (round (x - HANDLE_WIDTH / 2.0), (ROWS_HEIGHT - HANDLE_HEIGHT) / 2.0,
                          HANDLE_WIDTH, HANDLE_HEIGHT);

  flg_snapshot_border (snapshot, &bounds, 2, HANDLE_WIDTH / 2.0f, flg_rgba (palette->text, 1));
}

static void
flg_timeline_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  FlgTimeline *self = FLG_TIMELINE (widget);
  const FlgPalette *palette = flg_style_get_palette (widget);
  int width = gtk_widget_get_width (widget);

  if (self->activity == NULL || width <= 0)
    return;

  if (self->picture == NULL)
    self->picture = flg_paint_cache_render (widget, paint);
  gtk_snapshot_append_node (snapshot, self->picture);
  if (!flg_span_is_whole (self->span))
    {
      flg_snapshot_part (snapshot, palette, self->span.from, self->span.to, width, ROWS_HEIGHT);
      snapshot_handle (snapshot, palette, self->span.from * width);
      snapshot_handle (snapshot, palette, self->span.to * width);
    }
  flg_snapshot_focus (snapshot, widget, palette);
}

static void
flg_timeline_measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                      int *natural, int *minimum_baseline, int *natural_baseline)
{
  g_autoptr (FlgPen) pen = new_pen (widget);

  *minimum = *natural =
      orientation == GTK_ORIENTATION_VERTICAL ? ROWS_HEIGHT + pen->line_height : 0;
}

static void
flg_timeline_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  invalidate (FLG_TIMELINE (widget));
}

static void
flg_timeline_finalize (GObject *object)
{
  FlgTimeline *self = FLG_TIMELINE (object);

  g_clear_pointer (&self->activity, flg_activity_unref);
  g_clear_pointer (&self->picture, gsk_render_node_unref);

  G_OBJECT_CLASS (flg_timeline_parent_class)->finalize (object);
}

static void
add_arrow_keys (GtkWidgetClass *klass, GdkModifierType modifiers, Grip grip)
{
  gtk_widget_class_add_binding (klass, GDK_KEY_Left, modifiers, nudge, "(ii)", grip, -1);
  gtk_widget_class_add_binding (klass, GDK_KEY_Right, modifiers, nudge, "(ii)", grip, 1);
}

static void
flg_timeline_class_init (FlgTimelineClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = flg_timeline_finalize;
  widget_class->measure = flg_timeline_measure;
  widget_class->query_tooltip = flg_timeline_query_tooltip;
  widget_class->size_allocate = flg_timeline_size_allocate;
  widget_class->snapshot = flg_timeline_snapshot;
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);

  add_arrow_keys (widget_class, 0, GRIP_BOTH);
  add_arrow_keys (widget_class, GDK_CONTROL_MASK, GRIP_FROM);
  add_arrow_keys (widget_class, GDK_SHIFT_MASK, GRIP_TO);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_Escape, 0, back_out, NULL);

  picked_signal = g_signal_new ("picked", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL,
                                NULL, NULL, G_TYPE_NONE, 0);
}

static void
flg_timeline_init (FlgTimeline *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  GtkGesture *drag = gtk_gesture_drag_new ();
  GtkEventController *motion = gtk_event_controller_motion_new ();

  self->span = FLG_SPAN_WHOLE;
  gtk_widget_set_focusable (widget, TRUE);
  gtk_widget_set_has_tooltip (widget, TRUE);

  g_signal_connect_swapped (drag, "drag-begin", G_CALLBACK (on_drag_begin), self);
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (on_drag_update), self);
  g_signal_connect_swapped (drag, "drag-end", G_CALLBACK (on_drag_end), self);
  g_signal_connect_swapped (motion, "motion", G_CALLBACK (on_motion), self);
  gtk_widget_add_controller (widget, GTK_EVENT_CONTROLLER (drag));
  gtk_widget_add_controller (widget, motion);

  g_signal_connect (self, "state-flags-changed", G_CALLBACK (gtk_widget_queue_draw), NULL);
  flg_style_watch (self, G_CALLBACK (invalidate));
}
