#include "flg-forest-builder.h"

#include <string.h>

#include "flg-pages.h"

#define HAS_SAMPLES (1U << 31)
G_STATIC_ASSERT (FLG_MAX_ROWS < HAS_SAMPLES);

void
flg_forest_builder_init (FlgForestBuilder *self, const FlgProfile *profile)
{
  guint n_stacks = profile->n_stacks;

  *self = (FlgForestBuilder){
    .profile = profile,
    .n_stacks = n_stacks,
    .home = flg_new_large (FlgId, n_stacks),
    .parent = flg_new_large (FlgId, n_stacks),
    .fate = g_new0 (guint8, n_stacks),
    .used = g_new0 (guint8, n_stacks),
    .weight = flg_new_scattered (n_stacks, sizeof (gint64), 0),
  };
  for (FlgId stack = 0; stack < n_stacks; stack++)
    {
      self->home[stack] = stack;
      self->parent[stack] = profile->stacks[stack].parent;
    }
}

void
flg_forest_builder_clear (FlgForestBuilder *self)
{
  g_free (self->home);
  g_free (self->parent);
  g_free (self->fate);
  g_free (self->used);
  g_free (self->weight);
  g_free (self->calling_line);
}

void
flg_forest_builder_redirect (FlgForestBuilder *self, const FlgId *targets, FlgFate fate)
{
  for (FlgId stack = 0; stack < self->n_stacks; stack++)
    {
      FlgId home = self->home[stack];

      if (home == FLG_NONE)
        continue;

      if (targets[home] != home)
        {
          self->home[stack] = targets[home];
          self->fate[stack] |= fate;
        }
      else if (home == stack && self->parent[stack] != FLG_NONE)
        self->parent[stack] = targets[self->parent[stack]];
    }
}

/* Returns the number of nodes that each stack's subtree will have. Here and in add_weights(), a
 * branch on whether a stack has samples would be mispredicted half of the time. */
static guint *
measure_subtrees (const FlgForestBuilder *self, guint *n_nodes)
{
  guint *sizes = flg_new_scattered (self->n_stacks, sizeof (guint), 0);

  *n_nodes = 0;
  for (FlgId stack = self->n_stacks; stack-- > 0;)
    {
      FlgId home = self->home[stack], parent = self->parent[stack];
      guint has_samples = self->used[stack] & !(self->fate[stack] & FLG_FATE_DROPPED), size;

      if (home == FLG_NONE)
        continue;

      /* Until its turn, a stack has the number of its descendants, and a mark for samples. */
      if (home != stack)
        {
          sizes[home] |= has_samples * HAS_SAMPLES;
          continue;
        }
      size = (sizes[stack] & ~HAS_SAMPLES) + ((sizes[stack] | has_samples) != 0);
      sizes[stack] = size;
      *(parent == FLG_NONE ? n_nodes : &sizes[parent]) += size;
    }
  return sizes;
}

static void
place_nodes (const FlgForestBuilder *self, FlgForest *forest)
{
  g_autofree guint *sizes = measure_subtrees (self, &forest->n_nodes);
  FlgId next_root = 0;

  forest->parent = flg_new_large (FlgId, forest->n_nodes);
  forest->end = flg_new_large (FlgId, forest->n_nodes);
  forest->frame = flg_new_large (FlgId, forest->n_nodes);
  forest->stack = flg_new_large (FlgId, forest->n_nodes);
  forest->node_of_stack = flg_new_large (FlgId, self->n_stacks);

  for (FlgId stack = 0; stack < self->n_stacks; stack++)
    {
      FlgId home = self->home[stack], parent = self->parent[stack], node;
      FlgId *next;

      if (sizes[stack] == 0)
        {
          forest->node_of_stack[stack] = home < stack ? forest->node_of_stack[home] : FLG_NONE;
          continue;
        }

      /* A node's end grows as its children are placed, and so says where the next one goes. */
      parent = parent == FLG_NONE ? FLG_NONE : forest->node_of_stack[parent];
      next = parent == FLG_NONE ? &next_root : &forest->end[parent];
      node = *next;
      *next += sizes[stack];

      forest->node_of_stack[stack] = node;
      forest->parent[node] = parent;
      forest->end[node] = node + 1;
      forest->stack[node] = stack;
      forest->frame[node] = flg_forest_builder_get_frame (self, stack);
    }
}

static void
add_flags (FlgForest *forest)
{
  const FlgProfile *profile = forest->profile;
  g_autofree guint16 *of_frame = g_new (guint16, profile->n_frames);

  /* Unlike the frames themselves, this fits into the cache. */
  for (FlgId frame = 0; frame < profile->n_frames; frame++)
    of_frame[frame] = profile->frames[frame].flags;

  forest->flags = g_new (guint16, forest->n_nodes);
  for (FlgId node = 0; node < forest->n_nodes; node++)
    forest->flags[node] = of_frame[forest->frame[node]];
}

static void
add_weights (const FlgForestBuilder *self, FlgForest *forest)
{
  forest->self = flg_new_scattered (forest->n_nodes, sizeof (gint64), 0);
  for (FlgId stack = 0; stack < self->n_stacks; stack++)
    if (forest->node_of_stack[stack] != FLG_NONE && !(self->fate[stack] & FLG_FATE_DROPPED))
      forest->self[forest->node_of_stack[stack]] += self->weight[stack];

  forest->total = memcpy (flg_new_large (gint64, forest->n_nodes + 1), forest->self,
                          forest->n_nodes * sizeof (gint64));
  for (FlgId node = forest->n_nodes; node-- > 0;)
    {
      FlgId parent = forest->parent[node];

      *(parent == FLG_NONE ? &forest->weight : &forest->total[parent]) += forest->total[node];
    }
}

/* Returns whether each stack, as recorded, led to a sample that is still there. */
static guint8 *
find_reached (const FlgForestBuilder *self)
{
  guint8 *reached = g_new0 (guint8, self->n_stacks);

  for (FlgId stack = self->n_stacks; stack-- > 0;)
    {
      FlgId parent = self->profile->stacks[stack].parent;

      reached[stack] |= flg_forest_builder_keeps_samples (self, stack);
      if (parent != FLG_NONE)
        reached[parent] |= reached[stack];
    }
  return reached;
}

static void
add_counts (const FlgForestBuilder *self, const guint8 *reached, FlgForest *forest)
{
  forest->count = g_new0 (guint64, MAX (forest->n_nodes, 1));
  for (FlgId stack = 0; stack < self->n_stacks; stack++)
    if (reached[stack] && !(self->fate[stack] & FLG_FATE_HIDDEN)
        && forest->node_of_stack[stack] != FLG_NONE)
      forest->count[forest->node_of_stack[stack]] += self->profile->calls[stack];
}

/* Dispatch and GC happen in C frames. Once those are hidden, the frame that called them shows it.
 */
static void
add_runtime_costs (FlgForestBuilder *self, const guint8 *reached, FlgForest *forest)
{
  const FlgProfile *profile = self->profile;
  g_autofree guint8 *charges_home = g_new0 (guint8, self->n_stacks);

  forest->dispatch = g_new0 (gint64, forest->n_nodes);
  forest->gc = g_new0 (gint64, forest->n_nodes);

  for (FlgId stack = 0; stack < self->n_stacks; stack++)
    {
      FlgId parent = profile->stacks[stack].parent, node = forest->node_of_stack[stack];
      FlgFlags flags = profile->frames[profile->stacks[stack].frame].flags;
      FlgFate cost;

      if (!(self->fate[stack] & FLG_FATE_HIDDEN) || !reached[stack] || node == FLG_NONE
          || parent == FLG_NONE)
        continue;
      if (self->fate[parent] & FLG_FATE_HIDDEN && !charges_home[parent])
        continue;

      /* What a library spends on them is charged to my code, like the rest of its time. */
      charges_home[stack] = flags & FLG_FLAG_NATIVE || self->fate[stack] & FLG_FATE_LIBRARY;
      if (!(flags & FLG_FLAG_NATIVE))
        continue;

      cost = self->fate[parent] & (FLG_FATE_DISPATCH | FLG_FATE_GC);
      if (flags & (FLG_FLAG_DISPATCH | FLG_FLAG_GC))
        cost = flags & FLG_FLAG_GC ? FLG_FATE_GC : FLG_FATE_DISPATCH;
      self->fate[stack] |= cost;

      forest->flags[node] |= flags & (FLG_FLAG_DISPATCH | FLG_FLAG_GC);
      if (cost != 0 && flg_forest_builder_keeps_samples (self, stack))
        (cost == FLG_FATE_GC ? forest->gc : forest->dispatch)[node] += self->weight[stack];
    }
}

void
flg_forest_builder_finish (FlgForestBuilder *self, FlgForest *forest)
{
  const FlgProfile *profile = self->profile;
  gboolean has_counts = forest->metric->counts_calls && profile->calls != NULL;
  gboolean has_costs =
      profile->flags & FLG_FLAG_NATIVE && profile->flags & (FLG_FLAG_DISPATCH | FLG_FLAG_GC);
  g_autofree guint8 *reached = has_counts || has_costs ? find_reached (self) : NULL;

  place_nodes (self, forest);
  add_flags (forest);
  add_weights (self, forest);
  if (has_counts)
    add_counts (self, reached, forest);
  if (has_costs)
    add_runtime_costs (self, reached, forest);
  forest->is_only_mine = self->is_only_mine;
  forest->weight_outside_mine = self->weight_outside_mine;
  forest->fate = g_steal_pointer (&self->fate);
}
