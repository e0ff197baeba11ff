/* Arrays with an entry for each node. In small pages, mapping one takes longer than filling it, and
 * a look-up misses the TLB as well as the cache. They are freed with g_free(). */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* As g_realloc_n(), but asks the system to back the block with huge pages. */
gpointer flg_realloc_large (gpointer items, gsize n_items, gsize item_size);

#define flg_renew_large(type, items, n_items)                                                      \
  ((type *) flg_realloc_large (items, n_items, sizeof (type)))
#define flg_new_large(type, n_items) flg_renew_large (type, NULL, n_items)

G_END_DECLS
