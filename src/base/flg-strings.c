#include "flg-strings.h"

#include <string.h>

#include "flg-interner.h"

#define CHUNK_SIZE 65536

/* About as many loads as a processor can wait for at once. */
#define GROUP_SIZE 32
#define CACHE_LINE 64

typedef struct
{
  const char *text;
  gsize length;
} Entry;

struct _FlgStrings
{
  GStringChunk *chunk;
  GArray *entries;
  FlgIndex index;
};

FlgStrings *
flg_strings_new (void)
{
  FlgStrings *self = g_new (FlgStrings, 1);

  self->chunk = g_string_chunk_new (CHUNK_SIZE);
  self->entries = g_array_new (FALSE, FALSE, sizeof (Entry));
  flg_index_init (&self->index);
  flg_strings_add (self, "", 0);
  return self;
}

void
flg_strings_free (FlgStrings *self)
{
  g_string_chunk_free (self->chunk);
  g_array_unref (self->entries);
  flg_index_clear (&self->index);
  g_free (self);
}

static FlgSlot *
find (const FlgStrings *self, const char *text, gsize length, guint32 hash)
{
  FlgSlot *slot = flg_index_first (&self->index, hash);

  for (; slot->id != FLG_NONE; slot = flg_index_next (&self->index, slot))
    if (slot->hash == hash && flg_strings_equals (self, slot->id, (FlgSlice){ text, length }))
      break;
  return slot;
}

static void
find_group (const FlgStrings *self, const FlgSlice *texts, guint n_texts, FlgId *ids)
{
  const Entry *entries = &g_array_index (self->entries, Entry, 0);
  guint32 hashes[GROUP_SIZE];

  for (guint i = 0; i < n_texts; i++)
    {
      hashes[i] = flg_hash_bytes (texts[i].data, texts[i].size);
      __builtin_prefetch (flg_index_first (&self->index, hashes[i]));
    }
  for (guint i = 0; i < n_texts; i++)
    {
      const FlgSlot *slot = flg_index_first (&self->index, hashes[i]);

      while (slot->id != FLG_NONE && slot->hash != hashes[i])
        slot = flg_index_next (&self->index, slot);
      ids[i] = slot->id != FLG_NONE ? slot->id : 0;
      __builtin_prefetch (&entries[ids[i]]);
    }
  for (guint i = 0; i < n_texts; i++)
    {
      __builtin_prefetch (entries[ids[i]].text);
      __builtin_prefetch (entries[ids[i]].text + MIN (entries[ids[i]].length, CACHE_LINE));
    }
  for (guint i = 0; i < n_texts; i++)
    ids[i] = find (self, texts[i].data, texts[i].size, hashes[i])->id;
}

void
flg_strings_find_all (const FlgStrings *self, const FlgSlice *texts, guint n_texts, FlgId *ids)
{
  for (guint first = 0; first < n_texts; first += GROUP_SIZE)
    find_group (self, texts + first, MIN (n_texts - first, GROUP_SIZE), ids + first);
}

gboolean
flg_strings_equals (const FlgStrings *self, FlgId id, FlgSlice text)
{
  const Entry *entry = &g_array_index (self->entries, Entry, id);

  return entry->length == text.size && memcmp (entry->text, text.data, text.size) == 0;
}

FlgId
flg_strings_add (FlgStrings *self, const char *text, gsize length)
{
  guint32 hash = flg_hash_bytes (text, length);
  FlgSlot *slot = find (self, text, length, hash);
  g_autofree char *repaired = NULL;
  Entry entry;

  if (slot->id == FLG_NONE && !g_utf8_validate_len (text, length, NULL))
    {
      repaired = g_utf8_make_valid (text, (gssize) length);
      text = repaired;
      length = strlen (text);
      hash = flg_hash_bytes (text, length);
      slot = find (self, text, length, hash);
    }
  if (slot->id != FLG_NONE)
    return slot->id;

  entry = (Entry){ g_string_chunk_insert_len (self->chunk, text, (gssize) length), length };
  g_array_append_val (self->entries, entry);
  flg_index_fill (&self->index, slot, hash, self->entries->len - 1);
  return self->entries->len - 1;
}

guint
flg_strings_count (const FlgStrings *self)
{
  return self->entries->len;
}

const char *
flg_strings_get (const FlgStrings *self, FlgId id)
{
  return g_array_index (self->entries, Entry, id).text;
}
