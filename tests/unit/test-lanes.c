#include "fixture.h"
#include "flg-activity.h"
#include "flg-view-options.h"

/* Seven samples of 10 ms on three threads, over 100 ms:
 *
 *   time     0     10    20    40    50    70    90
 *   thread   10    9     10    a,b   9     10    9
 *   task     7     7     8     8     9     9     9
 *   frame    work  work  rest  work  work  work  rest
 *   idle                                   yes
 *   labels   k=x   k=y   k=x         k=x   k=y
 *                        n=1         k=x
 */
static const char text[] =
    "{\"flameglass\": 1, \"clock\": \"nanoseconds\","
    " \"metrics\": [{\"name\": \"time\", \"unit\": \"nanoseconds\", \"spans_time\": true}],"
    " \"strings\": [\"\", \"work\", \"rest\", \"10\", \"9\", \"a,b\", \"Main\", \"7\", \"8\","
    "               \"k\", \"x\", \"y\", \"n\", \"1\"],"
    " \"functions\": {\"name\": [1, 2]}, \"methods\": {\"function\": [0, 1]},"
    " \"specializations\": {\"method\": [0, 1], \"name\": [1, 2]},"
    " \"frames\": {\"specialization\": [0, 1]},"
    " \"stacks\": {\"parent\": [-1, -1], \"frame\": [0, 1]},"
    " \"threads\": {\"id\": [3, 4, 5], \"name\": [6, 0, 0]}, \"tasks\": {\"id\": [7, 8, 4]},"
    " \"labels\": {\"previous\": [-1, -1, 0, 0], \"key\": [9, 9, 12, 9],"
    "              \"value\": [10, 11, 13, 10]},"
    " \"samples\": {\"stack\": [0, 0, 1, 0, 0, 0, 1], \"idle\": [0, 0, 0, 0, 0, 1, 0],"
    "   \"time\": [0, 10000000, 20000000, 40000000, 50000000, 70000000, 90000000],"
    "   \"thread\": [0, 1, 0, 2, 1, 0, 1], \"task\": [0, 0, 1, 1, 2, 2, 2],"
    "   \"labels\": [0, 1, 2, -1, 3, 1, -1], \"weights\": [[10000000, 10000000, 10000000,"
    "   10000000, 10000000, 10000000, 10000000]]}}";

#define MS 1000000

static FlgForest *
grow (const char *options)
{
  g_autoptr (FlgProfile) profile = fixture_load_text (text);
  g_autoptr (FlgView) view = flg_view_new ();
  g_auto (GStrv) words = g_strsplit (options, " ", -1);
  g_autoptr (GError) error = NULL;
  FlgForest *forest;

  flg_view_options_apply (view, (const char **) words, &error);
  g_assert_no_error (error);
  forest = flg_forest_new (profile, view, NULL, &error);
  g_assert_no_error (error);
  return forest;
}

/* @expected has "id:weight/awake/asleep" for each lane, in milliseconds. */
static void
assert_lanes (const char *options, FlgLaneKind kind, const char *expected)
{
  g_autoptr (FlgForest) forest = grow (options);
  g_autoptr (FlgLanes) lanes = flg_lanes_new_for_choosing (forest, kind, NULL, NULL);
  g_autoptr (GString) actual = g_string_new (NULL);

  for (FlgId i = 0; i < lanes->n_lanes; i++)
    {
      const FlgLane *lane = &lanes->lanes[i];
      g_autofree char *id = flg_lanes_dup_id (lanes, i);

      g_string_append_printf (actual, "%s%s:%d/%d/%d", i > 0 ? " " : "", id,
                              (int) (lane->weight / MS), (int) (lane->awake / MS),
                              (int) (lane->asleep / MS));
    }
  g_assert_cmpstr (actual->str, ==, expected);
}

static void
test_weights (void)
{
  assert_lanes ("", FLG_LANE_THREAD, "9:30/30/0 10:20/20/10 a,b:10/10/0");
  assert_lanes ("--idle show", FLG_LANE_THREAD, "9:30/30/0 10:30/20/10 a,b:10/10/0");
  assert_lanes ("--hide rest", FLG_LANE_THREAD, "9:20/30/0 10:10/20/10 a,b:10/10/0");
  assert_lanes ("--range 15ms:75ms", FLG_LANE_THREAD, "9:15/15/0 10:10/10/5 a,b:10/10/0");
  assert_lanes ("", FLG_LANE_LABEL, "k=x:30/30/0 k=y:10/10/10 n=1:10/10/0");
}

static void
test_own_filter_is_left_out (void)
{
  assert_lanes ("--thread 9", FLG_LANE_THREAD, "9:30/30/0 10:20/20/10 a,b:10/10/0");
  assert_lanes ("--thread 9 --task 7", FLG_LANE_TASK, "7:10/10/0 8:0/0/0 9:20/20/0");
  assert_lanes ("--label k=y", FLG_LANE_LABEL, "k=x:30/30/0 k=y:10/10/10 n=1:0/0/0");
  assert_lanes ("--label k=y --label n=1", FLG_LANE_LABEL, "k=x:10/10/0 k=y:0/0/0 n=1:0/0/0");
}

static void
test_plain_hyphen (void)
{
  g_autoptr (FlgForest) range = grow ("--thread 9-10");
  g_autoptr (FlgForest) name = grow ("--thread 9\\-10");

  g_assert_cmpint (range->weight / MS, ==, 50);
  g_assert_cmpint (name->weight, ==, 0);
}

static void
assert_listed (const char *search, FlgLanesSort sort, const FlgId *expected, gsize size)
{
  g_autoptr (FlgForest) forest = grow ("--range 15ms:45ms");
  g_autoptr (FlgLanes) lanes = flg_lanes_new (forest, FLG_LANE_THREAD);
  g_autoptr (GArray) list = flg_lanes_list (lanes, search, sort);

  g_assert_cmpmem (list->data, list->len * sizeof (FlgId), expected, size);
}

static void
test_list (void)
{
  assert_listed ("", FLG_LANES_BY_ID, (FlgId[]){ 0, 1, 2 }, 3 * sizeof (FlgId));
  assert_listed ("", FLG_LANES_BY_WEIGHT, (FlgId[]){ 1, 0, 2 }, 3 * sizeof (FlgId));
  assert_listed ("mAIN", FLG_LANES_BY_ID, (FlgId[]){ 1 }, sizeof (FlgId));
}

/* Every set of the three lanes must come back from the view as it went in. */
static void
test_choice (void)
{
  static const char *const threads[] = { NULL,    "9",       "10",       "9,10",
                                         "a\\,b", "9,a\\,b", "10,a\\,b", NULL };
  g_autoptr (FlgForest) forest = grow ("");

  for (FlgLaneKind kind = 0; kind < FLG_N_LANE_KINDS; kind++)
    for (guint set = 1; set < G_N_ELEMENTS (threads); set++)
      {
        g_autoptr (FlgLanes) lanes = flg_lanes_new (forest, kind);
        g_autoptr (FlgView) view = flg_view_new ();
        const guint8 chosen[] = { set & 1, set >> 1 & 1, set >> 2 };
        g_autofree guint8 *read = NULL;

        flg_lanes_write_choice (lanes, chosen, view);
        read = flg_lanes_read_choice (lanes, view);
        g_assert_cmpmem (read, lanes->n_lanes, chosen, sizeof chosen);
        g_assert_cmpstr (view->threads, ==, kind == FLG_LANE_THREAD ? threads[set] : NULL);
      }
}

/* @expected has each row's milliseconds, after a star if it is chosen. */
static void
assert_activity (const char *options, guint max_rows, const char *expected)
{
  g_autoptr (FlgForest) forest = grow (options);
  g_autoptr (FlgActivity) activity = flg_activity_new (forest, max_rows, 4, NULL, NULL);
  g_autoptr (GString) actual = g_string_new (NULL);

  for (guint row = 0; row < activity->n_rows; row++)
    {
      g_string_append (actual, activity->is_chosen[row] ? "*" : "-");
      for (guint bucket = 0; bucket < activity->n_buckets; bucket++)
        g_string_append_printf (actual, "%d ",
                                (int) (flg_activity_get_cell (activity, row, bucket)->weight / MS));
    }
  g_assert_cmpstr (actual->str, ==, expected);
}

static void
test_activity (void)
{
  g_autoptr (FlgForest) forest = grow ("");
  g_autoptr (FlgActivity) shared = flg_activity_new (forest, 2, 4, NULL, NULL);

  assert_activity ("", 8, "*10 0 10 10 *15 5 0 0 *0 10 0 0 ");
  assert_activity ("--thread 10 --range :5ms --idle show", 8, "-10 0 10 10 *15 5 0 0 -0 10 0 0 ");
  assert_activity ("--hide work", 8, "*0 0 0 10 *5 5 0 0 *0 0 0 0 ");
  assert_activity ("--thread 10", 2, "*25 5 10 10 -0 10 0 0 ");

  g_assert_cmpuint (flg_activity_find_lane (shared, 0, 1), ==, 1);
  g_assert_cmpuint (flg_activity_find_lane (shared, 0, 2), ==, 0);
  g_assert_cmpuint (flg_activity_find_lane (shared, 1, 3), ==, 2);
}

static void
test_activity_is_kept (void)
{
  g_autoptr (FlgForest) whole = grow ("");
  g_autoptr (FlgActivity) first = flg_activity_new (whole, 8, 4, NULL, NULL);
  g_autoptr (FlgView) view = flg_view_copy (whole->view);
  g_autoptr (FlgForest) narrow = NULL;
  g_autoptr (FlgForest) hidden = NULL;
  g_autoptr (FlgActivity) kept = NULL;

  flg_view_options_apply (view, (const char *[]){ "--thread", "10", "--range", ":5ms", NULL },
                          NULL);
  narrow = flg_forest_new (whole->profile, view, NULL, NULL);
  kept = flg_activity_new_from (first, narrow);
  g_assert_cmpmem (kept->is_chosen, kept->n_rows, ((guint8[]){ FALSE, TRUE, FALSE }), 3);
  g_assert_cmpint (flg_activity_get_cell (kept, 0, 3)->weight / MS, ==, 10);

  flg_view_add_transform (view, FLG_TRANSFORM_HIDE, "work");
  hidden = flg_forest_new (whole->profile, view, NULL, NULL);
  g_assert_null (flg_activity_new_from (kept, hidden));
}

static void
assert_range (const FlgProfile *profile, double from, double to, const char *expected)
{
  g_autofree char *range = flg_span_to_range ((FlgSpan){ from, to }, profile);

  g_assert_cmpstr (range, ==, expected);
}

static void
test_span (void)
{
  g_autoptr (FlgForest) forest = grow ("--range 12.5ms:");
  g_autoptr (FlgProfile) ticks = fixture_load ("cpu-threads-1.10-meta.jlprof.gz");

  g_assert_cmpfloat (flg_span_from_forest (forest).from, ==, 0.125);
  g_assert_cmpfloat (flg_span_from_forest (forest).to, ==, 1);
  assert_range (forest->profile, 0.12345, 0.4, "12.3ms:40ms");
  assert_range (forest->profile, 0.5, 1, "50ms:");
  assert_range (forest->profile, 0, 1, NULL);
  assert_range (ticks, 0.125, 0.40004, "12.5%:40%");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/lanes/weights", test_weights);
  g_test_add_func ("/lanes/own-filter-is-left-out", test_own_filter_is_left_out);
  g_test_add_func ("/lanes/list", test_list);
  g_test_add_func ("/lanes/choice", test_choice);
  g_test_add_func ("/lanes/activity", test_activity);
  g_test_add_func ("/lanes/span", test_span);
  g_test_add_func ("/lanes/plain-hyphen", test_plain_hyphen);
  g_test_add_func ("/lanes/activity-is-kept", test_activity_is_kept);
  return g_test_run ();
}
