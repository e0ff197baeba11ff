/* Reading: the file, the file again when it changes, and a base. */

#include "config.h"

#include <glib/gi18n.h>
#include <stdlib.h>

#include "flg-corrections.h"
#include "flg-document-private.h"
#include "flg-memory.h"
#include "flg-paths.h"
#include "flg-preload.h"

#define PROGRESS_STEPS 1000

/* A writer that replaces a file causes several events in a row. */
#define SETTLE_MS 200

typedef struct _FlgLoad
{
  GFile *file, *base;
  FlgView *view;
  GVariant *corrections; /* (nullable) */
  char *etag;            /* of @file when the load began */
  int progress;          /* atomic; in PROGRESS_STEPS, or -1 */
} FlgLoad;

typedef struct
{
  GFile *file;
  FlgLoadFlags flags;
} Reading;

static Reading *
reading_new (FlgDocument *document, GFile *file)
{
  Reading *self = g_new (Reading, 1);

  *self =
      (Reading){ g_object_ref (file), document->wants_lines ? FLG_LOAD_LINES : FLG_LOAD_DEFAULT };
  return self;
}

static void
reading_free (gpointer data)
{
  g_object_unref (((Reading *) data)->file);
  g_free (data);
}

static gpointer
read_file (gpointer data, GCancellable *cancellable, GError **error)
{
  const Reading *reading = data;
  FlgProfile *profile =
      flg_load_file_full (reading->file, reading->flags, NULL, NULL, cancellable, error);

  if (profile != NULL)
    flg_memory_return_after (G_OBJECT (profile));
  return profile;
}

/* The other errors come with their own advice, or say all that is needed. */
static void
fail_to_read (FlgDocument *self, GFile *file, const GError *error)
{
  const char *advice = NULL;
  g_autofree char *text = NULL;

  if (g_error_matches (error, FLG_ERROR, FLG_ERROR_UNRECOGNIZED))
    advice = _ ("Choose another file. Help says how to record a profile.");
  else if (g_error_matches (error, FLG_ERROR, FLG_ERROR_TRUNCATED))
    advice = _ ("Open it again once it is complete, or make a new copy of it.");
  else if (g_error_matches (error, FLG_ERROR, FLG_ERROR_INVALID) && g_file_is_native (file))
    advice = _ ("Save the profile again from the program that recorded it.");
  text = g_strjoin ("\n", error->message, advice, NULL);
  g_signal_emit_by_name (self, "failed", text);
}

static void
on_base_read (gpointer owner, gpointer input, gpointer profile, const GError *error)
{
  FlgDocument *self = owner;
  const Reading *reading = input;
  GFile *file = reading->file;

  self->lines_failed |= error != NULL && file == self->wanted.base_file;
  if (error != NULL)
    fail_to_read (self, file, error);
  else
    {
      g_set_object (&self->wanted.base_file, file);
      g_set_object (&self->wanted.base, profile);
      flg_document_update (self);
    }
  flg_document_notify_flags (self);
}

void
flg_document_compare (FlgDocument *self, GFile *base)
{
  static const FlgJobKind kind = { read_file, on_base_read, reading_free, g_object_unref };

  g_return_if_fail (self->shown != NULL && G_IS_FILE (base));

  flg_job_start (&self->base_job, &kind, self, reading_new (self, base));
  flg_document_notify_flags (self);
}

void
flg_document_stop_comparing (FlgDocument *self)
{
  g_return_if_fail (self->shown != NULL);

  /* As on the command line, naming a column of a file shows that column alone. */
  if (self->shown->compares_within && self->shown->forest->base != NULL)
    {
      g_free (self->wanted.view->metric);
      self->wanted.view->metric = g_strdup (self->shown->tree->view->metric);
    }
  flg_job_cancel (&self->base_job);
  g_clear_object (&self->wanted.base_file);
  g_clear_object (&self->wanted.base);
  flg_document_update (self);
}

void
flg_document_fail_reload (FlgDocument *self, const GError *error)
{
  g_autofree char *text = g_strdup_printf (
      _ ("The file has changed, but the last good version is still shown. %s"), error->message);

  g_signal_emit_by_name (self, "failed", text);
}

static void
on_read_again (gpointer owner, gpointer input, gpointer profile, const GError *error)
{
  FlgDocument *self = owner;
  const Reading *reading = input;

  self->lines_failed = error != NULL && (reading->flags & FLG_LOAD_LINES);
  if (self->lines_failed && self->wanted.profile->defers_lines)
    fail_to_read (self, reading->file, error);
  else if (error != NULL)
    flg_document_fail_reload (self, error);
  else
    {
      g_set_object (&self->wanted.profile, profile);
      flg_document_update (self);
    }
  flg_document_notify_flags (self);
}

static void
on_change_read (gpointer owner, gpointer input, gpointer result, const GError *error)
{
  const FlgProfile *profile = result;
  g_autofree char *name = flg_file_dup_name (((Reading *) input)->file);
  g_autoptr (GError) cut = NULL;

  /* Some programs never end their last line, and then that is no sign of anything. */
  if (profile != NULL && profile->is_partial && !FLG_DOCUMENT (owner)->wanted.profile->is_partial)
    g_set_error (&cut, FLG_ERROR, FLG_ERROR_TRUNCATED, "%s: %s", name, _ ("the file is cut off"));
  on_read_again (owner, input, result, cut != NULL ? cut : error);
}

void
flg_document_reload (FlgDocument *self)
{
  static const FlgJobKind kind = { read_file, on_read_again, reading_free, g_object_unref };

  g_return_if_fail (self->shown != NULL);

  flg_job_start (&self->reload_job, &kind, self, reading_new (self, self->wanted.file));
  flg_document_notify_flags (self);
}

/* A pipe cannot be read twice, and a server would send another profile. */
static gboolean
can_add_lines (const FlgProfile *profile, GFile *file)
{
  return profile != NULL && profile->defers_lines
         && (flg_paths_is_regular (file)
             || (g_file_is_native (file)
                 && g_file_query_file_type (file, 0, NULL) == G_FILE_TYPE_DIRECTORY));
}

gboolean
flg_document_request_lines (FlgDocument *self)
{
  const FlgSubject *wanted = &self->wanted;

  if (self->shown == NULL || self->lines_failed)
    return FALSE;

  self->wants_lines = TRUE;
  if (can_add_lines (wanted->profile, wanted->file) && !flg_job_is_running (&self->reload_job))
    flg_document_reload (self);
  if (can_add_lines (wanted->base, wanted->base_file) && !flg_job_is_running (&self->base_job))
    flg_document_compare (self, wanted->base_file);
  return can_add_lines (self->shown->subject.profile, self->shown->subject.file);
}

static gboolean
on_settled (gpointer data)
{
  static const FlgJobKind kind = { read_file, on_change_read, reading_free, g_object_unref };
  FlgDocument *self = data;

  self->settle_source = 0;
  flg_job_start (&self->reload_job, &kind, self, reading_new (self, self->wanted.file));
  flg_document_notify_flags (self);
  return G_SOURCE_REMOVE;
}

static void
on_file_changed (FlgDocument *self, GFile *file, GFile *other, GFileMonitorEvent event)
{
  if (!self->auto_reload
      || (event != G_FILE_MONITOR_EVENT_CHANGED && event != G_FILE_MONITOR_EVENT_CHANGES_DONE_HINT))
    return;

  /* Whatever is being read now is out of date, and may be half of the old and half of the new. */
  flg_job_cancel (&self->reload_job);
  g_clear_handle_id (&self->settle_source, g_source_remove);
  if (event == G_FILE_MONITOR_EVENT_CHANGES_DONE_HINT)
    self->settle_source = g_timeout_add (SETTLE_MS, on_settled, self);
  flg_document_notify_flags (self);
}

/* Returns NULL unless @file is a regular local file. A pipe cannot be read twice. */
static char *
dup_etag (GFile *file)
{
  g_autoptr (GFileInfo) info = NULL;

  if (flg_paths_is_regular (file))
    info = g_file_query_info (file, G_FILE_ATTRIBUTE_ETAG_VALUE, 0, NULL, NULL);
  return info != NULL ? g_strdup (g_file_info_get_etag (info)) : NULL;
}

/* A link is not what gets written. A change since the load began has had no event. */
static void
watch (FlgDocument *self, const FlgLoad *load)
{
  g_autofree char *etag = NULL;
  g_autofree char *path = NULL;
  g_autoptr (GFile) target = NULL;

  if (load->etag == NULL || (path = realpath (g_file_peek_path (load->file), NULL)) == NULL)
    return;

  target = g_file_new_for_path (path);
  self->monitor = g_file_monitor_file (target, G_FILE_MONITOR_NONE, NULL, NULL);
  if (self->monitor != NULL)
    g_signal_connect_object (self->monitor, "changed", G_CALLBACK (on_file_changed), self,
                             G_CONNECT_SWAPPED);

  etag = dup_etag (load->file);
  if (g_strcmp0 (etag, load->etag) != 0)
    on_file_changed (self, target, NULL, G_FILE_MONITOR_EVENT_CHANGES_DONE_HINT);
}

void
flg_document_stop_reading (FlgDocument *self)
{
  flg_job_cancel (&self->load_job);
  flg_job_cancel (&self->reload_job);
  flg_job_cancel (&self->base_job);
  flg_job_cancel (&self->view_job);
  g_clear_handle_id (&self->settle_source, g_source_remove);
  if (self->monitor != NULL)
    g_file_monitor_cancel (self->monitor);
  g_clear_object (&self->monitor);
}

static void
load_free (gpointer data)
{
  FlgLoad *self = data;

  g_object_unref (self->file);
  g_clear_object (&self->base);
  flg_view_free (self->view);
  g_clear_pointer (&self->corrections, g_variant_unref);
  g_free (self->etag);
  g_free (self);
}

static void
on_progress (guint64 position, guint64 size, gpointer data)
{
  FlgLoad *load = data;

  g_atomic_int_set (&load->progress,
                    size > 0 ? (int) (PROGRESS_STEPS * MIN (position, size) / size) : -1);
}

/* The analysis follows in the same job, as the main thread may be busy with starting up. */
static gpointer
read_and_analyse (gpointer data, GCancellable *cancellable, GError **error)
{
  FlgLoad *load = data;
  g_autoptr (FlgProfile) profile =
      flg_preload_finish (load->file, on_progress, load, cancellable, error);
  FlgSubject subject = { .file = load->file, .profile = profile, .view = load->view };

  if (profile == NULL)
    return NULL;
  flg_memory_return_after (G_OBJECT (profile));
  if (load->corrections != NULL)
    flg_corrections_apply (load->corrections, &subject);
  return flg_analysis_new (&subject, NULL, TRUE, cancellable, error);
}

static void
on_loaded (gpointer owner, gpointer input, gpointer analysis, const GError *error)
{
  FlgDocument *self = owner;
  const FlgLoad *load = input;

  if (error != NULL)
    fail_to_read (self, load->file, error);
  else
    {
      flg_document_stop_reading (self);
      self->wants_lines = self->lines_failed = FALSE;
      watch (self, load);
      flg_document_show (self, analysis, NULL);
      if (load->base != NULL)
        flg_document_compare (self, load->base);
    }
  g_object_notify (G_OBJECT (self), "loading-file");
  flg_document_notify_flags (self);
}

void
flg_document_load (FlgDocument *self, GFile *file, GFile *base, const FlgView *view)
{
  static const FlgJobKind kind = { read_and_analyse, on_loaded, load_free, flg_analysis_unref };

  g_return_if_fail (FLG_IS_DOCUMENT (self) && G_IS_FILE (file));

  self->load = g_new0 (FlgLoad, 1);
  self->load->file = g_object_ref (file);
  g_set_object (&self->load->base, base);
  self->load->view = view != NULL ? flg_view_copy (view) : flg_view_new ();
  if (self->settings != NULL)
    self->load->corrections = flg_corrections_read (self->settings);
  self->load->etag = dup_etag (file);
  self->load->progress = -1;
  flg_job_start (&self->load_job, &kind, self, self->load);
  g_object_notify (G_OBJECT (self), "loading-file");
  flg_document_notify_flags (self);
}

static gpointer
analyse_swapped (gpointer data, GCancellable *cancellable, GError **error)
{
  return flg_analysis_new (data, NULL, FALSE, cancellable, error);
}

static void
on_swapped (gpointer owner, gpointer input, gpointer analysis, const GError *error)
{
  FlgDocument *self = owner;
  const FlgSubject *subject = input;
  g_autofree char *etag = dup_etag (subject->file);

  on_loaded (self, &(FlgLoad){ .file = subject->file, .etag = etag }, analysis, error);
}

static void
subject_free (gpointer subject)
{
  flg_subject_set (subject, NULL);
  g_free (subject);
}

void
flg_document_swap (FlgDocument *self)
{
  static const FlgJobKind kind = { analyse_swapped, on_swapped, subject_free, flg_analysis_unref };
  const FlgSubject *wanted = &self->wanted;
  FlgSubject *swapped;

  if (wanted->base == NULL)
    return;

  swapped = g_new0 (FlgSubject, 1);
  flg_subject_set (swapped, &(FlgSubject){ .file = wanted->base_file,
                                           .base_file = wanted->file,
                                           .profile = wanted->base,
                                           .base = wanted->profile,
                                           .view = wanted->view });
  flg_job_start (&self->base_job, &kind, self, swapped);
  flg_document_notify_flags (self);
}

void
flg_document_cancel_load (FlgDocument *self)
{
  flg_job_cancel (&self->load_job);
  g_object_notify (G_OBJECT (self), "loading-file");
  flg_document_notify_flags (self);
}

GFile *
flg_document_get_loading_file (FlgDocument *self)
{
  return flg_job_is_running (&self->load_job) ? self->load->file : NULL;
}

double
flg_document_get_progress (FlgDocument *self)
{
  if (!flg_job_is_running (&self->load_job))
    return -1;
  return (double) g_atomic_int_get (&self->load->progress) / PROGRESS_STEPS;
}
