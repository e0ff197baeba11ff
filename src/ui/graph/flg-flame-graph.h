/* Shows a FlgTree, and lets the pointer and the keys explore it.
 *
 * Properties, all notified:
 *   selected (guint, read-write)   a node, or FLG_NONE
 *   hovered (guint, read-only)     a node, or FLG_NONE
 *   icicle (gboolean)
 *   color (string)                 a word of --color, or "auto"
 *   labels (string)                a word of --labels
 *   zoom-start, zoom-end (double, read-only)   the visible part of the tree's axis
 */

#pragma once

#include <gtk/gtk.h>

#include "flg-image.h"

G_BEGIN_DECLS

#define FLG_TYPE_FLAME_GRAPH (flg_flame_graph_get_type ())
G_DECLARE_FINAL_TYPE (FlgFlameGraph, flg_flame_graph, FLG, FLAME_GRAPH, GtkWidget)

/* Drops matches and highlights. The zoom stays on the same frames where it can. The selection is
 * cleared without a notification; its owner sets it again. */
void flg_flame_graph_set_tree (FlgFlameGraph *self, FlgTree *tree);

FlgId flg_flame_graph_get_selected (FlgFlameGraph *self);
void flg_flame_graph_set_selected (FlgFlameGraph *self, FlgId node);

/* Returns the node at a point in the widget, or FLG_NONE. */
FlgId flg_flame_graph_pick (FlgFlameGraph *self, double x, double y);

/* A search's matches; everything else fades. May be NULL. */
void flg_flame_graph_set_matches (FlgFlameGraph *self, FlgMatches *matches);

/* The frames of the selected row, which stand out without anything fading. May be NULL. */
void flg_flame_graph_set_highlights (FlgFlameGraph *self, FlgMatches *highlights);

/* Scrolls and pans as little as it takes to show @node, and zooms in if it is too narrow to see. */
void flg_flame_graph_reveal (FlgFlameGraph *self, FlgId node);

void flg_flame_graph_zoom_to (FlgFlameGraph *self, FlgId node);
void flg_flame_graph_zoom_by (FlgFlameGraph *self, double factor);
void flg_flame_graph_pan_to (FlgFlameGraph *self, double start);
void flg_flame_graph_reset_zoom (FlgFlameGraph *self);

/* Returns the options that export what is on screen. */
FlgImageOptions *flg_flame_graph_dup_image_options (FlgFlameGraph *self);

G_END_DECLS
