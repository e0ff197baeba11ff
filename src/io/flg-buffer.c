#include "config.h"

#include <glib/gi18n.h>
#include <string.h>

#include "flg-buffer.h"

#define MAX_DECODED_GIB 64
#define MAX_DECODED_RATIO 500
#define FREELY_DECODED_SIZE ((guint64) 256 << 20)

/* Holds any character, and what zlib needs to make progress. */
#define MIN_CONVERTER_INPUT 16

FlgBuffer *
flg_buffer_new (const FlgInputSource *source)
{
  FlgBuffer *self = g_new0 (FlgBuffer, 1);

  self->source = source;
  self->capacity = 2 * FLG_BLOCK_SIZE;
  self->data = g_malloc (self->capacity + 1);
  return self;
}

FlgBuffer *
flg_buffer_new_decoding (FlgBuffer *below, GConverter *converter)
{
  FlgBuffer *self = flg_buffer_new (below->source);

  self->below = below;
  self->converter = converter;
  return self;
}

FlgBuffer *
flg_buffer_new_supplied (const FlgBuffer *origin, FlgSupplyFunc supply, gpointer supplier,
                         GDestroyNotify free_supplier)
{
  FlgBuffer *self = flg_buffer_new (origin->source);

  self->offset = origin->offset + origin->start;
  self->supply = supply;
  self->supplier = supplier;
  self->free_supplier = free_supplier;
  return self;
}

void
flg_buffer_free (FlgBuffer *self)
{
  for (FlgBuffer *below; self != NULL; self = below)
    {
      below = self->below;
      if (self->supplier != NULL)
        self->free_supplier (self->supplier);
      g_clear_object (&self->converter);
      g_free (self->data);
      g_free (self);
    }
}

static void
make_room (FlgBuffer *self, gsize size)
{
  if (self->capacity - self->end >= size)
    return;

  memmove (self->data, self->data + self->start, flg_buffer_get_size (self));
  self->offset += self->start;
  self->end -= self->start;
  self->start = 0;
  while (self->capacity - self->end < size)
    {
      self->capacity *= 2;
      self->data = g_realloc (self->data, self->capacity + 1);
    }
}

/* Puts the unused bytes in [@start, @end) of the data, and leaves their place in the stream. */
static void
move_window (FlgBuffer *self, gsize start, gsize end)
{
  self->offset += self->start - start;
  self->start = start;
  self->end = end;
}

gsize
flg_buffer_take (FlgBuffer *self, FlgBuffer *other)
{
  gsize kept = flg_buffer_get_size (self), size = flg_buffer_get_size (other);

  /* The rest of a line is far less to copy than a block. A buffer that has grown stays here. */
  if (kept <= other->start && self->capacity == other->capacity)
    {
      char *data = other->data;

      memcpy (data + other->start - kept, self->data + self->start, kept);
      other->data = self->data;
      self->data = data;
      move_window (self, other->start - kept, other->end);
    }
  else
    {
      make_room (self, size);
      memcpy (self->data + self->end, other->data + other->start, size);
      self->end += size;
    }

  other->start = other->end;
  move_window (other, FLG_BLOCK_SIZE, FLG_BLOCK_SIZE);
  return size;
}

static gboolean
read_block (FlgBuffer *self, GError **error)
{
  const FlgInputSource *source = self->source;
  gssize size = g_input_stream_read (source->stream, self->data + self->end, FLG_BLOCK_SIZE,
                                     source->cancellable, error);

  if (size < 0)
    return FALSE;
  self->end += size;
  self->ended = size == 0;
  if (source->progress != NULL)
    source->progress (self->offset + self->end, source->size, source->user_data);
  return TRUE;
}

static gboolean
fail_decoding (FlgBuffer *self, gboolean cut_off, GError **error)
{
  if (G_IS_CHARSET_CONVERTER (self->converter))
    g_set_error_literal (error, FLG_ERROR, cut_off ? FLG_ERROR_TRUNCATED : FLG_ERROR_INVALID,
                         cut_off ? _ ("the file is cut off in the middle of a character")
                                 : _ ("the text does not match its byte-order mark"));
  else
    g_set_error_literal (error, FLG_ERROR, cut_off ? FLG_ERROR_TRUNCATED : FLG_ERROR_INVALID,
                         cut_off ? _ ("the compressed data is cut off")
                                 : _ ("the compressed data is damaged"));
  return FALSE;
}

/* Another member may follow the end of compressed data, and so may the zeros that pad a tape. */
static void
look_for_member (FlgBuffer *self)
{
  FlgBuffer *below = self->below;

  while (below->start < below->end && below->data[below->start] == '\0')
    below->start++;
  if (below->start < below->end)
    {
      g_converter_reset (self->converter);
      self->between_members = FALSE;
    }
  else
    self->ended = below->ended;
}

/* Without the ratio, a small file could keep a reader busy for minutes. */
static gboolean
check_decoded_size (const FlgBuffer *self, GError **error)
{
  guint64 size = self->offset + self->end;
  guint64 packed = self->below->offset + self->below->start;

  if (size >> 30 >= MAX_DECODED_GIB)
    g_set_error (error, FLG_ERROR, FLG_ERROR_LIMIT,
                 _ ("the file unpacks to more than the limit of %d GiB"), MAX_DECODED_GIB);
  else if (size > FREELY_DECODED_SIZE && size / MAX_DECODED_RATIO > packed)
    g_set_error (
        error, FLG_ERROR, FLG_ERROR_LIMIT,
        _ ("the file unpacks to more than the limit of %d times its size; unpack it first"),
        MAX_DECODED_RATIO);
  else
    return TRUE;
  return FALSE;
}

static gboolean
decode_block (FlgBuffer *self, GError **error)
{
  g_autoptr (GError) cause = NULL;
  FlgBuffer *below = self->below;
  gsize n_read = 0, n_written = 0;
  GConverterResult result;

  if (self->between_members)
    {
      look_for_member (self);
      return TRUE;
    }

  result = g_converter_convert (self->converter, below->data + below->start,
                                flg_buffer_get_size (below), self->data + self->end, FLG_BLOCK_SIZE,
                                below->ended ? G_CONVERTER_INPUT_AT_END : G_CONVERTER_NO_FLAGS,
                                &n_read, &n_written, &cause);
  if (result == G_CONVERTER_ERROR)
    return fail_decoding (self, g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_PARTIAL_INPUT),
                          error);

  below->start += n_read;
  self->end += n_written;
  self->between_members = result == G_CONVERTER_FINISHED;
  return check_decoded_size (self, error);
}

static gboolean
add_block (FlgBuffer *self, GError **error)
{
  if (self->supply != NULL)
    return self->supply (self->supplier, self, error);
  make_room (self, FLG_BLOCK_SIZE);
  return self->below == NULL ? read_block (self, error) : decode_block (self, error);
}

/* Returns the topmost buffer that has what it needs to make more bytes. */
static FlgBuffer *
find_ready (FlgBuffer *self)
{
  while (self->below != NULL && !self->below->ended
         && flg_buffer_get_size (self->below) < MIN_CONVERTER_INPUT)
    self = self->below;
  return self;
}

gboolean
flg_buffer_fill (FlgBuffer *self, gsize size, GError **error)
{
  while (flg_buffer_get_size (self) < size && !self->ended)
    {
      FlgBuffer *ready = find_ready (self);

      if (g_cancellable_set_error_if_cancelled (self->source->cancellable, error))
        return FALSE;
      if (!add_block (ready, error))
        return FALSE;
    }
  return TRUE;
}
