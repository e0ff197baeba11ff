#include "flg-id-map.h"

void
flg_id_map_init (FlgIdMap *self)
{
  flg_interner_init (&self->keys, sizeof (guint64));
  self->rows = g_array_new (FALSE, FALSE, sizeof (FlgId));
}

void
flg_id_map_clear (FlgIdMap *self)
{
  flg_interner_clear (&self->keys);
  g_array_unref (self->rows);
}

FlgId *
flg_id_map_reach (FlgIdMap *self, guint64 key)
{
  FlgId index = flg_interner_add (&self->keys, &key), none = FLG_NONE;

  if (index == self->rows->len)
    g_array_append_val (self->rows, none);
  return &g_array_index (self->rows, FlgId, index);
}
