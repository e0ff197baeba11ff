/* What the script of a web page shows, as JSON. page.js describes its fields. Weights go in as
 * text, so that the page words them as the window does. */

#pragma once

#include "flg-colors.h"

G_BEGIN_DECLS

/* @is_kept has a flag for each node of the tree of @colors, and holds the callers of all that it
 * holds. Each order of the table gets @max_rows. */
GString *flg_web_data_format (const FlgColors *colors, const guint8 *is_kept, guint max_rows,
                              gboolean icicle);

G_END_DECLS
