#include "flg-read-ahead.h"

#include <string.h>

#define N_BLOCKS 4

typedef struct
{
  gsize size; /* 0 for the last */
  char data[FLG_BLOCK_SIZE];
} Block;

struct _FlgReadAhead
{
  FlgBuffer *buffer;
  GThread *thread;
  GAsyncQueue *empty, *full;
  Block *blocks;
  int is_stopping; /* atomic */
  GError *error;   /* the thread's, until it has sent the last block */
  gboolean has_ended;
};

static gpointer
run (gpointer data)
{
  FlgReadAhead *self = data;
  FlgBuffer *buffer = self->buffer;
  gsize size;

  do
    {
      Block *block = g_async_queue_pop (self->empty);

      if (g_atomic_int_get (&self->is_stopping))
        break;

      /* What came before a failure is passed on first. */
      if (self->error == NULL)
        flg_buffer_fill (buffer, 1, &self->error);
      size = MIN (flg_buffer_get_size (buffer), FLG_BLOCK_SIZE);
      memcpy (block->data, buffer->data + buffer->start, size);
      buffer->start += size;
      block->size = size;
      g_async_queue_push (self->full, block);
    }
  while (size > 0);
  return NULL;
}

FlgReadAhead *
flg_read_ahead_new (FlgBuffer *buffer)
{
  FlgReadAhead *self = g_new0 (FlgReadAhead, 1);

  self->buffer = buffer;
  self->empty = g_async_queue_new ();
  self->full = g_async_queue_new ();
  self->blocks = g_new (Block, N_BLOCKS);
  for (guint i = 0; i < N_BLOCKS; i++)
    g_async_queue_push (self->empty, &self->blocks[i]);
  self->thread = g_thread_new ("read-ahead", run, self);
  return self;
}

void
flg_read_ahead_free (FlgReadAhead *self)
{
  /* Any block wakes the thread, which then leaves it alone. */
  g_atomic_int_set (&self->is_stopping, TRUE);
  g_async_queue_push (self->empty, self->blocks);
  g_thread_join (self->thread);

  g_async_queue_unref (self->empty);
  g_async_queue_unref (self->full);
  g_free (self->blocks);
  g_clear_error (&self->error);
  flg_buffer_free (self->buffer);
  g_free (self);
}

gssize
flg_read_ahead_read (FlgReadAhead *self, char *out, GError **error)
{
  gsize size = 0;

  if (!self->has_ended)
    {
      Block *block = g_async_queue_pop (self->full);

      size = block->size;
      memcpy (out, block->data, size);
      g_async_queue_push (self->empty, block);
      self->has_ended = size == 0;
    }
  if (self->has_ended && self->error != NULL)
    {
      g_propagate_error (error, g_error_copy (self->error));
      return -1;
    }
  return (gssize) size;
}
