/* All about the selection, as text that can be copied. */

#pragma once

#include "flg-pane.h"

G_BEGIN_DECLS

#define FLG_TYPE_DETAILS (flg_details_get_type ())
G_DECLARE_FINAL_TYPE (FlgDetails, flg_details, FLG, DETAILS, FlgPane)

G_END_DECLS
