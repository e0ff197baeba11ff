/* Suggests a preset when one would shrink the graph a lot. */

#pragma once

#include "flg-pane.h"

G_BEGIN_DECLS

#define FLG_TYPE_OFFER_BAR (flg_offer_bar_get_type ())
G_DECLARE_FINAL_TYPE (FlgOfferBar, flg_offer_bar, FLG, OFFER_BAR, FlgPane)

G_END_DECLS
