/* Merges the siblings that share a key. It goes depth first, so the result is in preorder at once
 * and no hash table is needed. Near the roots it divides the subtrees between two threads. */

#include <string.h>

#include "flg-label.h"
#include "flg-limits.h"
#include "flg-pages.h"
#include "flg-parallel.h"
#include "flg-tree-private.h"

/* Most nodes have no more children than this, and the simplest method is then the fastest. */
#define FEW_SIBLINGS 8

/* A subtree of at most this many nodes fits into the nearest caches. */
#define SMALL_SUBTREE 512
#define CACHE_LINE 64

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
  GCancellable *cancellable;
  FlgId next_node; /* unless inverting, the tree counts its nodes and depths only at the end */
  guint n_depths;
  FlgId fetched_first, fetched_end; /* the last small subtree of the source */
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

static inline void
prefetch_column (gconstpointer column, gsize item_size, FlgId first, FlgId end)
{
  for (gsize offset = first * item_size; offset < end * item_size; offset += CACHE_LINE)
    __builtin_prefetch ((const char *) column + offset);
}

/* Sorted siblings are visited in an order that the processor cannot foresee, so it would wait for
 * each line of the cache in turn. */
static void
prefetch_subtree (Merger *self, FlgId first)
{
  const Source *source = self->source;
  FlgId end = source->end[first];

  if (end - first > SMALL_SUBTREE)
    return;
  self->fetched_first = first;
  self->fetched_end = end;
  prefetch_column (source->end, sizeof (FlgId), first, end);
  prefetch_column (self->links, sizeof (FlgId), first, end);
  prefetch_column (source->total, sizeof (gint64), first, end);
  prefetch_column (source->self, sizeof (gint64), first, end);
  prefetch_column (source->frame, sizeof (FlgId), first, end);
  prefetch_column (source->flags, sizeof (guint16), first, end);
}

static void
emit_top_bundle (Merger *self)
{
  const Source *source = self->source;
  FlgTree *tree = self->tree;
  Bundle bundle = self->bundles[--self->n_bundles];
  guint base = self->n_bundles;
  FlgId node = self->next_node++;

  flg_tree_init_node (tree, node, bundle.parent, source->frame[bundle.first_member],
                      source->group != NULL ? source->group[bundle.first_member] : node);
  self->n_depths = MAX (self->n_depths, tree->depth[node] + 1);
  tree->start[node] = bundle.start;
  tree->width[node] = bundle.width;
  if (bundle.first_member - self->fetched_first >= self->fetched_end - self->fetched_first)
    prefetch_subtree (self, bundle.first_member);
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

/* It borrows @links. */
static gboolean
merger_init (Merger *self, FlgTree *tree, FlgId *links, guint n_members, GError **error)
{
  if (!flg_limits_check_view ((guint64) n_members * sizeof (Bundle), error))
    return FALSE;
  self->tree = tree;
  self->keys = &tree->profile->keys[tree->level];
  self->links = links;
  self->bundle_of_key = g_new0 (guint, self->keys->n_keys);
  self->bundles = g_new (Bundle, n_members + 1);
  return TRUE;
}

static void
merger_clear (Merger *self)
{
  g_free (self->bundle_of_key);
  g_free (self->bundles);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Merger, merger_clear)

/* The most nodes that the subtree of a bundle can get. */
static guint
measure_bundle (const Merger *self, guint index)
{
  guint size = 0;

  for (FlgId member = self->bundles[index].first_member; member != FLG_NONE;
       member = self->links[member])
    size += self->source->end[member] - member;
  return size;
}

/* Leaves about half of the work to @left, and gives the bundles that follow it to @right, which
 * writes past all that @left can need. No node of the source is in bundles of both. */
static gboolean
divide (Merger *left, Merger *right, GError **error)
{
  guint n_members = left->source->n_nodes, n_kept = 0, n_given;

  while (left->n_bundles > 0 && measure_bundle (left, left->n_bundles - 1) > n_members / 2)
    {
      if (flg_tree_is_cancelled (left->next_node, left->cancellable, error))
        return FALSE;
      emit_top_bundle (left);
    }

  for (n_given = left->n_bundles; n_given > 0; n_given--)
    {
      guint size = measure_bundle (left, n_given - 1);

      if (n_kept + size / 2 > n_members / 2)
        break;
      n_kept += size;
    }

  if (!merger_init (right, left->tree, left->links, n_members - n_kept, error))
    return FALSE;
  right->next_node = left->next_node + n_kept;
  right->n_bundles = n_given;
  left->n_bundles -= n_given;
  memcpy (right->bundles, left->bundles, n_given * sizeof (Bundle));
  memmove (left->bundles, left->bundles + n_given, left->n_bundles * sizeof (Bundle));
  return TRUE;
}

/* It works on a copy, so that the two threads write to no common line of the cache. */
static gpointer
emit_bundles (gpointer data)
{
  Merger self = *(Merger *) data;

  while (self.n_bundles > 0 && !flg_tree_is_cancelled (self.next_node, self.cancellable, NULL))
    emit_top_bundle (&self);
  *(Merger *) data = self;
  return NULL;
}

/* Each node is a group, and those from @first on have moved up by @gap. */
static void
renumber_groups (FlgTree *self, FlgId first, guint gap)
{
  for (FlgId node = first - gap; node < self->n_nodes; node++)
    self->group[node] = node;
  for (FlgId member = 0; member < self->forest->n_nodes; member++)
    self->group_of_forest_node[member] -= self->group_of_forest_node[member] >= first ? gap : 0;
}

static gboolean
merge (FlgTree *self, const Source *source, GCancellable *cancellable, GError **error)
{
  g_auto (Merger) left = { .source = source, .cancellable = cancellable };
  g_auto (Merger) right = left;
  g_autofree FlgId *links = NULL;
  FlgId first_right;

  if (!flg_tree_make_room (self, source->n_nodes, error))
    return FALSE;
  links = flg_new_large (FlgId, source->n_nodes);
  if (!merger_init (&left, self, links, source->n_nodes, error))
    return FALSE;
  for (FlgId node = 0; node < source->n_nodes; node++)
    links[node] = left.keys->of_frame[source->frame[node]];

  gather (&left, 0, 0, source->n_nodes);
  self->extent = arrange (&left, 0, FLG_NONE, 0);
  if (!divide (&left, &right, error))
    return FALSE;
  first_right = right.next_node;
  flg_run_halves (emit_bundles, &left, &right, source->n_nodes);
  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return FALSE;

  self->n_nodes = left.next_node;
  self->n_depths = MAX (left.n_depths, right.n_depths);
  flg_tree_append_run (self, first_right, right.next_node);
  if (source->group == NULL && first_right > left.next_node)
    renumber_groups (self, first_right, first_right - left.next_node);
  return TRUE;
}

gboolean
flg_tree_merge (FlgTree *self, GCancellable *cancellable, GError **error)
{
  const FlgForest *forest = self->forest;
  g_autofree gint64 *magnitudes = add_up_magnitudes (forest);
  Source source = { SOURCE_COLUMNS (forest), magnitudes != NULL ? magnitudes : forest->total };

  self->group_of_forest_node = flg_new_large (FlgId, forest->n_nodes);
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
  g_autofree FlgId *links = NULL;

  if (!flg_limits_check_view ((guint64) n_stacks * sizeof (FlgId), error))
    return FALSE;
  links = flg_new_large (FlgId, n_stacks);
  if (!merger_init (&merger, self, links, n_stacks, error))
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
