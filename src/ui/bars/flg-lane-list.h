/* A page of FlgLaneChooser: the lanes of one kind, each with a check mark. It works only while it
 * is on screen. */

#pragma once

#include "flg-lanes.h"
#include "flg-pane.h"

G_BEGIN_DECLS

#define FLG_TYPE_LANE_LIST (flg_lane_list_get_type ())
G_DECLARE_FINAL_TYPE (FlgLaneList, flg_lane_list, FLG, LANE_LIST, FlgPane)

GtkWidget *flg_lane_list_new (FlgDocument *document, FlgLaneKind kind);

void flg_lane_list_search (FlgLaneList *self, const char *text);
guint flg_lane_list_count_rows (FlgLaneList *self);

/* Chooses just the lanes that the search leaves; without a search, stops choosing. */
void flg_lane_list_choose_found (FlgLaneList *self);
void flg_lane_list_choose_all (FlgLaneList *self);
void flg_lane_list_focus_first (FlgLaneList *self);

G_END_DECLS
