#include "flg-call-paths.h"

#include <inttypes.h>

#include "flg-sort.h"

#define MANY_MEMBERS 50000

/* A node that a row stands for, in a list. Bottom-up there is one for each node that has a self
 * weight, and opening a row moves its members on to their callers. */
typedef struct
{
  FlgId node;
  FlgId origin; /* bottom-up, the node whose self weight it carries */
  FlgId next;
  gboolean is_base;
} Member;

static FlgCallPath *
get_row (const FlgCallPaths *self, FlgId row)
{
  return &g_array_index (self->rows, FlgCallPath, row);
}

static Member *
get_member (const FlgCallPaths *self, FlgId member)
{
  return &g_array_index (self->members, Member, member);
}

static const FlgForest *
get_forest (const FlgCallPaths *self, gboolean is_base)
{
  return is_base ? self->forest->base : self->forest;
}

static FlgId
get_key (const FlgCallPaths *self, FlgId frame)
{
  return self->forest->profile->keys[self->level].of_frame[frame];
}

/* Returns the child of @parent that has the key of @frame, which is added if it is missing. The
 * children so far are the rows from @first on. */
static FlgCallPath *
reach_child (FlgCallPaths *self, FlgId parent, FlgId first, FlgId frame)
{
  FlgId *row = &self->row_of_key[get_key (self, frame)];

  if (*row == FLG_NONE || *row < first)
    {
      FlgCallPath child = {
        .frame = frame,
        .parent = parent,
        .depth = parent != FLG_NONE ? get_row (self, parent)->depth + 1 : 0,
        .first_member = FLG_NONE,
      };

      *row = self->rows->len;
      g_array_append_val (self->rows, child);
    }
  return get_row (self, *row);
}

static void
place_member (FlgCallPaths *self, FlgId parent, FlgId first, FlgId id)
{
  Member *member = get_member (self, id);
  const FlgForest *forest = get_forest (self, member->is_base);
  FlgId node = member->node;
  FlgCallPath *row = reach_child (self, parent, first, forest->frame[node]);
  FlgPathWeights *weights = member->is_base ? &row->base : &row->own;

  member->next = row->first_member;
  row->first_member = id;
  row->is_in_base |= member->is_base;
  row->is_in_profile |= !member->is_base;
  row->has_children |=
      self->is_bottom_up ? forest->parent[node] != FLG_NONE : forest->end[node] > node + 1;
  weights->total += self->is_bottom_up ? forest->self[member->origin] : forest->total[node];
  if (node == member->origin)
    weights->self += forest->self[node];
}

static void
add_member (FlgCallPaths *self, FlgId parent, FlgId first, FlgId node, gboolean is_base)
{
  Member member = { .node = node, .origin = node, .is_base = is_base };

  g_array_append_val (self->members, member);
  place_member (self, parent, first, self->members->len - 1);
}

static gint64
get_figure (const FlgCallPaths *self, const FlgCallPath *row, FlgColumn column)
{
  FlgColumn figure = flg_column_get_figure (column);
  gint64 own = figure == FLG_COLUMN_SELF ? row->own.self : row->own.total;
  gint64 base = figure == FLG_COLUMN_SELF ? row->base.self : row->base.total;

  if (column == figure || self->forest->base == NULL)
    return own;
  base = flg_forest_scale_base (self->forest, base);
  return flg_column_is_change (column) ? own - base : base;
}

gint64
flg_call_paths_get_figure (const FlgCallPaths *self, FlgId row, FlgColumn column)
{
  return get_figure (self, get_row (self, row), column);
}

static gint64
get_total (FlgId row, gconstpointer self)
{
  return get_row (self, row)->own.total;
}

static gint64
get_change (FlgId row, gconstpointer self)
{
  return flg_call_paths_get_figure (self, row, FLG_COLUMN_TOTAL_CHANGE);
}

/* Moves each row of @order to its place from @first on, a cycle at a time, and uses @order up. */
static void
permute_rows (FlgCallPaths *self, FlgId first, FlgId *order)
{
  for (FlgId start = first; start < self->rows->len; start++)
    {
      FlgCallPath displaced = *get_row (self, start);
      FlgId row = start;

      while (order[row - first] != start)
        {
          FlgId next = order[row - first];

          *get_row (self, row) = *get_row (self, next);
          order[row - first] = row;
          row = next;
        }
      *get_row (self, row) = displaced;
      order[row - first] = row;
    }
}

/* Returns how many there are. */
static guint
sort_siblings (FlgCallPaths *self, FlgId first)
{
  guint n_rows = self->rows->len - first;
  g_autofree FlgId *order = g_new (FlgId, n_rows + 1);

  for (guint i = 0; i < n_rows; i++)
    order[i] = first + i;
  flg_sort_by_weight (order, n_rows, get_total, self);
  if (self->forest->base != NULL)
    flg_sort_by_weight (order, n_rows, get_change, self);
  permute_rows (self, first, order);
  return n_rows;
}

static void
add_roots (FlgCallPaths *self, gboolean is_base)
{
  const FlgForest *forest = get_forest (self, is_base);

  for (FlgId node = 0; node < forest->n_nodes;
       node = self->is_bottom_up ? node + 1 : forest->end[node])
    if (!self->is_bottom_up || forest->self[node] != 0)
      add_member (self, FLG_NONE, 0, node, is_base);
}

static void
add_children (FlgCallPaths *self, FlgId row)
{
  FlgId first = self->rows->len;

  for (FlgId id = get_row (self, row)->first_member; id != FLG_NONE;)
    {
      Member member = *get_member (self, id);
      const FlgForest *forest = get_forest (self, member.is_base);

      if (!self->is_bottom_up)
        for (FlgId child = member.node + 1; child < forest->end[member.node];
             child = forest->end[child])
          add_member (self, row, first, child, member.is_base);
      else if (forest->parent[member.node] != FLG_NONE)
        {
          get_member (self, id)->node = forest->parent[member.node];
          place_member (self, row, first, id);
        }
      id = member.next;
    }
  get_row (self, row)->first_child = first;
  get_row (self, row)->n_children = sort_siblings (self, first);
}

FlgCallPaths *
flg_call_paths_new (FlgForest *forest, FlgLevel level, gboolean is_bottom_up)
{
  FlgCallPaths *self = g_atomic_rc_box_new (FlgCallPaths);

  *self = (FlgCallPaths){
    .forest = flg_forest_ref (forest),
    .level = level,
    .is_bottom_up = is_bottom_up,
    .rows = g_array_new (FALSE, FALSE, sizeof (FlgCallPath)),
    .members = g_array_new (FALSE, FALSE, sizeof (Member)),
    .row_of_key = flg_ids_new (forest->profile->keys[level].n_keys),
  };
  add_roots (self, FALSE);
  if (forest->base != NULL)
    add_roots (self, TRUE);
  self->n_roots = sort_siblings (self, 0);
  if (self->n_roots > 0)
    self->largest = imaxabs (flg_call_paths_get_figure (self, 0, FLG_COLUMN_TOTAL_CHANGE));
  return self;
}

FlgCallPaths *
flg_call_paths_copy (const FlgCallPaths *self)
{
  FlgCallPaths *copy = g_atomic_rc_box_new (FlgCallPaths);

  *copy = *self;
  copy->forest = flg_forest_ref (self->forest);
  copy->rows = g_array_copy (self->rows);
  copy->members = g_array_copy (self->members);
  copy->row_of_key = flg_ids_new (self->forest->profile->keys[self->level].n_keys);
  return copy;
}

FlgCallPaths *
flg_call_paths_ref (FlgCallPaths *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
paths_clear (gpointer data)
{
  FlgCallPaths *self = data;

  flg_forest_unref (self->forest);
  g_array_unref (self->rows);
  g_array_unref (self->members);
  g_free (self->row_of_key);
}

void
flg_call_paths_unref (FlgCallPaths *self)
{
  g_atomic_rc_box_release_full (self, paths_clear);
}

gboolean
flg_call_paths_is_slow_to_open (const FlgCallPaths *self, FlgId row)
{
  guint n_members = 0;

  if (!get_row (self, row)->has_children || get_row (self, row)->n_children > 0)
    return FALSE;

  for (FlgId id = get_row (self, row)->first_member; id != FLG_NONE && n_members < MANY_MEMBERS;
       id = get_member (self, id)->next)
    {
      const Member *member = get_member (self, id);
      const FlgId *ends = get_forest (self, member->is_base)->end;

      if (self->is_bottom_up)
        n_members++;
      else
        for (FlgId child = member->node + 1; child < ends[member->node] && n_members < MANY_MEMBERS;
             child = ends[child])
          n_members++;
    }
  return n_members == MANY_MEMBERS;
}

void
flg_call_paths_set_open (FlgCallPaths *self, FlgId row, gboolean is_open)
{
  g_return_if_fail (row < self->rows->len);

  if (!get_row (self, row)->has_children)
    return;
  if (is_open && get_row (self, row)->n_children == 0)
    add_children (self, row);
  get_row (self, row)->is_open = is_open;
}

FlgId
flg_call_paths_get_first (const FlgCallPaths *self, FlgId row)
{
  if (row == FLG_NONE)
    return self->n_roots > 0 ? 0 : FLG_NONE;
  return get_row (self, row)->is_open ? get_row (self, row)->first_child : FLG_NONE;
}

static FlgId
get_next_sibling (const FlgCallPaths *self, FlgId row)
{
  FlgId parent = get_row (self, row)->parent;
  FlgId end = parent == FLG_NONE
                  ? self->n_roots
                  : get_row (self, parent)->first_child + get_row (self, parent)->n_children;

  return row + 1 < end ? row + 1 : FLG_NONE;
}

GArray *
flg_call_paths_list (const FlgCallPaths *self)
{
  GArray *list = g_array_set_size (g_array_new (FALSE, FALSE, sizeof (FlgId)), self->rows->len);
  guint n_listed = 0;
  FlgId row = flg_call_paths_get_first (self, FLG_NONE);

  while (row != FLG_NONE)
    {
      FlgId next = flg_call_paths_get_first (self, row);

      g_array_index (list, FlgId, n_listed++) = row;
      for (; next == FLG_NONE && row != FLG_NONE; row = get_row (self, row)->parent)
        next = get_next_sibling (self, row);
      row = next;
    }
  return g_array_set_size (list, n_listed);
}

FlgId
flg_call_paths_open_heaviest (FlgCallPaths *self, FlgId row)
{
  if (row == FLG_NONE)
    row = flg_call_paths_get_first (self, FLG_NONE);
  while (row != FLG_NONE && get_row (self, row)->has_children)
    {
      flg_call_paths_set_open (self, row, TRUE);
      row = flg_call_paths_get_first (self, row);
    }
  return row;
}

/* Opens @parent, and returns the first of its children that equals @frame at @level. */
static FlgId
find_child (FlgCallPaths *self, FlgId parent, FlgId frame, FlgLevel level)
{
  const FlgId *keys = self->forest->profile->keys[level].of_frame;
  FlgId row;

  if (parent != FLG_NONE)
    flg_call_paths_set_open (self, parent, TRUE);
  row = flg_call_paths_get_first (self, parent);
  while (row != FLG_NONE && keys[get_row (self, row)->frame] != keys[frame])
    row = get_next_sibling (self, row);
  return row;
}

/* Follows the path to @node, in the columns of a forest or of a tree. */
static FlgId
reveal_path (FlgCallPaths *self, const FlgId *parents, const FlgId *frames, FlgId node)
{
  g_autoptr (GArray) path = g_array_new (FALSE, FALSE, sizeof (FlgId));
  FlgId row = FLG_NONE;

  for (; node != FLG_NONE; node = parents[node])
    if (!(self->forest->profile->frames[frames[node]].flags & FLG_FLAG_THREAD))
      g_array_append_val (path, frames[node]);

  for (guint i = path->len; i-- > 0;)
    if ((row = find_child (self, row, g_array_index (path, FlgId, i), self->level)) == FLG_NONE)
      break;
  return row;
}

FlgId
flg_call_paths_reveal_frame (FlgCallPaths *self, FlgId frame, FlgLevel level)
{
  const FlgId *keys = self->forest->profile->keys[level].of_frame;

  if (self->is_bottom_up)
    return find_child (self, FLG_NONE, frame, MAX (level, self->level));

  for (const FlgForest *forest = self->forest; forest != NULL; forest = forest->base)
    {
      FlgId heaviest = FLG_NONE;

      for (FlgId node = 0; node < forest->n_nodes; node++)
        if (keys[forest->frame[node]] == keys[frame]
            && (heaviest == FLG_NONE || ABS (forest->total[node]) > ABS (forest->total[heaviest])))
          heaviest = node;
      if (heaviest != FLG_NONE)
        return reveal_path (self, forest->parent, forest->frame, heaviest);
    }
  return FLG_NONE;
}

FlgId
flg_call_paths_reveal_node (FlgCallPaths *self, const FlgTree *tree, FlgId node)
{
  g_return_val_if_fail (tree->level == self->level && node < tree->n_nodes, FLG_NONE);

  if (tree->view->invert != self->is_bottom_up)
    return flg_call_paths_reveal_frame (self, tree->frame[node], tree->level);
  return reveal_path (self, tree->parent, tree->frame, node);
}

guint8 *
flg_call_paths_mark_stacks (const FlgCallPaths *self, FlgId row)
{
  guint8 *is_shown;

  g_return_val_if_fail (!self->is_bottom_up, NULL);

  is_shown = g_new0 (guint8, self->forest->profile->n_stacks + 1);
  for (FlgId id = get_row (self, row)->first_member; id != FLG_NONE;
       id = get_member (self, id)->next)
    if (!get_member (self, id)->is_base)
      is_shown[self->forest->stack[get_member (self, id)->node]] = TRUE;
  return is_shown;
}
