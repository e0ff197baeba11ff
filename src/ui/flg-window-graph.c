/* Ties the graph to the document, the settings and the window's actions. */

#include "flg-window-private.h"

#define ZOOM_STEP 2.0

static void
on_tree_changed (FlgWindow *self)
{
  if (flg_document_is_fresh (self->document))
    flg_flame_graph_set_tree (self->graph, NULL);
  flg_flame_graph_set_tree (self->graph, flg_document_get_tree (self->document));
}

static void
on_selection_changed (FlgWindow *self)
{
  const FlgSelection *selection = flg_document_get_selection (self->document);

  flg_flame_graph_set_selected (self->graph, selection->node);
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
  flg_flame_graph_zoom_to (self->graph, node);
  flg_flame_graph_reveal (self->graph, node);
}

static void
on_zoom_in (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  flg_flame_graph_zoom_by (FLG_WINDOW (self)->graph, ZOOM_STEP);
}

static void
on_zoom_out (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  flg_flame_graph_zoom_by (FLG_WINDOW (self)->graph, 1 / ZOOM_STEP);
}

static void
on_zoom_reset (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  flg_flame_graph_reset_zoom (FLG_WINDOW (self)->graph);
}

static void
on_find (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  flg_search_bar_start (FLG_WINDOW (self)->search_bar);
}

static void
on_find_next (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  flg_search_bar_step (FLG_WINDOW (self)->search_bar, 1);
}

static void
on_find_previous (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  flg_search_bar_step (FLG_WINDOW (self)->search_bar, -1);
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
  static const GActionEntry entries[] = {
    { "zoom-in", on_zoom_in }, { "zoom-out", on_zoom_out },   { "zoom-reset", on_zoom_reset },
    { "find", on_find },       { "find-next", on_find_next }, { "find-previous", on_find_previous },
  };

  flg_window_add_profile_actions (self, entries, G_N_ELEMENTS (entries));
  add_setting (self, "icicle", self->graph, "icicle");
  add_setting (self, "color", self->graph, "color");
  add_setting (self, "labels", self->graph, "labels");
  add_setting (self, "overview", self->overview, "visible");

  flg_overview_set_graph (self->overview, self->graph);
  flg_search_bar_set_graph (self->search_bar, self->graph);
  g_signal_connect_swapped (self->document, "tree-changed", G_CALLBACK (on_tree_changed), self);
  g_signal_connect_swapped (self->document, "selection-changed", G_CALLBACK (on_selection_changed),
                            self);
  g_signal_connect_swapped (self->document, "reveal", G_CALLBACK (on_reveal), self);
  g_signal_connect_swapped (self->graph, "notify::selected", G_CALLBACK (on_graph_selected), self);
}
