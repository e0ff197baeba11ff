#include "config.h"

#include <glib/gi18n.h>
#include <stdlib.h>
#include <string.h>

#include "flg-input.h"
#include "flg-read-ahead.h"
#include "flg-zstd-decompressor.h"

#define NO_PLACE G_MAXUINT64
#define MIN_SIZE_TO_READ_AHEAD (1 << 20)

/* A download may be compressed again in transit; more layers than this are an attack. */
#define MAX_COMPRESSION_LAYERS 3

struct _FlgInput
{
  FlgBuffer *buffer;
  const FlgInputSource *source;
  FlgInputSource *own_source; /* with its stream */
  GError *error;
  gboolean compressed;
  guint64 place;

  guint64 line;
  gboolean after_cr, is_line_open;

  /* The offsets that searches have reached, so that a file without one of these characters is
   * not searched again for each line. */
  guint64 next_lf, next_cr;
};

static const struct
{
  FlgSlice mark;
  const char *charset;
} byte_order_marks[] = {
  { { "\xef\xbb\xbf", 3 }, NULL },       { { "\xff\xfe\0\0", 4 }, "UTF-32LE" },
  { { "\0\0\xfe\xff", 4 }, "UTF-32BE" }, { { "\xff\xfe", 2 }, "UTF-16LE" },
  { { "\xfe\xff", 2 }, "UTF-16BE" },
};

static gboolean
starts_with (FlgInput *self, FlgSlice prefix)
{
  FlgSlice head = flg_input_peek (self, prefix.size);

  return head.size >= prefix.size && memcmp (head.data, prefix.data, prefix.size) == 0;
}

static GConverter *
find_decompressor (FlgInput *self)
{
  if (starts_with (self, (FlgSlice){ "\x1f\x8b", 2 }))
    return G_CONVERTER (g_zlib_decompressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP));
#if HAVE_ZSTD
  /* pzstd starts with a frame that is to be skipped. */
  if (starts_with (self, (FlgSlice){ "\x28\xb5\x2f\xfd", 4 })
      || starts_with (self, (FlgSlice){ "\x50\x2a\x4d\x18", 4 }))
    return flg_zstd_decompressor_new ();
#endif
  return NULL;
}

static void
undo_compression (FlgInput *self)
{
  GConverter *converter;

  for (guint i = 0; i < MAX_COMPRESSION_LAYERS && (converter = find_decompressor (self)); i++)
    {
      self->buffer = flg_buffer_new_decoding (self->buffer, converter);
      self->compressed = TRUE;
    }
}

static void
undo_encoding (FlgInput *self)
{
  for (guint i = 0; i < G_N_ELEMENTS (byte_order_marks); i++)
    {
      const char *charset = byte_order_marks[i].charset;
      GCharsetConverter *converter = NULL;

      if (!starts_with (self, byte_order_marks[i].mark))
        continue;
      flg_input_skip (self, byte_order_marks[i].mark.size);
      if (charset != NULL && self->error == NULL)
        converter = g_charset_converter_new ("UTF-8", charset, &self->error);
      if (converter != NULL)
        self->buffer = flg_buffer_new_decoding (self->buffer, G_CONVERTER (converter));
      return;
    }
}

FlgInput *
flg_input_new (const FlgInputSource *source)
{
  FlgInput *self = g_new0 (FlgInput, 1);

  self->buffer = flg_buffer_new (source);
  self->source = source;
  self->place = NO_PLACE;
  undo_compression (self);
  undo_encoding (self);

  /* Only a file on disk is sure to answer, so that the thread can be waited for. */
  if (self->error == NULL && source->size >= MIN_SIZE_TO_READ_AHEAD && source->file != NULL
      && g_file_is_native (source->file))
    self->buffer = flg_read_ahead_new (self->buffer);
  return self;
}

void
flg_input_free (FlgInput *self)
{
  flg_buffer_free (self->buffer);
  if (self->own_source != NULL)
    g_object_unref (self->own_source->stream);
  g_free (self->own_source);
  g_clear_error (&self->error);
  g_free (self);
}

char *
flg_input_dup_basename (FlgInput *self)
{
  return self->source->file != NULL ? g_file_get_basename (self->source->file) : NULL;
}

char *
flg_input_dup_plain_path (FlgInput *self)
{
  GFile *file = self->source->file;
  const char *path = file != NULL && !self->compressed ? g_file_peek_path (file) : NULL;

  /* A link such as /dev/stdin would mean something else to another process. */
  return path != NULL && g_file_test (path, G_FILE_TEST_IS_REGULAR) ? realpath (path, NULL) : NULL;
}

const FlgInputSource *
flg_input_get_source (FlgInput *self)
{
  return self->source;
}

FlgInput *
flg_input_open_sibling (FlgInput *self, const char *name)
{
  GFile *own_file = self->source->file;
  GCancellable *cancellable = self->source->cancellable;
  g_autoptr (GFile) folder = own_file != NULL ? g_file_get_parent (own_file) : NULL;
  g_autoptr (GFile) file = folder != NULL ? g_file_get_child (folder, name) : NULL;
  GFileInputStream *stream = NULL;
  FlgInputSource *source;
  FlgInput *sibling;

  /* Opening a pipe could wait for ever. */
  if (file != NULL
      && g_file_query_file_type (file, G_FILE_QUERY_INFO_NONE, cancellable) == G_FILE_TYPE_REGULAR)
    stream = g_file_read (file, cancellable, NULL);
  if (stream == NULL)
    return NULL;

  source = g_new0 (FlgInputSource, 1);
  source->stream = G_INPUT_STREAM (stream);
  source->cancellable = cancellable;
  sibling = flg_input_new (source);
  sibling->own_source = source;
  return sibling;
}

FlgSlice
flg_input_peek (FlgInput *self, gsize size)
{
  FlgBuffer *buffer = self->buffer;

  if (flg_buffer_get_size (buffer) < size && self->error == NULL)
    {
      if (size <= FLG_MAX_RECORD_SIZE)
        flg_buffer_fill (buffer, size, &self->error);
      else
        g_set_error (&self->error, FLG_ERROR, FLG_ERROR_LIMIT,
                     _ ("a line or record is longer than the limit of %d MiB"), FLG_MAX_RECORD_MIB);
    }
  return (FlgSlice){ buffer->data + buffer->start, flg_buffer_get_size (buffer) };
}

void
flg_input_skip (FlgInput *self, gsize size)
{
  g_return_if_fail (size <= flg_buffer_get_size (self->buffer));

  self->buffer->start += size;
}

const char *
flg_input_read (FlgInput *self, gsize size)
{
  FlgSlice bytes = flg_input_peek (self, size);

  if (bytes.size < size)
    return NULL;
  self->buffer->start += size;
  return bytes.data;
}

/* Returns how many unused bytes come before the first @character, or all of them. */
static inline gsize
find_character (FlgBuffer *buffer, char character, guint64 *reached)
{
  gsize from = MAX (*reached, buffer->offset + buffer->start) - buffer->offset;
  const char *found =
      from < buffer->end ? memchr (buffer->data + from, character, buffer->end - from) : NULL;
  gsize index = found != NULL ? (gsize) (found - buffer->data) : buffer->end;

  *reached = buffer->offset + index;
  return index - buffer->start;
}

/* Returns the length of the next line, all of which is then in the buffer. */
static gsize
find_line_end (FlgInput *self)
{
  for (;;)
    {
      gsize to_lf = find_character (self->buffer, '\n', &self->next_lf);
      gsize to_cr = find_character (self->buffer, '\r', &self->next_cr);
      gsize length = MIN (to_lf, to_cr);

      if (length < flg_buffer_get_size (self->buffer)
          || flg_input_peek (self, length + 1).size == length)
        return length;
    }
}

gboolean
flg_input_read_line (FlgInput *self, FlgSlice *line)
{
  FlgBuffer *buffer = self->buffer;
  gsize length;
  char *text;

  if (self->after_cr && starts_with (self, (FlgSlice){ "\n", 1 }))
    buffer->start++;
  length = find_line_end (self);
  if (flg_buffer_get_size (buffer) == 0)
    return FALSE;
  self->line++;
  if (self->error != NULL && length == flg_buffer_get_size (buffer))
    return FALSE;

  self->is_line_open = length == flg_buffer_get_size (buffer);
  text = buffer->data + buffer->start;
  buffer->start = MIN (buffer->start + length + 1, buffer->end);
  self->after_cr = text + length < buffer->data + buffer->end && text[length] == '\r';
  text[length] = '\0';
  *line = (FlgSlice){ text, length };
  return TRUE;
}

gboolean
flg_input_ends_within_line (FlgInput *self)
{
  return self->is_line_open;
}

guint64
flg_input_get_line (FlgInput *self)
{
  return self->line;
}

guint64
flg_input_get_offset (FlgInput *self)
{
  return self->buffer->offset + self->buffer->start;
}

void
flg_input_set_line (FlgInput *self, guint64 line)
{
  self->line = line;
}

void
flg_input_set_place (FlgInput *self, guint64 offset)
{
  self->place = offset;
}

char *
flg_input_describe_place (FlgInput *self)
{
  unsigned long long offset = self->place != NO_PLACE ? self->place : flg_input_get_offset (self);

  if (self->line > 0)
    return g_strdup_printf (_ ("line %llu"), (unsigned long long) self->line);
  if (self->error != NULL)
    offset = self->buffer->offset + self->buffer->end;
  if (self->compressed)
    return g_strdup_printf (_ ("byte %llu of the unpacked data"), offset);
  return g_strdup_printf (_ ("byte %llu"), offset);
}

gboolean
flg_input_check (FlgInput *self, GError **error)
{
  if (self->error == NULL)
    return !g_cancellable_set_error_if_cancelled (self->source->cancellable, error);
  g_propagate_error (error, g_error_copy (self->error));
  return FALSE;
}
