/* Reads the open file again when it changes, and keeps the view. */

#include "config.h"

#include <glib/gi18n.h>
#include <stdlib.h>

#include "flg-combine.h"
#include "flg-load.h"
#include "flg-paths.h"
#include "flg-window-private.h"

/* A writer that replaces a file causes several events in a row. */
#define SETTLE_MS 200

typedef struct
{
  GFile *file;
  FlgProfile *shown;
  gboolean has_base_file; /* else any base is a column of @file */
  gboolean is_asked_for;
} Request;

static void
request_free (gpointer data)
{
  Request *self = data;

  g_object_unref (self->file);
  g_object_unref (self->shown);
  g_free (self);
}

static gpointer
read_again (gpointer data, GCancellable *cancellable, GError **error)
{
  const Request *request = data;
  const FlgProfile *shown = request->shown;
  const FlgProfile *old = flg_profile_get_uncompared (request->shown);
  g_autoptr (FlgProfile) profile = flg_load_file (request->file, NULL, NULL, cancellable, error);
  g_autofree char *name = flg_window_dup_file_name (request->file);

  if (profile == NULL)
    return NULL;

  /* Some programs never end their last line, and then that is no sign of anything. */
  if (profile->is_partial && !old->is_partial && !request->is_asked_for)
    {
      g_set_error (error, FLG_ERROR, FLG_ERROR_TRUNCATED, "%s: %s", name,
                   _ ("the file is cut off"));
      return NULL;
    }

  if (shown->base == NULL)
    return g_steal_pointer (&profile);
  if (!request->has_base_file)
    return flg_combine_compare_columns (profile, error);
  return flg_combine_compare (&(FlgPart){ profile, name },
                              &(FlgPart){ shown->base, shown->base_name }, error);
}

static void reload (FlgWindow *self, gboolean is_asked_for);

static void
on_read_again (gpointer owner, gpointer input, gpointer profile, const GError *error)
{
  FlgWindow *self = owner;
  const Request *request = input;
  g_autofree char *text = NULL;

  /* A comparison has begun or ended in the meantime. */
  if (request->shown != flg_document_get_profile (self->document))
    {
      reload (self, request->is_asked_for);
      return;
    }

  if (error != NULL)
    text = g_strdup_printf (
        _ ("The file has changed, but the last good version is still shown. %s"), error->message);
  flg_window_show_error (self, text);
  if (profile != NULL)
    flg_document_set_profile (self->document, profile);
}

static void
reload (FlgWindow *self, gboolean is_asked_for)
{
  static const FlgJobKind kind = { read_again, on_read_again, request_free, g_object_unref };
  Request *request = g_new (Request, 1);

  *request = (Request){
    g_object_ref (flg_document_get_file (self->document)),
    g_object_ref (flg_document_get_profile (self->document)),
    self->base != NULL,
    is_asked_for,
  };
  flg_job_start (&self->reload.job, &kind, self, request);
}

static void
on_reload (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  reload (self, TRUE);
}

static gboolean
on_settled (gpointer data)
{
  FlgWindow *self = data;

  self->reload.source = 0;
  reload (self, FALSE);
  return G_SOURCE_REMOVE;
}

static void
on_file_changed (FlgWindow *self, GFile *file, GFile *other, GFileMonitorEvent event)
{
  if (event != G_FILE_MONITOR_EVENT_CHANGED && event != G_FILE_MONITOR_EVENT_CHANGES_DONE_HINT)
    return;

  /* Whatever is being read now is out of date, and may be half of the old and half of the new. */
  flg_job_cancel (&self->reload.job);
  g_clear_handle_id (&self->reload.source, g_source_remove);
  if (event == G_FILE_MONITOR_EVENT_CHANGES_DONE_HINT
      && g_settings_get_boolean (self->settings, "reload-on-change"))
    self->reload.source = g_timeout_add (SETTLE_MS, on_settled, self);
}

void
flg_window_stop_watching (FlgWindow *self)
{
  flg_job_cancel (&self->reload.job);
  g_clear_handle_id (&self->reload.source, g_source_remove);
  if (self->reload.monitor != NULL)
    g_file_monitor_cancel (self->reload.monitor);
  g_clear_object (&self->reload.monitor);
}

static void
on_tree_changed (FlgWindow *self)
{
  GFile *shown = flg_document_get_file (self->document);
  g_autofree char *target = NULL;
  g_autoptr (GFile) file = NULL;

  if (!flg_document_is_fresh (self->document))
    return;

  /* A pipe cannot be read twice, and a link is not what gets written. */
  flg_window_stop_watching (self);
  if (!flg_paths_is_regular (shown) || (target = realpath (g_file_peek_path (shown), NULL)) == NULL)
    return;

  file = g_file_new_for_path (target);
  self->reload.monitor = g_file_monitor_file (file, G_FILE_MONITOR_NONE, NULL, NULL);
  if (self->reload.monitor != NULL)
    g_signal_connect_object (self->reload.monitor, "changed", G_CALLBACK (on_file_changed), self,
                             G_CONNECT_SWAPPED);
}

void
flg_window_init_reload (FlgWindow *self)
{
  static const GActionEntry entries[] = { { "reload", on_reload } };

  flg_window_add_profile_actions (self, entries, G_N_ELEMENTS (entries));
  g_signal_connect_swapped (self->document, "tree-changed", G_CALLBACK (on_tree_changed), self);
}
