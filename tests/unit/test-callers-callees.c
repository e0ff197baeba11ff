/* Callers, callees and the weights of lines, against sums over plain lists of frames. */

#include "fixture.h"
#include "flg-callers-callees.h"
#include "flg-combine.h"
#include "flg-lines.h"
#include "naive.h"
#include "sketch.h"

#define N_SEEDS 200

/* Returns whether any stack holds the call. */
static gboolean
weigh_call (const NaiveProfile *naive, GArray *samples, FlgLevel level, guint caller, guint callee,
            gint64 *weight)
{
  gboolean is_present = FALSE;

  *weight = 0;
  NAIVE_FOREACH (sample, samples)
    for (guint i = 1; i < sample->depth; i++)
      if (naive->frames[sample->steps[i - 1].frame].keys[level] == caller
          && naive->frames[sample->steps[i].frame].keys[level] == callee)
        {
          *weight += sample->weight;
          is_present = TRUE;
          break;
        }
  return is_present;
}

static void
check_list (const NaiveProfile *naive, GArray *samples, const FlgCallersCallees *calls,
            FlgDirection direction)
{
  guint own = naive->frames[calls->frame].keys[calls->level];
  const GArray *list = calls->lists[direction];
  gint64 weights[NAIVE_N_FRAMES] = { 0 };
  guint n_present = 0;

  for (guint i = 0; i < list->len; i++)
    {
      const FlgCall *call = &g_array_index (list, FlgCall, i);

      weights[naive->frames[call->frame].keys[calls->level]] = call->weight;
      if (i > 0)
        g_assert_cmpint (ABS (call[-1].weight), >=, ABS (call->weight));
    }
  for (guint key = 0; key < NAIVE_N_FRAMES; key++)
    {
      gint64 expected;

      n_present += weigh_call (naive, samples, calls->level, direction == FLG_CALLERS ? key : own,
                               direction == FLG_CALLERS ? own : key, &expected);
      g_assert_cmpint (weights[key], ==, expected);
    }
  g_assert_cmpuint (list->len, ==, n_present);
}

static void
test_calls (void)
{
  for (guint seed = 0; seed < N_SEEDS; seed++)
    {
      g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
      g_autoptr (NaiveProfile) naive = naive_profile_new (rand);
      g_autoptr (FlgView) view = naive_pick_view (rand);
      g_autoptr (GArray) samples = naive_apply_view (naive, view);
      g_autoptr (FlgForest) forest = flg_forest_new (naive->built, view, NULL, NULL);

      for (FlgId frame = 0; frame < NAIVE_N_FRAMES; frame++)
        {
          FlgLevel level = g_rand_int_range (rand, 0, FLG_N_LEVELS);
          g_autoptr (FlgCallersCallees) calls = flg_callers_callees_new (forest, frame, level);
          NaiveSums sums = naive_sum_row (naive, samples, level, naive->frames[frame].keys[level]);

          g_assert_cmpint (calls->self, ==, sums.self);
          g_assert_cmpint (calls->total, ==, sums.total);
          check_list (naive, samples, calls, FLG_CALLERS);
          check_list (naive, samples, calls, FLG_CALLEES);
        }
    }
}

static FlgId
add_line (FlgBuilder *builder, FlgId parent, const char *name, const char *file, guint line,
          gint64 weight)
{
  FlgFrame frame = { flg_builder_add_symbol (builder, sketch_add_string (builder, name), 0,
                                             sketch_add_string (builder, file), 0),
                     .line = line };
  FlgSample sample = FLG_SAMPLE_INIT;

  sample.stack = flg_builder_add_stack (builder, parent, flg_builder_add_frame (builder, &frame));
  g_assert_true (flg_builder_add_sample (builder, &sample, &weight, NULL));
  return sample.stack;
}

static void
test_lines (void)
{
  FlgBuilder *builder = sketch_new ();
  FlgId root = add_line (builder, FLG_NONE, "f", "./a.jl", 3, 1);
  FlgId other_file = add_line (builder, root, "g", "b.jl", 3, 10);
  FlgId same_line = add_line (builder, other_file, "h", "a.jl", 3, 100);
  const FlgLine expected[] = { { 0, 0 }, { 11000, 11000 }, { 101, 1111 } };
  g_autoptr (FlgTree) tree = NULL;
  g_autoptr (FlgLines) lines = NULL;
  g_autoptr (FlgLines) too_few = NULL;

  add_line (builder, same_line, "f", "./a.jl", 2, 1000);
  add_line (builder, FLG_NONE, "f", "./a.jl", 2, 10000);
  tree = sketch_finish (builder);

  lines = flg_lines_new (tree->forest, "a.jl", 3);
  g_assert_cmpmem (lines->lines, 3 * sizeof (FlgLine), expected, sizeof expected);
  g_assert_false (lines->overruns);
  too_few = flg_lines_new (tree->forest, "a.jl", 2);
  g_assert_true (too_few->overruns);

  g_assert_cmpuint (flg_lines_find_place (tree->forest, 0, FLG_LEVEL_LINE).line, ==, 3);
  g_assert_cmpuint (flg_lines_find_place (tree->forest, 0, FLG_LEVEL_METHOD).line, ==, 2);
}

/* The base weighs twice as much, which normalizing undoes. */
static void
test_compared_calls (void)
{
  g_autoptr (FlgProfile) columns = fixture_load_text ("a;f 2 4\nb;f 12 0\nc;f 0 2\nd 6 4\n");
  g_autoptr (FlgProfile) profile = flg_combine_compare_columns (columns, NULL);
  g_autoptr (FlgView) view = flg_view_new ();
  g_autoptr (FlgForest) forest = NULL;
  g_autoptr (FlgCallersCallees) calls = NULL;
  g_autoptr (GString) text = g_string_new (NULL);

  view->normalize = TRUE;
  forest = flg_forest_new (profile, view, NULL, NULL);
  calls = flg_callers_callees_new (forest, fixture_find_frame (profile, "f") - profile->frames,
                                   FLG_LEVEL_METHOD);
  for (guint i = 0; i < calls->lists[FLG_CALLERS]->len; i++)
    {
      const FlgCall *call = &g_array_index (calls->lists[FLG_CALLERS], FlgCall, i);

      g_string_append_printf (text, "%s %d>%d%s%s, ", fixture_get_name (profile, call->frame),
                              (int) call->base_weight, (int) call->weight,
                              call->is_in_base ? "" : " new", call->is_in_profile ? "" : " gone");
    }
  g_assert_cmpstr (text->str, ==, "b 6>0 gone, a 1>4, c 0>2 new, ");
  g_assert_cmpint (calls->base_total, ==, 7);
  g_assert_cmpint (calls->total, ==, 6);
}

static FlgProfile *
build_method (guint line, gint64 weight)
{
  g_autoptr (FlgBuilder) builder = sketch_new ();
  FlgFrame frame = { flg_builder_add_symbol (builder, sketch_add_string (builder, "f"), 0,
                                             sketch_add_string (builder, "a.jl"), line),
                     .line = line + 1 };
  FlgSample sample = FLG_SAMPLE_INIT;

  sample.stack = flg_builder_add_stack (builder, FLG_NONE, flg_builder_add_frame (builder, &frame));
  g_assert_true (flg_builder_add_sample (builder, &sample, &weight, NULL));
  return flg_builder_finish (builder, NULL);
}

static void
test_lines_move_with_their_method (void)
{
  g_autoptr (FlgProfile) before = build_method (1, 10), after = build_method (3, 4);
  g_autoptr (FlgProfile) profile =
      flg_combine_compare (&(FlgPart){ after, "after" }, &(FlgPart){ before, "before" }, NULL);
  g_autoptr (FlgView) view = flg_view_new ();
  g_autoptr (FlgForest) forest = flg_forest_new (profile, view, NULL, NULL);
  g_autoptr (FlgLines) lines = flg_lines_new (forest, "a.jl", 4);

  g_assert_cmpint (flg_lines_get (lines, 1, FLG_COLUMN_TOTAL_BEFORE), ==, 0);
  g_assert_cmpint (flg_lines_get (lines, 3, FLG_COLUMN_TOTAL_BEFORE), ==, 10);
  g_assert_cmpint (flg_lines_get (lines, 3, FLG_COLUMN_TOTAL), ==, 4);
  g_assert_cmpint (flg_lines_get (lines, 3, FLG_COLUMN_TOTAL_CHANGE), ==, -6);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/calls/naive", test_calls);
  g_test_add_func ("/calls/lines", test_lines);
  g_test_add_func ("/calls/compared", test_compared_calls);
  g_test_add_func ("/calls/compared-lines", test_lines_move_with_their_method);
  return g_test_run ();
}
