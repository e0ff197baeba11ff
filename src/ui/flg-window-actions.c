/* The actions that change the view, and which panes show. */

#include "flg-view-options.h"
#include "flg-window-private.h"

/* The toolbar offers it beside the orders, as it excludes the order of time. */
#define ORDER_INVERTED "inverted"

static void
set_enabled (GSimpleAction *action)
{
  g_simple_action_set_enabled (action, TRUE);
}

void
flg_window_add_profile_actions (FlgWindow *self, const GActionEntry *entries, int n_entries)
{
  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, n_entries, self);
  for (int i = 0; i < n_entries; i++)
    {
      GAction *action = g_action_map_lookup_action (G_ACTION_MAP (self), entries[i].name);

      g_simple_action_set_enabled (G_SIMPLE_ACTION (action), FALSE);
      g_signal_connect_object (self->document, "tree-changed", G_CALLBACK (set_enabled), action,
                               G_CONNECT_SWAPPED);
    }
}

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

  view->invert = g_str_equal (word, ORDER_INVERTED);
  apply_option (self, view, "order", view->invert ? flg_order_names[FLG_ORDER_WEIGHT] : word);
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
  flg_document_step (FLG_WINDOW (self)->document, -1);
}

static void
on_redo (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  flg_document_step (FLG_WINDOW (self)->document, 1);
}

static void
on_gaps (GSimpleAction *action, GVariant *value, gpointer data)
{
  FlgWindow *self = data;
  g_autoptr (FlgView) view = flg_document_copy_view (self->document);

  view->gaps = g_variant_get_boolean (value) ? FLG_SHOW : FLG_HIDE;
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
             g_variant_new_string (view->invert ? ORDER_INVERTED : flg_order_names[view->order]));
  set_state (self, "metric", g_variant_new_string (view->metric));
  set_state (self, "gaps", g_variant_new_boolean (view->gaps == FLG_SHOW));
  set_state (self, "normalize", g_variant_new_boolean (view->normalize));
  g_simple_action_set_enabled (get_action (self, "undo"),
                               flg_document_can_step (self->document, -1));
  g_simple_action_set_enabled (get_action (self, "redo"),
                               flg_document_can_step (self->document, 1));
}

static void
add_property_action (FlgWindow *self, const char *name, gpointer object, const char *property)
{
  g_autoptr (GPropertyAction) action = g_property_action_new (name, object, property);

  g_action_map_add_action (G_ACTION_MAP (self), G_ACTION (action));
}

void
flg_window_init_actions (FlgWindow *self)
{
  static const GActionEntry entries[] = {
    { "group", NULL, "s", "''", on_view_option },
    { "order", NULL, "s", "''", on_order },
    { "metric", NULL, "s", "''", on_view_option },
    { "gaps", NULL, NULL, "true", on_gaps },
    { "normalize", NULL, NULL, "false", on_normalize },
    { "transform", on_transform, "(ss)" },
    { "undo", on_undo },
    { "redo", on_redo },
  };

  flg_window_add_profile_actions (self, entries, G_N_ELEMENTS (entries));
  g_signal_connect_swapped (self->document, "tree-changed", G_CALLBACK (update_states), self);

  add_property_action (self, "panel", self->panels, "visible-child-name");
  add_property_action (self, "search", self->search_bar, "active");
  add_property_action (self, "sidebar", self->sidebar, "visible");
  add_property_action (self, "details", self->details, "visible");
  add_property_action (self, "detail", self->detail_pages, "visible-child-name");
}

/* GTK keeps a closed window's actions for a while, and those would keep the graph's profile. */
void
flg_window_clear_actions (FlgWindow *self)
{
  g_auto (GStrv) names = g_action_group_list_actions (G_ACTION_GROUP (self));

  for (guint i = 0; names[i] != NULL; i++)
    if (G_IS_PROPERTY_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self), names[i])))
      g_action_map_remove_action (G_ACTION_MAP (self), names[i]);
}
