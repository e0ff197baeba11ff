/* The frames from the root to the one that a graph is zoomed to, as a line of buttons.
 *
 * Signals:
 *   picked (guint)   the node of a button, or FLG_NONE for the whole graph
 */

#pragma once

#include <gtk/gtk.h>

#include "flg-tree.h"

G_BEGIN_DECLS

#define FLG_TYPE_ZOOM_PATH (flg_zoom_path_get_type ())
G_DECLARE_FINAL_TYPE (FlgZoomPath, flg_zoom_path, FLG, ZOOM_PATH, GtkWidget)

/* With FLG_NONE for @node, only the button for the whole graph is left. */
void flg_zoom_path_set_node (FlgZoomPath *self, const FlgTree *tree, FlgId node);

/* The words on the buttons that are on screen, with “ › ” between them. */
char *flg_zoom_path_dup_text (FlgZoomPath *self);

G_END_DECLS
