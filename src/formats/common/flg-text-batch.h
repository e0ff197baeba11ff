/* Keeps copies of texts until there are enough for flg_strings_find_all(). All zero is empty. */

#pragma once

#include "flg-types.h"

G_BEGIN_DECLS

#define FLG_TEXT_BATCH_SIZE 64

typedef struct
{
  FlgSlice *texts; /* their data is set on closing, and lasts until the next is added */
  FlgId *ids;      /* room for an answer to each */
  guint n_texts, capacity;
  char *bytes;
  gsize n_bytes, byte_capacity;
} FlgTextBatch;

void flg_text_batch_clear (FlgTextBatch *self);

/* Returns the index of @text. */
guint flg_text_batch_add (FlgTextBatch *self, FlgSlice text);

/* Returns the number of texts, and starts the next batch. */
guint flg_text_batch_close (FlgTextBatch *self);

/* A full batch still takes more, but gains nothing by it. */
static inline gboolean
flg_text_batch_is_full (const FlgTextBatch *self)
{
  return self->n_texts >= FLG_TEXT_BATCH_SIZE || self->n_bytes >= FLG_MAX_NAME_LENGTH;
}

G_END_DECLS
