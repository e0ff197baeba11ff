/* The table of the window's actions, and those that change the view. */

#include "flg-view-options.h"
#include "flg-window-private.h"

/* The toolbar offers it beside the orders, as it excludes the order of time. */
#define ORDER_INVERTED "inverted"

/* The graph behind it is merged too, so that the details of a row have that row's figures. */
#define ORDER_CALL_TREE "call-tree"

#define ZOOM_STEP 2.0

static void
apply_option (FlgWindow *self, FlgView *view, const char *name, const char *value)
{
  g_autofree char *option = g_strconcat ("--", name, NULL);
  g_autoptr (GError) error = NULL;

  if (flg_view_options_apply (view, (const char *[]){ option, value, NULL }, &error))
    flg_document_set_view (self->document, view);
  else
    flg_window_show_error (self, error->message);
}

/* An action's state is the word of the option with the same name. It follows the tree that is
 * shown, and so never claims a view that failed. */
static void
on_view_option (GSimpleAction *action, GVariant *value, gpointer data)
{
  FlgWindow *self = data;
  g_autoptr (FlgView) view = flg_document_copy_view (self->document);

  apply_option (self, view, g_action_get_name (G_ACTION (action)),
                g_variant_get_string (value, NULL));
}

static void
on_order (GSimpleAction *action, GVariant *value, gpointer data)
{
  FlgWindow *self = data;
  g_autoptr (FlgView) view = flg_document_copy_view (self->document);
  const char *word = g_variant_get_string (value, NULL);
  gboolean is_call_tree = g_str_equal (word, ORDER_CALL_TREE);

  view->invert = g_str_equal (word, ORDER_INVERTED);
  flg_window_show_call_tree (self, is_call_tree);
  apply_option (self, view, "order",
                view->invert || is_call_tree ? flg_order_names[FLG_ORDER_WEIGHT] : word);
}

static void
on_transform (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  FlgWindow *self = data;
  g_autoptr (FlgView) view = flg_document_copy_view (self->document);
  const char *name, *argument;

  g_variant_get (parameter, "(&s&s)", &name, &argument);
  apply_option (self, view, name, argument);
  g_object_set (self->search_bar, "active", FALSE, NULL);
}

static void
on_undo (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  flg_document_undo (FLG_WINDOW (self)->document);
}

static void
on_redo (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  flg_document_redo (FLG_WINDOW (self)->document);
}

static void
on_gaps (GSimpleAction *action, GVariant *value, gpointer data)
{
  FlgWindow *self = data;
  g_autoptr (FlgView) view = flg_document_copy_view (self->document);

  view->gaps = g_variant_get_boolean (value) ? FLG_SHOW : FLG_NARROW;
  flg_document_set_view (self->document, view);
}

static void
on_normalize (GSimpleAction *action, GVariant *value, gpointer data)
{
  FlgWindow *self = data;
  g_autoptr (FlgView) view = flg_document_copy_view (self->document);

  view->normalize = g_variant_get_boolean (value);
  flg_document_set_view (self->document, view);
}

static void
on_only_mine (GSimpleAction *action, GVariant *value, gpointer data)
{
  FlgWindow *self = data;
  g_autoptr (FlgView) view = flg_document_copy_view (self->document);

  flg_view_set_only_mine (view, g_variant_get_boolean (value));
  flg_document_set_view (self->document, view);
}

static void
on_correct_mine (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  FlgWindow *self = data;
  g_autoptr (FlgView) view = flg_document_copy_view (self->document);
  const char *pattern;
  gboolean is_mine;

  g_variant_get (parameter, "(&sb)", &pattern, &is_mine);
  flg_view_correct_mine (view, pattern, is_mine);
  flg_document_set_view (self->document, view);
}

static void
on_reset_mine (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  FlgWindow *self = data;
  g_autoptr (FlgView) view = flg_document_copy_view (self->document);

  g_array_set_size (view->mine, 0);
  flg_document_set_view (self->document, view);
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
on_zoom_back (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  flg_flame_graph_go_back (FLG_WINDOW (self)->graph);
}

static void
on_zoom_forward (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  flg_flame_graph_go_forward (FLG_WINDOW (self)->graph);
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
on_reveal (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  flg_document_reveal_selection (FLG_WINDOW (self)->document);
}

static void
on_cancel_load (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  flg_document_cancel_load (FLG_WINDOW (self)->document);
}

static void
on_reload (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  flg_document_reload (FLG_WINDOW (self)->document);
}

static void
on_stop_comparing (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  flg_document_stop_comparing (FLG_WINDOW (self)->document);
}

static void
on_swap (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  flg_document_swap (FLG_WINDOW (self)->document);
}

typedef enum
{
  NEEDS_NOTHING,
  NEEDS_PROFILE,
  NEEDS_BASE,
  NEEDS_GAPS,
  NEEDS_SELECTION,
  NEEDS_CORRECTIONS,
  NEEDS_UNDO,
  NEEDS_REDO,
  NEEDS_EARLIER_ZOOM,
  NEEDS_LATER_ZOOM,
  N_NEEDS
} Needs;

static const struct
{
  GActionEntry entry;
  Needs needs;
  gboolean is_for_tests;
} actions[] = {
  { { "open", flg_window_on_open } },
  { { "open-url", flg_window_on_open_url } },
  { { "open-example", flg_window_on_open_example } },
  { { "cancel-load", on_cancel_load } },
  { { "preferences", flg_window_on_preferences } },
  { { "shortcuts", flg_window_on_shortcuts } },
  { { "help", flg_window_on_help } },
  { { "details", .state = "true", .change_state = flg_window_on_details } },
  { { "close-details", flg_window_on_close_details } },
  { { "about", flg_window_on_about } },
  { { "open-recent", flg_window_on_open_recent, .parameter_type = "s" } },
  { { "launch", flg_window_on_launch, .parameter_type = "s" } },
  { { "show-in-files", flg_window_on_show_in_files, .parameter_type = "s" } },

  { { "reload", on_reload }, .needs = NEEDS_PROFILE },
  { { "compare", flg_window_on_compare }, .needs = NEEDS_PROFILE },
  { { "stop-comparing", on_stop_comparing }, .needs = NEEDS_PROFILE },
  { { "swap", on_swap }, .needs = NEEDS_BASE },
  { { "save", flg_window_on_save }, .needs = NEEDS_PROFILE },
  { { "save-view", flg_window_on_save_view }, .needs = NEEDS_PROFILE },
  { { "export", flg_window_on_export }, .needs = NEEDS_PROFILE },
  { { "copy-image", flg_window_on_copy_image }, .needs = NEEDS_PROFILE },
  { { "copy-table", flg_window_on_copy_table }, .needs = NEEDS_PROFILE },

  { { "group", .parameter_type = "s", .state = "''", .change_state = on_view_option },
    .needs = NEEDS_PROFILE },
  { { "metric", .parameter_type = "s", .state = "''", .change_state = on_view_option },
    .needs = NEEDS_PROFILE },
  { { "order", .parameter_type = "s", .state = "''", .change_state = on_order },
    .needs = NEEDS_PROFILE },
  { { "gaps", .state = "true", .change_state = on_gaps }, .needs = NEEDS_GAPS },
  { { "normalize", .state = "false", .change_state = on_normalize }, .needs = NEEDS_PROFILE },
  { { "transform", on_transform, .parameter_type = "(ss)" }, .needs = NEEDS_PROFILE },
  { { "only-mine", .state = "false", .change_state = on_only_mine }, .needs = NEEDS_PROFILE },
  { { "correct-mine", on_correct_mine, .parameter_type = "(sb)" }, .needs = NEEDS_PROFILE },
  { { "reset-mine", on_reset_mine }, .needs = NEEDS_CORRECTIONS },
  { { "undo", on_undo }, .needs = NEEDS_UNDO },
  { { "redo", on_redo }, .needs = NEEDS_REDO },

  { { "zoom-in", on_zoom_in }, .needs = NEEDS_PROFILE },
  { { "zoom-out", on_zoom_out }, .needs = NEEDS_PROFILE },
  { { "zoom-reset", on_zoom_reset }, .needs = NEEDS_PROFILE },
  { { "zoom-back", on_zoom_back }, .needs = NEEDS_EARLIER_ZOOM },
  { { "zoom-forward", on_zoom_forward }, .needs = NEEDS_LATER_ZOOM },
  { { "find", on_find }, .needs = NEEDS_PROFILE },
  { { "find-next", on_find_next }, .needs = NEEDS_PROFILE },
  { { "find-previous", on_find_previous }, .needs = NEEDS_PROFILE },
  { { "focus-graph", flg_window_on_focus_graph }, .needs = NEEDS_PROFILE },
  { { "focus-next", flg_window_on_focus_next, .parameter_type = "i" }, .needs = NEEDS_PROFILE },
  { { "focus-page", flg_window_on_focus_page, .parameter_type = "s" }, .needs = NEEDS_PROFILE },

  { { "frame-menu", flg_window_on_frame_menu, .parameter_type = "(ii)" }, .needs = NEEDS_PROFILE },
  { { "reveal", on_reveal }, .needs = NEEDS_PROFILE },
  { { "copy-name", flg_window_on_copy_name }, .needs = NEEDS_PROFILE },
  { { "open-in-editor", flg_window_on_open_in_editor }, .needs = NEEDS_SELECTION },
  { { "edit-finding", flg_window_on_edit_finding, .parameter_type = "u" }, .needs = NEEDS_PROFILE },

  { { "state", .state = "'{}'" }, .is_for_tests = TRUE },
  { { "refresh-state", flg_window_on_refresh_state }, .is_for_tests = TRUE },
  { { "request-frame", flg_window_on_request_frame }, .is_for_tests = TRUE },
  { { "open-file", flg_window_on_open_file, .parameter_type = "s" }, .is_for_tests = TRUE },
  { { "compare-with", flg_window_on_compare_with, .parameter_type = "s" },
    .needs = NEEDS_PROFILE,
    .is_for_tests = TRUE },
  { { "export-to", flg_window_on_export_to, .parameter_type = "s" },
    .needs = NEEDS_PROFILE,
    .is_for_tests = TRUE },
};

static GSimpleAction *
get_action (FlgWindow *self, const char *name)
{
  return G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self), name));
}

static void
set_state (FlgWindow *self, const char *name, GVariant *state)
{
  g_simple_action_set_state (get_action (self, name), state);
}

static void
update_states (FlgWindow *self)
{
  const FlgView *view = flg_document_get_tree (self->document)->view;

  set_state (self, "group", g_variant_new_string (flg_level_names[view->level]));
  set_state (self, "order",
             g_variant_new_string (flg_window_shows_call_tree (self) ? ORDER_CALL_TREE
                                   : view->invert                    ? ORDER_INVERTED
                                                  : flg_order_names[view->order]));
  set_state (self, "metric", g_variant_new_string (view->metric));
  set_state (self, "gaps", g_variant_new_boolean (view->gaps == FLG_SHOW));
  set_state (self, "normalize", g_variant_new_boolean (view->normalize));
  set_state (self, "only-mine", g_variant_new_boolean (flg_view_is_only_mine (view)));
}

static void
add_property_action (FlgWindow *self, const char *name, gpointer object, const char *property)
{
  g_autoptr (GPropertyAction) action = g_property_action_new (name, object, property);

  g_action_map_add_action (G_ACTION_MAP (self), G_ACTION (action));
}

static gboolean
may_have_gaps (const FlgTree *tree)
{
  return tree->view->order == FLG_ORDER_TIME
         && (tree->extent > tree->forest->weight || tree->view->gaps != FLG_SHOW);
}

static void
update_enabled (FlgWindow *self)
{
  const FlgTree *tree = flg_document_get_tree (self->document);
  gboolean has[N_NEEDS] = {
    [NEEDS_NOTHING] = TRUE,
    [NEEDS_PROFILE] = tree != NULL,
    [NEEDS_BASE] = flg_document_get_base (self->document) != NULL,
    [NEEDS_GAPS] = tree != NULL && may_have_gaps (tree),
    [NEEDS_CORRECTIONS] = tree != NULL && tree->view->mine->len > 0,
    [NEEDS_SELECTION] = flg_document_get_selection (self->document)->line != FLG_NONE,
  };

  g_object_get (self->document, "can-undo", &has[NEEDS_UNDO], "can-redo", &has[NEEDS_REDO], NULL);
  g_object_get (self->graph, "can-go-back", &has[NEEDS_EARLIER_ZOOM], "can-go-forward",
                &has[NEEDS_LATER_ZOOM], NULL);
  for (guint i = 0; i < G_N_ELEMENTS (actions); i++)
    {
      GSimpleAction *action = get_action (self, actions[i].entry.name);

      if (action != NULL)
        g_simple_action_set_enabled (action, has[actions[i].needs]);
    }
}

void
flg_window_init_actions (FlgWindow *self)
{
  /* Any program on the session bus can use an action, and these read and write files unasked. */
  gboolean is_tested = g_strcmp0 (g_getenv ("FLAMEGLASS_PUBLISH_STATE"), "1") == 0;

  for (guint i = 0; i < G_N_ELEMENTS (actions); i++)
    if (is_tested || !actions[i].is_for_tests)
      g_action_map_add_action_entries (G_ACTION_MAP (self), &actions[i].entry, 1, self);

  add_property_action (self, "search", self->search_bar, "active");
  add_property_action (self, "sidebar", self->sidebar, "visible");
  if (is_tested)
    {
      add_property_action (self, "panel", self->panels, "visible-child-name");
      add_property_action (self, "detail", self->detail_pages, "visible-child-name");
    }

  /* A new tree is always followed by a new selection. */
  g_object_connect (self->document, "swapped-signal::tree-changed", update_states, self,
                    "swapped-signal::selection-changed", update_enabled, self,
                    "swapped-signal::notify::can-undo", update_enabled, self,
                    "swapped-signal::notify::can-redo", update_enabled, self, NULL);
  g_object_connect (self->graph, "swapped-signal::notify::can-go-back", update_enabled, self,
                    "swapped-signal::notify::can-go-forward", update_enabled, self, NULL);
  g_signal_connect_swapped (self->stage, "notify::visible-child", G_CALLBACK (update_states), self);
  update_enabled (self);
}

/* GTK keeps a closed window's actions for a while, and those would keep the graph's profile. */
void
flg_window_clear_actions (FlgWindow *self)
{
  g_auto (GStrv) names = g_action_group_list_actions (G_ACTION_GROUP (self));

  g_signal_handlers_disconnect_by_func (self->stage, update_states, self);
  for (guint i = 0; names[i] != NULL; i++)
    if (G_IS_PROPERTY_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self), names[i])))
      g_action_map_remove_action (G_ACTION_MAP (self), names[i]);
}
