/* The view's order, grouping and metric. What a file has no data for is absent. */

#pragma once

#include "flg-pane.h"

G_BEGIN_DECLS

#define FLG_TYPE_TOOLBAR (flg_toolbar_get_type ())
G_DECLARE_FINAL_TYPE (FlgToolbar, flg_toolbar, FLG, TOOLBAR, FlgPane)

G_END_DECLS
