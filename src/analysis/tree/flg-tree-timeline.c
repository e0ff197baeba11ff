/* Lays samples along the axis in their order, one thread after another. A frame stays open for as
 * long as the samples share it. */

#include "flg-tree-private.h"

typedef struct
{
  FlgTree *tree;
  GCancellable *cancellable;
  GError *error;

  /* Columns of the groups: single calls, or else the nodes of the merged tree. */
  const FlgId *parent, *frame;
  guint64 *unclaimed_count;

  FlgId *open_node;             /* of each group */
  FlgId innermost;              /* the open tree node */
  FlgId *flagged_node;          /* of each stack: the last tree node that got its flags; or NULL */
  FlgId root_group, root_frame; /* of the thread's root; FLG_NONE is the frame without one */
  GArray *entering;
  gint64 cursor, last_end;
} Timeline;

static void
close_until (Timeline *self, FlgId kept)
{
  FlgTree *tree = self->tree;

  for (FlgId node = self->innermost; node != kept; node = tree->parent[node])
    {
      tree->width[node] = self->last_end - tree->start[node];
      tree->total[node] += tree->self[node];
      if (tree->parent[node] != FLG_NONE)
        tree->total[tree->parent[node]] += tree->total[node];
      self->open_node[tree->group[node]] = FLG_NONE;
    }
  self->innermost = kept;
}

static void
open_group (Timeline *self, FlgId group)
{
  FlgTree *tree = self->tree;
  FlgId node;

  node = flg_tree_append (tree, self->innermost,
                          group == self->root_group ? self->root_frame : self->frame[group], group);
  tree->start[node] = self->cursor;
  if (self->unclaimed_count != NULL && group != self->root_group)
    {
      /* A transform can split a call in two, which must not count twice. */
      tree->count[node] = self->unclaimed_count[group];
      self->unclaimed_count[group] = 0;
    }
  self->innermost = self->open_node[group] = node;
}

/* A node has the flags of its own samples, not those of its group at some other time. */
static void
flag_open_nodes (Timeline *self, FlgId stack)
{
  FlgTree *tree = self->tree;
  const FlgForest *forest = tree->forest;
  const FlgStack *stacks = tree->profile->stacks;

  for (; stack != FLG_NONE && forest->node_of_stack[stack] != FLG_NONE;
       stack = stacks[stack].parent)
    {
      FlgId node = self->open_node[tree->group_of_forest_node[forest->node_of_stack[stack]]];
      FlgFlags flags = tree->profile->frames[stacks[stack].frame].flags;

      if (node == FLG_NONE || self->flagged_node[stack] == node)
        break;
      self->flagged_node[stack] = node;
      if (!(forest->fate[stack] & FLG_FATE_HIDDEN))
        tree->flags[node] |= flags;
      else if (forest->fate[stack] & (FLG_FATE_DISPATCH | FLG_FATE_GC))
        tree->flags[node] |= flags & (FLG_FLAG_DISPATCH | FLG_FLAG_GC);
    }
}

static void
add_sample (Timeline *self, FlgId group, FlgId stack, gint64 weight)
{
  FlgTree *tree = self->tree;
  FlgFate fate = tree->forest->fate[stack];

  g_array_set_size (self->entering, 0);
  for (; group != FLG_NONE && self->open_node[group] == FLG_NONE; group = self->parent[group])
    g_array_append_val (self->entering, group);
  if (!flg_tree_make_room (tree, self->entering->len + (self->root_frame != FLG_NONE),
                           &self->error))
    return;

  if (self->root_frame != FLG_NONE && self->innermost == FLG_NONE)
    open_group (self, self->root_group);
  close_until (self, self->open_node[group == FLG_NONE ? self->root_group : group]);
  for (guint i = self->entering->len; i-- > 0;)
    open_group (self, g_array_index (self->entering, FlgId, i));

  if (self->flagged_node != NULL)
    flag_open_nodes (self, stack);
  tree->self[self->innermost] += weight;
  if (fate & (FLG_FATE_DISPATCH | FLG_FATE_GC))
    (fate & FLG_FATE_GC ? tree->gc : tree->dispatch)[self->innermost] += weight;
  self->last_end = self->cursor += ABS (weight);
}

static void
add_thread (FlgId thread, const FlgId *samples, guint n_samples, gpointer data)
{
  Timeline *self = data;
  FlgTree *tree = self->tree;
  const FlgForest *forest = tree->forest;
  const FlgSamples *columns = &tree->profile->samples;
  gboolean has_gaps = tree->view->gaps == FLG_SHOW;
  gboolean follows_clock = has_gaps && tree->metric->spans_time && columns->time != NULL;
  gboolean has_begun = FALSE;
  gint64 offset = 0;

  self->root_frame =
      tree->view->split && thread != FLG_NONE ? tree->profile->threads[thread].frame : FLG_NONE;
  for (guint i = 0; i < n_samples && self->error == NULL; i++)
    {
      guint sample = samples != NULL ? samples[i] : i;
      gint64 weight;
      FlgId node = flg_forest_place_sample (forest, sample, &weight);

      if (flg_tree_is_cancelled (i, self->cancellable, &self->error))
        break;
      if (node == FLG_NONE && (weight == 0 || !has_gaps))
        continue;

      if (follows_clock)
        {
          gint64 time = forest->filter.has_range ? MAX (columns->time[sample], forest->filter.from)
                                                 : columns->time[sample];

          if (!has_begun)
            offset = self->cursor - time;
          /* Threads add up, so the axis is capped to keep the sum from wrapping. */
          self->cursor = MAX (self->cursor, MIN (time + offset, G_MAXINT64 / 4));
          has_begun = TRUE;
        }

      if (node != FLG_NONE)
        add_sample (self, tree->group_of_forest_node[node], columns->stack[sample], weight);
      else
        {
          /* A call outlasts a dropped callee, but nothing says that a sampled frame does. */
          if (forest->count == NULL)
            close_until (self, self->open_node[self->root_group]);
          self->cursor += ABS (weight);
        }
    }
  close_until (self, FLG_NONE);
}

static void
group_by_call (Timeline *self)
{
  FlgTree *tree = self->tree;
  const FlgForest *forest = tree->forest;

  tree->n_groups = forest->n_nodes;
  tree->group_of_forest_node = g_new (FlgId, forest->n_nodes);
  for (FlgId node = 0; node < forest->n_nodes; node++)
    tree->group_of_forest_node[node] = node;
  self->parent = forest->parent;
  self->frame = forest->frame;
  self->unclaimed_count = g_memdup2 (forest->count, forest->n_nodes * sizeof (guint64));
}

static void
group_by_key (Timeline *self, FlgTree *merged)
{
  self->tree->n_groups = merged->n_nodes;
  self->tree->group_of_forest_node = g_steal_pointer (&merged->group_of_forest_node);
  self->parent = merged->parent;
  self->frame = merged->frame;
}

/* Every thread has a flagged frame, but only a saved view has it in a stack. */
static gboolean
has_flags (const FlgForest *forest)
{
  FlgFlags flags = forest->profile->flags & ~FLG_FLAG_THREAD;

  for (FlgId node = 0; flags == 0 && node < forest->n_nodes; node++)
    flags = forest->flags[node];
  return flags != 0;
}

gboolean
flg_tree_lay_out_in_time (FlgTree *self, GCancellable *cancellable, GError **error)
{
  g_autoptr (FlgTree) merged = flg_tree_new_empty (self->forest);
  g_autoptr (GArray) entering = g_array_new (FALSE, FALSE, sizeof (FlgId));
  Timeline timeline = {
    .tree = self,
    .cancellable = cancellable,
    .innermost = FLG_NONE,
    .entering = entering,
  };

  if (self->forest->count != NULL)
    group_by_call (&timeline);
  else if (flg_tree_merge (merged, cancellable, error))
    group_by_key (&timeline, merged);
  else
    return FALSE;
  timeline.root_group = self->n_groups++;
  timeline.open_node = flg_ids_new (self->n_groups);
  if (has_flags (self->forest))
    timeline.flagged_node = flg_ids_new (self->profile->n_stacks);

  flg_profile_foreach_thread (self->profile, add_thread, &timeline);
  self->extent = timeline.cursor;
  g_free (timeline.open_node);
  g_free (timeline.flagged_node);
  g_free (timeline.unclaimed_count);

  if (timeline.error != NULL)
    g_propagate_error (error, timeline.error);
  return timeline.error == NULL;
}
