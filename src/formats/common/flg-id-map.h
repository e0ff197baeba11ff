/* Finds rows by the arbitrary 64-bit ids and addresses that files use. */

#pragma once

#include "flg-interner.h"

G_BEGIN_DECLS

typedef struct
{
  GArray *dense; /* by key, for the keys that count up from 0 or 1, as most files have them */
  FlgInterner keys;
  GArray *rows;
} FlgIdMap;

void flg_id_map_init (FlgIdMap *self);
void flg_id_map_clear (FlgIdMap *self);

/* Returns where the row of @key is kept, until the next call. It is FLG_NONE until it is set. */
FlgId *flg_id_map_reach (FlgIdMap *self, guint64 key);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (FlgIdMap, flg_id_map_clear)

G_END_DECLS
