/* The first finding, as one line above the graph. It is hidden while there is none. */

#pragma once

#include "flg-pane.h"

G_BEGIN_DECLS

#define FLG_TYPE_FINDING_BAR (flg_finding_bar_get_type ())
G_DECLARE_FINAL_TYPE (FlgFindingBar, flg_finding_bar, FLG, FINDING_BAR, FlgPane)

G_END_DECLS
