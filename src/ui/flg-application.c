#include "config.h"

#include "flg-application.h"

#include <glib/gi18n.h>
#include <stdlib.h>

#include "flg-destination.h"
#include "flg-memory.h"
#include "flg-panels.h"
#include "flg-preload.h"
#include "flg-settings.h"
#include "flg-style.h"
#include "flg-view-options.h"
#include "flg-window.h"

#define EXIT_USAGE 2

struct _FlgApplication
{
  AdwApplication parent_instance;

  GSettings *settings;

  /* From this process's own command line. */
  FlgView *local_view;
  GFile *first_file; /* until its window opens */
};

G_DEFINE_FINAL_TYPE (FlgApplication, flg_application, ADW_TYPE_APPLICATION)

/* The application lists its windows with the last focused first. */
static FlgWindow *
get_empty_window (FlgApplication *self)
{
  FlgWindow *window = NULL;

  for (GList *link = gtk_application_get_windows (GTK_APPLICATION (self));
       link != NULL && window == NULL; link = link->next)
    if (FLG_IS_WINDOW (link->data) && flg_window_is_empty (link->data))
      window = link->data;

  return window != NULL ? window : flg_window_new (GTK_APPLICATION (self), self->settings);
}

/* In this order, so that the window builds no start page. */
static void
open_and_present (FlgWindow *window, GFile *file, GFile *base, const FlgView *view)
{
  flg_window_open (window, file, base, view);
  gtk_window_present (GTK_WINDOW (window));
}

/* Returns NULL if no window has @file. */
static FlgWindow *
present_window_with (FlgApplication *self, GFile *file)
{
  for (GList *link = gtk_application_get_windows (GTK_APPLICATION (self)); link != NULL;
       link = link->next)
    if (FLG_IS_WINDOW (link->data) && flg_window_has_file (link->data, file))
      {
        FlgWindow *window = link->data;

        gtk_window_present (GTK_WINDOW (window));
        return window;
      }
  return NULL;
}

static void
flg_application_activate (GApplication *application)
{
  gtk_window_present (GTK_WINDOW (get_empty_window (FLG_APPLICATION (application))));
}

static void
flg_application_open (GApplication *application, GFile **files, int n_files, const char *hint)
{
  for (int i = 0; i < n_files; i++)
    if (present_window_with (FLG_APPLICATION (application), files[i]) == NULL)
      open_and_present (get_empty_window (FLG_APPLICATION (application)), files[i], NULL, NULL);
}

static GFile *
take_file (FlgApplication *self, GApplicationCommandLine *command_line, const char *argument)
{
  g_autoptr (GFile) file = g_application_command_line_create_file_for_arg (command_line, argument);

  if (self->first_file != NULL && g_file_equal (file, self->first_file))
    return g_steal_pointer (&self->first_file);
  return g_steal_pointer (&file);
}

static int
flg_application_command_line (GApplication *application, GApplicationCommandLine *command_line)
{
  GVariantDict *options = g_application_command_line_get_options_dict (command_line);
  g_autofree const char **view_arguments = NULL;
  g_autofree const char **paths = NULL;
  g_autoptr (FlgView) view = flg_view_new ();
  g_autoptr (GError) error = NULL;
  g_autoptr (GFile) base = NULL;
  const char *base_path;

  g_variant_dict_lookup (options, "view", "^a&s", &view_arguments);
  if (!flg_view_options_apply (view, view_arguments, &error))
    {
      g_application_command_line_printerr (command_line, "flameglass: %s\n", error->message);
      return EXIT_USAGE;
    }

  if (g_variant_dict_lookup (options, "base", "^&ay", &base_path))
    base = g_application_command_line_create_file_for_arg (command_line, base_path);
  if (!g_variant_dict_lookup (options, G_OPTION_REMAINING, "^a&ay", &paths))
    g_application_activate (application);
  for (guint i = 0; paths != NULL && paths[i] != NULL; i++)
    {
      g_autoptr (GFile) file = take_file (FLG_APPLICATION (application), command_line, paths[i]);
      FlgWindow *window = present_window_with (FLG_APPLICATION (application), file);

      /* A file that is open already is read again only for the sake of options. */
      if (window == NULL)
        window = get_empty_window (FLG_APPLICATION (application));
      else if (base == NULL && (view_arguments == NULL || view_arguments[0] == NULL))
        continue;
      open_and_present (window, file, base, view);
    }
  return EXIT_SUCCESS;
}

static int
flg_application_handle_local_options (GApplication *application, GVariantDict *options)
{
  FlgApplication *self = FLG_APPLICATION (application);
  g_auto (GStrv) view_arguments = flg_view_options_print (self->local_view);
  g_autofree const char **paths = NULL;

  if (g_variant_dict_contains (options, "version"))
    {
      g_print ("flameglass %s\n", PACKAGE_VERSION);
      return EXIT_SUCCESS;
    }

  self->settings = flg_settings_open ();
  if (self->settings == NULL)
    {
      g_printerr ("flameglass: %s\n",
                  _ ("the settings schema is missing; install the program again"));
      return EXIT_FAILURE;
    }

  if (g_variant_dict_lookup (options, G_OPTION_REMAINING, "^a&ay", &paths) && paths[0] != NULL)
    self->first_file = g_file_new_for_commandline_arg (paths[0]);

  /* The window may belong to another process. */
  g_variant_dict_insert (options, "view", "^as", view_arguments);
  return -1;
}

static void
on_quit (GSimpleAction *action, GVariant *parameter, gpointer application)
{
  g_autoptr (GList) windows = g_list_copy (gtk_application_get_windows (application));

  /* Closing them, unlike g_application_quit(), lets their writes end and saves their state. */
  for (GList *link = windows; link != NULL; link = link->next)
    if (g_list_find (gtk_application_get_windows (application), link->data) != NULL
        && FLG_IS_WINDOW (link->data))
      flg_window_close_when_written (link->data);
}

static void
on_new_window (GSimpleAction *action, GVariant *parameter, gpointer application)
{
  g_application_activate (application);
}

static void
flg_application_startup (GApplication *application)
{
  static const GActionEntry actions[] = {
    { "new-window", on_new_window },
    { "quit", on_quit },
  };
  static const struct
  {
    const char *action;
    const char *keys[3];
  } shortcuts[] = {
    { "app.new-window", { "<Control>n" } },
    { "app.quit", { "<Control>q" } },
    { "window.close", { "<Control>w" } },
    { "win.open", { "<Control>o" } },
    { "win.open-url", { "<Control>l" } },
    { "win.open-in-editor", { "<Control>Return" } },
    { "win.export", { "<Control>e" } },
    { "win.copy-image", { "<Control><Shift>c" } },
    { "win.copy-table", { "<Control><Shift>m" } },
    { "win.save", { "<Control>s" } },
    { "win.save-view", { "<Control><Shift>s" } },
    { "win.reload", { "<Control>r", "F5" } },
    { "win.preferences", { "<Control>comma" } },
    { "win.help", { "F1" } },
    { "win.shortcuts", { "<Control>question" } },
    { "win.focus-next(1)", { "F6" } },
    { "win.focus-next(-1)", { "<Shift>F6" } },
    { "win.focus-graph", { "<Alt>0" } },
    { "win.find", { "<Control>f" } },
    { "win.find-next", { "<Control>g" } },
    { "win.find-previous", { "<Control><Shift>g" } },
    { "win.zoom-in", { "<Control>plus", "<Control>equal" } },
    { "win.zoom-out", { "<Control>minus" } },
    { "win.zoom-reset", { "<Control>0" } },
    { "win.overview", { "<Shift>F9" } },
    { "win.only-mine", { "<Control>m" } },
    { "win.sidebar", { "F9" } },
    { "win.details", { "<Control>F9" } },
  };
  FlgApplication *self = FLG_APPLICATION (application);

  if (self->first_file != NULL)
    flg_preload_start (self->first_file);

  /* With a base path, GTK and then libadwaita each add a folder of icons, and the second makes the
   * main thread load the whole icon theme again. */
  g_application_set_resource_base_path (application, NULL);
  G_APPLICATION_CLASS (flg_application_parent_class)->startup (application);

  flg_style_load_sheet ();
  gtk_window_set_default_icon_name (APP_ID);
  g_settings_bind (self->settings, "color-scheme", adw_style_manager_get_default (), "color-scheme",
                   G_SETTINGS_BIND_GET);
  g_action_map_add_action_entries (G_ACTION_MAP (application), actions, G_N_ELEMENTS (actions),
                                   application);
  for (guint i = 0; i < G_N_ELEMENTS (shortcuts); i++)
    gtk_application_set_accels_for_action (GTK_APPLICATION (application), shortcuts[i].action,
                                           shortcuts[i].keys);
  for (const FlgPanelEntry *entry = flg_panels; entry->panel != NULL; entry++)
    {
      g_autofree char *action = g_strconcat ("win.focus-page::", entry->panel->name, NULL);

      gtk_application_set_accels_for_action (GTK_APPLICATION (application), action,
                                             (const char *[]){ entry->key, NULL });
    }
}

static void
flg_application_finalize (GObject *object)
{
  FlgApplication *self = FLG_APPLICATION (object);

  g_clear_object (&self->settings);
  g_clear_object (&self->first_file);
  flg_view_free (self->local_view);

  G_OBJECT_CLASS (flg_application_parent_class)->finalize (object);
}

static void
flg_application_class_init (FlgApplicationClass *klass)
{
  GApplicationClass *application_class = G_APPLICATION_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = flg_application_finalize;
  application_class->activate = flg_application_activate;
  application_class->command_line = flg_application_command_line;
  application_class->handle_local_options = flg_application_handle_local_options;
  application_class->open = flg_application_open;
  application_class->startup = flg_application_startup;
}

static void
flg_application_init (FlgApplication *self)
{
  GApplication *application = G_APPLICATION (self);
  const GOptionEntry entries[] = {
    { "base", 0, 0, G_OPTION_ARG_FILENAME, NULL, _ ("Show the difference from that profile"),
      _ ("FILE") },
    { "version", 0, 0, G_OPTION_ARG_NONE, NULL, _ ("Show the version") },
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, NULL, NULL, _ ("[FILE|URL…]") },
    G_OPTION_ENTRY_NULL,
  };

  self->local_view = flg_view_new ();
  g_application_set_option_context_summary (application, _ ("Opens a window for each profile."));
  g_application_add_main_option_entries (application, entries);
  g_application_add_option_group (application, flg_view_options_new (self->local_view));
}

FlgApplication *
flg_application_new (void)
{
  flg_memory_init ();
  flg_destination_refuse_unread_pipes ();
  return g_object_new (FLG_TYPE_APPLICATION, "application-id", APP_ID, "flags",
                       G_APPLICATION_HANDLES_OPEN | G_APPLICATION_HANDLES_COMMAND_LINE, NULL);
}
