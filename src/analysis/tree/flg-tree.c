#include "config.h"

#include <glib/gi18n.h>
#include <string.h>

#include "flg-comparison.h"
#include "flg-label.h"
#include "flg-limits.h"
#include "flg-pages.h"
#include "flg-parallel.h"
#include "flg-tree-private.h"

/* About what a node takes in the columns that grow, and in those that are added at the end. */
#define NODE_BYTES 74
#define INDEX_BYTES 24

/* A tree can have far more nodes than its profile has stacks. This many take two gigabytes. */
#define MAX_NEW_NODES (FLG_MAX_ROWS / 4)

G_DEFINE_FINAL_TYPE (FlgTree, flg_tree, G_TYPE_OBJECT)

static void
flg_tree_finalize (GObject *object)
{
  FlgTree *self = FLG_TREE (object);
  gpointer columns[] = {
    self->parent,      self->end,      self->depth, self->frame,
    self->flags,       self->self,     self->total, self->count,
    self->dispatch,    self->gc,       self->start, self->width,
    self->depth_start, self->by_depth, self->group, self->group_of_forest_node,
    self->intervals,   self->time,     self->lanes,
  };

  for (guint i = 0; i < G_N_ELEMENTS (columns); i++)
    g_free (columns[i]);
  g_clear_pointer (&self->comparison, flg_comparison_free);
  g_clear_pointer (&self->invalidations, flg_invalidations_unref);
  g_ptr_array_unref (self->warnings);
  flg_forest_unref (self->forest);

  G_OBJECT_CLASS (flg_tree_parent_class)->finalize (object);
}

static void
flg_tree_class_init (FlgTreeClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = flg_tree_finalize;
}

static void
flg_tree_init (FlgTree *self)
{
}

FlgTree *
flg_tree_new_empty (FlgForest *forest)
{
  FlgTree *self = g_object_new (FLG_TYPE_TREE, NULL);

  self->forest = flg_forest_ref (forest);
  self->warnings = g_ptr_array_copy (forest->warnings, flg_copy_text, NULL);
  self->profile = forest->profile;
  self->view = forest->view;
  self->metric = forest->metric;
  self->level = forest->view->level;
  return self;
}

static void
resize (FlgTree *self, guint capacity)
{
  self->capacity = capacity;
  self->parent = flg_renew_large (FlgId, self->parent, capacity);
  self->depth = flg_renew_large (guint32, self->depth, capacity);
  self->frame = flg_renew_large (FlgId, self->frame, capacity);
  self->group = flg_renew_large (FlgId, self->group, capacity);
  self->flags = flg_renew_large (guint16, self->flags, capacity);
  self->self = flg_renew_large (gint64, self->self, capacity);
  self->total = flg_renew_large (gint64, self->total, capacity);
  self->start = flg_renew_large (gint64, self->start, capacity);
  self->width = flg_renew_large (gint64, self->width, capacity);
  if (self->view->order == FLG_ORDER_TIME && self->profile->samples.time != NULL)
    self->time = flg_renew_large (gint64, self->time, capacity);
  if (self->forest->count != NULL)
    self->count = flg_renew_large (guint64, self->count, capacity);
  if (self->forest->dispatch != NULL)
    {
      self->dispatch = flg_renew_large (gint64, self->dispatch, capacity);
      self->gc = flg_renew_large (gint64, self->gc, capacity);
    }
}

static gboolean
enlarge (FlgTree *self, guint n_nodes, GError **error)
{
  guint limit = MIN (flg_limits_get_max_rows (), self->forest->n_nodes + MAX_NEW_NODES);
  guint capacity = CLAMP (self->capacity + self->capacity / 2, n_nodes, limit);

  if (n_nodes > limit)
    return flg_fail (error, FLG_ERROR_LIMIT,
                     _ ("this view has more nodes than the limit of %u; focus on a frame, or "
                        "choose fewer threads or a shorter range"),
                     limit);
  if (!flg_limits_check_view ((guint64) (capacity - self->capacity) * NODE_BYTES
                                  + (guint64) capacity * INDEX_BYTES,
                              error))
    return FALSE;
  resize (self, capacity);
  return TRUE;
}

gboolean
flg_tree_make_room (FlgTree *self, guint n_more, GError **error)
{
  return self->n_nodes + n_more <= self->capacity || enlarge (self, self->n_nodes + n_more, error);
}

void
flg_tree_init_node (FlgTree *self, FlgId node, FlgId parent, FlgId frame, FlgId group)
{
  self->parent[node] = parent;
  self->depth[node] = parent == FLG_NONE ? 0 : self->depth[parent] + 1;
  self->frame[node] = frame;
  self->group[node] = group;
  self->flags[node] = 0;
  self->self[node] = self->total[node] = 0;
  if (self->count != NULL)
    self->count[node] = 0;
  if (self->dispatch != NULL)
    self->dispatch[node] = self->gc[node] = 0;
}

FlgId
flg_tree_append (FlgTree *self, FlgId parent, FlgId frame, FlgId group)
{
  FlgId node = self->n_nodes++;

  flg_tree_init_node (self, node, parent, frame, group);
  self->n_depths = MAX (self->n_depths, self->depth[node] + 1);
  return node;
}

static void
close_gap (gpointer column, gsize item_size, FlgId first, FlgId end, guint gap)
{
  char *bytes = column;

  if (column != NULL)
    memmove (bytes + (first - gap) * item_size, bytes + first * item_size,
             (end - first) * item_size);
}

void
flg_tree_append_run (FlgTree *self, FlgId first, FlgId end)
{
  guint gap = first - self->n_nodes;

#define CLOSE_GAP(column) close_gap (self->column, sizeof *self->column, first, end, gap)

  self->n_nodes += end - first;
  if (gap == 0)
    return;

  for (FlgId node = first; node < end; node++)
    {
      FlgId parent = self->parent[node];

      self->parent[node - gap] = parent != FLG_NONE && parent >= first ? parent - gap : parent;
    }
  CLOSE_GAP (depth);
  CLOSE_GAP (frame);
  CLOSE_GAP (group);
  CLOSE_GAP (flags);
  CLOSE_GAP (self);
  CLOSE_GAP (total);
  CLOSE_GAP (start);
  CLOSE_GAP (width);
  CLOSE_GAP (count);
  CLOSE_GAP (dispatch);
  CLOSE_GAP (gc);
#undef CLOSE_GAP
}

void
flg_tree_find_ends (FlgTree *self)
{
  self->end = flg_new_scattered (self->n_nodes, sizeof (FlgId), 0);
  for (FlgId node = self->n_nodes; node-- > 0;)
    {
      FlgId parent = self->parent[node];

      self->end[node] = MAX (self->end[node], node + 1);
      if (parent != FLG_NONE)
        self->end[parent] = MAX (self->end[parent], self->end[node]);
    }
}

typedef struct
{
  FlgTree *tree;
  FlgId first, end;
  guint *places; /* of each depth: where the next of these nodes goes */
} IndexHalf;

static gpointer
fill_index (gpointer data)
{
  const IndexHalf *half = data;
  FlgTree *self = half->tree;

  for (FlgId node = half->first; node < half->end; node++)
    {
      guint place = half->places[self->depth[node]]++;

      self->by_depth[place] = node;
      self->intervals[place] =
          (FlgInterval){ self->start[node], self->start[node] + self->width[node] };
    }
  return NULL;
}

/* A counting sort. */
static void
index_by_depth (FlgTree *self)
{
  FlgId middle = self->n_nodes / 2;
  g_autofree guint *left = g_new0 (guint, self->n_depths + 1);
  g_autofree guint *right = g_new0 (guint, self->n_depths + 1);

  self->by_depth = flg_new_large (FlgId, self->n_nodes);
  self->intervals = flg_new_large (FlgInterval, self->n_nodes);
  self->depth_start = g_new0 (guint, self->n_depths + 1);

  for (FlgId node = 0; node < self->n_nodes; node++)
    (node < middle ? left : right)[self->depth[node]]++;
  for (guint depth = 0; depth < self->n_depths; depth++)
    {
      self->depth_start[depth + 1] = self->depth_start[depth] + left[depth] + right[depth];
      right[depth] = self->depth_start[depth] + left[depth];
      left[depth] = self->depth_start[depth];
    }

  flg_run_halves (fill_index, &(IndexHalf){ self, 0, middle, left },
                  &(IndexHalf){ self, middle, self->n_nodes, right }, self->n_nodes);
}

static gboolean
add_nodes (FlgTree *self, GCancellable *cancellable, GError **error)
{
  if (self->view->order == FLG_ORDER_TIME)
    return flg_tree_lay_out_in_time (self, cancellable, error);
  if (self->view->invert || self->view->split)
    return flg_tree_rearrange (self, cancellable, error);
  return flg_tree_merge (self, cancellable, error);
}

static FlgTree *
grow (FlgForest *forest, GCancellable *cancellable, GError **error)
{
  g_autoptr (FlgTree) self = flg_tree_new_empty (forest);

  if (!add_nodes (self, cancellable, error)
      || g_cancellable_set_error_if_cancelled (cancellable, error))
    return NULL;

  resize (self, MAX (self->n_nodes, 1));
  flg_tree_find_ends (self);
  if (self->view->order == FLG_ORDER_TIME && self->view->gaps == FLG_NARROW)
    flg_tree_insert_breaks (self);
  index_by_depth (self);
  return g_steal_pointer (&self);
}

FlgTree *
flg_tree_new_for_forest (FlgForest *forest, GCancellable *cancellable, GError **error)
{
  g_autoptr (FlgTree) self = grow (forest, cancellable, error);
  g_autoptr (FlgTree) base = NULL;

  if (self != NULL && forest->base != NULL)
    {
      if ((base = grow (forest->base, cancellable, error)) == NULL)
        return NULL;
      for (guint i = forest->base->warnings->len; i < base->warnings->len; i++)
        g_ptr_array_add (self->warnings, g_strdup_printf ("%s: %s", self->profile->base_name,
                                                          (char *) base->warnings->pdata[i]));
      if ((self->comparison = flg_comparison_new (self, base, cancellable, error)) == NULL)
        return NULL;
    }
  if (self != NULL && flg_invalidations_are_logged (self->profile))
    self->invalidations = flg_invalidations_new (self->profile);
  return g_steal_pointer (&self);
}

FlgTree *
flg_tree_new (FlgProfile *profile, const FlgView *view, GCancellable *cancellable, GError **error)
{
  g_autoptr (FlgForest) forest = flg_forest_new (profile, view, cancellable, error);

  return forest != NULL ? flg_tree_new_for_forest (forest, cancellable, error) : NULL;
}

guint
flg_tree_count_thread_roots (const FlgTree *self)
{
  guint n_roots = 0;

  for (FlgId root = 0; self->view->split && root < self->n_nodes; root = self->end[root])
    n_roots += (self->profile->frames[self->frame[root]].flags & FLG_FLAG_THREAD) != 0;
  return n_roots;
}

guint
flg_tree_bisect_row (const FlgTree *self, FlgPlaces row, gint64 position)
{
  guint low = row.first, high = row.end;

  while (low < high)
    {
      guint middle = low + (high - low) / 2;

      if (self->intervals[middle].end > position)
        high = middle;
      else
        low = middle + 1;
    }
  return low;
}

guint
flg_tree_bisect (const FlgTree *self, guint depth, gint64 position)
{
  return flg_tree_bisect_row (self, flg_tree_get_row (self, NULL, depth), position);
}

static FlgId
find_neighbour (const FlgTree *self, FlgId node, int direction)
{
  FlgPlaces places = flg_tree_get_row (self, flg_tree_find_lane (self, node), self->depth[node]);
  const FlgId *row = self->by_depth + places.first;
  guint length = places.end - places.first;
  guint index = flg_ids_bisect (row, length, node);

  if (direction < 0)
    return index > 0 ? row[index - 1] : FLG_NONE;
  return index + 1 < length ? row[index + 1] : FLG_NONE;
}

FlgId
flg_tree_step (const FlgTree *self, FlgId node, FlgStep step)
{
  FlgId widest = FLG_NONE;

  g_return_val_if_fail (node < self->n_nodes, FLG_NONE);

  if (step == FLG_STEP_PARENT)
    return self->parent[node];
  if (step != FLG_STEP_CHILD)
    return find_neighbour (self, node, step == FLG_STEP_NEXT ? 1 : -1);

  for (FlgId child = node + 1; child < self->end[node]; child = self->end[child])
    if (widest == FLG_NONE || self->width[child] > self->width[widest])
      widest = child;
  return widest;
}

/* Follows the frames of a group to the profile's stacks, and from there into the other forest. The
 * heaviest one wins, and a caller stands in only if all of them are hidden. */
static FlgId
translate_group (const FlgTree *self, const FlgTree *other, FlgId group)
{
  const FlgForest *forest = self->forest;
  FlgId shown = FLG_NONE, caller = FLG_NONE;

  for (FlgId source = 0; source < other->forest->n_nodes; source++)
    if (other->group_of_forest_node[source] == group)
      {
        FlgId stack = other->forest->stack[source], target = forest->node_of_stack[stack];
        FlgId *best = forest->fate[stack] & FLG_FATE_HIDDEN ? &caller : &shown;

        if (target != FLG_NONE
            && (*best == FLG_NONE || ABS (forest->total[target]) > ABS (forest->total[*best])))
          *best = target;
      }
  if (shown == FLG_NONE)
    shown = caller;
  return shown != FLG_NONE ? self->group_of_forest_node[shown] : FLG_NONE;
}

/* Returns the @wanted one, counted from 0, of the children of @parent that equal @node of @other;
 * the last if there are fewer. It stops at @before, and says in @n_found how many it met. */
static FlgId
find_namesake (const FlgTree *self, FlgId parent, FlgId before, const FlgTree *other, FlgId node,
               guint wanted, guint *n_found)
{
  FlgId end = MIN (before, parent == FLG_NONE ? self->n_nodes : self->end[parent]),
        found = FLG_NONE;

  *n_found = 0;
  for (FlgId child = parent == FLG_NONE ? 0 : parent + 1; child < end && *n_found <= wanted;
       child = self->end[child])
    if (flg_label_equal (self->profile, self->frame[child], other->profile, other->frame[node],
                         self->level))
      {
        found = child;
        ++*n_found;
      }
  return found;
}

static FlgId
follow_names (const FlgTree *self, const FlgTree *other, FlgId node)
{
  g_autoptr (GArray) path = g_array_new (FALSE, FALSE, sizeof (FlgId));
  FlgId found = FLG_NONE;

  for (; node != FLG_NONE; node = other->parent[node])
    g_array_append_val (path, node);

  for (guint i = path->len; i-- > 0;)
    {
      FlgId step = g_array_index (path, FlgId, i);
      guint n_earlier, n_found;

      /* In time order, siblings can be equal. */
      find_namesake (other, other->parent[step], step, other, step, G_MAXUINT, &n_earlier);
      found = find_namesake (self, found, FLG_NONE, other, step, n_earlier, &n_found);
      if (found == FLG_NONE)
        break;
    }
  return found;
}

/* Between two timelines, whether @candidate lies in the lane of @node of @other, and began with it.
 */
static gboolean
is_same_moment (const FlgTree *self, FlgId candidate, const FlgTree *other, FlgId node)
{
  return self->time != NULL && other->time != NULL && self->time[candidate] == other->time[node]
         && (self->view->lanes != other->view->lanes
             || flg_tree_find_lane (self, candidate)->row == flg_tree_find_lane (other, node)->row);
}

FlgId
flg_tree_find_counterpart (const FlgTree *self, const FlgTree *other, FlgId node)
{
  FlgId group, widest = FLG_NONE;

  g_return_val_if_fail (node < other->n_nodes, FLG_NONE);

  if (self->profile != other->profile)
    return follow_names (self, other, node);

  group = translate_group (self, other, other->group[node]);
  for (FlgId candidate = 0; group != FLG_NONE && candidate < self->n_nodes; candidate++)
    {
      if (self->group[candidate] != group)
        continue;
      if (is_same_moment (self, candidate, other, node))
        return candidate;
      if (widest == FLG_NONE || self->width[candidate] > self->width[widest])
        widest = candidate;
    }
  return widest;
}

FlgId
flg_tree_find_stack (const FlgTree *self, FlgId node)
{
  const FlgForest *forest = self->forest;
  FlgId heaviest = FLG_NONE;

  for (FlgId member = 0; member < forest->n_nodes; member++)
    if (self->group_of_forest_node[member] == self->group[node]
        && (heaviest == FLG_NONE || forest->total[member] > forest->total[heaviest]))
      heaviest = member;
  return heaviest != FLG_NONE ? forest->stack[heaviest] : FLG_NONE;
}

FlgId
flg_tree_find_victim (const FlgTree *self, FlgId node)
{
  const FlgForest *forest = self->forest;
  FlgFlags wanted = self->flags[node] & FLG_FLAG_RECOMPILED;
  FlgId victim = FLG_NONE;
  gint64 most = G_MININT64;

  for (FlgId member = 0; self->invalidations != NULL && member < forest->n_nodes; member++)
    if (self->group_of_forest_node[member] == self->group[node])
      {
        FlgId own = self->invalidations->node_of_stack[forest->stack[member]];

        if (own != FLG_NONE && (forest->flags[member] & wanted) == wanted
            && forest->total[member] > most)
          {
            most = forest->total[member];
            victim = own;
          }
      }
  return victim;
}
