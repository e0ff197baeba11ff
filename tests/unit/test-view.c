/* What a view leaves to the file, and the patterns in it. */

#include "fixture.h"
#include "flg-label.h"
#include "flg-pattern.h"
#include "flg-tree.h"
#include "flg-view-options.h"

#define PLAIN "main;read 3\nmain;parse;read 4\n"

static FlgView *
resolve (const FlgView *view, const FlgProfile *profile, const char *warning)
{
  g_autoptr (GPtrArray) warnings = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GError) error = NULL;
  FlgView *resolved = flg_view_resolve (view, profile, warnings, &error);

  g_assert_no_error (error);
  g_assert_cmpuint (warnings->len, ==, warning != NULL);
  g_assert_true (warning == NULL || g_pattern_match_simple (warning, warnings->pdata[0]));
  return resolved;
}

static void
test_inference_defaults (void)
{
  g_autoptr (FlgProfile) profile = fixture_load ("infer-medium-graph-1.10.jlprof.gz");
  g_autoptr (FlgView) view = flg_view_new ();
  g_autoptr (FlgView) resolved = resolve (view, profile, NULL);
  g_autoptr (FlgView) twice = resolve (resolved, profile, NULL);
  g_autoptr (FlgView) raw = NULL;

  g_assert_cmpint (resolved->level, ==, FLG_LEVEL_SPECIALIZATION);
  g_assert_cmpint (resolved->order, ==, FLG_ORDER_TIME);
  g_assert_cmpint (resolved->gaps, ==, FLG_NARROW);
  g_assert_cmpuint (resolved->transforms->len, ==, 1);
  g_assert_cmpstr (g_array_index (resolved->transforms, FlgTransform, 0).argument, ==,
                   FLG_PATTERN_ROOT);
  g_assert_cmpuint (twice->transforms->len, ==, 1);

  view->raw = TRUE;
  raw = resolve (view, profile, NULL);
  g_assert_cmpuint (raw->transforms->len, ==, 0);
}

static void
test_sample_defaults (void)
{
  g_autoptr (FlgProfile) profile = fixture_load ("cpu-threads-1.10-meta.jlprof.gz");
  g_autoptr (FlgView) view = flg_view_new ();
  g_autoptr (FlgView) resolved = resolve (view, profile, NULL);
  g_autoptr (FlgView) raw = NULL;

  g_assert_cmpint (resolved->order, ==, FLG_ORDER_WEIGHT);
  g_assert_cmpint (resolved->idle, ==, FLG_HIDE);
  g_assert_cmpint (resolved->native, ==, FLG_HIDE);

  view->raw = TRUE;
  view->native = FLG_HIDE;
  raw = resolve (view, profile, NULL);
  g_assert_cmpint (raw->idle, ==, FLG_SHOW);
  g_assert_cmpint (raw->native, ==, FLG_HIDE);
}

static void
test_level_fallback (void)
{
  g_autoptr (FlgProfile) profile = fixture_load ("infer-medium-1.10.pb.gz");
  g_autoptr (FlgView) view = flg_view_new ();
  g_autoptr (FlgView) resolved = resolve (view, profile, NULL);
  g_autoptr (FlgView) replaced = NULL;

  view->level = FLG_LEVEL_SPECIALIZATION;
  replaced = resolve (view, profile, "*grouped by method*");
  g_assert_cmpint (resolved->level, ==, FLG_LEVEL_METHOD);
  g_assert_cmpint (replaced->level, ==, FLG_LEVEL_METHOD);
}

static void
test_order_fallback (void)
{
  g_autoptr (FlgProfile) profile = fixture_load_text (PLAIN);
  g_autoptr (FlgView) view = flg_view_new ();
  g_autoptr (FlgView) resolved = NULL;

  view->order = FLG_ORDER_TIME;
  resolved = resolve (view, profile, "*no time order*");
  g_assert_cmpint (resolved->order, ==, FLG_ORDER_WEIGHT);
}

static void
test_metrics (void)
{
  g_autoptr (FlgProfile) profile = fixture_load_text ("a;b 1 20\na;c 2 0\n");
  g_autoptr (FlgView) view = flg_view_new ();
  g_autoptr (FlgTree) after = flg_tree_new (profile, view, NULL, NULL);
  g_autoptr (FlgTree) before = NULL;
  g_autoptr (GError) error = NULL;

  view->metric = g_strdup ("before");
  before = flg_tree_new (profile, view, NULL, NULL);
  g_assert_cmpint (after->forest->weight, ==, 20);
  g_assert_cmpuint (after->n_nodes, ==, 2);
  g_assert_cmpint (before->forest->weight, ==, 3);
  g_assert_cmpuint (before->n_nodes, ==, 3);

  view->metric[0] = 'B';
  g_assert_null (flg_tree_new (profile, view, NULL, &error));
  g_assert_error (error, FLG_ERROR, FLG_ERROR_USAGE);
  g_assert_true (g_pattern_match_simple ("*Before*before, after", error->message));
}

static void
test_patterns (void)
{
  static const char *const cases[][2] = {
    { "sort", "110000" },
    { "^sort!\\(::Vector\\{Int64\\}\\)$", "100000" },
    { "^Base\\.Sort\\.sort!", "110000" },
    { "Float64", "010000" },
    { "^Matrix<int>", "001000" },
    { "^linalg::Matrix", "001000" },
    { "^∇loss$", "000100" },
    { "SORT", "000000" },
    { "@flag=kernel", "000010" },
    { "@module=Base.Sort", "110000" },
    { "@module=Base", "000000" },
    { "@function=Base.Sort.sort!", "110000" },
    { "@function=linalg::Matrix::size", "001000" },
    { "@function=Base.Sort.sort.", "000000" },
    { "@method=fib fib.py:0", "000001" },
    { "@method=fib other.py:0", "000000" },
  };
  g_autoptr (FlgProfile) profile =
      fixture_load_text ("Base.Sort.sort!(::Vector{Int64});Base.Sort.sort!(::Vector{Float64});"
                         "linalg::Matrix<int>::size();∇loss;read_[k];fib (fib.py:2) 1\n");

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree guint8 *matches = flg_pattern_match (cases[i][0], profile, NULL, NULL);
      g_autoptr (GString) found = g_string_new (NULL);

      for (FlgId frame = 0; frame < profile->n_frames; frame++)
        g_string_append_c (found, matches[frame] ? '1' : '0');
      g_assert_cmpstr (found->str, ==, cases[i][1]);
    }
}

static void
test_module_outside_name (void)
{
  g_autoptr (FlgProfile) profile = fixture_load ("infer-medium-graph-1.10.jlprof.gz");
  g_autofree guint8 *bare = flg_pattern_match ("^getindex\\(", profile, NULL, NULL);
  g_autofree guint8 *qualified = flg_pattern_match ("^Base\\.getindex\\(", profile, NULL, NULL);
  guint n_found = 0;

  for (FlgId frame = 0; frame < profile->n_frames; frame++)
    if (g_str_equal (flg_label_get_short (profile, frame, FLG_LEVEL_FUNCTION), "getindex")
        && g_str_equal (flg_label_get_short (profile, frame, FLG_LEVEL_MODULE), "Base"))
      {
        g_assert_true (bare[frame]);
        g_assert_true (qualified[frame]);
        n_found++;
      }
  g_assert_cmpuint (n_found, >, 0);
}

static void
test_wrong_patterns (void)
{
  static const char *const patterns[] = { "sort!(", "*", "@flag=red", "@flag=" };
  g_autoptr (FlgProfile) profile = fixture_load_text (PLAIN);

  for (guint i = 0; i < G_N_ELEMENTS (patterns); i++)
    {
      g_autoptr (FlgView) view = flg_view_new ();
      g_autoptr (GError) error = NULL;

      g_assert_false (flg_pattern_check (patterns[i], NULL));
      flg_view_add_transform (view, FLG_TRANSFORM_HIDE, patterns[i]);
      g_assert_null (flg_tree_new (profile, view, NULL, &error));
      g_assert_error (error, FLG_ERROR, FLG_ERROR_USAGE);
    }
}

static void
test_nothing_matches (void)
{
  g_autoptr (FlgProfile) profile = fixture_load_text (PLAIN);
  g_autoptr (FlgView) view = flg_view_new ();
  g_autoptr (FlgTree) tree = NULL;

  flg_view_add_transform (view, FLG_TRANSFORM_HIDE, "parse");
  flg_view_add_transform (view, FLG_TRANSFORM_HIDE, "write");
  tree = flg_tree_new (profile, view, NULL, NULL);
  g_assert_cmpuint (tree->forest->warnings->len, ==, 1);
  g_assert_true (g_pattern_match_simple ("No frame*write*", tree->forest->warnings->pdata[0]));
  g_assert_cmpuint (tree->n_nodes, ==, 2);
  g_assert_cmpint (tree->self[1], ==, 7);
}

static FlgForest *
change_view (FlgForest *forest, const char *option, const char *value)
{
  g_autoptr (FlgView) view = flg_view_copy (forest->view);

  g_assert_true (flg_view_options_apply (view, (const char *[]){ option, value, NULL }, NULL));
  return flg_forest_new_from (forest, view, NULL, NULL);
}

static void
test_shared_nodes (void)
{
  g_autoptr (FlgProfile) profile = fixture_load_text ("f(::A);f(::B) 3\n");
  g_autoptr (FlgView) view = flg_view_new ();
  g_autoptr (FlgForest) first = flg_forest_new (profile, view, NULL, NULL);
  g_autoptr (FlgForest) hidden = change_view (first, "--hide", "absent");
  g_autoptr (FlgForest) timed = change_view (hidden, "--order", "time");
  g_autoptr (FlgForest) grouped = change_view (timed, "--group", "function");
  g_autoptr (FlgForest) collapsed = change_view (grouped, "--collapse", "direct");
  g_autoptr (FlgForest) apart = change_view (collapsed, "--group", "specialization");

  g_assert_true (hidden->total != first->total);
  g_assert_true (grouped->total == hidden->total);
  g_assert_cmpint (grouped->view->level, ==, FLG_LEVEL_FUNCTION);

  /* The pattern's warning stays, and that about the order goes. */
  g_assert_cmpuint (timed->warnings->len, ==, 2);
  g_assert_cmpuint (grouped->warnings->len, ==, 1);
  g_assert_true (g_pattern_match_simple ("No frame*absent*", grouped->warnings->pdata[0]));

  /* What counts as recursion depends on the grouping. */
  g_assert_cmpuint (collapsed->n_nodes, ==, 1);
  g_assert_cmpuint (apart->n_nodes, ==, 2);
}

static void
test_cancel (void)
{
  g_autoptr (FlgProfile) profile = fixture_load_text (PLAIN);
  g_autoptr (FlgView) view = flg_view_new ();
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;

  g_cancellable_cancel (cancellable);
  g_assert_null (flg_pattern_match ("read", profile, cancellable, NULL));
  g_assert_null (flg_tree_new (profile, view, cancellable, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

static void
test_default_of_my_code_is_shared_and_formats_no_label (void)
{
  g_autoptr (FlgProfile) profile = fixture_load ("v1.flameglass");
  g_autoptr (FlgView) view = flg_view_new ();
  g_autoptr (FlgForest) forest = NULL;
  g_autoptr (FlgForest) inverted = NULL;

  flg_view_set_only_mine (view, TRUE);
  forest = flg_forest_new (profile, view, NULL, NULL);
  view->invert = TRUE;
  inverted = flg_forest_new_from (forest, view, NULL, NULL);
  g_assert_true (flg_forest_get_mine (inverted) == flg_forest_get_mine (forest));
  g_assert_cmpuint (flg_label_count_formatted (profile), ==, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/view/inference-defaults", test_inference_defaults);
  g_test_add_func ("/view/sample-defaults", test_sample_defaults);
  g_test_add_func ("/view/level-fallback", test_level_fallback);
  g_test_add_func ("/view/order-fallback", test_order_fallback);
  g_test_add_func ("/view/metrics", test_metrics);
  g_test_add_func ("/view/cancel", test_cancel);
  g_test_add_func ("/pattern/forms", test_patterns);
  g_test_add_func ("/pattern/module-outside-name", test_module_outside_name);
  g_test_add_func ("/pattern/wrong", test_wrong_patterns);
  g_test_add_func ("/pattern/nothing-matches", test_nothing_matches);
  g_test_add_func ("/view/shared-nodes", test_shared_nodes);
  g_test_add_func ("/view/mine", test_default_of_my_code_is_shared_and_formats_no_label);
  return g_test_run ();
}
