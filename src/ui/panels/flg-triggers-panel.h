/* The lines that caused inference, and the summary of an inference profile. */

#pragma once

#include "flg-pane.h"

G_BEGIN_DECLS

#define FLG_TYPE_TRIGGERS_PANEL (flg_triggers_panel_get_type ())
G_DECLARE_FINAL_TYPE (FlgTriggersPanel, flg_triggers_panel, FLG, TRIGGERS_PANEL, FlgPane)

G_END_DECLS
