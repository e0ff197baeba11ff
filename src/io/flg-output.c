#include "config.h"

#include "flg-output.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <stdlib.h>

#define BLOCK_SIZE 65536

struct _FlgOutput
{
  GFile *file;
  GCancellable *cancellable;
  GOutputStream *base, *stream;
  GString *pending;
  GError *error;

  /* For a regular local file. */
  char *target, *draft;
  int draft_fd;
};

static void
fail_with_errno (FlgOutput *self)
{
  int cause = errno;

  g_set_error_literal (&self->error, G_IO_ERROR, g_io_error_from_errno (cause), g_strerror (cause));
}

/* GIO's own replacing writes a new file in place, and commits what it has after a failed write. */
static GFileOutputStream *
open_draft (FlgOutput *self, const char *path)
{
  g_autofree char *resolved = realpath (path, NULL);
  g_autofree char *folder = NULL;
  g_autoptr (GFile) draft = NULL;

  self->target = g_strdup (resolved != NULL ? resolved : path);
  folder = g_path_get_dirname (self->target);
  self->draft = g_build_filename (folder, ".flameglass-XXXXXX", NULL);
  self->draft_fd = g_mkstemp_full (self->draft, O_WRONLY | O_CLOEXEC, 0666);
  if (self->draft_fd < 0)
    {
      fail_with_errno (self);
      g_clear_pointer (&self->draft, g_free);
      return NULL;
    }
  draft = g_file_new_for_path (self->draft);
  return g_file_append_to (draft, G_FILE_CREATE_NONE, self->cancellable, &self->error);
}

static GFileOutputStream *
open_file (FlgOutput *self)
{
  g_autofree char *path = g_file_get_path (self->file);

  if (path != NULL
      && (g_file_test (path, G_FILE_TEST_IS_REGULAR) || !g_file_test (path, G_FILE_TEST_EXISTS)))
    return open_draft (self, path);
  return g_file_replace (self->file, NULL, FALSE, G_FILE_CREATE_NONE, self->cancellable,
                         &self->error);
}

static GOutputStream *
compress_into (GOutputStream *base)
{
  g_autoptr (GZlibCompressor) gzip = g_zlib_compressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP, -1);

  return g_converter_output_stream_new (base, G_CONVERTER (gzip));
}

FlgOutput *
flg_output_new (GFile *file, gboolean gzip, GCancellable *cancellable)
{
  FlgOutput *self = g_new0 (FlgOutput, 1);

  self->file = g_object_ref (file);
  g_set_object (&self->cancellable, cancellable);
  self->pending = g_string_sized_new (BLOCK_SIZE);
  self->base = G_OUTPUT_STREAM (open_file (self));
  if (self->base != NULL)
    self->stream = gzip ? compress_into (self->base) : g_object_ref (self->base);
  return self;
}

void
flg_output_free (FlgOutput *self)
{
  g_autoptr (GCancellable) cancelled = g_cancellable_new ();

  /* This is how GIO is told to drop a replacement. */
  g_cancellable_cancel (cancelled);
  if (self->base != NULL)
    g_output_stream_close (self->base, cancelled, NULL);
  if (self->draft != NULL)
    g_unlink (self->draft);
  if (self->target != NULL && self->draft_fd >= 0)
    g_close (self->draft_fd, NULL);

  g_clear_object (&self->stream);
  g_clear_object (&self->base);
  g_clear_object (&self->cancellable);
  g_clear_error (&self->error);
  g_object_unref (self->file);
  g_string_free (self->pending, TRUE);
  g_free (self->target);
  g_free (self->draft);
  g_free (self);
}

static void
flush (FlgOutput *self)
{
  if (self->error == NULL
      && !g_cancellable_set_error_if_cancelled (self->cancellable, &self->error))
    g_output_stream_write_all (self->stream, self->pending->str, self->pending->len, NULL,
                               self->cancellable, &self->error);
  g_string_truncate (self->pending, 0);
}

void
flg_output_write (FlgOutput *self, const void *data, gssize size)
{
  g_string_append_len (self->pending, data, size);
  if (self->pending->len >= BLOCK_SIZE)
    flush (self);
}

/* Several times faster than printf, and profiles have millions. */
void
flg_output_write_integer (FlgOutput *self, gint64 value)
{
  char text[sizeof "-9223372036854775808"], *end = text + sizeof text, *at = end;
  guint64 magnitude = value < 0 ? -(guint64) value : (guint64) value;

  do
    *--at = (char) ('0' + magnitude % 10);
  while ((magnitude /= 10) > 0);
  if (value < 0)
    *--at = '-';
  flg_output_write (self, at, end - at);
}

void
flg_output_write_json_text (FlgOutput *self, const char *text)
{
  flg_output_write (self, "\"", -1);
  for (const char *at = text; *at != '\0'; at++)
    {
      char escape[sizeof "\\u0000"];

      if (*at == '"' || *at == '\\')
        g_snprintf (escape, sizeof escape, "\\%c", *at);
      else if ((guchar) *at < ' ')
        g_snprintf (escape, sizeof escape, "\\u%04x", *at);
      else
        continue;
      flg_output_write (self, text, at - text);
      flg_output_write (self, escape, -1);
      text = at + 1;
    }
  flg_output_write (self, text, -1);
  flg_output_write (self, "\"", -1);
}

static void
publish_draft (FlgOutput *self)
{
  GStatBuf old;

  /* A private file stays so, where the file system has permissions at all. */
  if (g_stat (self->target, &old) == 0)
    g_chmod (self->draft, old.st_mode & 0777);
  if (g_fsync (self->draft_fd) == 0 && g_rename (self->draft, self->target) == 0)
    g_clear_pointer (&self->draft, g_free);
  else
    fail_with_errno (self);
}

gboolean
flg_output_commit (FlgOutput *self, GError **error)
{
  g_autofree char *name = g_file_get_parse_name (self->file);
  const char *colon;

  flush (self);
  if (self->error == NULL && g_output_stream_close (self->stream, self->cancellable, &self->error)
      && self->draft != NULL)
    publish_draft (self);
  if (self->error == NULL)
    return TRUE;

  /* GLib's messages end in the cause, but may name the draft. */
  colon = g_strrstr (self->error->message, ": ");
  /* Translators: a file's name and the cause */
  g_set_error (error, self->error->domain, self->error->code, _ ("Cannot write “%s”: %s"), name,
               colon != NULL ? colon + 2 : self->error->message);
  return FALSE;
}
