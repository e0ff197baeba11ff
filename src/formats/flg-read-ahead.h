/* Reads and decodes in a thread of its own, a few blocks ahead of the parser. */

#pragma once

#include "flg-buffer.h"

G_BEGIN_DECLS

/* Takes @buffer, whose reads must never block for long, as freeing waits for them. */
FlgReadAhead *flg_read_ahead_new (FlgBuffer *buffer);
void flg_read_ahead_free (FlgReadAhead *self);

/* Copies up to FLG_BLOCK_SIZE bytes. Returns 0 at the end, and -1 with an error. */
gssize flg_read_ahead_read (FlgReadAhead *self, char *out, GError **error);

G_END_DECLS
