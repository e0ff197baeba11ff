/* Holds random views of random profiles against the naive model. */

#include "flg-matches.h"
#include "flg-signatures.h"
#include "naive.h"

#define N_SEEDS 200

typedef struct
{
  GRand *rand;
  const NaiveProfile *naive;
  GArray *samples;
  const FlgView *view;
  FlgTree *tree;
} Case;

typedef struct
{
  const char *path;
  void (*check) (const Case *self);
} Property;

static guint
get_key (const Case *self, FlgId frame, FlgLevel level)
{
  return self->naive->frames[frame].keys[level];
}

static char *
dup_path (const Case *self, const FlgTree *tree, FlgId node, FlgLevel level)
{
  GString *path = g_string_new (NULL);

  for (; node != FLG_NONE; node = tree->parent[node])
    {
      g_autofree char *step = g_strdup_printf ("/%u", get_key (self, tree->frame[node], level));

      g_string_prepend (path, step);
    }
  return g_string_free (path, FALSE);
}

static void
check_sums (const Case *self)
{
  const FlgTree *tree = self->tree;
  gint64 weight = 0;

  for (FlgId node = 0; node < tree->n_nodes; node++)
    {
      gint64 total = tree->self[node];

      for (FlgId child = node + 1; child < tree->end[node]; child = tree->end[child])
        total += tree->total[child];
      g_assert_cmpint (tree->total[node], ==, total);
      weight += tree->self[node];
    }
  g_assert_cmpint (weight, ==, naive_weigh (self->samples));
  g_assert_cmpint (weight, ==, tree->forest->weight);
}

/* Their widths are not their weights; test-timeline.c has them. */
static gboolean
has_timed_samples (const FlgTree *tree)
{
  return tree->clock != FLG_CLOCK_NONE && !tree->metric->spans_time;
}

static void
assert_siblings_fit (const FlgTree *tree, FlgId parent)
{
  gboolean are_roots = parent == FLG_NONE;
  gint64 position = are_roots ? 0 : tree->start[parent];
  gint64 limit = are_roots ? tree->extent : position + tree->width[parent];
  FlgId end = are_roots ? tree->n_nodes : tree->end[parent];

  for (FlgId node = are_roots ? 0 : parent + 1; node < end; node = tree->end[node])
    {
      g_assert_cmpuint (tree->parent[node], ==, parent);
      g_assert_cmpuint (tree->depth[node], ==, are_roots ? 0 : tree->depth[parent] + 1);
      if (are_roots && tree->n_lanes > 0 && flg_tree_find_lane (tree, node)->first == node)
        position = 0;
      g_assert_cmpint (tree->start[node], >=, position);
      g_assert_cmpint (tree->width[node], >=,
                       has_timed_samples (tree) ? 0 : ABS (tree->total[node]));
      position = tree->start[node] + tree->width[node];
      g_assert_cmpint (position, <=, limit);
    }
}

static void
check_nesting (const Case *self)
{
  assert_siblings_fit (self->tree, FLG_NONE);
  for (FlgId node = 0; node < self->tree->n_nodes; node++)
    assert_siblings_fit (self->tree, node);
}

static void
check_row (const FlgTree *tree, const FlgTreeLane *lane, FlgPlaces row)
{
  guint first = row.first;

  for (guint i = row.first; i < row.end; i++)
    {
      g_assert_true (flg_tree_find_lane (tree, tree->by_depth[i]) == lane);
      g_assert_cmpuint (flg_tree_step (tree, tree->by_depth[i], FLG_STEP_PREVIOUS), ==,
                        i > row.first ? tree->by_depth[i - 1] : FLG_NONE);
      g_assert_cmpuint (flg_tree_step (tree, tree->by_depth[i], FLG_STEP_NEXT), ==,
                        i + 1 < row.end ? tree->by_depth[i + 1] : FLG_NONE);
    }
  for (gint64 position = -1; position <= tree->extent; position++)
    {
      while (first < row.end
             && tree->start[tree->by_depth[first]] + tree->width[tree->by_depth[first]] <= position)
        first++;
      g_assert_cmpuint (flg_tree_bisect_row (tree, row, position), ==, first);
    }
}

static void
check_depth_index (const Case *self)
{
  const FlgTree *tree = self->tree;
  guint place = 0;

  for (guint depth = 0; depth < tree->n_depths; depth++)
    {
      guint first = place;

      g_assert_cmpuint (tree->depth_start[depth], ==, first);
      for (FlgId node = 0; node < tree->n_nodes; node++)
        if (tree->depth[node] == depth)
          g_assert_cmpuint (tree->by_depth[place++], ==, node);
      g_assert_cmpuint (place, >, first);

      for (guint i = 0; i < MAX (tree->n_lanes, 1); i++)
        {
          const FlgTreeLane *lane = tree->n_lanes > 0 ? &tree->lanes[i] : NULL;
          FlgPlaces row = flg_tree_get_row (tree, lane, depth);

          g_assert_cmpuint (row.first, ==, first);
          check_row (tree, lane, row);
          first = row.end;
        }
      g_assert_cmpuint (first, ==, place);
    }
  g_assert_cmpuint (place, ==, tree->n_nodes);
  g_assert_cmpuint (tree->depth_start[tree->n_depths], ==, place);
}

static void
assert_node (const FlgTree *tree, FlgId node, const NaiveSums *sums)
{
  g_assert_nonnull (sums);
  g_assert_cmpint (tree->self[node], ==, sums->self);
  g_assert_cmpint (tree->total[node], ==, sums->total);
  g_assert_cmphex (tree->flags[node], ==, sums->flags);
  g_assert_cmpuint (tree->count != NULL ? tree->count[node] : 0, ==, sums->count);
  g_assert_cmpint (tree->dispatch != NULL ? tree->dispatch[node] : 0, ==, sums->dispatch);
  g_assert_cmpint (tree->gc != NULL ? tree->gc[node] : 0, ==, sums->gc);
}

static void
check_merged (const Case *self)
{
  const FlgTree *tree = self->tree;
  g_autoptr (GHashTable) nodes = NULL;

  if (tree->view->order == FLG_ORDER_TIME)
    return;

  nodes = naive_merge (self->naive, self->samples, tree->level);
  for (FlgId node = 0; node < tree->n_nodes; node++)
    {
      g_autofree char *path = dup_path (self, tree, node, tree->level);
      FlgId next = tree->end[node];

      assert_node (tree, node, g_hash_table_lookup (nodes, path));
      g_hash_table_remove (nodes, path);
      if (!self->naive->has_negatives)
        g_assert_cmpint (tree->width[node], ==, tree->total[node]);

      if (next == tree->n_nodes || tree->parent[next] != tree->parent[node])
        continue;
      /* Names rise with the keys, but lines and methods share theirs with a neighbour. */
      if (tree->view->order == FLG_ORDER_NAME)
        {
          FlgLevel named =
              tree->level + (tree->level == FLG_LEVEL_LINE) + (tree->level == FLG_LEVEL_METHOD);

          g_assert_cmpuint (get_key (self, tree->frame[node], named), <=,
                            get_key (self, tree->frame[next], named));
        }
      else
        g_assert_cmpint (tree->width[node], >=, tree->width[next]);
    }
  g_assert_cmpuint (g_hash_table_size (nodes), ==, 0);
}

static void
check_time_order (const Case *self)
{
  const FlgTree *tree = self->tree;
  g_autoptr (GArray) boxes = NULL;
  gint64 extent;

  if (self->view->order != FLG_ORDER_TIME || self->naive->clock == FLG_CLOCK_NONE
      || has_timed_samples (tree))
    return;

  boxes = naive_lay_out (self->naive, self->samples, tree->level, tree->view->gaps == FLG_SHOW,
                         &extent);
  g_assert_cmpfloat (flg_tree_position_to_weight (tree, tree->extent), ==, extent);
  g_assert_cmpuint (tree->n_nodes, ==, boxes->len);
  for (FlgId node = 0; node < tree->n_nodes; node++)
    {
      const NaiveBox *box = &g_array_index (boxes, NaiveBox, node);

      g_assert_cmpuint (tree->depth[node], ==, box->depth);
      g_assert_cmpuint (get_key (self, tree->frame[node], tree->level), ==, box->key);
      g_assert_cmpfloat (flg_tree_position_to_weight (tree, tree->start[node]), ==, box->start);
      g_assert_cmpint (tree->width[node], ==, box->width);
      assert_node (tree, node, &box->sums);
    }
}

static void
check_table (const Case *self)
{
  FlgLevel level = self->tree->level;
  g_autoptr (FlgTable) table = flg_table_new (self->tree->forest, level);
  FlgColumn column = g_rand_int_range (self->rand, 0, FLG_COLUMN_NAME);
  g_autoptr (GArray) order = flg_table_sort (table, column);
  gint64 previous = G_MAXINT64;

  g_assert_cmpint (table->has_counts, ==, self->naive->has_calls);
  for (FlgId frame = 0; frame < NAIVE_N_FRAMES; frame++)
    {
      NaiveSums sums =
          naive_sum_row (self->naive, self->samples, level, get_key (self, frame, level));
      FlgId row = flg_table_find_frame (table, frame);

      g_assert_cmpint (row != FLG_NONE, ==, sums.is_present);
      if (row == FLG_NONE)
        continue;
      g_assert_cmpint (table->rows[row].self, ==, sums.self);
      g_assert_cmpint (table->rows[row].total, ==, sums.total);
      g_assert_cmphex (table->rows[row].flags, ==, sums.flags);
      g_assert_cmpuint (table->rows[row].count, ==, sums.count);
      g_assert_cmpuint (table->rows[row].specializations, ==, MAX (sums.specializations, 1));
    }

  g_assert_cmpuint (order->len, ==, table->n_rows);
  for (guint i = 0; i < order->len; i++)
    {
      gint64 value = flg_row_get (&table->rows[g_array_index (order, FlgId, i)], column);

      g_assert_cmpint (ABS (value), <=, previous);
      previous = ABS (value);
    }
}

static void
check_signatures (const Case *self)
{
  FlgLevel level = MAX (self->tree->level, FLG_LEVEL_SPECIALIZATION);
  FlgId frame = g_rand_int_range (self->rand, 0, NAIVE_N_FRAMES);
  guint key = get_key (self, frame, level);
  g_autoptr (FlgTable) table = flg_table_new (self->tree->forest, FLG_LEVEL_SPECIALIZATION);
  g_autofree FlgId *chosen =
      flg_signatures_choose (table->forest->profile, frame, self->tree->level);
  g_autoptr (GArray) sets = flg_signatures_group (table, chosen, 1);
  GArray *signatures = g_array_index (sets, FlgSignatures, 0).list;
  gint64 previous = G_MAXINT64;

  g_assert_cmpuint (signatures->len, ==,
                    naive_sum_row (self->naive, self->samples, level, key).specializations);
  g_assert_cmpint (g_array_index (sets, FlgSignatures, 0).total, ==,
                   naive_sum_row (self->naive, self->samples, level, key).total);
  for (guint i = 0; i < signatures->len; i++)
    {
      const FlgSignature *signature = &g_array_index (signatures, FlgSignature, i);
      const FlgRow *row = signature->row;

      g_assert_cmpuint (get_key (self, row->frame, level), ==, key);
      g_assert_cmpuint (get_key (self, row->frame, FLG_LEVEL_SPECIALIZATION), ==,
                        signature->specialization);
      g_assert_cmpint (ABS (row->self), <=, previous);
      previous = ABS (row->self);
    }
}

static void
check_matches (const Case *self)
{
  FlgTree *tree = self->tree;
  g_autofree char *pattern = naive_pick_pattern (self->rand);
  FlgId frame = g_rand_int_range (self->rand, 0, NAIVE_N_FRAMES);
  FlgLevel level = g_rand_int_range (self->rand, 0, FLG_N_LEVELS);
  guint key = get_key (self, frame, level), n_equal = 0;
  g_autoptr (FlgMatches) found = flg_matches_new_for_pattern (tree, pattern, NULL, NULL);
  g_autoptr (FlgMatches) equal = flg_matches_new_for_frame (tree, frame, level);

  g_assert_cmpint (found->weight, ==, naive_weigh_matches (self->naive, self->samples, pattern));
  g_assert_cmpint (equal->weight, ==, naive_sum_row (self->naive, self->samples, level, key).total);

  /* At a finer level than the tree's, a node's one frame does not tell whether it matches. */
  if (level < tree->level)
    return;
  for (guint place = 0; place < tree->n_nodes; place++)
    {
      FlgId node = tree->by_depth[place];
      gboolean is_equal = get_key (self, tree->frame[node], level) == key;

      g_assert_cmpint (flg_matches_any_between (equal, place, place + 1), ==, is_equal);
      if (is_equal)
        g_assert_cmpint (tree->width[flg_matches_get_widest (equal)], >=, tree->width[node]);
      n_equal += is_equal;
    }
  g_assert_cmpuint (equal->n_nodes, ==, n_equal);
}

static void
check_counterparts (const Case *self)
{
  const FlgTree *tree = self->tree;
  g_autoptr (FlgView) view = flg_view_copy (self->view);
  g_autoptr (FlgTree) other = NULL;
  FlgLevel level;

  view->level = g_rand_int_range (self->rand, 0, FLG_N_LEVELS);
  view->order = g_rand_int_range (self->rand, 0, FLG_ORDER_NAME + 1);
  other = flg_tree_new (tree->profile, view, NULL, NULL);
  level = MAX (tree->level, other->level);

  for (FlgId node = 0; node < tree->n_nodes; node++)
    {
      FlgId counterpart = flg_tree_find_counterpart (other, tree, node);
      g_autofree char *expected = dup_path (self, tree, node, level);
      g_autofree char *path = dup_path (self, other, counterpart, level);

      g_assert_cmpstr (path, ==, expected);
      if (tree->view->order != FLG_ORDER_TIME)
        g_assert_cmpuint (flg_tree_find_counterpart (tree, tree, node), ==, node);
    }
}

static void
test_property (gconstpointer data)
{
  const Property *property = data;

  for (guint seed = 0; seed < N_SEEDS * (g_test_thorough () ? 20 : 1); seed++)
    {
      g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
      g_autoptr (NaiveProfile) naive = naive_profile_new (rand);
      g_autoptr (FlgView) view = naive_pick_view (rand);
      g_autoptr (GArray) samples = naive_apply_view (naive, view);

      if (g_test_verbose ())
        g_test_message ("seed %u", seed);
      for (view->level = 0; view->level < FLG_N_LEVELS; view->level++)
        for (view->order = 0; view->order <= FLG_ORDER_NAME; view->order++)
          {
            g_autoptr (GError) error = NULL;
            g_autoptr (FlgTree) tree = flg_tree_new (naive->built, view, NULL, &error);

            g_assert_no_error (error);
            property->check (&(Case){ rand, naive, samples, view, tree });
          }
    }
}

int
main (int argc, char **argv)
{
  static const Property properties[] = {
    { "/properties/sums", check_sums },
    { "/properties/nesting", check_nesting },
    { "/properties/depth-index", check_depth_index },
    { "/properties/merged", check_merged },
    { "/properties/time-order", check_time_order },
    { "/properties/table", check_table },
    { "/properties/matches", check_matches },
    { "/properties/counterparts", check_counterparts },
    { "/properties/signatures", check_signatures },
  };

  g_test_init (&argc, &argv, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (properties); i++)
    g_test_add_data_func (properties[i].path, &properties[i], test_property);
  return g_test_run ();
}
