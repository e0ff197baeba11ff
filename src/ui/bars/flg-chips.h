/* What the view leaves out, as chips that can be removed, and how much is left. */

#pragma once

#include "flg-pane.h"

G_BEGIN_DECLS

#define FLG_TYPE_CHIPS (flg_chips_get_type ())
G_DECLARE_FINAL_TYPE (FlgChips, flg_chips, FLG, CHIPS, FlgPane)

G_END_DECLS
