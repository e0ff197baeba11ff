/* Saves the profile, or the view of it, in the format that the file's suffix names. */

#include "config.h"

#include <glib/gi18n.h>

#include "flg-compat.h"
#include "flg-extract.h"
#include "flg-save.h"
#include "flg-window-private.h"

typedef struct
{
  FlgTree *tree;
  GFile *file;
  gboolean is_whole;
} Request;

static void
request_free (gpointer data)
{
  Request *self = data;

  g_object_unref (self->tree);
  g_object_unref (self->file);
  g_free (self);
}

static gpointer
write_profile (gpointer data, GCancellable *cancellable, GError **error)
{
  const Request *request = data;
  FlgProfile *shown = request->tree->profile;
  g_autofree char *name = flg_window_dup_file_name (request->file);
  const FlgWriter *writer = flg_writer_find_by_suffix (name);
  g_autoptr (FlgProfile) profile = NULL;

  if (writer == NULL)
    {
      g_autofree char *suffixes = flg_writer_list_suffixes ();

      g_set_error (error, FLG_ERROR, FLG_ERROR_USAGE, _ ("%s: the name must end in one of: %s"),
                   name, suffixes);
      return NULL;
    }

  if (request->is_whole)
    profile = g_object_ref (flg_profile_get_uncompared (shown));
  else
    profile = flg_extract_view (request->tree, error);
  if (profile == NULL || !flg_save_file (profile, writer, request->file, cancellable, error))
    return NULL;
  return g_strdup_printf (_ ("Saved “%s”"), name);
}

static void
on_saved (gpointer self, gpointer request, gpointer text, const GError *error)
{
  flg_window_show_error (self, error != NULL ? error->message : NULL);
  if (text != NULL)
    flg_window_show_toast (self, text);
}

static void
save (FlgWindow *self, GFile *file, gboolean is_whole)
{
  static const FlgJobKind kind = { write_profile, on_saved, request_free, g_free };
  Request *request = g_new (Request, 1);

  *request = (Request){ g_object_ref (flg_document_get_tree (self->document)), g_object_ref (file),
                        is_whole };
  flg_job_start (&self->save_job, &kind, self, request);
}

static void
save_whole (GtkWindow *window, GFile *file)
{
  save (FLG_WINDOW (window), file, TRUE);
}

static void
save_view (GtkWindow *window, GFile *file)
{
  save (FLG_WINDOW (window), file, FALSE);
}

static void
on_save (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_autoptr (GFile) folder = flg_window_dup_folder (self);
  g_autofree char *name = flg_window_suggest_name (self, ".flameglass");

  flg_compat_choose_file (self, _ ("Save Profile"), folder, name, save_whole);
}

static void
on_save_view (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_autoptr (GFile) folder = flg_window_dup_folder (self);
  g_autofree char *name = flg_window_suggest_name (self, "-view.flameglass");

  flg_compat_choose_file (self, _ ("Save View"), folder, name, save_view);
}

void
flg_window_init_save (FlgWindow *self)
{
  static const GActionEntry entries[] = {
    { "save", on_save },
    { "save-view", on_save_view },
  };

  flg_window_add_profile_actions (self, entries, G_N_ELEMENTS (entries));
}
