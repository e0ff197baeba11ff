/* Trees that the forest does not hold as they are: inverted, or with a root for each thread. The
 * samples of each thread are first added up by node, and the result is then merged. */

#include "config.h"

#include <glib/gi18n.h>

#include "flg-limits.h"
#include "flg-tree-private.h"

/* Inverting goes through every stack in full. Past this many frames, the outermost are left out. */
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
  GArray *stacks; /* FlgInvertedStack; they take the place of @branches */
  Share *shares;
  guint8 *is_counted;
  guint *depth;    /* of each forest node, from 1 */
  GArray *touched; /* the forest nodes with a share */
  guint cut_depth; /* 0 if nothing was cut */
  GCancellable *cancellable;
  GError *error;
} Builder;

static FlgId
append_branch (Builder *self, FlgId parent, FlgId frame, FlgId group)
{
  FlgId branch = flg_tree_append (self->branches, parent, frame, group);

  self->branches->width[branch] = 0;
  return branch;
}

/* A node's calls go to the first thread that has a share of it. */
static guint64
claim_count (Builder *self, FlgId node)
{
  if (self->forest->count == NULL || self->is_counted[node])
    return 0;
  self->is_counted[node] = TRUE;
  return self->forest->count[node];
}

static void
append_share (Builder *self, FlgId parent, FlgId node)
{
  FlgTree *branches = self->branches;
  Share *share = &self->shares[node];
  FlgId branch = append_branch (self, parent, self->forest->frame[node],
                                self->tree->group_of_forest_node[node]);

  share->branch = branch;
  branches->flags[branch] = self->forest->flags[node];
  branches->self[branch] = branches->total[branch] = share->self;
  branches->width[branch] = ABS (share->self);
  if (branches->count != NULL)
    branches->count[branch] = claim_count (self, node);
  if (branches->dispatch != NULL)
    {
      branches->dispatch[branch] = share->dispatch;
      branches->gc[branch] = share->gc;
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
append_upright (Builder *self, FlgId thread_frame)
{
  FlgId root = FLG_NONE;

  if (!flg_tree_make_room (self->branches, self->touched->len + 1, &self->error))
    return;
  if (thread_frame != FLG_NONE)
    root = append_branch (self, FLG_NONE, thread_frame, self->tree->n_groups - 1);

  g_array_sort (self->touched, compare_ids);
  for (guint i = 0; i < self->touched->len; i++)
    {
      FlgId node = g_array_index (self->touched, FlgId, i), parent = self->forest->parent[node];

      append_share (self, parent == FLG_NONE ? root : self->shares[parent].branch, node);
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
append_inverted (Builder *self, FlgId thread_frame, guint64 budget)
{
  guint max_depth = find_affordable_depth (self, budget);
  guint64 n_stacks = self->stacks->len + self->touched->len;

  /* An array doubles as it grows. */
  if (!flg_limits_check_view (2 * n_stacks * sizeof (FlgInvertedStack), &self->error))
    return;

  for (guint i = 0; i < self->touched->len; i++)
    {
      FlgId leaf = g_array_index (self->touched, FlgId, i);
      FlgInvertedStack stack = {
        .thread_frame = thread_frame,
        .node = leaf,
        .max_depth = max_depth,
        .weight = self->shares[leaf].self,
        .dispatch = self->shares[leaf].dispatch,
        .gc = self->shares[leaf].gc,
        .count = claim_count (self, leaf),
      };

      g_array_append_val (self->stacks, stack);
    }
}

static void
add_lane (FlgId thread, const FlgId *samples, guint n_samples, gpointer data)
{
  Builder *self = data;
  const FlgProfile *profile = self->forest->profile;
  FlgId thread_frame = thread != FLG_NONE ? profile->threads[thread].frame : FLG_NONE;

  if (self->error != NULL || g_cancellable_set_error_if_cancelled (self->cancellable, &self->error))
    return;
  collect_shares (self, MIN (thread, profile->n_threads) + 1, samples, n_samples);
  if (self->touched->len == 0)
    return;

  if (self->forest->view->invert)
    append_inverted (self, thread_frame,
                     (guint64) MAX_INVERTED_FRAMES * n_samples / profile->samples.n_rows);
  else
    append_upright (self, thread_frame);
}

/* In an inverted tree a frame is all over the place, so nothing finer than its key says where. */
static gboolean
assign_groups (FlgTree *self, GCancellable *cancellable, GError **error)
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
      if (!flg_tree_merge (merged, cancellable, error))
        return FALSE;
      self->n_groups = merged->n_groups;
      self->group_of_forest_node = g_steal_pointer (&merged->group_of_forest_node);
    }

  /* The last is for the threads' roots. */
  self->n_groups++;
  return TRUE;
}

static gboolean
add_lanes (Builder *self, GError **error)
{
  const FlgForest *forest = self->forest;
  g_autofree Share *shares = self->shares = g_new0 (Share, forest->n_nodes + 1);
  g_autofree guint8 *is_counted = self->is_counted = g_new0 (guint8, forest->n_nodes + 1);
  g_autofree guint *depth = self->depth = g_new0 (guint, forest->n_nodes + 1);
  g_autoptr (GArray) touched = self->touched = g_array_new (FALSE, FALSE, sizeof (FlgId));

  for (FlgId node = 0; node < forest->n_nodes; node++)
    depth[node] = forest->parent[node] == FLG_NONE ? 1 : depth[forest->parent[node]] + 1;

  if (forest->view->split)
    flg_profile_foreach_thread (forest->profile, add_lane, self);
  else
    add_lane (FLG_NONE, NULL, forest->profile->samples.n_rows, self);
  if (self->error != NULL)
    g_propagate_error (error, self->error);
  return self->error == NULL;
}

static gboolean
merge_upright (FlgTree *self, FlgTree *branches, GCancellable *cancellable, GError **error)
{
  for (FlgId branch = branches->n_nodes; branch-- > 0;)
    if (branches->parent[branch] != FLG_NONE)
      {
        branches->total[branches->parent[branch]] += branches->total[branch];
        branches->width[branches->parent[branch]] += branches->width[branch];
      }
  flg_tree_find_ends (branches);
  return flg_tree_merge_branches (self, branches, cancellable, error);
}

gboolean
flg_tree_rearrange (FlgTree *self, GCancellable *cancellable, GError **error)
{
  g_autoptr (FlgTree) branches = flg_tree_new_empty (self->forest);
  g_autoptr (GArray) stacks = g_array_new (FALSE, FALSE, sizeof (FlgInvertedStack));
  Builder builder = { self->forest, self, branches, stacks, .cancellable = cancellable };

  if (!flg_limits_check_view ((guint64) self->forest->n_nodes * 2 * sizeof (Share), error)
      || !assign_groups (self, cancellable, error) || !add_lanes (&builder, error))
    return FALSE;
  if (!self->view->invert)
    return merge_upright (self, branches, cancellable, error);

  if (builder.cut_depth > 0)
    g_ptr_array_add (
        self->warnings,
        g_strdup_printf (ngettext ("The inverted graph is too large, so stacks are cut after %u "
                                   "level. Focus on a frame to see more.",
                                   "The inverted graph is too large, so stacks are cut after %u "
                                   "levels. Focus on a frame to see more.",
                                   builder.cut_depth),
                         builder.cut_depth));
  return flg_tree_merge_inverted (self, (FlgInvertedStack *) (gpointer) stacks->data, stacks->len,
                                  cancellable, error);
}
