#include "flg-pages.h"

#include <sys/mman.h>

#define HUGE_PAGE_SIZE ((gsize) 2 << 20)

gpointer
flg_realloc_large (gpointer items, gsize n_items, gsize item_size)
{
  char *block = g_realloc_n (items, n_items, item_size);

#ifdef MADV_HUGEPAGE
  gsize size = n_items * item_size, lead = -GPOINTER_TO_SIZE (block) % HUGE_PAGE_SIZE;

  if (size >= lead + HUGE_PAGE_SIZE)
    madvise (block + lead, (size - lead) / HUGE_PAGE_SIZE * HUGE_PAGE_SIZE, MADV_HUGEPAGE);
#endif
  return block;
}
