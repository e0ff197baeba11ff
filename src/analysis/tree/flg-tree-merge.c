/* Merges the siblings that share a key. It goes depth first, so the result is in preorder at once
 * and no hash table is needed. */

#include "flg-label.h"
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
  const Source *source;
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

/* Adds the siblings in [@first, @end) to the bundles from @base on. */
static void
gather (Merger *self, guint base, FlgId first, FlgId end)
{
  for (FlgId member = first; member < end; member = self->source->end[member])
    {
      Bundle *bundle = reach_bundle (self, base, self->links[member]);

      self->links[member] = bundle->first_member;
      bundle->first_member = member;
      bundle->width += self->source->width[member];
    }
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

static void
merge (FlgTree *self, const Source *source)
{
  const FlgKeys *keys = &self->profile->keys[self->level];
  g_autofree FlgId *links = g_new0 (FlgId, source->n_nodes);
  g_autofree guint *bundle_of_key = g_new0 (guint, keys->n_keys);
  g_autofree Bundle *bundles = g_new (Bundle, source->n_nodes);
  Merger merger = { self, source, keys, links, bundle_of_key, bundles };

  for (FlgId node = 0; node < source->n_nodes; node++)
    links[node] = keys->of_frame[source->frame[node]];

  flg_tree_reserve (self, source->n_nodes);
  gather (&merger, 0, 0, source->n_nodes);
  self->extent = arrange (&merger, 0, FLG_NONE, 0);
  while (merger.n_bundles > 0)
    emit_top_bundle (&merger);
}

void
flg_tree_merge (FlgTree *self)
{
  const FlgForest *forest = self->forest;
  g_autofree gint64 *magnitudes = add_up_magnitudes (forest);

  self->group_of_forest_node = g_new (FlgId, forest->n_nodes);
  merge (self,
         &(Source){ SOURCE_COLUMNS (forest), magnitudes != NULL ? magnitudes : forest->total });
  self->n_groups = self->n_nodes;
}

void
flg_tree_merge_branches (FlgTree *self, const FlgTree *branches)
{
  merge (self, &(Source){ SOURCE_COLUMNS (branches), branches->width, branches->group });
}
