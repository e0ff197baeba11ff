/* Asks which file to open, compare with or save to. */

#include "config.h"

#include <glib/gi18n.h>

#include "flg-compat.h"
#include "flg-paths.h"
#include "flg-url-dialog.h"
#include "flg-window-private.h"

#define EXAMPLE "examples/weather.flameglass"

/* Starts in the folder of the open file. With a @suffix it asks where to save. */
static void
choose_file (FlgWindow *self, const char *title, const char *suffix, FlgFileChosenFunc chosen)
{
  GFile *file = flg_document_get_file (self->document);
  g_autoptr (GFile) folder =
      file != NULL && g_file_is_native (file) ? g_file_get_parent (file) : NULL;
  g_autofree char *name = suffix != NULL ? flg_window_suggest_name (self, suffix) : NULL;

  flg_compat_choose_file (GTK_WINDOW (self), title, folder, name, chosen);
}

static void
open_here (GtkWindow *window, GFile *file)
{
  flg_window_open (FLG_WINDOW (window), file, NULL, NULL);
}

static void
show_file (GtkWindow *window, GFile *file)
{
  g_application_open (G_APPLICATION (gtk_window_get_application (window)), &file, 1, "");
}

void
flg_window_on_open_recent (GSimpleAction *action, GVariant *uri, gpointer self)
{
  g_autoptr (GFile) file = g_file_new_for_uri (g_variant_get_string (uri, NULL));

  show_file (self, file);
}

void
flg_window_on_open (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  choose_file (self, _ ("Open Profile"), NULL, show_file);
}

void
flg_window_on_open_file (GSimpleAction *action, GVariant *path, gpointer self)
{
  g_autoptr (GFile) file = g_file_new_for_commandline_arg (g_variant_get_string (path, NULL));

  flg_window_open (self, file, NULL, NULL);
}

void
flg_window_on_open_url (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  flg_url_dialog_present (self, FLG_WINDOW (self)->settings, open_here);
}

void
flg_window_on_open_example (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_autofree char *path = flg_paths_find_data (EXAMPLE);
  g_autoptr (GFile) file = g_file_new_for_path (path != NULL ? path : PKGDATADIR "/" EXAMPLE);

  flg_window_open (self, file, NULL, NULL);
}

gboolean
flg_window_on_drop (FlgWindow *self, const GValue *value)
{
  GSList *files = g_value_get_boxed (value);

  if (files == NULL)
    return FALSE;

  flg_window_open (self, files->data, NULL, NULL);
  for (GSList *other = files->next; other != NULL; other = other->next)
    show_file (GTK_WINDOW (self), other->data);
  return TRUE;
}

char *
flg_window_suggest_name (FlgWindow *self, const char *suffix)
{
  g_autofree char *name = flg_file_dup_name (flg_document_get_file (self->document));
  g_autofree char *source = g_path_get_basename (name); /* the name of a URL has slashes */
  g_autoptr (GRegex) suffixes = g_regex_new ("(?<=.)(\\.[a-z]+)*$", 0, 0, NULL);
  g_autofree char *stem = g_regex_replace_literal (suffixes, source, -1, 0, "", 0, NULL);

  return g_strconcat (stem, suffix, NULL);
}

static void
compare_with (GtkWindow *window, GFile *file)
{
  flg_document_compare (FLG_WINDOW (window)->document, file);
}

void
flg_window_on_compare (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  choose_file (self, _ ("Compare With"), NULL, compare_with);
}

void
flg_window_on_compare_with (GSimpleAction *action, GVariant *path, gpointer self)
{
  g_autoptr (GFile) file = g_file_new_for_commandline_arg (g_variant_get_string (path, NULL));

  compare_with (self, file);
}

static void
save_whole (GtkWindow *window, GFile *file)
{
  flg_document_save (FLG_WINDOW (window)->document, file);
}

void
flg_window_on_save (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  choose_file (self, _ ("Save Profile"), ".flameglass", save_whole);
}

static void
save_view (GtkWindow *window, GFile *file)
{
  flg_document_save_view (FLG_WINDOW (window)->document, file);
}

void
flg_window_on_save_view (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  choose_file (self, _ ("Save View"), "-view.flameglass", save_view);
}
