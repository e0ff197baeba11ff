/* How files come in. */

#include "config.h"

#include <glib/gi18n.h>

#include "flg-application.h"
#include "flg-compat.h"
#include "flg-paths.h"
#include "flg-url-dialog.h"
#include "flg-url.h"
#include "flg-window-private.h"

#define EXAMPLE "examples/weather.flameglass"

char *
flg_window_dup_file_name (GFile *file)
{
  g_autofree char *url = flg_url_from_file (file);
  g_autofree char *name = url != NULL ? flg_url_dup_name (url) : g_file_get_basename (file);

  return g_filename_display_name (name != NULL ? name : "");
}

GFile *
flg_window_dup_folder (FlgWindow *self)
{
  GFile *file = flg_document_get_file (self->document);

  return file != NULL && g_file_is_native (file) ? g_file_get_parent (file) : NULL;
}

static void
show_file (GtkWindow *window, GFile *file)
{
  flg_application_show_file (FLG_APPLICATION (gtk_window_get_application (window)), file, window);
}

static void
on_open_recent (GSimpleAction *action, GVariant *uri, gpointer self)
{
  g_autoptr (GFile) file = g_file_new_for_uri (g_variant_get_string (uri, NULL));

  show_file (self, file);
}

static void
on_open (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_autoptr (GFile) folder = flg_window_dup_folder (self);

  flg_compat_choose_file (self, _ ("Open Profile"), folder, NULL, show_file);
}

static void
on_open_file (GSimpleAction *action, GVariant *path, gpointer self)
{
  g_autoptr (GFile) file = g_file_new_for_commandline_arg (g_variant_get_string (path, NULL));

  flg_window_open (self, file, NULL);
}

static void
on_open_url (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  flg_url_dialog_present (self, FLG_WINDOW (self)->settings);
}

static void
on_open_example (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_autofree char *path = flg_paths_find_data (EXAMPLE);
  g_autoptr (GFile) file = g_file_new_for_path (path != NULL ? path : PKGDATADIR "/" EXAMPLE);

  flg_window_open (self, file, NULL);
}

static void
on_cancel_load (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  flg_document_cancel_load (FLG_WINDOW (self)->document);
}

static gboolean
on_drop (FlgWindow *self, const GValue *value)
{
  GApplication *application = G_APPLICATION (gtk_window_get_application (GTK_WINDOW (self)));
  GSList *files = g_value_get_boxed (value);

  if (files == NULL)
    return FALSE;

  flg_window_open (self, files->data, NULL);
  for (GSList *other = files->next; other != NULL; other = other->next)
    g_application_open (application, (GFile **) &other->data, 1, "");
  return TRUE;
}

char *
flg_window_suggest_name (FlgWindow *self, const char *suffix)
{
  g_autofree char *name = flg_window_dup_file_name (flg_document_get_file (self->document));
  g_autofree char *source = g_path_get_basename (name); /* the name of a URL has slashes */
  g_autoptr (GRegex) suffixes = g_regex_new ("(?<=.)(\\.[a-z]+)*$", 0, 0, NULL);
  g_autofree char *stem = g_regex_replace_literal (suffixes, source, -1, 0, "", 0, NULL);

  return g_strconcat (stem, suffix, NULL);
}

void
flg_window_init_files (FlgWindow *self)
{
  static const GActionEntry entries[] = {
    { "open", on_open },
    { "open-file", on_open_file, "s" },
    { "open-url", on_open_url },
    { "open-recent", on_open_recent, "s" },
    { "open-example", on_open_example },
    { "cancel-load", on_cancel_load },
  };
  GtkDropTarget *target = gtk_drop_target_new (GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);

  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);

  g_signal_connect_swapped (target, "drop", G_CALLBACK (on_drop), self);
  gtk_widget_add_controller (GTK_WIDGET (self->toasts), GTK_EVENT_CONTROLLER (target));
}
