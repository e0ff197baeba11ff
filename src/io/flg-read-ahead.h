/* Reads and decodes in a thread of its own, a few blocks ahead of the parser. */

#pragma once

#include "flg-buffer.h"

G_BEGIN_DECLS

/* Takes @buffer, whose reads must never block for long, as freeing waits for them. */
FlgBuffer *flg_read_ahead_new (FlgBuffer *buffer);

G_END_DECLS
