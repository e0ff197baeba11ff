/* Trees and tables of real files, and of shapes that random profiles do not reach. */

#include "fixture.h"
#include "flg-builder.h"
#include "flg-comparison.h"
#include "flg-label.h"
#include "flg-parallel.h"
#include "flg-pattern.h"
#include "flg-search.h"
#include "flg-signatures.h"
#include "flg-table.h"
#include "sketch.h"

#define DEEP 100000
#define WIDE 500000

static FlgTree *
derive (FlgProfile *profile, int level, int order, const char *hidden)
{
  g_autoptr (FlgView) view = flg_view_new ();
  g_autoptr (GError) error = NULL;
  FlgTree *tree;

  view->level = level;
  view->order = order;
  if (hidden != NULL)
    flg_view_add_transform (view, FLG_TRANSFORM_HIDE, hidden);
  tree = flg_tree_new (profile, view, NULL, &error);
  g_assert_no_error (error);
  return tree;
}

static void
test_lazy_labels (gconstpointer name)
{
  g_autoptr (FlgProfile) profile = fixture_load (name);
  g_autoptr (FlgTree) tree = derive (profile, FLG_AUTO, FLG_AUTO, NULL);
  g_autoptr (FlgTree) by_name = derive (profile, FLG_AUTO, FLG_ORDER_NAME, NULL);

  g_assert_cmpuint (tree->n_nodes, >, 10);
  g_assert_cmpint (by_name->forest->weight, ==, tree->forest->weight);
  for (FlgLevel level = 0; level < FLG_N_LEVELS; level++)
    {
      g_autoptr (FlgTable) table = flg_table_new (tree->forest, level);

      for (FlgColumn column = 0; column <= FLG_COLUMN_NAME; column++)
        g_array_unref (flg_table_sort (table, column));
    }
  g_assert_cmpuint (flg_label_count_formatted (profile), ==, 0);

  /* The second time, it comes from the cache. */
  for (guint i = 0; i < 2; i++)
    {
      g_autofree char *label = flg_label_dup (profile, tree->frame[0], FLG_LEVEL_SPECIALIZATION);

      g_assert_cmpstr (label, !=, "");
      g_assert_cmpuint (flg_label_count_formatted (profile), ==, 1);
    }
}

static void
test_untimed_signatures (void)
{
  g_autoptr (FlgProfile) profile = fixture_load ("infer-medium-1.10.pb.gz");
  g_autoptr (FlgTree) tree = derive (profile, FLG_AUTO, FLG_AUTO, NULL);
  g_autoptr (FlgTable) methods = flg_table_new (tree->forest, FLG_LEVEL_METHOD);
  g_autoptr (FlgTable) table = flg_table_new (tree->forest, FLG_LEVEL_SPECIALIZATION);
  g_autoptr (GArray) order = flg_table_sort (methods, FLG_COLUMN_SPECIALIZATIONS);
  const FlgRow *row = &methods->rows[g_array_index (order, FlgId, 0)];
  FlgPlace place = flg_profile_get_place (profile, row->frame, FLG_LEVEL_METHOD);
  g_autofree FlgId *chosen =
      flg_signatures_choose (table->forest->profile, row->frame, FLG_LEVEL_METHOD);
  g_autoptr (GArray) sets = flg_signatures_group (table, chosen, 1);
  GArray *signatures = g_array_index (sets, FlgSignatures, 0).list;

  g_assert_cmpuint (row->specializations, >, 1);
  g_assert_cmpuint (row->specializations, ==,
                    fixture_count_signatures (profile, place.file, place.line));
  g_assert_cmpuint (signatures->len, ==, row->specializations);
  for (guint i = 0; i < signatures->len; i++)
    g_assert_null (g_array_index (signatures, FlgSignature, i).row);
}

static void
assert_counterpart (const FlgTree *tree, const FlgTree *other, FlgId node, const char *name)
{
  FlgId found = flg_tree_find_counterpart (tree, other, node);

  g_assert_cmpstr (found != FLG_NONE ? fixture_get_name (tree->profile, tree->frame[found]) : NULL,
                   ==, name);
}

static void
test_counterparts (void)
{
  g_autoptr (FlgProfile) profile =
      fixture_load_text ("main;f<char>() 1\nmain;f<int>() 5\nmain;f<long>() 2\n");
  g_autoptr (FlgTree) functions = derive (profile, FLG_LEVEL_FUNCTION, FLG_AUTO, NULL);
  g_autoptr (FlgTree) all = derive (profile, FLG_AUTO, FLG_AUTO, NULL);
  g_autoptr (FlgTree) some = derive (profile, FLG_AUTO, FLG_AUTO, "int");
  g_autoptr (FlgTree) none = derive (profile, FLG_AUTO, FLG_AUTO, ".");

  assert_counterpart (all, functions, 1, "f<int>()");
  assert_counterpart (some, functions, 1, "f<long>()");
  assert_counterpart (some, all, flg_tree_step (all, 0, FLG_STEP_CHILD), "main");
  assert_counterpart (none, all, 1, NULL);
}

static FlgBuilder *
start_profile (void)
{
  FlgBuilder *builder = flg_builder_new ();

  flg_builder_set_clock (builder, FLG_CLOCK_ORDER);
  flg_builder_add_metric (builder,
                          &(FlgMetric){ .name = flg_builder_add_string (builder, "samples", -1) });
  return builder;
}

static FlgId
add_sample (FlgBuilder *builder, FlgId parent, const char *name, gint64 weight)
{
  FlgSample sample = FLG_SAMPLE_INIT;

  sample.stack =
      flg_builder_add_stack (builder, parent, flg_builder_add_named_frame (builder, name, -1));
  g_assert_true (flg_builder_add_sample (builder, &sample, &weight, NULL));
  return sample.stack;
}

static void
test_deep (void)
{
  g_autoptr (FlgBuilder) builder = start_profile ();
  g_autoptr (FlgProfile) profile = NULL;
  FlgId stack = FLG_NONE;

  for (guint i = 0; i < DEEP; i++)
    stack = add_sample (builder, stack, i % 2 == 0 ? "even" : "odd", 1);
  profile = flg_builder_finish (builder, NULL);

  for (FlgOrder order = 0; order <= FLG_ORDER_NAME; order++)
    {
      g_autoptr (FlgTree) tree = derive (profile, FLG_AUTO, order, NULL);
      g_autoptr (FlgTree) half = derive (profile, FLG_AUTO, order, "odd");
      g_autoptr (FlgTable) table = flg_table_new (tree->forest, FLG_LEVEL_FUNCTION);
      g_autoptr (FlgMatches) matches = flg_matches_new_for_pattern (tree, "odd", NULL, NULL);

      g_assert_cmpuint (tree->n_depths, ==, DEEP);
      for (FlgId node = 0; node < DEEP; node++)
        g_assert_cmpint (tree->width[node], ==, DEEP - node);
      g_assert_cmpint (table->rows[0].self, ==, DEEP / 2);
      g_assert_cmpint (table->rows[0].total, ==, DEEP);
      g_assert_cmpint (matches->weight, ==, DEEP - 1);
      g_assert_cmpuint (half->n_depths, ==, DEEP / 2);
      g_assert_cmpint (half->total[0], ==, DEEP);
      g_assert_cmpuint (flg_tree_find_counterpart (half, tree, DEEP - 1), ==, DEEP / 2 - 1);
    }
}

/* The children get heavier with time, and their names start from the middle. */
static void
test_wide (void)
{
  static const gint64 first_weights[] = {
    [FLG_ORDER_TIME] = 1,
    [FLG_ORDER_WEIGHT] = WIDE,
    [FLG_ORDER_NAME] = WIDE / 2,
  };
  g_autoptr (FlgBuilder) builder = start_profile ();
  g_autoptr (FlgProfile) profile = NULL;
  FlgId root = add_sample (builder, FLG_NONE, "main", 0);

  for (guint weight = 1; weight <= WIDE; weight++)
    {
      char name[16];

      g_snprintf (name, sizeof name, "f%06u", (weight + WIDE / 2) % WIDE);
      add_sample (builder, root, name, weight);
    }
  profile = flg_builder_finish (builder, NULL);

  for (FlgOrder order = 0; order <= FLG_ORDER_NAME; order++)
    {
      g_autoptr (FlgTree) tree = derive (profile, FLG_AUTO, order, NULL);

      g_assert_cmpuint (tree->n_nodes, ==, WIDE + 1);
      g_assert_cmpint (tree->extent, ==, (gint64) WIDE * (WIDE + 1) / 2);
      g_assert_cmpint (tree->total[1], ==, first_weights[order]);
      g_assert_cmpint (tree->total[flg_tree_step (tree, 0, FLG_STEP_CHILD)], ==, WIDE);
      for (FlgId node = 1; node <= WIDE; node++)
        g_assert_cmpuint (tree->by_depth[flg_tree_bisect (tree, 1, tree->start[node])], ==, node);
    }
}

/* Merging frees room in the first thread's half, so the nodes of the second have to move up. */
static void
test_merged_by_two_threads (void)
{
  const guint n_callers = FLG_PARALLEL_MIN_ITEMS / 2;
  g_autoptr (FlgBuilder) builder = start_profile ();
  g_autoptr (FlgProfile) profile = NULL;
  g_autoptr (FlgTree) apart = NULL;
  g_autoptr (FlgTree) tree = NULL;
  FlgId root = add_sample (builder, FLG_NONE, "main", 0);
  gint64 start = 0;

  for (guint weight = 1; weight <= n_callers; weight++)
    {
      g_autofree char *name = g_strdup_printf ("caller%u", weight);
      FlgId caller = add_sample (builder, root, name, 0);

      add_sample (builder, caller, "f(::Int64)", weight);
      add_sample (builder, caller, "f(::Float64)", 1);
    }
  profile = flg_builder_finish (builder, NULL);
  apart = derive (profile, FLG_LEVEL_SPECIALIZATION, FLG_ORDER_WEIGHT, NULL);
  tree = derive (profile, FLG_LEVEL_FUNCTION, FLG_ORDER_WEIGHT, NULL);

  g_assert_cmpuint (apart->n_nodes, ==, 1 + 3 * n_callers);
  g_assert_cmpuint (tree->n_nodes, ==, 1 + 2 * n_callers);
  for (guint i = 0; i < n_callers; i++)
    {
      FlgId caller = 1 + 2 * i, callee = caller + 1;

      g_assert_cmpuint (tree->parent[caller], ==, 0);
      g_assert_cmpuint (tree->parent[callee], ==, caller);
      g_assert_cmpint (tree->self[callee], ==, n_callers - i + 1);
      g_assert_cmpint (tree->start[callee], ==, start);
      g_assert_cmpuint (tree->by_depth[flg_tree_bisect (tree, 2, start)], ==, callee);
      start += tree->width[caller];
    }
  g_assert_cmpuint (flg_tree_find_counterpart (tree, apart, apart->n_nodes - 1), ==,
                    tree->n_nodes - 1);
}

static void
assert_cancelled (gconstpointer result, GError **error)
{
  g_assert_null (result);
  g_assert_error (*error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_clear_error (error);
}

static void
test_cancel (void)
{
  g_autoptr (FlgProfile) profile = fixture_load ("cpu-threads-1.10-meta.jlprof.gz");
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  GError *error = NULL;

  g_cancellable_cancel (cancellable);
  for (guint shape = 0; shape < 4; shape++)
    {
      g_autoptr (FlgView) view = flg_view_new ();
      g_autoptr (FlgTree) tree = NULL;

      view->order = shape == 0 ? FLG_ORDER_TIME : FLG_ORDER_WEIGHT;
      view->invert = shape == 2;
      view->split = shape == 3;
      tree = flg_tree_new (profile, view, NULL, NULL);
      assert_cancelled (flg_tree_new_for_forest (tree->forest, cancellable, &error), &error);
      assert_cancelled (flg_table_try_new (tree->forest, tree->level, cancellable, &error), &error);
      assert_cancelled (flg_comparison_new (tree, tree, cancellable, &error), &error);
    }
}

static void
test_search (void)
{
  g_autoptr (FlgTree) tree = sketch_roots ((const SketchNode[]){
      { "get<Sorted>", .file = "get.h", .self = 1 },
      { "get<int>", .file = "get.h", .self = 10 },
      { "partition", .file = "/lib/sort.h", .self = 100 },
      { "main", .file = "/sort/main.c", .self = 1000 },
      { NULL },
  });
  g_autofree char *word = flg_pattern_for_text ("sort", FALSE);
  g_autofree char *folder = flg_pattern_for_text ("sort/", FALSE);
  g_autoptr (FlgSearch) by_word = flg_search_new (tree, word, NULL, NULL);
  g_autoptr (FlgSearch) by_folder = flg_search_new (tree, folder, NULL, NULL);
  g_autoptr (FlgTable) table =
      flg_table_new_for_frames (tree->forest, FLG_LEVEL_METHOD, by_word->frames);

  g_assert_cmpint (by_word->matches->weight, ==, 101);
  g_assert_cmpint (by_folder->matches->weight, ==, 1000);
  g_assert_cmpuint (by_word->n_keys[FLG_LEVEL_METHOD], ==, 2);
  g_assert_cmpuint (table->n_rows, ==, 2);
  g_assert_cmpint (table->rows[0].self + table->rows[1].self, ==, 101);
  g_assert_cmpint (table->largest[FLG_COLUMN_SPECIALIZATIONS], ==, 1);
}

int
main (int argc, char **argv)
{
  static const char *const files[] = {
    "infer-medium-1.10.pb.gz",
    "infer-medium-spec-1.10.pb.gz",
    "infer-medium-graph-1.10.jlprof.gz",
    "cpu-threads-1.10-meta.jlprof.gz",
  };

  g_test_init (&argc, &argv, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (files); i++)
    {
      g_autofree char *path = g_strconcat ("/tree/lazy-labels/", files[i], NULL);

      g_test_add_data_func (path, files[i], test_lazy_labels);
    }
  g_test_add_func ("/tree/untimed-signatures", test_untimed_signatures);
  g_test_add_func ("/tree/cancel", test_cancel);
  g_test_add_func ("/tree/deep", test_deep);
  g_test_add_func ("/tree/wide", test_wide);
  g_test_add_func ("/tree/merged-by-two-threads", test_merged_by_two_threads);
  g_test_add_func ("/tree/counterparts", test_counterparts);
  g_test_add_func ("/tree/search", test_search);
  return g_test_run ();
}
