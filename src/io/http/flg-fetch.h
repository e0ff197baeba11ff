/* Blocking HTTP requests. They go to the given address and its redirects, and through no proxy.
 * Errors give the cause alone, without the address. */

#pragma once

#include "flg-input-source.h"
#include "flg-types.h"

G_BEGIN_DECLS

/* Returns the body of a successful reply, and its @size, or 0 where that is unknown. While the
 * server records, @progress, which may be NULL, follows the clock. */
GInputStream *flg_fetch_open (const char *url, guint64 *size, FlgProgressFunc progress,
                              gpointer user_data, GCancellable *cancellable, GError **error);

G_END_DECLS
