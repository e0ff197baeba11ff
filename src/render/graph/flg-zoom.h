/* A part of a tree's axis as text: `1.5s:2s`, `10%:`, `:64kB`. A bare number is in the axis's own
 * unit. It may reach beyond the tree, so that pictures can share an axis. The text is the same
 * in every locale. */

#pragma once

#include "flg-tree.h"

G_BEGIN_DECLS

/* These fail with FLG_ERROR_USAGE. */
gboolean flg_zoom_check (const char *text, GError **error);
gboolean flg_zoom_parse (const char *text, const FlgTree *tree, double *start, double *end,
                         GError **error);

/* Whether an end is written as a time or a size. */
gboolean flg_zoom_has_unit (const char *text);

char *flg_zoom_format (const FlgTree *tree, double start, double end);

G_END_DECLS
