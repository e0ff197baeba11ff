/* A sliding window on a stream of bytes. Buffers stack, each decoding the one below it. */

#pragma once

#include "flg-input-source.h"
#include "flg-types.h"

G_BEGIN_DECLS

#define FLG_BLOCK_SIZE ((gsize) 256 * 1024)

typedef struct _FlgBuffer FlgBuffer;

/* Appends a block to @out with flg_buffer_take(), or marks it as ended. */
typedef gboolean (*FlgSupplyFunc) (gpointer supplier, FlgBuffer *out, GError **error);

struct _FlgBuffer
{
  char *data;       /* has a spare byte after @end, for a terminator */
  gsize start, end; /* the bytes not used yet */
  guint64 offset;   /* of @data in the stream; it may wrap, but not once @start is added */
  gboolean ended;   /* no more bytes will come */

  /*< private >*/
  gsize capacity;
  const FlgInputSource *source;
  FlgBuffer *below;
  FlgSupplyFunc supply;
  gpointer supplier;
  GDestroyNotify free_supplier;
  GConverter *converter;
  gboolean between_members;
};

/* @source must outlive the buffer. */
FlgBuffer *flg_buffer_new (const FlgInputSource *source);

/* Takes both arguments. */
FlgBuffer *flg_buffer_new_decoding (FlgBuffer *below, GConverter *converter);

/* Goes on where @origin stands, with the bytes that @supply brings. Takes @supplier. */
FlgBuffer *flg_buffer_new_supplied (const FlgBuffer *origin, FlgSupplyFunc supply,
                                    gpointer supplier, GDestroyNotify free_supplier);
void flg_buffer_free (FlgBuffer *self);

/* Reads until @size unused bytes are there, or the stream ends. They may move. */
gboolean flg_buffer_fill (FlgBuffer *self, gsize size, GError **error);

/* Appends the unused bytes of @other, mostly without copying them. Returns their number. */
gsize flg_buffer_take (FlgBuffer *self, FlgBuffer *other);

static inline gsize
flg_buffer_get_size (const FlgBuffer *self)
{
  return self->end - self->start;
}

G_END_DECLS
