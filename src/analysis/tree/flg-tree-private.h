#pragma once

#include "flg-tree.h"

G_BEGIN_DECLS

/* Returns a tree without nodes. */
FlgTree *flg_tree_new_empty (FlgForest *forest);

/* Makes room for exactly @capacity nodes. */
void flg_tree_reserve (FlgTree *self, guint capacity);

/* Adds a weightless node, in preorder, to a tree that has room for it. */
FlgId flg_tree_append (FlgTree *self, FlgId parent, FlgId frame, FlgId group);

void flg_tree_find_ends (FlgTree *self);

/* These fill every column but @end and the index by depth. */
void flg_tree_merge (FlgTree *self);
void flg_tree_rearrange (FlgTree *self);
gboolean flg_tree_lay_out_in_time (FlgTree *self, GError **error);

/* Merges an unmerged tree in place of the forest, and keeps its groups. */
void flg_tree_merge_branches (FlgTree *self, const FlgTree *branches);

G_END_DECLS
