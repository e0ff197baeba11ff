/* The whole graph in miniature, with a frame around the visible part that can be dragged. */

#pragma once

#include "flg-flame-graph.h"

G_BEGIN_DECLS

#define FLG_TYPE_MINIMAP (flg_minimap_get_type ())
G_DECLARE_FINAL_TYPE (FlgMinimap, flg_minimap, FLG, MINIMAP, GtkWidget)

void flg_minimap_set_graph (FlgMinimap *self, FlgFlameGraph *graph);
void flg_minimap_set_tree (FlgMinimap *self, FlgTree *tree);

G_END_DECLS
