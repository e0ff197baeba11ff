/* The phases of the wait, each a button that shows its metric. Hidden for a file without any. */

#pragma once

#include "flg-pane.h"

G_BEGIN_DECLS

#define FLG_TYPE_PHASE_BAR (flg_phase_bar_get_type ())
G_DECLARE_FINAL_TYPE (FlgPhaseBar, flg_phase_bar, FLG, PHASE_BAR, FlgPane)

G_END_DECLS
