/* The callers and callees of the selection, as two lists through which one can walk. */

#pragma once

#include "flg-pane.h"

G_BEGIN_DECLS

#define FLG_TYPE_CALLS_PAGE (flg_calls_page_get_type ())
G_DECLARE_FINAL_TYPE (FlgCallsPage, flg_calls_page, FLG, CALLS_PAGE, FlgPane)

G_END_DECLS
