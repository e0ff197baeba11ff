/* Suggests a preset when one would shrink the graph a lot. */

#pragma once

#include "flg-pane.h"

G_BEGIN_DECLS

#define FLG_TYPE_SUGGESTION_BAR (flg_suggestion_bar_get_type ())
G_DECLARE_FINAL_TYPE (FlgSuggestionBar, flg_suggestion_bar, FLG, SUGGESTION_BAR, FlgPane)

G_END_DECLS
