#include "config.h"

#include "flg-types.h"

#include <glib/gi18n.h>
#include <string.h>
#include <sys/mman.h>

#define HUGE_PAGE_SIZE ((gsize) 2 << 20)

G_DEFINE_QUARK (flg_error, flg_error)

const char *const flg_level_names[] = { "line",     "specialization", "method",
                                        "function", "module",         NULL };

const char *const flg_flag_names[] = {
  "not-precompilable", "const-prop", "stale", "dispatch", "gc", "native",
  "inlined",           "kernel",     "root",  "thread",   NULL,
};

const char *const flg_unit_names[] = { "count", "nanoseconds", "bytes", NULL };

FlgId *
flg_ids_new (guint n_ids)
{
  return memset (g_new (FlgId, n_ids + 1), 0xff, n_ids * sizeof (FlgId));
}

gpointer
flg_new_scattered (gsize n_items, gsize item_size, guint8 fill)
{
  char *items = g_malloc_n (n_items + 1, item_size);
  gsize size = n_items * item_size;

#ifdef MADV_HUGEPAGE
  /* With small pages, each look-up in a large table would miss the TLB as well as the cache. */
  gsize lead = -GPOINTER_TO_SIZE (items) % HUGE_PAGE_SIZE;

  if (size >= lead + HUGE_PAGE_SIZE)
    madvise (items + lead, (size - lead) / HUGE_PAGE_SIZE * HUGE_PAGE_SIZE, MADV_HUGEPAGE);
#endif
  return memset (items, fill, size);
}

guint
flg_ids_bisect (const FlgId *ids, guint n_ids, FlgId id)
{
  guint low = 0, high = n_ids;

  while (low < high)
    {
      guint middle = low + (high - low) / 2;

      if (ids[middle] >= id)
        high = middle;
      else
        low = middle + 1;
    }
  return low;
}

gpointer
flg_copy_text (gconstpointer text, gpointer unused)
{
  return g_strdup (text);
}

int
flg_names_find (const char *const *names, const char *word)
{
  for (int i = 0; names[i] != NULL; i++)
    if (g_str_equal (names[i], word))
      return i;
  return -1;
}

const char *
flg_flag_describe (FlgFlags flag)
{
  static const char *const descriptions[FLG_N_FLAGS] = {
    N_ ("Not precompilable"),
    N_ ("Constant propagation"),
    N_ ("Stale"),
    N_ ("Runtime dispatch"),
    N_ ("Garbage collection"),
    N_ ("C code"),
    N_ ("Inlined"),
    N_ ("Kernel"),
    N_ ("Outside inference"),
    N_ ("Thread"),
  };
  int bit = g_bit_nth_lsf (flag, -1);

  g_return_val_if_fail (bit >= 0 && bit < FLG_N_FLAGS, NULL);

  return _ (descriptions[bit]);
}
