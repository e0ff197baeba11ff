#include "flg-interner.h"

#include <string.h>

#define INITIAL_SLOTS 64
#define MAX_LISTED_CHILDREN 6

/* Each is 1 more than a record, or 0. The first is by parent, and the second by record. */
typedef struct
{
  FlgId first_child, next_sibling;
} Family;

static FlgSlot *
new_slots (gsize n_slots)
{
  return flg_new_scattered (n_slots, sizeof (FlgSlot), 0xff);
}

void
flg_index_init (FlgIndex *self)
{
  *self = (FlgIndex){ .slots = new_slots (INITIAL_SLOTS), .mask = INITIAL_SLOTS - 1 };
}

void
flg_index_clear (FlgIndex *self)
{
  g_clear_pointer (&self->slots, g_free);
}

static void
grow (FlgIndex *self)
{
  FlgSlot *old = self->slots;
  gsize n_old = (gsize) self->mask + 1;

  self->slots = new_slots (n_old * 2);
  self->mask = self->mask * 2 + 1;
  for (gsize i = 0; i < n_old; i++)
    {
      FlgSlot *slot;

      if (old[i].id == FLG_NONE)
        continue;
      slot = flg_index_first (self, old[i].hash);
      while (slot->id != FLG_NONE)
        slot = flg_index_next (self, slot);
      *slot = old[i];
    }
  g_free (old);
}

void
flg_index_fill (FlgIndex *self, FlgSlot *slot, guint32 hash, FlgId id)
{
  *slot = (FlgSlot){ hash, id };
  if (++self->n_used > self->mask / 8 * 5)
    grow (self);
}

static inline guint64
mix (guint64 state, guint64 word)
{
  state = (state ^ word) * G_GUINT64_CONSTANT (0x9e3779b97f4a7c15);
  return state ^ (state >> 32);
}

/* Takes eight bytes a step: g_str_hash() takes one, and names are long. */
guint32
flg_hash_bytes (gconstpointer data, gsize size)
{
  const guint8 *bytes = data;
  guint64 state = size;
  guint64 word = 0;

  if (size < sizeof word)
    {
      for (gsize i = 0; i < size; i++)
        word = word << 8 | bytes[i];
      return mix (mix (state << 56, word), 0);
    }

  for (gsize i = 0; i + sizeof word < size; i += sizeof word)
    {
      memcpy (&word, bytes + i, sizeof word);
      state = mix (state, word);
    }
  memcpy (&word, bytes + size - sizeof word, sizeof word);
  return mix (mix (state, word), 0);
}

void
flg_interner_init (FlgInterner *self, gsize record_size)
{
  self->records = g_array_new (FALSE, FALSE, record_size);
  self->record_size = record_size;
  self->families = g_array_new (FALSE, TRUE, sizeof (Family));
  flg_index_init (&self->index);
}

void
flg_interner_clear (FlgInterner *self)
{
  g_clear_pointer (&self->records, g_array_unref);
  g_clear_pointer (&self->families, g_array_unref);
  flg_index_clear (&self->index);
}

FlgId
flg_interner_add_unique (FlgInterner *self, gconstpointer record)
{
  g_array_append_vals (self->records, record, 1);
  return self->records->len - 1;
}

static inline gboolean
is_record (const FlgInterner *self, FlgId id, gconstpointer record)
{
  gconstpointer own = self->records->data + id * self->record_size;

  /* For the commonest size, the compiler needs no call. */
  return self->record_size == sizeof (guint64) ? memcmp (own, record, sizeof (guint64)) == 0
                                               : memcmp (own, record, self->record_size) == 0;
}

FlgId
flg_interner_add (FlgInterner *self, gconstpointer record)
{
  guint32 hash = flg_hash_bytes (record, self->record_size);
  FlgSlot *slot = flg_index_first (&self->index, hash);
  FlgId id;

  for (; slot->id != FLG_NONE; slot = flg_index_next (&self->index, slot))
    if (slot->hash == hash && is_record (self, slot->id, record))
      return slot->id;

  id = flg_interner_add_unique (self, record);
  flg_index_fill (&self->index, slot, hash, id);
  return id;
}

FlgId
flg_interner_add_child (FlgInterner *self, FlgId parent, gconstpointer record)
{
  guint last = MAX (self->records->len, parent);
  FlgId *link;

  if (parent == FLG_NONE)
    return flg_interner_add (self, record);

  if (last >= self->families->len)
    g_array_set_size (self->families, last + last / 8 + 1);
  link = &g_array_index (self->families, Family, parent).first_child;
  for (guint i = 0; i < MAX_LISTED_CHILDREN; i++)
    {
      if (*link == 0)
        {
          *link = flg_interner_add_unique (self, record) + 1;
          return *link - 1;
        }
      if (is_record (self, *link - 1, record))
        return *link - 1;
      link = &g_array_index (self->families, Family, *link - 1).next_sibling;
    }
  return flg_interner_add (self, record);
}

void
flg_interner_prefetch_children (const FlgInterner *self, const FlgId *parents, guint n_parents)
{
  for (guint i = 0; i < n_parents; i++)
    if (parents[i] < self->families->len)
      {
        gsize link = g_array_index (self->families, Family, parents[i]).first_child;

        if (link != 0)
          __builtin_prefetch (self->records->data + (link - 1) * self->record_size);
      }
}

gpointer
flg_interner_steal (FlgInterner *self, guint *n_records)
{
  *n_records = self->records->len;
  g_clear_pointer (&self->families, g_array_unref);
  flg_index_clear (&self->index);
  return g_array_free (g_steal_pointer (&self->records), FALSE);
}
