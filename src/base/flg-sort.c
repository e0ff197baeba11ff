#include "flg-sort.h"

#include <inttypes.h>

#define DIGIT_BITS 8
#define N_DIGITS (1 << DIGIT_BITS)

typedef struct
{
  guint64 key; /* the complement of the magnitude, so that the order ascends */
  FlgId id;
} Entry;

static void
sort_by_digit (const Entry *from, Entry *to, guint n_entries, guint shift)
{
  guint places[N_DIGITS + 1] = { 0 };

  for (guint i = 0; i < n_entries; i++)
    places[(from[i].key >> shift) % N_DIGITS + 1]++;
  for (guint digit = 0; digit < N_DIGITS; digit++)
    places[digit + 1] += places[digit];
  for (guint i = 0; i < n_entries; i++)
    to[places[(from[i].key >> shift) % N_DIGITS]++] = from[i];
}

/* A radix sort, which skips the digits that all keys share. */
void
flg_sort_by_weight (FlgId *ids, guint n_ids, FlgWeighFunc weigh, gconstpointer data)
{
  g_autofree Entry *entries = g_new (Entry, n_ids);
  g_autofree Entry *spare = g_new (Entry, n_ids);
  guint64 varying_bits = 0;

  for (guint i = 0; i < n_ids; i++)
    {
      entries[i] = (Entry){ ~(guint64) imaxabs (weigh (ids[i], data)), ids[i] };
      varying_bits |= entries[i].key ^ entries[0].key;
    }

  for (guint shift = 0; shift < 64; shift += DIGIT_BITS)
    if ((varying_bits >> shift) % N_DIGITS != 0)
      {
        Entry *sorted = spare;

        sort_by_digit (entries, sorted, n_ids, shift);
        spare = entries;
        entries = sorted;
      }

  for (guint i = 0; i < n_ids; i++)
    ids[i] = entries[i].id;
}
