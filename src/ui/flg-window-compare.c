/* Comparing the open profile with a base. */

#include "config.h"

#include <glib/gi18n.h>

#include "flg-combine.h"
#include "flg-compat.h"
#include "flg-load.h"
#include "flg-window-private.h"

typedef struct
{
  FlgProfile *profile;
  GFile *file, *base;
  FlgProfile *base_profile; /* NULL until it is read */
} Request;

static void
request_free (gpointer data)
{
  Request *self = data;

  g_object_unref (self->profile);
  g_object_unref (self->file);
  g_object_unref (self->base);
  g_clear_object (&self->base_profile);
  g_free (self);
}

static FlgProfile *
get_uncompared (FlgWindow *self)
{
  return flg_profile_get_uncompared (flg_document_get_profile (self->document));
}

static gpointer
load_base (gpointer data, GCancellable *cancellable, GError **error)
{
  Request *request = data;
  g_autofree char *name = flg_window_dup_file_name (request->file);
  g_autofree char *base_name = flg_window_dup_file_name (request->base);

  if (request->base_profile == NULL)
    request->base_profile = flg_load_file (request->base, NULL, NULL, cancellable, error);
  if (request->base_profile == NULL)
    return NULL;
  return flg_combine_compare (&(FlgPart){ request->profile, name },
                              &(FlgPart){ request->base_profile, base_name }, error);
}

static void start_comparing (FlgWindow *self, GFile *base, FlgProfile *base_profile);

static void
on_base_loaded (gpointer owner, gpointer input, gpointer profile, const GError *error)
{
  FlgWindow *self = owner;
  const Request *request = input;

  /* The file has been read again in the meantime. */
  if (request->base_profile != NULL && request->profile != get_uncompared (self))
    {
      start_comparing (self, request->base, request->base_profile);
      return;
    }

  flg_window_show_error (self, error != NULL ? error->message : NULL);
  if (error != NULL)
    return;
  g_action_group_activate_action (G_ACTION_GROUP (self), "color", g_variant_new_string ("auto"));
  g_set_object (&self->base, request->base);
  flg_document_set_profile (self->document, profile);
}

static void
start_comparing (FlgWindow *self, GFile *base, FlgProfile *base_profile)
{
  static const FlgJobKind kind = { load_base, on_base_loaded, request_free, g_object_unref };
  Request *request = g_new (Request, 1);

  *request =
      (Request){ g_object_ref (get_uncompared (self)),
                 g_object_ref (flg_document_get_file (self->document)), g_object_ref (base) };
  g_set_object (&request->base_profile, base_profile);
  flg_job_start (&self->compare_job, &kind, self, request);
}

static void
compare_with (GtkWindow *window, GFile *base)
{
  start_comparing (FLG_WINDOW (window), base, NULL);
}

static void
on_compare (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_autoptr (GFile) folder = flg_window_dup_folder (self);

  flg_compat_choose_file (self, _ ("Compare With"), folder, NULL, compare_with);
}

static void
on_compare_with (GSimpleAction *action, GVariant *path, gpointer self)
{
  g_autoptr (GFile) file = g_file_new_for_commandline_arg (g_variant_get_string (path, NULL));

  compare_with (self, file);
}

static void
on_stop_comparing (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  FlgWindow *self = data;

  flg_job_cancel (&self->compare_job);
  flg_document_set_profile (self->document, get_uncompared (self));
}

static void
on_tree_changed (FlgWindow *self)
{
  if (!flg_document_is_fresh (self->document))
    return;
  flg_job_cancel (&self->compare_job);
  g_clear_object (&self->base);
}

static void
on_loading_changed (FlgWindow *self)
{
  g_autoptr (GFile) base = g_steal_pointer (&self->awaited_base);

  if (base != NULL && flg_document_get_loading_file (self->document) == NULL
      && flg_document_get_tree (self->document) != NULL)
    compare_with (GTK_WINDOW (self), base);
}

void
flg_window_compare_once_open (FlgWindow *self, GFile *base)
{
  g_set_object (&self->awaited_base, base);
}

void
flg_window_init_compare (FlgWindow *self)
{
  static const GActionEntry entries[] = {
    { "compare", on_compare },
    { "compare-with", on_compare_with, "s" },
    { "stop-comparing", on_stop_comparing },
  };

  flg_window_add_profile_actions (self, entries, G_N_ELEMENTS (entries));
  g_signal_connect_swapped (self->document, "tree-changed", G_CALLBACK (on_tree_changed), self);
  g_signal_connect_swapped (self->document, "notify::loading", G_CALLBACK (on_loading_changed),
                            self);
}
