/* Plots each method's run time and inference time. It is visible only for files that have both. */

#pragma once

#include "flg-pane.h"

G_BEGIN_DECLS

#define FLG_TYPE_SCATTER_PANEL (flg_scatter_panel_get_type ())
G_DECLARE_FINAL_TYPE (FlgScatterPanel, flg_scatter_panel, FLG, SCATTER_PANEL, FlgPane)

G_END_DECLS
