/* Holds random sequences of filters and transforms against the naive model, in every arrangement of
 * the tree. */

#include <glib/gstdio.h>

#include "flg-table.h"
#include "flg-tree.h"
#include "flg-view-options.h"
#include "naive.h"

#define N_SEEDS 1500

typedef struct
{
  const NaiveProfile *naive;
  GArray *samples;
  FlgTree *tree;
} Case;

static void
add_random_transform (FlgView *view, GRand *rand)
{
  FlgTransformKind kind = g_rand_int_range (rand, 0, FLG_TRANSFORM_PRESET + 1);
  g_autofree char *argument = NULL;

  if (kind == FLG_TRANSFORM_COLLAPSE)
    argument = g_strdup (g_rand_boolean (rand) ? "direct" : "cycles");
  else if (kind == FLG_TRANSFORM_MIN)
    argument =
        g_strdup_printf ("%d%s", g_rand_int_range (rand, 0, 30), g_rand_boolean (rand) ? "%" : "");
  else
    argument = kind == FLG_TRANSFORM_PRESET ? g_strdup ("naive") : naive_pick_pattern (rand);
  flg_view_add_transform (view, kind, argument);
}

static FlgView *
pick_view (const NaiveProfile *naive, GRand *rand)
{
  FlgView *view = naive_pick_view (rand);
  int from = g_rand_int_range (rand, 0, 60);

  view->level = g_rand_int_range (rand, 0, FLG_N_LEVELS);
  if (g_rand_int_range (rand, 0, 4) == 0)
    view->threads = g_strdup (g_rand_boolean (rand) ? "1" : "0,2");
  if (naive->clock == FLG_CLOCK_NANOSECONDS && g_rand_boolean (rand))
    view->range = g_strdup_printf ("%dns:%dns", from, from + g_rand_int_range (rand, 1, 100));
  for (int left = g_rand_int_range (rand, 1, 5); left > 0; left--)
    add_random_transform (view, rand);
  return view;
}

/* Returns the sums of @path, such as `/t2/3/0`, which it makes if need be. */
static NaiveSums *
reach (GHashTable *nodes, const char *path)
{
  if (!g_hash_table_contains (nodes, path))
    g_hash_table_insert (nodes, g_strdup (path), g_new0 (NaiveSums, 1));
  return g_hash_table_lookup (nodes, path);
}

static GHashTable *
add_up_samples (const Case *self)
{
  GHashTable *nodes = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  const FlgView *view = self->tree->view;

  NAIVE_FOREACH (sample, self->samples)
    {
      g_autoptr (GString) path = g_string_new (NULL);

      if (view->split && sample->thread != FLG_NONE && sample->depth > 0)
        {
          g_string_printf (path, "/t%u", sample->thread);
          reach (nodes, path->str)->total += sample->weight;
        }
      for (guint i = 0; i < sample->depth; i++)
        {
          guint depth = view->invert ? sample->depth - 1 - i : i;

          g_string_append_printf (
              path, "/%u", self->naive->frames[sample->steps[depth].frame].keys[view->level]);
          reach (nodes, path->str)->total += sample->weight;
          reach (nodes, path->str)->self += depth + 1 == sample->depth ? sample->weight : 0;
        }
    }
  return nodes;
}

static GHashTable *
add_up_nodes (const Case *self)
{
  GHashTable *nodes = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);
  const FlgTree *tree = self->tree;

  for (FlgId node = 0; node < tree->n_nodes; node++)
    {
      FlgId parent = tree->parent[node], frame = tree->frame[node];
      char *path =
          frame >= NAIVE_N_FRAMES
              ? g_strdup_printf ("/t%u", frame - NAIVE_N_FRAMES)
              : g_strdup_printf ("%s/%u", parent == FLG_NONE ? "" : (char *) paths->pdata[parent],
                                 self->naive->frames[frame].keys[tree->level]);

      g_assert_true (tree->view->order == FLG_ORDER_TIME || !g_hash_table_contains (nodes, path));
      g_ptr_array_add (paths, path);
      reach (nodes, path)->total += tree->total[node];
      reach (nodes, path)->self += tree->self[node];

      g_assert_cmpint (tree->start[node], >=, parent == FLG_NONE ? 0 : tree->start[parent]);
      g_assert_cmpint (tree->start[node] + tree->width[node], <=,
                       parent == FLG_NONE ? tree->extent
                                          : tree->start[parent] + tree->width[parent]);
    }
  return nodes;
}

static void
check_tree (const Case *self)
{
  g_autoptr (GHashTable) expected = add_up_samples (self);
  g_autoptr (GHashTable) found = add_up_nodes (self);
  GHashTableIter iter;
  gpointer path, sums;

  g_assert_cmpuint (g_hash_table_size (found), ==, g_hash_table_size (expected));
  g_hash_table_iter_init (&iter, expected);
  while (g_hash_table_iter_next (&iter, &path, &sums))
    {
      g_assert_cmpint (reach (found, path)->total, ==, ((NaiveSums *) sums)->total);
      g_assert_cmpint (reach (found, path)->self, ==, ((NaiveSums *) sums)->self);
    }
}

static void
check_table (const Case *self)
{
  FlgLevel level = self->tree->level;
  g_autoptr (FlgTable) table = flg_table_new (self->tree->forest, level);

  g_assert_cmpint (self->tree->forest->weight, ==, naive_weigh (self->samples));
  for (FlgId frame = 0; frame < NAIVE_N_FRAMES; frame++)
    {
      NaiveSums sums =
          naive_sum_row (self->naive, self->samples, level, self->naive->frames[frame].keys[level]);
      FlgId row = flg_table_find_frame (table, frame);

      g_assert_cmpint (row != FLG_NONE, ==, sums.is_present);
      g_assert_cmpint (row != FLG_NONE ? table->rows[row].self : 0, ==, sums.self);
      g_assert_cmpint (row != FLG_NONE ? table->rows[row].total : 0, ==, sums.total);
    }
}

/* However the calls are arranged, none counts twice. */
static void
check_counts (const FlgTree *tree)
{
  guint64 in_tree = 0, in_forest = 0;

  if (tree->count == NULL || tree->view->invert)
    return;
  for (FlgId node = 0; node < tree->n_nodes; node++)
    in_tree += tree->count[node];
  for (FlgId node = 0; node < tree->forest->n_nodes; node++)
    in_forest += tree->forest->count[node];
  g_assert_cmpuint (in_tree, ==, in_forest);
}

static void
write_preset (void)
{
  g_autofree char *folder =
      g_build_filename (g_get_user_config_dir (), "flameglass", "presets", NULL);
  g_autofree char *path = g_build_filename (folder, "naive.json", NULL);

  g_assert_no_errno (g_mkdir_with_parents (folder, 0700));
  g_assert_true (g_file_set_contents (path, NAIVE_PRESET, -1, NULL));
}

static void
test_sequences (void)
{
  write_preset ();
  for (guint seed = 0; seed < N_SEEDS * (g_test_thorough () ? 20 : 1); seed++)
    {
      g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
      g_autoptr (NaiveProfile) naive = naive_profile_new (rand);
      g_autoptr (FlgView) view = pick_view (naive, rand);
      g_autoptr (GArray) samples = naive_apply_view (naive, view);

      if (g_test_verbose ())
        g_test_message ("seed %u", seed);
      for (guint arrangement = 0; arrangement < 6; arrangement++)
        {
          g_autoptr (GError) error = NULL;
          g_autoptr (FlgView) parsed = flg_view_new ();
          g_auto (GStrv) options = NULL;
          g_autoptr (FlgTree) tree = NULL;

          view->split = arrangement % 2;
          view->invert = arrangement / 2 == 1;
          view->order = arrangement / 2 == 2 ? FLG_ORDER_TIME : FLG_ORDER_WEIGHT;

          /* By way of the command line, which must lose nothing. */
          options = flg_view_options_print (view);
          if (flg_view_options_apply (parsed, (const char *const *) options, &error))
            tree = flg_tree_new (naive->built, parsed, NULL, &error);
          g_assert_no_error (error);
          g_assert (tree != NULL);

          check_tree (&(Case){ naive, samples, tree });
          check_table (&(Case){ naive, samples, tree });
          check_counts (tree);
        }
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/transforms/sequences", test_sequences);
  return g_test_run ();
}
