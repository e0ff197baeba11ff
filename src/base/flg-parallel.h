#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* With fewer items than this, starting a thread costs more than it saves. */
#define FLG_PARALLEL_MIN_ITEMS 50000

/* Calls @func with @first and with @second, and returns when both are done. The calls run side by
 * side if together they have enough @n_items, and the system grants a thread. */
void flg_run_halves (GThreadFunc func, gpointer first, gpointer second, guint n_items);

G_END_DECLS
