/* Ties the graph to the document, the settings and the window's actions. */

#include "flg-activity.h"
#include "flg-call-tree.h"
#include "flg-window-private.h"

#define BUTTON_BACK 8
#define BUTTON_FORWARD 9
#define CALL_TREE "call_tree"

gboolean
flg_window_shows_call_tree (FlgWindow *self)
{
  return FLG_IS_CALL_TREE (gtk_stack_get_visible_child (self->stage));
}

void
flg_window_show_call_tree (FlgWindow *self, gboolean is_shown)
{
  GtkWidget *page =
      is_shown ? gtk_stack_get_child_by_name (self->stage, CALL_TREE) : GTK_WIDGET (self->graph);

  if (page == NULL)
    {
      page = g_object_new (FLG_TYPE_CALL_TREE, "name", CALL_TREE, "document", self->document, NULL);
      gtk_stack_add_named (self->stage, page, CALL_TREE);
    }
  gtk_stack_set_visible_child (self->stage, page);
  if (is_shown)
    gtk_widget_grab_focus (page);
}

/* It appears with a zoom, so it lies on the side away from the roots, where it moves no box. */
static void
place_minimap (FlgWindow *self)
{
  FlgTree *tree = flg_document_get_tree (self->document);
  gboolean hangs;

  g_object_get (self->graph, "icicle", &hangs, NULL);
  hangs = hangs || (tree != NULL && flg_tree_has_lanes (tree));
  gtk_box_reorder_child_after (GTK_BOX (gtk_widget_get_parent (self->minimap_band)),
                               self->minimap_band,
                               hangs ? GTK_WIDGET (self->stage) : GTK_WIDGET (self->overview));
}

static void
on_tree_changed (FlgWindow *self)
{
  if (flg_document_is_fresh (self->document))
    flg_flame_graph_set_tree (self->graph, NULL, FLG_NONE);
  flg_flame_graph_set_tree (self->graph, flg_document_get_tree (self->document),
                            flg_document_get_anchor (self->document));
  flg_minimap_set_tree (self->minimap, flg_document_get_tree (self->document));
  place_minimap (self);
}

static void
on_zoomed (FlgWindow *self)
{
  FlgId node;

  g_object_get (self->graph, "zoomed-node", &node, NULL);
  flg_document_set_anchor (self->document, node);
}

static void
on_side_button (GtkGestureSingle *gesture, int n_presses, double x, double y, const char *action)
{
  gtk_widget_activate_action (gtk_event_controller_get_widget (GTK_EVENT_CONTROLLER (gesture)),
                              action, NULL);
}

/* Lists take the presses of any button, so this looks first. */
static void
add_side_button (FlgWindow *self, guint button, const char *action)
{
  GtkEventController *click = g_object_new (GTK_TYPE_GESTURE_CLICK, "button", button,
                                            "propagation-phase", GTK_PHASE_CAPTURE, NULL);

  g_signal_connect (click, "pressed", G_CALLBACK (on_side_button), (gpointer) action);
  gtk_widget_add_controller (GTK_WIDGET (self), click);
}

static void
on_selection_changed (FlgWindow *self)
{
  const FlgSelection *selection = flg_document_get_selection (self->document);

  flg_flame_graph_set_selected (self->graph, selection->node);

  /* Until a row has its matches the last ones stay, or the graph would blink. */
  if (selection->matches != NULL || selection->frame == FLG_NONE || selection->node != FLG_NONE)
    flg_flame_graph_set_highlights (self->graph, selection->matches);
}

static void
on_graph_selected (FlgWindow *self)
{
  FlgId node = flg_flame_graph_get_selected (self->graph);

  if (node != flg_document_get_selection (self->document)->node)
    flg_document_select_node (self->document, node);
}

static void
on_reveal (FlgWindow *self, FlgId node)
{
  flg_window_show_call_tree (self, FALSE);
  flg_flame_graph_zoom_to (self->graph, node);
  flg_flame_graph_reveal (self->graph, node);
}

static void
on_finding_shown (FlgWindow *self)
{
  FlgId node = flg_document_get_selection (self->document)->node;

  if (node != FLG_NONE)
    flg_flame_graph_reveal (self->graph, node);
}

/* Whatever the colours meant before, a comparison begins by showing the difference. */
static void
on_base_changed (FlgWindow *self)
{
  if (flg_document_get_base (self->document) != NULL)
    g_settings_reset (self->settings, "color");
}

static void
on_lane_picked (FlgWindow *self, const char *id)
{
  g_autoptr (FlgView) view = flg_document_copy_view (self->document);
  gboolean is_task = flg_document_get_tree (self->document)->view->lanes == FLG_LANE_TASK;
  char **list = is_task ? &view->tasks : &view->threads;
  GString *text = g_string_new (NULL);

  if (id != NULL)
    flg_filter_append_id (text, id);
  g_free (*list);
  *list = g_string_free (text, id == NULL);
  flg_document_set_view (self->document, view);
}

static void
on_range_picked (FlgWindow *self, double from, double to)
{
  g_autoptr (FlgView) view = flg_document_copy_view (self->document);

  /* The last sample reaches beyond the end of the clock. */
  if (from >= to)
    return;
  g_free (view->range);
  view->range =
      flg_span_to_range ((FlgSpan){ from, to }, flg_document_get_tree (self->document)->profile);
  flg_document_set_view (self->document, view);
}

static void
add_setting (FlgWindow *self, const char *key, gpointer widget, const char *property)
{
  g_autoptr (GAction) action = g_settings_create_action (self->settings, key);

  g_action_map_add_action (G_ACTION_MAP (self), action);
  g_settings_bind (self->settings, key, widget, property, G_SETTINGS_BIND_GET);
}

void
flg_window_init_graph (FlgWindow *self)
{
  add_setting (self, "icicle", self->graph, "icicle");
  add_setting (self, "color", self->graph, "color");
  add_setting (self, "labels", self->graph, "labels");
  add_setting (self, "overview", self->overview, "visible");
  g_settings_bind (self->settings, "overview", self->minimap_band, "visible", G_SETTINGS_BIND_GET);

  add_side_button (self, BUTTON_BACK, "win.zoom-back");
  add_side_button (self, BUTTON_FORWARD, "win.zoom-forward");

  flg_minimap_set_graph (self->minimap, self->graph);
  flg_search_bar_set_graph (self->search_bar, self->graph);
  g_signal_connect_swapped (self->document, "tree-changed", G_CALLBACK (on_tree_changed), self);
  g_signal_connect_swapped (self->document, "selection-changed", G_CALLBACK (on_selection_changed),
                            self);
  g_signal_connect_swapped (self->document, "matches-changed", G_CALLBACK (on_selection_changed),
                            self);
  g_signal_connect_swapped (self->document, "notify::base", G_CALLBACK (on_base_changed), self);
  g_signal_connect_swapped (self->document, "finding-shown", G_CALLBACK (on_finding_shown), self);
  g_signal_connect_swapped (self->document, "reveal", G_CALLBACK (on_reveal), self);
  g_signal_connect_swapped (self->graph, "notify::icicle", G_CALLBACK (place_minimap), self);
  g_signal_connect_swapped (self->graph, "notify::zoomed-node", G_CALLBACK (on_zoomed), self);
  g_signal_connect_swapped (self->graph, "lane-picked", G_CALLBACK (on_lane_picked), self);
  g_signal_connect_swapped (self->graph, "range-picked", G_CALLBACK (on_range_picked), self);
  g_signal_connect_swapped (self->graph, "notify::selected", G_CALLBACK (on_graph_selected), self);
}
