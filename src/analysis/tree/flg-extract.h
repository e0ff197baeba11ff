/* Turns a view back into a profile, which any writer can then save. */

#pragma once

#include "flg-tree.h"

G_BEGIN_DECLS

/* The result has the one metric and the frames of the view. It keeps threads, times and calls,
 * unless the tree is inverted or has a root for each thread. It has no wait, as it holds only a
 * part of one. */
FlgProfile *flg_extract_view (const FlgTree *tree, GError **error);

/* The same, but a comparison of a file's two columns keeps both, unscaled. */
FlgProfile *flg_extract_view_with_own_base (const FlgTree *tree, GError **error);

G_END_DECLS
