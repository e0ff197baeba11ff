/* The thin bar under a figure. */

#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

#define FLG_BAR_THICKNESS 2

/* Draws @share, from -1 to 1, of @width. A weight ends at the right, as its digits do. A change
 * starts in the middle, and goes right for a rise and left for a fall. */
void flg_bar_snapshot (GtkSnapshot *snapshot, double share, gboolean is_change, int width, int y);

G_END_DECLS
