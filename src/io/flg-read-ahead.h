/* Reads and decodes in a thread of its own, a few blocks ahead of the parser. */

#pragma once

#include "flg-buffer.h"

G_BEGIN_DECLS

/* Takes @buffer, whose reads must never block for long, as freeing waits for them. */
FlgReadAhead *flg_read_ahead_new (FlgBuffer *buffer);
void flg_read_ahead_free (FlgReadAhead *self);

/* Appends the next block to @out, or marks it as ended. */
gboolean flg_read_ahead_read (FlgReadAhead *self, FlgBuffer *out, GError **error);

G_END_DECLS
