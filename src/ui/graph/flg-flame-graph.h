/* Shows a FlgTree, and lets the pointer and the keys explore it.
 *
 * Properties, all notified:
 *   selected (guint, read-write)   a node, or FLG_NONE
 *   hovered (guint, read-only)     a node, or FLG_NONE
 *   icicle (gboolean)
 *   color (string)                 a word of --color, or "auto"
 *   labels (string)                a word of --labels
 *   zoom-start, zoom-end (double, read-only)   the visible part of the tree's axis
 *   zoomed-node (guint, read-only)   the node that fills that part, or FLG_NONE if not zoomed
 *   can-go-back, can-go-forward (gboolean, read-only)
 *
 * Signals:
 *   lane-picked (const char *id)          the user wants this lane alone; NULL for all again
 *   range-picked (double from, double to) the user has dragged along a clock; shares of the profile
 */

#pragma once

#include <gtk/gtk.h>
#include <json-glib/json-glib.h>

#include "flg-image.h"

G_BEGIN_DECLS

#define FLG_TYPE_FLAME_GRAPH (flg_flame_graph_get_type ())
G_DECLARE_FINAL_TYPE (FlgFlameGraph, flg_flame_graph, FLG, FLAME_GRAPH, GtkWidget)

/* Drops matches and highlights. The zoom stays if the axis does, and else goes to @zoomed_node of
 * @tree, which may be FLG_NONE. The selection is cleared without a notification; its owner sets it
 * again. */
void flg_flame_graph_set_tree (FlgFlameGraph *self, FlgTree *tree, FlgId zoomed_node);

FlgId flg_flame_graph_get_selected (FlgFlameGraph *self);
void flg_flame_graph_set_selected (FlgFlameGraph *self, FlgId node);

/* Returns the node at a point in the widget, or FLG_NONE. */
FlgId flg_flame_graph_pick (FlgFlameGraph *self, double x, double y);

/* A search's matches; everything else fades. May be NULL. */
void flg_flame_graph_set_matches (FlgFlameGraph *self, FlgMatches *matches);

/* The frames of the selected row, which stand out without anything fading. May be NULL. */
void flg_flame_graph_set_highlights (FlgFlameGraph *self, FlgMatches *highlights);

/* Scrolls and pans as little as it takes to show @node. */
void flg_flame_graph_scroll_to (FlgFlameGraph *self, FlgId node);

/* The same, but it zooms in if @node is too narrow to see. */
void flg_flame_graph_reveal (FlgFlameGraph *self, FlgId node);

void flg_flame_graph_zoom_to (FlgFlameGraph *self, FlgId node);
void flg_flame_graph_zoom_by (FlgFlameGraph *self, double factor);
void flg_flame_graph_pan_to (FlgFlameGraph *self, double start);
void flg_flame_graph_reset_zoom (FlgFlameGraph *self);

/* These step through the zooms so far, if they can. */
void flg_flame_graph_go_back (FlgFlameGraph *self);
void flg_flame_graph_go_forward (FlgFlameGraph *self);

/* The path from the root as it is on screen; empty unless the graph is zoomed. */
char *flg_flame_graph_dup_path (FlgFlameGraph *self);

/* For the tests: adds the lines of the lanes, and where the axis lies. */
void flg_flame_graph_describe_lanes (FlgFlameGraph *self, JsonObject *state);

/* Returns the options that export what is on screen. */
FlgImageOptions *flg_flame_graph_dup_image_options (FlgFlameGraph *self);

G_END_DECLS
