#include "config.h"

#include "flg-output.h"

#include <gio/gunixoutputstream.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <unistd.h>

#include "flg-destination.h"
#include "flg-json-text.h"

#define BLOCK_SIZE 65536

struct _FlgOutput
{
  char *name;
  GCancellable *cancellable;
  GOutputStream *base, *stream;
  GString *pending;
  GError *error;
  FlgDestination local;
};

char *
flg_output_dup_name (GFile *file)
{
  return file != NULL ? g_file_get_parse_name (file) : g_strdup (_ ("standard output"));
}

static gboolean
stat_regular (GFile *file, int standard_fd, GStatBuf *status)
{
  const char *path = file != NULL ? g_file_peek_path (file) : NULL;

  return (file == NULL ? fstat (standard_fd, status) == 0 : path && g_stat (path, status) == 0)
         && S_ISREG (status->st_mode);
}

gboolean
flg_output_is_input (GFile *output, GFile *input)
{
  GStatBuf a, b;

  if (output != NULL && input != NULL && !g_file_is_native (output))
    return g_file_equal (output, input);
  return stat_regular (output, STDOUT_FILENO, &a) && stat_regular (input, STDIN_FILENO, &b)
         && a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}

static GOutputStream *
open_file (FlgOutput *self, GFile *file)
{
  const char *path = file != NULL ? g_file_peek_path (file) : NULL;

  if (file != NULL && path == NULL)
    return G_OUTPUT_STREAM (
        g_file_replace (file, NULL, FALSE, G_FILE_CREATE_NONE, self->cancellable, &self->error));
  if (!flg_destination_open (&self->local, path, &self->error))
    return NULL;
  return g_unix_output_stream_new (self->local.fd, FALSE);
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

  self->name = flg_output_dup_name (file);
  self->local.fd = -1;
  g_set_object (&self->cancellable, cancellable);
  self->pending = g_string_sized_new (BLOCK_SIZE);
  self->base = open_file (self, file);
  if (self->base != NULL)
    self->stream = gzip ? compress_into (self->base) : g_object_ref (self->base);
  return self;
}

const char *
flg_output_get_name (const FlgOutput *self)
{
  return self->name;
}

void
flg_output_free (FlgOutput *self)
{
  g_autoptr (GCancellable) cancelled = g_cancellable_new ();

  /* This is how GIO is told to drop a replacement. */
  g_cancellable_cancel (cancelled);
  if (self->base != NULL)
    g_output_stream_close (self->base, cancelled, NULL);
  flg_destination_clear (&self->local);

  g_clear_object (&self->stream);
  g_clear_object (&self->base);
  g_clear_object (&self->cancellable);
  g_clear_error (&self->error);
  g_free (self->name);
  g_string_free (self->pending, TRUE);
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
  flg_json_append_text (self->pending, text);
  if (self->pending->len >= BLOCK_SIZE)
    flush (self);
}

gboolean
flg_output_commit (FlgOutput *self, GError **error)
{
  const char *colon;

  flush (self);
  if (self->error == NULL && g_output_stream_close (self->stream, self->cancellable, &self->error))
    flg_destination_publish (&self->local, &self->error);
  if (self->error == NULL)
    return TRUE;

  /* GLib's messages end in the cause. */
  colon = g_strrstr (self->error->message, ": ");
  /* Translators: a file's name and the cause */
  g_set_error (error, self->error->domain, self->error->code, _ ("Cannot write “%s”: %s"),
               self->name, colon != NULL ? colon + 2 : self->error->message);
  return FALSE;
}
