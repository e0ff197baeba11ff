#pragma once

#include "flg-json.h"

G_BEGIN_DECLS

/* Returns whether @size unread bytes are there. They may move. */
gboolean flg_json_fill (FlgJson *self, gsize size);

/* Returns the next byte that is not white space, or -1 at the end and after a fault. */
int flg_json_skip_space (FlgJson *self);

void flg_json_fail_cut_off (FlgJson *self);

/* Returns whether the next value has @type, which the caller must then read. */
gboolean flg_json_begin_value (FlgJson *self, FlgJsonType type);

static inline int
flg_json_look (FlgJson *self)
{
  if (G_LIKELY (self->at < self->end && (guchar) *self->at > ' '))
    return (guchar) *self->at;
  return flg_json_skip_space (self);
}

G_END_DECLS
