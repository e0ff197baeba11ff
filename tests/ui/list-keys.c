/*   list-keys PROFILE ACTION
 *
 * Opens the profile, activates the window's action that shows a dialog, and prints a line for each
 * key with where it was found: bound by a "widget" or a "window" of ours, bound by "any-window", or
 * "listed" in the dialog. An entry of that list without a key is "blank". */

#include "flg-application.h"

#define POLL_MS 20

static const char *dialog_action;

static void
print_keys (const char *kind, const char *accelerators)
{
  g_auto (GStrv) words = g_strsplit (accelerators, " ", -1);

  for (guint i = 0; words[i] != NULL; i++)
    {
      g_autoptr (GtkShortcutTrigger) trigger = gtk_shortcut_trigger_parse_string (words[i]);
      g_autofree char *name = gtk_shortcut_trigger_to_string (trigger);

      g_print ("%s %s\n", kind, name);
    }
}

/* A window's own controllers hold the application's accelerators too. */
static void
print_bindings (const char *kind, GtkWidget *widget)
{
  g_autoptr (GListModel) controllers = gtk_widget_observe_controllers (widget);

  for (guint i = 0; i < g_list_model_get_n_items (controllers); i++)
    {
      g_autoptr (GObject) controller = g_list_model_get_item (controllers, i);

      for (guint j = 0; GTK_IS_SHORTCUT_CONTROLLER (controller)
                        && j < g_list_model_get_n_items (G_LIST_MODEL (controller));
           j++)
        {
          g_autoptr (GtkShortcut) shortcut = g_list_model_get_item (G_LIST_MODEL (controller), j);
          GtkShortcutTrigger *trigger = gtk_shortcut_get_trigger (shortcut);
          g_autofree char *keys = gtk_shortcut_trigger_to_string (trigger);

          if (!GTK_IS_MNEMONIC_TRIGGER (trigger))
            print_keys (kind, g_strdelimit (keys, "|", ' '));
        }
    }
}

static void
print_widget (GtkWidget *widget)
{
  if (g_str_has_prefix (G_OBJECT_TYPE_NAME (widget), "Flg"))
    print_bindings (GTK_IS_WINDOW (widget) ? "window" : "widget", widget);
  else if (g_str_has_suffix (G_OBJECT_TYPE_NAME (widget), "ShortcutLabel"))
    {
      g_autofree char *keys = NULL;

      g_object_get (widget, "accelerator", &keys, NULL);
      print_keys (*keys != '\0' ? "listed" : "blank", *keys != '\0' ? keys : "never");
    }
}

static void
print_all_widgets (void)
{
  GQueue pending = G_QUEUE_INIT;
  g_autoptr (GList) toplevels = gtk_window_list_toplevels ();
  GtkWidget *widget;

  for (GList *link = toplevels; link != NULL; link = link->next)
    g_queue_push_tail (&pending, link->data);
  while ((widget = g_queue_pop_head (&pending)) != NULL)
    {
      print_widget (widget);
      for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
           child = gtk_widget_get_next_sibling (child))
        g_queue_push_tail (&pending, child);
    }
}

static gboolean
print_once_loaded (gpointer application)
{
  GActionGroup *window = G_ACTION_GROUP (gtk_application_get_active_window (application));

  if (window == NULL || !g_action_group_get_action_enabled (window, "export"))
    return G_SOURCE_CONTINUE;

  g_action_group_activate_action (window, dialog_action, NULL);
  print_all_widgets ();
  print_bindings ("any-window", adw_window_new ());
  exit (EXIT_SUCCESS);
}

int
main (int argc, char **argv)
{
  FlgApplication *application = flg_application_new ();

  g_return_val_if_fail (argc == 3, EXIT_FAILURE);

  dialog_action = argv[2];
  g_timeout_add (POLL_MS, print_once_loaded, application);
  return g_application_run (G_APPLICATION (application), 2, argv);
}
