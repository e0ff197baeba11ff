/* The stacks as a table whose rows open, top-down or bottom-up. It shares the selection, and does
 * no work while it is hidden. */

#pragma once

#include "flg-pane.h"

G_BEGIN_DECLS

#define FLG_TYPE_CALL_TREE (flg_call_tree_get_type ())
G_DECLARE_FINAL_TYPE (FlgCallTree, flg_call_tree, FLG, CALL_TREE, FlgPane)

G_END_DECLS
