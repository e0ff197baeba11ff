/* Trees that the forest does not hold as they are: inverted, or with a root for each thread. Their
 * paths are first written out unmerged, and then go through the ordinary merge. */

#include "config.h"

#include <glib/gi18n.h>

#include "flg-tree-private.h"

/* Inverting writes out every stack in full. Past this many frames, the outermost are left out. */
#define MAX_INVERTED_FRAMES 8000000

/* What one lane's samples put on a forest node. */
typedef struct
{
  guint lane; /* counted from 1; the rest is stale unless this is the current one */
  FlgId branch;
  gint64 self, dispatch, gc;
} Share;

typedef struct
{
  const FlgForest *forest;
  FlgTree *tree, *branches;
  guint capacity;
  Share *shares;
  guint8 *is_counted;
  guint *depth;    /* of each forest node, from 1 */
  GArray *touched; /* the forest nodes with a share */
  guint cut_depth; /* 0 if nothing was cut */
} Builder;

static FlgId
append_branch (Builder *self, FlgId parent, FlgId frame, FlgId group)
{
  FlgId branch;

  if (self->branches->n_nodes == self->capacity)
    {
      self->capacity = 2 * self->capacity + 1;
      flg_tree_reserve (self->branches, self->capacity);
    }
  branch = flg_tree_append (self->branches, parent, frame, group);
  self->branches->width[branch] = 0;
  return branch;
}

static FlgId
append_node (Builder *self, FlgId parent, FlgId node)
{
  FlgId branch = append_branch (self, parent, self->forest->frame[node],
                                self->tree->group_of_forest_node[node]);

  self->branches->flags[branch] = self->forest->flags[node];
  return branch;
}

/* The node's own figures go to @own, and its weight to @outermost, whence it is added up. */
static void
put_share (Builder *self, FlgId node, FlgId own, FlgId outermost)
{
  FlgTree *branches = self->branches;
  const Share *share = &self->shares[node];

  branches->self[own] = branches->total[outermost] = share->self;
  branches->width[outermost] = ABS (share->self);
  if (branches->count != NULL && !self->is_counted[node])
    branches->count[own] = self->forest->count[node];
  self->is_counted[node] = TRUE;
  if (branches->dispatch != NULL)
    {
      branches->dispatch[own] = share->dispatch;
      branches->gc[own] = share->gc;
    }
}

static void
collect_shares (Builder *self, guint lane, const FlgId *samples, guint n_samples)
{
  const FlgForest *forest = self->forest;

  g_array_set_size (self->touched, 0);
  for (guint i = 0; i < n_samples; i++)
    {
      guint sample = samples != NULL ? samples[i] : i;
      FlgFate fate = forest->fate[forest->profile->samples.stack[sample]];
      gint64 weight;
      FlgId leaf = flg_forest_place_sample (forest, sample, &weight);

      for (FlgId node = leaf; node != FLG_NONE && self->shares[node].lane != lane;
           node = forest->view->invert ? FLG_NONE : forest->parent[node])
        {
          self->shares[node] = (Share){ lane };
          g_array_append_val (self->touched, node);
        }
      if (leaf == FLG_NONE)
        continue;
      self->shares[leaf].self += weight;
      self->shares[leaf].dispatch += fate & FLG_FATE_DISPATCH ? weight : 0;
      self->shares[leaf].gc += fate & FLG_FATE_GC ? weight : 0;
    }
}

static int
compare_ids (gconstpointer a, gconstpointer b)
{
  return (*(const FlgId *) a > *(const FlgId *) b) - (*(const FlgId *) a < *(const FlgId *) b);
}

static void
append_upright (Builder *self, FlgId root)
{
  g_array_sort (self->touched, compare_ids);
  for (guint i = 0; i < self->touched->len; i++)
    {
      FlgId node = g_array_index (self->touched, FlgId, i), parent = self->forest->parent[node];
      FlgId branch =
          append_node (self, parent == FLG_NONE ? root : self->shares[parent].branch, node);

      self->shares[node].branch = branch;
      put_share (self, node, branch, branch);
    }
}

static guint64
count_frames (const Builder *self, guint max_depth)
{
  guint64 n_frames = 0;

  for (guint i = 0; i < self->touched->len; i++)
    n_frames += MIN (self->depth[g_array_index (self->touched, FlgId, i)], max_depth);
  return n_frames;
}

static guint
find_affordable_depth (Builder *self, guint64 budget)
{
  guint low = 1, high = FLG_MAX_DEPTH;

  if (count_frames (self, high) <= MAX (budget, self->touched->len))
    return high;

  while (low < high)
    {
      guint middle = low + (high - low + 1) / 2;

      if (count_frames (self, middle) <= budget)
        low = middle;
      else
        high = middle - 1;
    }
  self->cut_depth = self->cut_depth == 0 ? low : MIN (self->cut_depth, low);
  return low;
}

static void
append_inverted (Builder *self, FlgId root, guint64 budget)
{
  guint max_depth = find_affordable_depth (self, budget);

  for (guint i = 0; i < self->touched->len; i++)
    {
      FlgId leaf = g_array_index (self->touched, FlgId, i);
      FlgId first = append_node (self, root, leaf), last = first;

      for (FlgId node = self->forest->parent[leaf];
           node != FLG_NONE && last - first + 1 < max_depth; node = self->forest->parent[node])
        last = append_node (self, last, node);
      put_share (self, leaf, first, last);
    }
}

static void
add_lane (FlgId thread, const FlgId *samples, guint n_samples, gpointer data)
{
  Builder *self = data;
  const FlgProfile *profile = self->forest->profile;
  FlgId root = FLG_NONE;

  collect_shares (self, MIN (thread, profile->n_threads) + 1, samples, n_samples);
  if (self->touched->len == 0)
    return;

  if (thread != FLG_NONE)
    root = append_branch (self, FLG_NONE, profile->threads[thread].frame, self->tree->n_groups - 1);
  if (self->forest->view->invert)
    append_inverted (self, root,
                     (guint64) MAX_INVERTED_FRAMES * n_samples / profile->samples.n_rows);
  else
    append_upright (self, root);
}

/* In an inverted tree a frame is all over the place, so nothing finer than its key says where. */
static void
assign_groups (FlgTree *self)
{
  const FlgForest *forest = self->forest;
  const FlgKeys *keys = &self->profile->keys[self->level];
  g_autoptr (FlgTree) merged = flg_tree_new_empty (self->forest);

  if (self->view->invert)
    {
      self->n_groups = keys->n_keys;
      self->group_of_forest_node = g_new (FlgId, forest->n_nodes);
      for (FlgId node = 0; node < forest->n_nodes; node++)
        self->group_of_forest_node[node] = keys->of_frame[forest->frame[node]];
    }
  else
    {
      flg_tree_merge (merged);
      self->n_groups = merged->n_groups;
      self->group_of_forest_node = g_steal_pointer (&merged->group_of_forest_node);
    }

  /* The last is for the threads' roots. */
  self->n_groups++;
}

void
flg_tree_rearrange (FlgTree *self)
{
  const FlgForest *forest = self->forest;
  g_autoptr (FlgTree) branches = flg_tree_new_empty (self->forest);
  g_autofree Share *shares = g_new0 (Share, forest->n_nodes + 1);
  g_autofree guint8 *is_counted = g_new0 (guint8, forest->n_nodes + 1);
  g_autofree guint *depth = g_new0 (guint, forest->n_nodes + 1);
  g_autoptr (GArray) touched = g_array_new (FALSE, FALSE, sizeof (FlgId));
  Builder builder = { forest, self, branches, 0, shares, is_counted, depth, touched };

  for (FlgId node = 0; node < forest->n_nodes; node++)
    depth[node] = forest->parent[node] == FLG_NONE ? 1 : depth[forest->parent[node]] + 1;
  assign_groups (self);

  if (self->view->split)
    flg_profile_foreach_thread (self->profile, add_lane, &builder);
  else
    add_lane (FLG_NONE, NULL, self->profile->samples.n_rows, &builder);

  for (FlgId branch = branches->n_nodes; branch-- > 0;)
    if (branches->parent[branch] != FLG_NONE)
      {
        branches->total[branches->parent[branch]] += branches->total[branch];
        branches->width[branches->parent[branch]] += branches->width[branch];
      }
  flg_tree_find_ends (branches);
  flg_tree_merge_branches (self, branches);

  if (builder.cut_depth > 0)
    g_ptr_array_add (
        self->warnings,
        g_strdup_printf (ngettext ("The inverted graph is too large, so stacks are cut after %u "
                                   "level. Focus on a frame to see more.",
                                   "The inverted graph is too large, so stacks are cut after %u "
                                   "levels. Focus on a frame to see more.",
                                   builder.cut_depth),
                         builder.cut_depth));
}
