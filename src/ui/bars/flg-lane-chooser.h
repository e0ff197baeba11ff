/* The toolbar's button for threads, tasks and labels, and its popover. */

#pragma once

#include "flg-pane.h"

G_BEGIN_DECLS

#define FLG_TYPE_LANE_CHOOSER (flg_lane_chooser_get_type ())
G_DECLARE_FINAL_TYPE (FlgLaneChooser, flg_lane_chooser, FLG, LANE_CHOOSER, FlgPane)

/* The rows of the page that is open, or -1. */
int flg_lane_chooser_count_rows (FlgLaneChooser *self);

G_END_DECLS
