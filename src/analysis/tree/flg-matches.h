/* The nodes of a tree that a search or a table's row picks out. It never changes. */

#pragma once

#include "flg-tree.h"

G_BEGIN_DECLS

typedef struct
{
  FlgTree *tree;
  guint n_nodes;
  FlgId *nodes;  /* in preorder */
  guint *places; /* their indices in tree->by_depth, ascending */
  gint64 weight; /* of the stacks that hold a match, each once */

  /*< private >*/
  FlgId widest;
} FlgMatches;

FlgMatches *flg_matches_new_for_pattern (FlgTree *tree, const char *pattern,
                                         GCancellable *cancellable, GError **error);

/* Whatever equals @frame at @level, which need not be the tree's. */
FlgMatches *flg_matches_new_for_frame (FlgTree *tree, FlgId frame, FlgLevel level);

/* @is_wanted has a flag for each frame, or for each stack, of the profile. */
FlgMatches *flg_matches_new_for_frames (FlgTree *tree, const guint8 *is_wanted);
FlgMatches *flg_matches_new_for_stacks (FlgTree *tree, const guint8 *is_wanted);

FlgMatches *flg_matches_ref (FlgMatches *self);
void flg_matches_unref (FlgMatches *self);

/* Whether any node in by_depth[@first .. @end) matches. */
gboolean flg_matches_any_between (const FlgMatches *self, guint first, guint end);

/* Returns FLG_NONE if nothing matches. */
FlgId flg_matches_get_widest (const FlgMatches *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FlgMatches, flg_matches_unref)

G_END_DECLS
