#pragma once

#include "flg-tree.h"

G_BEGIN_DECLS

/* Returns a tree without nodes. */
FlgTree *flg_tree_new_empty (FlgForest *forest);

/* For a loop over nodes. Only one @step in many looks at @cancellable. */
static inline gboolean
flg_tree_is_cancelled (guint step, GCancellable *cancellable, GError **error)
{
  return step % 4096 == 0 && g_cancellable_set_error_if_cancelled (cancellable, error);
}

/* Makes room for @n_more nodes, or fails with FLG_ERROR_LIMIT. It is quick if there is room. */
gboolean flg_tree_make_room (FlgTree *self, guint n_more, GError **error);

/* Adds a weightless node, in preorder, to a tree that has room for it. */
FlgId flg_tree_append (FlgTree *self, FlgId parent, FlgId frame, FlgId group);

/* Writes a weightless node further on, where the tree has room, and does not count it. */
void flg_tree_init_node (FlgTree *self, FlgId node, FlgId parent, FlgId frame, FlgId group);

/* Adds the nodes that were written from @first to before @end, by moving them up to the others. */
void flg_tree_append_run (FlgTree *self, FlgId first, FlgId end);

void flg_tree_find_ends (FlgTree *self);

/* These fill every column but @end and the index by depth. */
gboolean flg_tree_merge (FlgTree *self, GCancellable *cancellable, GError **error);
gboolean flg_tree_rearrange (FlgTree *self, GCancellable *cancellable, GError **error);
gboolean flg_tree_lay_out_in_time (FlgTree *self, GCancellable *cancellable, GError **error);

/* Fills in the lanes, of which only the row and the nodes are known. */
void flg_tree_measure_lanes (FlgTree *self);

/* Moves the roots apart, once the nodes have their ends. */
void flg_tree_insert_breaks (FlgTree *self);

/* Merges an unmerged tree in place of the forest, and keeps its groups. */
gboolean flg_tree_merge_branches (FlgTree *self, const FlgTree *branches, GCancellable *cancellable,
                                  GError **error);

/* A stack on its way into an inverted tree, from its innermost frame outwards. */
typedef struct
{
  FlgId thread_frame; /* of the root that comes first, or FLG_NONE */
  FlgId node;         /* of the forest; the next to be shown */
  guint depth, max_depth;
  gint64 weight, dispatch, gc;
  guint64 count;
} FlgInvertedStack;

/* Uses up @stacks. The tree must have its groups, of which the last is for the threads' roots. */
gboolean flg_tree_merge_inverted (FlgTree *self, FlgInvertedStack *stacks, guint n_stacks,
                                  GCancellable *cancellable, GError **error);

G_END_DECLS
