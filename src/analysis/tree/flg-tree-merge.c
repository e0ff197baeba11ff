/* Merges the siblings that share a key. It goes depth first, so the result is in preorder at once
 * and no hash table is needed. */

#include "flg-label.h"
#include "flg-limits.h"
#include "flg-tree-private.h"

/* Most nodes have no more children than this, and the simplest method is then the fastest. */
#define FEW_SIBLINGS 8

/* The columns of what is being merged: the forest, or a rearrangement of it. */
typedef struct
{
  guint n_nodes;
  const FlgId *end, *frame;
  const guint16 *flags;
  const gint64 *self, *total, *dispatch, *gc;
  const guint64 *count;
  const gint64 *width;
  const FlgId *group; /* NULL if each merged node is a group */
} Source;

#define SOURCE_COLUMNS(of)                                                                         \
  (of)->n_nodes, (of)->end, (of)->frame, (of)->flags, (of)->self, (of)->total, (of)->dispatch,     \
      (of)->gc, (of)->count

/* Nodes of the source that will become one tree node. */
typedef struct
{
  FlgId key;
  FlgId first_member;
  FlgId parent;
  gint64 start, width;
} Bundle;

typedef struct
{
  FlgTree *tree;
  const Source *source;     /* NULL while inverting */
  FlgInvertedStack *stacks; /* the members then */
  const FlgKeys *keys;
  FlgId *links;         /* of each node of the source: its key, and once gathered the next member */
  guint *bundle_of_key; /* stale unless it points at a bundle of that key */
  Bundle *bundles;      /* a stack, with the next node on top */
  guint n_bundles;
} Merger;

/* A saved difference has negative weights, which take room too. Returns NULL if there are none. */
static gint64 *
add_up_magnitudes (const FlgForest *forest)
{
  gint64 *widths;
  FlgId first = 0;

  while (first < forest->n_nodes && forest->self[first] >= 0)
    first++;
  if (first == forest->n_nodes)
    return NULL;

  widths = g_new0 (gint64, forest->n_nodes);
  for (FlgId node = forest->n_nodes; node-- > 0;)
    {
      widths[node] += ABS (forest->self[node]);
      if (forest->parent[node] != FLG_NONE)
        widths[forest->parent[node]] += widths[node];
    }
  return widths;
}

/* Returns the bundle of @key among those from @base on, which is added if it is missing. */
static inline Bundle *
reach_bundle (Merger *self, guint base, FlgId key)
{
  guint n_few = MIN (self->n_bundles - base, FEW_SIBLINGS);

  for (guint i = base; i < base + n_few; i++)
    if (self->bundles[i].key == key)
      return &self->bundles[i];

  if (n_few == FEW_SIBLINGS)
    {
      guint index = self->bundle_of_key[key];

      if (index >= base && index < self->n_bundles && self->bundles[index].key == key)
        return &self->bundles[index];
      self->bundle_of_key[key] = self->n_bundles;
    }
  self->bundles[self->n_bundles] = (Bundle){ key, FLG_NONE };
  return &self->bundles[self->n_bundles++];
}

static inline void
enlist (Merger *self, guint base, FlgId member, FlgId key, gint64 width)
{
  Bundle *bundle = reach_bundle (self, base, key);

  self->links[member] = bundle->first_member;
  bundle->first_member = member;
  bundle->width += width;
}

/* Adds the siblings in [@first, @end) to the bundles from @base on. */
static void
gather (Merger *self, guint base, FlgId first, FlgId end)
{
  for (FlgId member = first; member < end; member = self->source->end[member])
    enlist (self, base, member, self->links[member], self->source->width[member]);
}

/* Backwards, as the first sibling must end up on top of the stack. */
static int
compare_bundles (gconstpointer a, gconstpointer b, gpointer data)
{
  const Merger *self = data;
  const Bundle *left = b, *right = a;

  if (self->tree->view->order == FLG_ORDER_NAME)
    {
      int order = flg_label_compare (self->tree->profile, self->keys->first_frame[left->key],
                                     self->keys->first_frame[right->key], self->tree->level);

      if (order != 0)
        return order;
    }
  if (left->width != right->width)
    return left->width > right->width ? -1 : 1;
  return left->key < right->key ? -1 : 1;
}

static void
sort_bundles (Merger *self, Bundle *bundles, guint n_bundles)
{
  if (n_bundles > FEW_SIBLINGS)
    {
      g_qsort_with_data (bundles, (int) n_bundles, sizeof (Bundle), compare_bundles, self);
      return;
    }

  for (guint i = 1; i < n_bundles; i++)
    {
      Bundle bundle = bundles[i];
      guint place = i;

      for (; place > 0 && compare_bundles (&bundles[place - 1], &bundle, self) > 0; place--)
        bundles[place] = bundles[place - 1];
      bundles[place] = bundle;
    }
}

/* Orders the bundles from @base on, and returns where the last one ends. */
static gint64
arrange (Merger *self, guint base, FlgId parent, gint64 position)
{
  if (self->n_bundles - base > 1)
    sort_bundles (self, self->bundles + base, self->n_bundles - base);
  for (guint i = self->n_bundles; i-- > base;)
    {
      self->bundles[i].parent = parent;
      self->bundles[i].start = position;
      position += self->bundles[i].width;
    }
  return position;
}

static void
emit_top_bundle (Merger *self)
{
  const Source *source = self->source;
  FlgTree *tree = self->tree;
  Bundle bundle = self->bundles[--self->n_bundles];
  guint base = self->n_bundles;
  FlgId node =
      flg_tree_append (tree, bundle.parent, source->frame[bundle.first_member],
                       source->group != NULL ? source->group[bundle.first_member] : tree->n_nodes);

  tree->start[node] = bundle.start;
  tree->width[node] = bundle.width;
  for (FlgId member = bundle.first_member; member != FLG_NONE; member = self->links[member])
    {
      if (source->group == NULL)
        tree->group_of_forest_node[member] = node;
      tree->flags[node] |= source->flags[member];
      tree->self[node] += source->self[member];
      tree->total[node] += source->total[member];
      if (source->count != NULL)
        tree->count[node] += source->count[member];
      if (source->dispatch != NULL)
        {
          tree->dispatch[node] += source->dispatch[member];
          tree->gc[node] += source->gc[member];
        }
      gather (self, base, member + 1, source->end[member]);
    }
  arrange (self, base, node, bundle.start);
}

static gboolean
merger_init (Merger *self, FlgTree *tree, guint n_members, GError **error)
{
  if (!flg_limits_check_view ((guint64) n_members * (sizeof (FlgId) + sizeof (Bundle)), error))
    return FALSE;
  self->tree = tree;
  self->keys = &tree->profile->keys[tree->level];
  self->links = g_new (FlgId, n_members);
  self->bundle_of_key = g_new0 (guint, self->keys->n_keys);
  self->bundles = g_new (Bundle, n_members);
  return TRUE;
}

static void
merger_clear (Merger *self)
{
  g_free (self->links);
  g_free (self->bundle_of_key);
  g_free (self->bundles);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Merger, merger_clear)

static gboolean
merge (FlgTree *self, const Source *source, GCancellable *cancellable, GError **error)
{
  g_auto (Merger) merger = { .source = source };

  if (!flg_tree_make_room (self, source->n_nodes, error)
      || !merger_init (&merger, self, source->n_nodes, error))
    return FALSE;
  for (FlgId node = 0; node < source->n_nodes; node++)
    merger.links[node] = merger.keys->of_frame[source->frame[node]];

  gather (&merger, 0, 0, source->n_nodes);
  self->extent = arrange (&merger, 0, FLG_NONE, 0);
  while (merger.n_bundles > 0)
    {
      if (flg_tree_is_cancelled (self->n_nodes, cancellable, error))
        return FALSE;
      emit_top_bundle (&merger);
    }
  return TRUE;
}

gboolean
flg_tree_merge (FlgTree *self, GCancellable *cancellable, GError **error)
{
  const FlgForest *forest = self->forest;
  g_autofree gint64 *magnitudes = add_up_magnitudes (forest);
  Source source = { SOURCE_COLUMNS (forest), magnitudes != NULL ? magnitudes : forest->total };

  self->group_of_forest_node = g_new (FlgId, forest->n_nodes);
  if (!merge (self, &source, cancellable, error))
    return FALSE;
  self->n_groups = self->n_nodes;
  return TRUE;
}

gboolean
flg_tree_merge_branches (FlgTree *self, const FlgTree *branches, GCancellable *cancellable,
                         GError **error)
{
  return merge (self, &(Source){ SOURCE_COLUMNS (branches), branches->width, branches->group },
                cancellable, error);
}

static FlgId
get_next_frame (const Merger *self, const FlgInvertedStack *stack)
{
  return stack->thread_frame != FLG_NONE ? stack->thread_frame
                                         : self->tree->forest->frame[stack->node];
}

static void
gather_inverted (Merger *self, guint base, FlgId member)
{
  const FlgInvertedStack *stack = &self->stacks[member];

  enlist (self, base, member, self->keys->of_frame[get_next_frame (self, stack)],
          ABS (stack->weight));
}

/* Adds the next frame of @stack to @node, and returns whether another follows. */
static gboolean
step_outwards (FlgTree *tree, FlgId node, FlgInvertedStack *stack)
{
  tree->total[node] += stack->weight;
  if (stack->thread_frame != FLG_NONE)
    {
      stack->thread_frame = FLG_NONE;
      return TRUE;
    }

  if (stack->depth++ == 0)
    {
      tree->self[node] += stack->weight;
      if (tree->count != NULL)
        tree->count[node] += stack->count;
      if (tree->dispatch != NULL)
        {
          tree->dispatch[node] += stack->dispatch;
          tree->gc[node] += stack->gc;
        }
    }
  tree->flags[node] |= tree->forest->flags[stack->node];
  stack->node = tree->forest->parent[stack->node];
  return stack->node != FLG_NONE && stack->depth < stack->max_depth;
}

static void
emit_inverted_bundle (Merger *self)
{
  FlgTree *tree = self->tree;
  Bundle bundle = self->bundles[--self->n_bundles];
  guint base = self->n_bundles;
  const FlgInvertedStack *first = &self->stacks[bundle.first_member];
  FlgId node = flg_tree_append (tree, bundle.parent, get_next_frame (self, first),
                                first->thread_frame != FLG_NONE ? tree->n_groups - 1 : bundle.key);

  tree->start[node] = bundle.start;
  tree->width[node] = bundle.width;
  for (FlgId member = bundle.first_member, next; member != FLG_NONE; member = next)
    {
      next = self->links[member];
      if (step_outwards (tree, node, &self->stacks[member]))
        gather_inverted (self, base, member);
    }
  arrange (self, base, node, bundle.start);
}

/* A stack is in one bundle at a time, so nothing is held but the stacks and the result. */
gboolean
flg_tree_merge_inverted (FlgTree *self, FlgInvertedStack *stacks, guint n_stacks,
                         GCancellable *cancellable, GError **error)
{
  g_auto (Merger) merger = { .stacks = stacks };

  if (!merger_init (&merger, self, n_stacks, error))
    return FALSE;
  for (FlgId member = 0; member < n_stacks; member++)
    gather_inverted (&merger, 0, member);

  self->extent = arrange (&merger, 0, FLG_NONE, 0);
  while (merger.n_bundles > 0)
    {
      if (flg_tree_is_cancelled (self->n_nodes, cancellable, error)
          || !flg_tree_make_room (self, 1, error))
        return FALSE;
      emit_inverted_bundle (&merger);
    }
  return TRUE;
}
