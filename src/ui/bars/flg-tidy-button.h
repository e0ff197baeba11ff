/* The menu of presets and of the transforms that need no pattern. */

#pragma once

#include "flg-pane.h"

G_BEGIN_DECLS

#define FLG_TYPE_TIDY_BUTTON (flg_tidy_button_get_type ())
G_DECLARE_FINAL_TYPE (FlgTidyButton, flg_tidy_button, FLG, TIDY_BUTTON, FlgPane)

G_END_DECLS
