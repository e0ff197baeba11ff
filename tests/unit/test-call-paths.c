/* The rows of the call tree, against sums over plain lists of frames. */

#include "fixture.h"
#include "flg-call-paths.h"
#include "flg-combine.h"
#include "naive.h"

#define N_SEEDS 200

static GArray *
open_all (FlgCallPaths *paths)
{
  for (FlgId row = 0; row < paths->rows->len; row++)
    flg_call_paths_set_open (paths, row, TRUE);
  return flg_call_paths_list (paths);
}

static gboolean
is_on_path (const NaiveProfile *naive, const NaiveSample *sample, const FlgCallPaths *paths,
            FlgId row)
{
  for (; row != FLG_NONE; row = flg_call_paths_get (paths, row)->parent)
    {
      const FlgCallPath *path = flg_call_paths_get (paths, row);
      guint depth = paths->is_bottom_up ? sample->depth - 1 - path->depth : path->depth;

      if (path->depth >= sample->depth
          || naive_get_key (naive, sample, depth, paths->level)
                 != naive->frames[path->frame].keys[paths->level])
        return FALSE;
    }
  return TRUE;
}

static void
check_rows (const NaiveProfile *naive, GArray *samples, FlgCallPaths *paths)
{
  g_autoptr (GArray) rows = open_all (paths);
  gint64 own_weights = 0;

  g_assert_cmpuint (rows->len, ==, paths->rows->len);
  for (guint i = 0; i < rows->len; i++)
    {
      FlgId row = g_array_index (rows, FlgId, i);
      const FlgCallPath *path = flg_call_paths_get (paths, row);
      FlgPathWeights expected = { 0 };

      NAIVE_FOREACH (sample, samples)
        if (is_on_path (naive, sample, paths, row))
          {
            expected.total += sample->weight;
            if (path->depth == (paths->is_bottom_up ? 0 : sample->depth - 1))
              expected.self += sample->weight;
          }
      g_assert_cmpint (path->own.total, ==, expected.total);
      g_assert_cmpint (path->own.self, ==, expected.self);
      own_weights += path->own.self;
    }
  g_assert_cmpint (own_weights, ==, naive_weigh (samples));
}

static void
test_naive (void)
{
  for (guint seed = 0; seed < N_SEEDS; seed++)
    {
      g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
      g_autoptr (NaiveProfile) naive = naive_profile_new (rand);
      g_autoptr (FlgView) view = naive_pick_view (rand);
      g_autoptr (GArray) samples = naive_apply_view (naive, view);
      g_autoptr (FlgForest) forest = flg_forest_new (naive->built, view, NULL, NULL);
      g_autoptr (FlgCallPaths) paths =
          flg_call_paths_new (forest, g_rand_int_range (rand, 0, FLG_N_LEVELS), seed % 2);

      check_rows (naive, samples, paths);
    }
}

static void
assert_listed (const FlgCallPaths *paths, FlgColumn column, const char *expected)
{
  g_autoptr (GArray) rows = flg_call_paths_list (paths);
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < rows->len; i++)
    {
      FlgId row = g_array_index (rows, FlgId, i);
      const FlgCallPath *path = flg_call_paths_get (paths, row);

      g_string_append_printf (text, "%s%.*s%s=%d", i > 0 ? " " : "", (int) path->depth, "...",
                              fixture_get_name (paths->forest->profile, path->frame),
                              (int) flg_call_paths_get_figure (paths, row, column));
    }
  g_assert_cmpstr (text->str, ==, expected);
}

static FlgTree *
new_tree (FlgProfile *profile, gboolean is_inverted)
{
  g_autoptr (FlgView) view = flg_view_new ();

  view->invert = is_inverted;
  return flg_tree_new (profile, view, NULL, NULL);
}

static void
test_only_what_is_opened_is_made (void)
{
  g_autoptr (FlgProfile) profile = fixture_load_text ("m;a;x 1\nm;b;y 2\nm;b;z 4\n");
  g_autoptr (FlgTree) tree = new_tree (profile, FALSE);
  g_autoptr (FlgCallPaths) paths = flg_call_paths_new (tree->forest, tree->level, FALSE);
  FlgId last;

  g_assert_cmpuint (paths->rows->len, ==, 1);
  last = flg_call_paths_open_heaviest (paths, FLG_NONE);
  g_assert_cmpstr (fixture_get_name (profile, flg_call_paths_get (paths, last)->frame), ==, "z");
  assert_listed (paths, FLG_COLUMN_TOTAL, "m=7 .b=6 ..z=4 ..y=2 .a=1");
  g_assert_cmpuint (paths->rows->len, ==, 5);

  flg_call_paths_set_open (paths, 0, FALSE);
  assert_listed (paths, FLG_COLUMN_TOTAL, "m=7");
  flg_call_paths_set_open (paths, 0, TRUE);
  assert_listed (paths, FLG_COLUMN_SELF, "m=0 .b=0 ..z=4 ..y=2 .a=0");
}

static void
test_each_box_has_its_row (void)
{
  g_autoptr (FlgProfile) profile = fixture_load ("go-cpu.pb.gz");

  for (int is_inverted = 0; is_inverted < 2; is_inverted++)
    {
      g_autoptr (FlgTree) tree = new_tree (profile, is_inverted);
      g_autoptr (FlgCallPaths) paths = flg_call_paths_new (tree->forest, tree->level, is_inverted);

      for (FlgId node = 0; node < tree->n_nodes; node++)
        {
          FlgId row = flg_call_paths_reveal_node (paths, tree, node);

          g_assert_cmpint (flg_call_paths_get (paths, row)->own.total, ==, tree->total[node]);
          g_assert_cmpint (flg_call_paths_get (paths, row)->own.self, ==, tree->self[node]);
        }
      g_assert_cmpuint (paths->rows->len, ==, tree->n_nodes);
    }
}

static void
test_compared (void)
{
  g_autoptr (FlgProfile) columns = fixture_load_text ("m;same 50 50\nm;gone;x 9 0\nm;new 0 2\n");
  g_autoptr (FlgProfile) profile = flg_combine_compare_columns (columns, NULL);
  g_autoptr (FlgTree) tree = new_tree (profile, FALSE);
  g_autoptr (FlgCallPaths) paths = flg_call_paths_new (tree->forest, tree->level, FALSE);

  g_assert_false (
      flg_call_paths_get (paths, flg_call_paths_open_heaviest (paths, 0))->is_in_profile);
  assert_listed (paths, FLG_COLUMN_TOTAL_CHANGE, "m=-7 .gone=-9 ..x=-9 .new=2 .same=0");
  assert_listed (paths, FLG_COLUMN_TOTAL_BEFORE, "m=59 .gone=9 ..x=9 .new=0 .same=50");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/call-paths/naive", test_naive);
  g_test_add_func ("/call-paths/lazy", test_only_what_is_opened_is_made);
  g_test_add_func ("/call-paths/boxes", test_each_box_has_its_row);
  g_test_add_func ("/call-paths/compared", test_compared);
  return g_test_run ();
}
