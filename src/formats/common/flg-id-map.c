#include "flg-id-map.h"

void
flg_id_map_init (FlgIdMap *self)
{
  self->dense =
      g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (FlgId)), &(FlgId){ FLG_NONE }, 1);
  flg_interner_init (&self->keys, sizeof (guint64));
  self->rows = g_array_new (FALSE, FALSE, sizeof (FlgId));
}

void
flg_id_map_clear (FlgIdMap *self)
{
  g_array_unref (self->dense);
  flg_interner_clear (&self->keys);
  g_array_unref (self->rows);
}

FlgId *
flg_id_map_reach (FlgIdMap *self, guint64 key)
{
  FlgId index, none = FLG_NONE;

  /* Once a key has been hashed, the dense ones must not grow over it. */
  if (key == self->dense->len && self->rows->len == 0)
    g_array_append_val (self->dense, none);
  if (key < self->dense->len)
    return &g_array_index (self->dense, FlgId, key);

  index = flg_interner_add (&self->keys, &key);
  if (index == self->rows->len)
    g_array_append_val (self->rows, none);
  return &g_array_index (self->rows, FlgId, index);
}
