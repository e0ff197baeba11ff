#include "flg-read-ahead.h"

#define N_BLOCKS 4

typedef struct
{
  FlgBuffer *buffer;
  GThread *thread;
  GAsyncQueue *empty, *full; /* the last to be full has no bytes */
  FlgBuffer *blocks[N_BLOCKS];
  int is_stopping; /* atomic */
  GError *error;   /* the thread's, until it has sent the last block */
  gboolean has_ended;
} FlgReadAhead;

static gpointer
run (gpointer data)
{
  FlgReadAhead *self = data;
  FlgBuffer *buffer = self->buffer;
  gsize size;

  do
    {
      FlgBuffer *block = g_async_queue_pop (self->empty);

      if (g_atomic_int_get (&self->is_stopping))
        break;

      /* What came before a failure is passed on first. */
      if (self->error == NULL)
        flg_buffer_fill (buffer, 1, &self->error);
      size = flg_buffer_take (block, buffer);
      g_async_queue_push (self->full, block);
    }
  while (size > 0);
  return NULL;
}

static void
stop (gpointer data)
{
  FlgReadAhead *self = data;

  /* Any block wakes the thread, which then leaves it alone. */
  g_atomic_int_set (&self->is_stopping, TRUE);
  g_async_queue_push (self->empty, self->blocks[0]);
  g_thread_join (self->thread);

  g_async_queue_unref (self->empty);
  g_async_queue_unref (self->full);
  for (guint i = 0; i < N_BLOCKS; i++)
    flg_buffer_free (self->blocks[i]);
  g_clear_error (&self->error);
  flg_buffer_free (self->buffer);
  g_free (self);
}

static gboolean
supply (gpointer data, FlgBuffer *out, GError **error)
{
  FlgReadAhead *self = data;

  if (!self->has_ended)
    {
      FlgBuffer *block = g_async_queue_pop (self->full);

      self->has_ended = flg_buffer_take (out, block) == 0;
      g_async_queue_push (self->empty, block);
    }
  if (self->has_ended && self->error != NULL)
    {
      g_propagate_error (error, g_error_copy (self->error));
      return FALSE;
    }
  out->ended = self->has_ended;
  return TRUE;
}

FlgBuffer *
flg_read_ahead_new (FlgBuffer *buffer)
{
  FlgReadAhead *self = g_new0 (FlgReadAhead, 1);
  FlgBuffer *front = flg_buffer_new_supplied (buffer, supply, self, stop);

  self->buffer = buffer;
  self->empty = g_async_queue_new ();
  self->full = g_async_queue_new ();
  for (guint i = 0; i < N_BLOCKS; i++)
    {
      self->blocks[i] = flg_buffer_new (NULL);
      g_async_queue_push (self->empty, self->blocks[i]);
    }
  self->thread = g_thread_new ("read-ahead", run, self);
  return front;
}
