/* Lays children out like words: at their natural widths, and in as many rows as that takes. */

#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* The last child gets the rest of its row if it expands. Where all expand, as tabs do, they fill
 * rows of about equal length. */
GtkLayoutManager *flg_flow_layout_new (void);

G_END_DECLS
