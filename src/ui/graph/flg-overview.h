/* The strip above the graph: a FlgTimeline, where the file has times, and a FlgMinimap. */

#pragma once

#include "flg-flame-graph.h"
#include "flg-pane.h"

G_BEGIN_DECLS

#define FLG_TYPE_OVERVIEW (flg_overview_get_type ())
G_DECLARE_FINAL_TYPE (FlgOverview, flg_overview, FLG, OVERVIEW, FlgPane)

void flg_overview_set_graph (FlgOverview *self, FlgFlameGraph *graph);

G_END_DECLS
