/* The node that FlgFlameGraph is zoomed to, and the path that leads there. */

#include "flg-flame-graph-private.h"

/* Returns the deepest node that fills the viewport from side to side, or FLG_NONE. */
static FlgId
find_enclosing_node (const FlgTree *tree, const FlgTreeLane *lane, const FlgViewport *viewport)
{
  FlgId enclosing = FLG_NONE;

  for (guint depth = 0; depth < tree->n_depths; depth++)
    {
      FlgPlaces row = flg_tree_get_row (tree, lane, depth);
      guint place = flg_tree_bisect_row (tree, row, (gint64) viewport->start);

      if (place == row.end || (double) tree->intervals[place].start > viewport->start
          || (double) tree->intervals[place].end < viewport->end)
        break;
      enclosing = tree->by_depth[place];
    }
  return enclosing;
}

void
flg_flame_graph_set_zoomed_node (FlgFlameGraph *self, FlgId node)
{
  if (node == self->zoomed_node)
    return;
  self->zoomed_node = node;
  flg_zoom_path_set_node (self->path, self->tree, node);
  g_object_notify (G_OBJECT (self), "zoomed-node");
}

void
flg_flame_graph_update_zoomed_node (FlgFlameGraph *self)
{
  FlgId known = self->zoomed_node != FLG_NONE ? self->zoomed_node : self->selected;
  FlgId node = FLG_NONE;

  /* Among several lanes, the path stays in the one that the user has turned to. */
  if (flg_flame_graph_is_zoomed (self) && (known != FLG_NONE || self->tree->n_lanes <= 1))
    node =
        find_enclosing_node (self->tree, flg_tree_find_lane (self->tree, known), &self->viewport);
  flg_flame_graph_set_zoomed_node (self, node);
}

/* It lies on the side that is away from the roots, so that it moves no box when it appears. */
void
flg_flame_graph_place_path (FlgFlameGraph *self, int x, int width, int *top, int *height)
{
  GtkWidget *path = GTK_WIDGET (self->path);
  GtkAllocation place = { x, *top, width };
  gboolean is_shown = flg_flame_graph_is_zoomed (self);

  if (is_shown)
    gtk_widget_measure (path, GTK_ORIENTATION_VERTICAL, -1, &place.height, NULL, NULL, NULL);
  is_shown = is_shown && *height >= 2 * place.height;
  gtk_widget_set_child_visible (path, is_shown);
  if (!is_shown)
    return;

  *height -= place.height;
  if (self->viewport.icicle)
    place.y += *height;
  else
    *top += place.height;
  gtk_widget_size_allocate (path, &place, -1);
}

char *
flg_flame_graph_dup_path (FlgFlameGraph *self)
{
  return flg_zoom_path_dup_text (self->path);
}

/* The button may be gone afterwards, so it cannot keep the focus. */
static void
on_picked (FlgFlameGraph *self, FlgId node)
{
  gtk_widget_grab_focus (GTK_WIDGET (self));
  if (node == FLG_NONE)
    flg_flame_graph_reset_zoom (self);
  else
    flg_flame_graph_zoom_to (self, node);
}

void
flg_flame_graph_init_path (FlgFlameGraph *self)
{
  self->zoomed_node = FLG_NONE;
  self->path = g_object_new (FLG_TYPE_ZOOM_PATH, NULL);
  gtk_widget_set_parent (GTK_WIDGET (self->path), GTK_WIDGET (self));
  g_signal_connect_swapped (self->path, "picked", G_CALLBACK (on_picked), self);
}
