/* The rows of a call tree. Each is a path of keys through the forest: from a root to its callees,
 * or from a frame that did work to its callers. A row's children are made when it is first opened,
 * so memory follows what was looked at.
 *
 * Opening changes it, so only one thread at a time may use it. */

#pragma once

#include "flg-table.h"
#include "flg-tree.h"

G_BEGIN_DECLS

typedef struct
{
  gint64 self, total;
} FlgPathWeights;

typedef struct
{
  FlgId frame; /* one of those that share its key */
  FlgId parent;
  guint depth;
  guint8 has_children, is_open;
  guint8 is_in_profile, is_in_base;

  /* Bottom-up, the total is the self weight of the root on this path, and only a root has a self
   * weight, as in an inverted graph. The base's weights are not scaled. */
  FlgPathWeights own, base;

  /*< private >*/
  FlgId first_member, first_child;
  guint n_children;
} FlgCallPath;

typedef struct
{
  FlgForest *forest;
  FlgLevel level;
  gboolean is_bottom_up;
  gint64 largest; /* the magnitude of the first root's total, or while comparing of its change */

  /*< private >*/
  GArray *rows, *members;
  guint n_roots;
  FlgId *row_of_key;
} FlgCallPaths;

FlgCallPaths *flg_call_paths_new (FlgForest *forest, FlgLevel level, gboolean is_bottom_up);

/* The copy has the same rows under the same numbers. */
FlgCallPaths *flg_call_paths_copy (const FlgCallPaths *self);

FlgCallPaths *flg_call_paths_ref (FlgCallPaths *self);
void flg_call_paths_unref (FlgCallPaths *self);

/* It is valid until another row is opened. */
static inline const FlgCallPath *
flg_call_paths_get (const FlgCallPaths *self, FlgId row)
{
  return &g_array_index (self->rows, FlgCallPath, row);
}

/* @column is the self or the total weight, or the change or the base's figure of either. */
gint64 flg_call_paths_get_figure (const FlgCallPaths *self, FlgId row, FlgColumn column);

/* Returns the rows (FlgId) whose ancestors are all open, in preorder. Siblings come heaviest first,
 * or while comparing by the size of their change. */
GArray *flg_call_paths_list (const FlgCallPaths *self);

/* Whether making the children of @row is yet to be done, and would take longer than a frame. */
gboolean flg_call_paths_is_slow_to_open (const FlgCallPaths *self, FlgId row);

void flg_call_paths_set_open (FlgCallPaths *self, FlgId row, gboolean is_open);

/* Returns the first child of an open @row, the first root for FLG_NONE, or else FLG_NONE. */
FlgId flg_call_paths_get_first (const FlgCallPaths *self, FlgId row);

/* Opens @row, its first child and so on, and returns the last. FLG_NONE starts above the roots. */
FlgId flg_call_paths_open_heaviest (FlgCallPaths *self, FlgId row);

/* These open the way to a row and return it, or FLG_NONE: the row of a node of a tree that has the
 * same level, and the heaviest place of what equals @frame at @level. */
FlgId flg_call_paths_reveal_node (FlgCallPaths *self, const FlgTree *tree, FlgId node);
FlgId flg_call_paths_reveal_frame (FlgCallPaths *self, FlgId frame, FlgLevel level);

/* Returns a flag for each stack of the profile: whether a top-down @row shows it. */
guint8 *flg_call_paths_mark_stacks (const FlgCallPaths *self, FlgId row);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FlgCallPaths, flg_call_paths_unref)

G_END_DECLS
