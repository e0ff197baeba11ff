/* The strip above the graph: a FlgTimeline, where the file has times. */

#pragma once

#include "flg-pane.h"

G_BEGIN_DECLS

#define FLG_TYPE_OVERVIEW (flg_overview_get_type ())
G_DECLARE_FINAL_TYPE (FlgOverview, flg_overview, FLG, OVERVIEW, FlgPane)

G_END_DECLS
