/* Gives equal records one id. GHashTable would cost a pointer and an allocation for each of
 * millions of eight-byte records. */

#pragma once

#include "flg-types.h"

G_BEGIN_DECLS

typedef struct
{
  guint32 hash;
  FlgId id; /* FLG_NONE in a free slot */
} FlgSlot;

/* An open-addressed index from hashes to ids, whose owner compares the keys. */
typedef struct
{
  FlgSlot *slots;
  guint32 mask;
  guint32 n_used;
} FlgIndex;

void flg_index_init (FlgIndex *self);
void flg_index_clear (FlgIndex *self);

/* Fills the free @slot at which a search ended. Other slots may move. */
void flg_index_fill (FlgIndex *self, FlgSlot *slot, guint32 hash, FlgId id);

static inline FlgSlot *
flg_index_first (const FlgIndex *self, guint32 hash)
{
  return &self->slots[hash & self->mask];
}

static inline FlgSlot *
flg_index_next (const FlgIndex *self, const FlgSlot *slot)
{
  return &self->slots[(slot - self->slots + 1) & self->mask];
}

guint32 flg_hash_bytes (gconstpointer data, gsize size);

/* Records are compared as bytes, so they must have no padding. */
typedef struct
{
  GArray *records;
  gsize record_size;
  GArray *families; /* for flg_interner_add_child() */
  FlgIndex index;
} FlgInterner;

void flg_interner_init (FlgInterner *self, gsize record_size);
void flg_interner_clear (FlgInterner *self);
FlgId flg_interner_add (FlgInterner *self, gconstpointer record);

/* For records that name a @parent: a row of this or of another table, the same for equal records,
 * or FLG_NONE. The first few children are listed with the parent, and found without the cache miss
 * of the index. Do not mix it with flg_interner_add(). */
FlgId flg_interner_add_child (FlgInterner *self, FlgId parent, gconstpointer record);

/* Fetches the first child of each of @parents from memory, all at once and not one after another.
 */
void flg_interner_prefetch_children (const FlgInterner *self, const FlgId *parents,
                                     guint n_parents);

/* Adds a record that equals no other, whatever it holds. */
FlgId flg_interner_add_unique (FlgInterner *self, gconstpointer record);

/* Hands the records over; only flg_interner_clear() may follow. */
gpointer flg_interner_steal (FlgInterner *self, guint *n_records);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (FlgInterner, flg_interner_clear)

G_END_DECLS
