/* The tree of victims of one cause, whose rows open to show their callers.
 *
 * Signals:
 *   node-selected (guint), node-activated   by the user
 */

#pragma once

#include <adwaita.h>

#include "flg-invalidations.h"

G_BEGIN_DECLS

#define FLG_TYPE_VICTIM_TREE (flg_victim_tree_get_type ())
G_DECLARE_FINAL_TYPE (FlgVictimTree, flg_victim_tree, FLG, VICTIM_TREE, AdwBin)

/* Opens the way to the cause's caller, and selects nothing. Both may be NULL. */
void flg_victim_tree_set_cause (FlgVictimTree *self, FlgInvalidations *invalidations,
                                const FlgCause *cause);

/* Opens the way to @node, a descendant of the cause or FLG_NONE, and selects it without a signal.
 */
void flg_victim_tree_select (FlgVictimTree *self, FlgId node);
FlgId flg_victim_tree_get_selected (FlgVictimTree *self);

G_END_DECLS
