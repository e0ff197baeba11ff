/* How large a profile or a view may grow. GLib ends the program when an allocation fails, so
 * whatever is about to take much memory asks first. */

#pragma once

#include "flg-types.h"

G_BEGIN_DECLS

/* FLG_MAX_ROWS, or less if FLAMEGLASS_MAX_NODES says so. */
guint flg_limits_get_max_rows (void);

/* Whether the system would grant @n_bytes more, with some to spare for the rest of the program. */
gboolean flg_limits_has_memory (guint64 n_bytes);

/* The same, but it fails with FLG_ERROR_LIMIT and advice on making a view smaller. */
gboolean flg_limits_check_view (guint64 n_bytes, GError **error);

G_END_DECLS
