/* Lays samples along the axis in their order, in a lane for each thread or task. A frame stays
 * open for as long as the samples share it. */

#include "flg-sampling.h"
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

  GArray *lanes;
  gint64 time;     /* of the sample in hand, from the start of the profile */
  gint64 interval; /* between samples that lie on a clock; 0 where weights are widths */
  gint64 longest_pause;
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
  if (tree->time != NULL)
    tree->time[node] = self->time;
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

/* Nothing says that a sampled frame went on while its thread was not seen for long. */
static void
close_for_pause (Timeline *self, FlgId next_group)
{
  FlgId root = self->open_node[self->root_group];

  for (FlgId group = next_group; group != FLG_NONE; group = self->parent[group])
    self->tree->n_resumed += self->open_node[group] != FLG_NONE;
  close_until (self, root);
}

static void
add_sample (Timeline *self, FlgId group, FlgId stack, gint64 weight, gint64 width)
{
  FlgTree *tree = self->tree;
  FlgFate fate = tree->forest->fate[stack];

  if (self->interval > 0 && self->cursor - self->last_end > self->longest_pause)
    close_for_pause (self, group);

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
  self->last_end = self->cursor += width;
}

/* A call that began before the range is cut to it. */
static gint64
get_time (const FlgForest *forest, guint sample)
{
  gint64 time = forest->profile->samples.time[sample];

  return (forest->filter.has_range ? MAX (time, forest->filter.from) : time)
         - forest->profile->start_time;
}

static void
add_lane (FlgId row, const FlgId *samples, guint n_samples, gpointer data)
{
  Timeline *self = data;
  FlgTree *tree = self->tree;
  const FlgForest *forest = tree->forest;
  const FlgSamples *columns = &tree->profile->samples;
  gboolean has_gaps = tree->view->gaps == FLG_SHOW;
  FlgTreeLane lane = { row, tree->n_nodes };

  self->cursor = self->last_end = 0;
  self->root_frame =
      tree->view->split && row != FLG_NONE ? tree->profile->threads[row].frame : FLG_NONE;
  for (guint i = 0; i < n_samples && self->error == NULL; i++)
    {
      guint sample = samples != NULL ? samples[i] : i;
      gint64 weight, width;
      FlgId node = flg_forest_place_sample (forest, sample, &weight);

      if (flg_tree_is_cancelled (i, self->cancellable, &self->error))
        break;
      if (node == FLG_NONE && (weight == 0 || !has_gaps))
        continue;

      if (columns->time != NULL)
        self->time = get_time (forest, sample);
      if (tree->clock != FLG_CLOCK_NONE)
        self->cursor = MAX (self->cursor, self->time - tree->origin);
      width = self->interval > 0
                  ? flg_sampling_measure (forest, self->interval, samples, n_samples, i)
                  : ABS (weight);

      if (node != FLG_NONE)
        add_sample (self, tree->group_of_forest_node[node], columns->stack[sample], weight, width);
      else
        {
          /* A call outlasts a dropped callee, but nothing says that a sampled frame does. */
          if (forest->count == NULL)
            close_until (self, self->open_node[self->root_group]);
          self->cursor += width;
        }
    }
  close_until (self, FLG_NONE);

  tree->extent = MAX (tree->extent, self->cursor);
  lane.end = tree->n_nodes;
  if (lane.end > lane.first)
    g_array_append_val (self->lanes, lane);
}

/* Allocations, and calls whose weights are no stretches of the clock, say more by their weights. */
static gboolean
follows_clock (const FlgTree *self)
{
  const FlgMetric *metric = self->metric;

  return self->view->gaps == FLG_SHOW && self->profile->samples.time != NULL
         && (metric->spans_time
             || (!metric->counts_calls && metric->kind != FLG_METRIC_ALLOCATION));
}

/* The axis begins with the range, or else with the first sample that the view looks at. */
static gint64
find_origin (const FlgForest *forest)
{
  if (forest->filter.has_range)
    return forest->filter.from - forest->profile->start_time;

  for (guint sample = 0; sample < forest->profile->samples.n_rows; sample++)
    {
      gint64 weight;

      if (flg_forest_place_sample (forest, sample, &weight) != FLG_NONE || weight != 0)
        return get_time (forest, sample);
    }
  return 0;
}

static void
add_lanes (Timeline *self)
{
  FlgTree *tree = self->tree;
  const FlgFilter *filter = &tree->forest->filter;
  gboolean has_tasks = tree->view->lanes == FLG_LANE_TASK;

  if (follows_clock (tree))
    {
      tree->clock = tree->profile->clock;
      tree->origin = find_origin (tree->forest);
      if (!tree->metric->spans_time)
        self->interval = flg_sampling_estimate_interval (tree->forest, has_tasks ? FLG_LANE_TASK
                                                                                 : FLG_LANE_THREAD);
      self->longest_pause = flg_sampling_get_longest_pause (tree->profile, self->interval);
    }

  self->lanes = g_array_new (FALSE, FALSE, sizeof (FlgTreeLane));
  (has_tasks ? flg_profile_foreach_task : flg_profile_foreach_thread) (tree->profile, add_lane,
                                                                       self);
  tree->n_lanes = self->lanes->len;
  tree->lanes = (FlgTreeLane *) g_array_free (self->lanes, FALSE);
  flg_tree_measure_lanes (tree);

  if (tree->clock != FLG_CLOCK_NONE && filter->has_range && tree->n_nodes > 0)
    tree->extent = MAX (tree->extent, filter->to - filter->from);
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

  add_lanes (&timeline);
  g_free (timeline.open_node);
  g_free (timeline.flagged_node);
  g_free (timeline.unclaimed_count);

  if (timeline.error != NULL)
    g_propagate_error (error, timeline.error);
  return timeline.error == NULL;
}
