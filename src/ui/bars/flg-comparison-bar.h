/* Says which profile is before and which is after, while comparing. */

#pragma once

#include "flg-pane.h"

G_BEGIN_DECLS

#define FLG_TYPE_COMPARISON_BAR (flg_comparison_bar_get_type ())
G_DECLARE_FINAL_TYPE (FlgComparisonBar, flg_comparison_bar, FLG, COMPARISON_BAR, FlgPane)

G_END_DECLS
