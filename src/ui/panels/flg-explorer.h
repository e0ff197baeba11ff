/* Explains the specializations of the selection, or of what the property "pattern" matches,
 * whichever changed last. */

#pragma once

#include "flg-pane.h"
#include "flg-study.h"

G_BEGIN_DECLS

#define FLG_TYPE_EXPLORER (flg_explorer_get_type ())
G_DECLARE_FINAL_TYPE (FlgExplorer, flg_explorer, FLG, EXPLORER, FlgPane)

/* Returns NULL while there is nothing to explain. */
FlgStudy *flg_explorer_get_study (FlgExplorer *self);

G_END_DECLS
