/* Writing. Unlike all other work it is never cancelled, and it keeps its document alive. */

#include "config.h"

#include <glib/gi18n.h>

#include "flg-document-private.h"
#include "flg-exporter.h"

typedef struct
{
  GFile *file;
  FlgWriteFunc func;
  gpointer data;
  GDestroyNotify free_data;
} Write;

static void
run_write (gpointer data, gpointer unused)
{
  g_autoptr (GTask) task = data;
  const Write *write = g_task_get_task_data (task);
  GError *error = NULL;
  gboolean is_written = write->func (write->data, write->file, &error);

  write->free_data (write->data);
  if (is_written)
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static void
on_written (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (FlgDocument) self = data;
  g_autoptr (GFile) file = g_queue_pop_head (&self->writes);
  g_autoptr (GError) error = NULL;

  g_task_propagate_boolean (G_TASK (result), &error);
  g_signal_emit_by_name (self, "written", file, error);
  g_object_notify (G_OBJECT (self), "writing-file");
  flg_document_notify_flags (self);
}

void
flg_document_write (FlgDocument *self, GFile *file, FlgWriteFunc func, gpointer data,
                    GDestroyNotify free_data)
{
  /* One thread for all documents keeps the order, even where two names lead to one file. */
  static GThreadPool *writer;
  Write write = { .file = file, .func = func, .data = data, .free_data = free_data };
  GTask *task;

  g_return_if_fail (FLG_IS_DOCUMENT (self) && G_IS_FILE (file));

  if (writer == NULL)
    writer = g_thread_pool_new (run_write, NULL, 1, FALSE, NULL);
  task = g_task_new (NULL, NULL, on_written, g_object_ref (self));
  g_task_set_task_data (task, g_memdup2 (&write, sizeof write), g_free);
  g_queue_push_tail (&self->writes, g_object_ref (file));
  g_thread_pool_push (writer, task, NULL);

  g_signal_emit_by_name (self, "write-queued");
  g_object_notify (G_OBJECT (self), "writing-file");
  flg_document_notify_flags (self);
}

GFile *
flg_document_get_writing_file (FlgDocument *self)
{
  return g_queue_peek_head (&self->writes);
}

typedef struct
{
  FlgAnalysis *analysis;
  gboolean is_whole;
} Save;

static void
save_free (gpointer data)
{
  Save *self = data;

  flg_analysis_unref (self->analysis);
  g_free (self);
}

static gboolean
write_profile (gpointer data, GFile *file, GError **error)
{
  const Save *save = data;
  const FlgSubject *subject = &save->analysis->subject;
  FlgExportContent content = { .tree = save->analysis->tree,
                               .whole = save->is_whole ? subject->profile : NULL };
  g_autofree char *name = flg_file_dup_name (file);
  g_autofree char *suffixes = flg_exporter_list_suffixes (FLG_EXPORTER_PROFILE);
  const FlgExporter *exporter = flg_exporter_find_by_suffix (name, FLG_EXPORTER_PROFILE);
  gboolean keeps_all;

  if (exporter == NULL)
    return flg_fail (error, FLG_ERROR_USAGE, _ ("%s: the name must end in one of: %s"), name,
                     suffixes);

  keeps_all = save->is_whole && exporter->flags & FLG_EXPORTER_HOLDS_ALL;
  if ((!keeps_all && flg_output_is_input (file, subject->file))
      || (subject->base_file != NULL && flg_output_is_input (file, subject->base_file)))
    return flg_fail (error, FLG_ERROR_USAGE, _ ("%s: the output would replace the input"), name);
  return flg_exporter_save (exporter, &content, file, NULL, error);
}

static void
queue_save (FlgDocument *self, GFile *file, gboolean is_whole)
{
  Save save = { .is_whole = is_whole };

  g_return_if_fail (self->shown != NULL);

  save.analysis = g_atomic_rc_box_acquire (self->shown);
  flg_document_write (self, file, write_profile, g_memdup2 (&save, sizeof save), save_free);
}

void
flg_document_save (FlgDocument *self, GFile *file)
{
  queue_save (self, file, TRUE);
}

void
flg_document_save_view (FlgDocument *self, GFile *file)
{
  queue_save (self, file, FALSE);
}
