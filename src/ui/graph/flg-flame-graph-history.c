/* The zooms that FlgFlameGraph went through, and the way back and forward among them. */

#include "flg-flame-graph-private.h"

static FlgZoomStop
get_stop (FlgFlameGraph *self)
{
  const FlgViewport *viewport = &self->viewport;

  return (FlgZoomStop){ viewport->start, viewport->end, viewport->scroll, self->zoomed_node };
}

static void
go_to (FlgFlameGraph *self, FlgZoomStop stop)
{
  flg_flame_graph_move (self, stop.start, stop.end - stop.start, stop.scroll);
  if (stop.node != FLG_NONE && flg_flame_graph_is_zoomed (self))
    flg_flame_graph_set_zoomed_node (self, stop.node);
}

static void
notify_history (FlgFlameGraph *self)
{
  g_object_notify (G_OBJECT (self), "can-go-back");
  g_object_notify (G_OBJECT (self), "can-go-forward");
}

void
flg_flame_graph_visit (FlgFlameGraph *self, FlgZoomStop stop, gboolean is_gradual)
{
  FlgZoomStop left = get_stop (self);

  go_to (self, stop);
  if ((self->viewport.start == left.start && self->viewport.end == left.end)
      || (is_gradual && self->zooms_gradually))
    return;

  self->zooms_gradually = is_gradual;
  g_array_append_val (self->earlier_stops, left);
  g_array_set_size (self->later_stops, 0);
  notify_history (self);
}

static void
retrace (FlgFlameGraph *self, GArray *from, GArray *to)
{
  FlgZoomStop left = get_stop (self);

  if (from->len == 0)
    return;
  go_to (self, g_array_index (from, FlgZoomStop, from->len - 1));
  g_array_set_size (from, from->len - 1);
  g_array_append_val (to, left);
  self->zooms_gradually = FALSE;
  notify_history (self);
}

void
flg_flame_graph_go_back (FlgFlameGraph *self)
{
  retrace (self, self->earlier_stops, self->later_stops);
}

void
flg_flame_graph_go_forward (FlgFlameGraph *self)
{
  retrace (self, self->later_stops, self->earlier_stops);
}

/* On the same axis the stops still hold, but their nodes are those of another tree. */
void
flg_flame_graph_forget_nodes (FlgFlameGraph *self)
{
  GArray *lists[] = { self->earlier_stops, self->later_stops };

  for (guint i = 0; i < G_N_ELEMENTS (lists); i++)
    for (guint j = 0; j < lists[i]->len; j++)
      g_array_index (lists[i], FlgZoomStop, j).node = FLG_NONE;
}

void
flg_flame_graph_forget_stops (FlgFlameGraph *self)
{
  g_array_set_size (self->earlier_stops, 0);
  g_array_set_size (self->later_stops, 0);
  self->zooms_gradually = FALSE;
  notify_history (self);
}
