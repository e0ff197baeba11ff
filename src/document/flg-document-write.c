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

static gboolean
write_content (const FlgExportContent *content, GFile *file, GError **error)
{
  g_autofree char *name = flg_file_dup_name (file);
  const FlgExporter *exporter = flg_exporter_find_by_suffix (name, FLG_EXPORTER_PROFILE);
  g_autofree char *suffixes = NULL;

  if (exporter != NULL)
    return flg_exporter_save (exporter, content, file, NULL, error);

  suffixes = flg_exporter_list_suffixes (FLG_EXPORTER_PROFILE);
  g_set_error (error, FLG_ERROR, FLG_ERROR_USAGE, _ ("%s: the name must end in one of: %s"), name,
               suffixes);
  return FALSE;
}

static gboolean
write_profile (gpointer profile, GFile *file, GError **error)
{
  return write_content (&(FlgExportContent){ .whole = profile }, file, error);
}

static gboolean
write_view (gpointer tree, GFile *file, GError **error)
{
  return write_content (&(FlgExportContent){ .tree = tree }, file, error);
}

void
flg_document_save (FlgDocument *self, GFile *file)
{
  g_return_if_fail (self->shown != NULL);

  flg_document_write (self, file, write_profile, g_object_ref (self->shown->subject.profile),
                      g_object_unref);
}

void
flg_document_save_view (FlgDocument *self, GFile *file)
{
  g_return_if_fail (self->shown != NULL);

  flg_document_write (self, file, write_view, g_object_ref (self->shown->tree), g_object_unref);
}
