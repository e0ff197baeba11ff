/* Explains the specializations of the selection, or of what the document's search matches,
 * whichever changed last. */

#pragma once

#include "flg-pane.h"

G_BEGIN_DECLS

#define FLG_TYPE_SPECIALIZATION_PANEL (flg_specialization_panel_get_type ())
G_DECLARE_FINAL_TYPE (FlgSpecializationPanel, flg_specialization_panel, FLG, SPECIALIZATION_PANEL,
                      FlgPane)

G_END_DECLS
