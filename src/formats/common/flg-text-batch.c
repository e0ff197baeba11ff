#include "flg-text-batch.h"

#include <string.h>

void
flg_text_batch_clear (FlgTextBatch *self)
{
  g_free (self->texts);
  g_free (self->ids);
  g_free (self->bytes);
}

/* GArray and GString would cost two calls for each of millions of names. */
guint
flg_text_batch_add (FlgTextBatch *self, FlgSlice text)
{
  if (self->n_texts == self->capacity)
    {
      self->capacity = 2 * self->capacity + FLG_TEXT_BATCH_SIZE;
      self->texts = g_renew (FlgSlice, self->texts, self->capacity);
      self->ids = g_renew (FlgId, self->ids, self->capacity);
    }
  if (self->n_bytes + text.size >= self->byte_capacity)
    {
      self->byte_capacity = 2 * (self->n_bytes + text.size + 1);
      self->bytes = g_realloc (self->bytes, self->byte_capacity);
    }

  memcpy (self->bytes + self->n_bytes, text.data, text.size);
  self->n_bytes += text.size;
  self->texts[self->n_texts].size = text.size;
  return self->n_texts++;
}

guint
flg_text_batch_close (FlgTextBatch *self)
{
  guint n_texts = self->n_texts;
  const char *data = self->bytes;

  for (guint i = 0; i < n_texts; data += self->texts[i++].size)
    self->texts[i].data = data;
  self->n_texts = self->n_bytes = 0;
  return n_texts;
}
