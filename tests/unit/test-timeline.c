/* Lanes on one clock: their trees, their times and how they are arranged. */

#include "fixture.h"
#include "flg-lane-layout.h"
#include "flg-lane-text.h"
#include "flg-view-options.h"
#include "flg-zoom.h"

#define MS ((gint64) 1000000)

/* The thread `io` is the busiest, but its process is not. */
static const char trace[] =
    "[{'ph':'M','name':'process_name','pid':1,'args':{'name':'Browser'}},"
    " {'ph':'M','name':'thread_name','pid':1,'tid':10,'args':{'name':'main'}},"
    " {'ph':'M','name':'thread_name','pid':2,'tid':20,'args':{'name':'io'}},"
    " {'ph':'X','name':'read','pid':2,'tid':20,'ts':1002000,'dur':6000},"
    " {'ph':'X','name':'load','pid':1,'tid':10,'ts':1000000,'dur':4000},"
    " {'ph':'X','name':'parse','pid':1,'tid':10,'ts':1001000,'dur':2000},"
    " {'ph':'X','name':'draw','pid':1,'tid':11,'ts':1005000,'dur':5000}]";

static FlgTree *
new_timeline (FlgProfile *profile, const char *options)
{
  g_autoptr (FlgView) view = flg_view_new ();
  g_auto (GStrv) arguments = g_strsplit (options, " ", -1);
  g_autoptr (GError) error = NULL;
  FlgTree *tree;

  view->order = FLG_ORDER_TIME;
  g_assert_true (flg_view_options_apply (view, (const char *const *) arguments, NULL));
  tree = flg_tree_new (profile, view, NULL, &error);
  g_assert_no_error (error);
  g_object_unref (profile);
  return tree;
}

static FlgId
find_node (const FlgTree *tree, const char *name)
{
  for (FlgId node = 0; node < tree->n_nodes; node++)
    if (g_str_equal (fixture_get_name (tree->profile, tree->frame[node]), name))
      return node;
  g_assert_not_reached ();
}

static void
assert_text (char *text, const char *expected)
{
  g_assert_cmpstr (text, ==, expected);
  g_free (text);
}

static void
assert_box (const FlgTree *tree, FlgId node, gint64 start, gint64 width)
{
  g_assert_cmpint (tree->start[node], ==, start);
  g_assert_cmpint (tree->width[node], ==, width);
}

static void
test_threads_share_a_clock (void)
{
  g_autoptr (FlgTree) tree = new_timeline (fixture_load_json (trace), "");
  FlgId parse = find_node (tree, "parse");

  g_assert_cmpuint (tree->n_lanes, ==, 3);
  g_assert_cmpint (tree->extent, ==, 10 * MS);
  assert_box (tree, parse, 1 * MS, 2 * MS);
  assert_box (tree, find_node (tree, "read"), 2 * MS, 6 * MS);
  assert_box (tree, find_node (tree, "draw"), 5 * MS, 5 * MS);
  g_assert_cmpint (flg_tree_find_lane (tree, parse)->total, ==, 4 * MS);
  assert_text (flg_lane_text_describe (tree, flg_tree_find_lane (tree, parse)),
               "main (1/10) in Browser");
  g_assert_cmpuint (flg_tree_step (tree, find_node (tree, "load"), FLG_STEP_NEXT), ==, FLG_NONE);
}

static void
test_a_range_keeps_its_times (void)
{
  g_autoptr (FlgTree) tree = new_timeline (fixture_load_json (trace), "--range 3ms:7ms");
  FlgId draw = find_node (tree, "draw");
  double start, end;

  g_assert_cmpint (tree->origin, ==, 3 * MS);
  g_assert_cmpint (tree->extent, ==, 4 * MS);
  assert_box (tree, draw, 2 * MS, 2 * MS);
  assert_text (flg_lane_text_start (tree, draw), "5.0 ms");

  g_assert_true (flg_zoom_parse ("4ms:5ms", tree, &start, &end, NULL));
  g_assert_cmpfloat (start, ==, 1 * MS);
  g_assert_cmpfloat (end, ==, 2 * MS);
  assert_text (flg_zoom_format (tree, start, end), "4000000:5000000");
}

static void
test_closed_gaps_keep_start_times (void)
{
  g_autoptr (FlgTree) tree = new_timeline (fixture_load_json (trace), "--gaps hide");
  FlgId draw = find_node (tree, "draw");

  g_assert_cmpint (tree->clock, ==, FLG_CLOCK_NONE);
  assert_box (tree, draw, 0, 5 * MS);
  g_assert_cmpint (tree->time[draw], ==, 5 * MS);
}

/* The second sample is late, and a pause follows the third. */
static void
test_samples_lie_at_their_times (void)
{
  static const char *const times[] = { "7.000000", "7.001200", "7.002000", "7.009000" };
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (FlgTree) tree = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (times); i++)
    g_string_append_printf (text, "app 5/6 %s: 1000000 cpu-clock:\n\t1 work (/app)\n\n", times[i]);
  tree = new_timeline (fixture_load_text (text->str), "");

  g_assert_cmpuint (tree->n_nodes, ==, 2);
  g_assert_cmpuint (tree->n_resumed, ==, 1);
  assert_box (tree, 0, 0, 3 * MS);
  g_assert_cmpint (tree->total[0], ==, 3 * MS);
  assert_box (tree, 1, 9 * MS, 1 * MS);
  g_assert_cmpstr (flg_profile_get_string (tree->profile, tree->profile->threads[0].process), ==,
                   "5");
}

static void
test_busiest_come_first (void)
{
  g_autoptr (FlgTree) tree = new_timeline (fixture_load_json (trace), "");
  g_autoptr (FlgLaneLayout) layout = flg_lane_layout_new (tree, NULL);

  flg_lane_layout_fit (layout, 20, 400);
  assert_text (flg_lane_layout_print_levels (layout), "1/11=1,1/10=2,2/20=1");
  g_assert_cmpint (flg_lane_layout_get_line (layout, 0)->total, ==, 9 * MS);

  flg_lane_layout_toggle (layout, *flg_lane_layout_get_line (layout, 2));
  assert_text (flg_lane_layout_print_levels (layout), "1/11=1,1/10=0,2/20=1");
  flg_lane_layout_toggle (layout, *flg_lane_layout_get_line (layout, 0));
  assert_text (flg_lane_layout_print_levels (layout), "2/20=1");
  flg_lane_layout_reveal (layout, find_node (tree, "parse"));
  assert_text (flg_lane_layout_print_levels (layout), "1/10=2,2/20=1");
}

static void
test_a_box_is_picked_where_it_is_drawn (void)
{
  g_autoptr (FlgTree) tree = new_timeline (fixture_load_json (trace), "");
  g_autoptr (FlgLaneLayout) layout = flg_lane_layout_new (tree, NULL);
  FlgViewport viewport = { 0, 10 * MS, 1000, 400, .row_height = 20, .scroll = 30, .scale = 1 };

  flg_lane_layout_fit (layout, 20, 400);
  for (FlgId node = 0; node < tree->n_nodes; node++)
    {
      FlgRect rect;

      g_assert_true (flg_lane_layout_get_node_rect (layout, &viewport, node, &rect));
      g_assert_cmpuint (flg_lane_layout_pick (layout, &viewport, rect.x + rect.width / 2,
                                              rect.y + rect.height / 2),
                        ==, node);
    }
}

/* However they are spread over processes, the lines are few, and add up to the whole. */
static void
test_many_lanes_are_gathered (void)
{
  for (guint n_processes = 1; n_processes <= 1000; n_processes *= 10)
    {
      g_autoptr (GString) text = g_string_new ("[");
      g_autoptr (FlgTree) tree = NULL;
      g_autoptr (FlgLaneLayout) layout = NULL;
      gint64 total = 0;

      for (guint i = 1; i <= 1000; i++)
        g_string_append_printf (text, "{'ph':'X','name':'f','pid':%u,'tid':%u,'ts':0,'dur':%u}%c",
                                i % n_processes, i, i, i < 1000 ? ',' : ']');
      tree = new_timeline (fixture_load_json (text->str), "");
      layout = flg_lane_layout_new (tree, NULL);
      flg_lane_layout_fit (layout, 20, 400);

      g_assert_cmpuint (layout->lines->len, <, 100);
      for (guint i = 0; i < layout->lines->len; i++)
        {
          const FlgLaneLine *line = flg_lane_layout_get_line (layout, i);

          if (line->kind != FLG_LINE_PROCESS || !flg_lane_layout_is_open (layout, line->index))
            total += line->total;
        }
      g_assert_cmpint (total, ==, tree->forest->weight);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/timeline/threads-share-a-clock", test_threads_share_a_clock);
  g_test_add_func ("/timeline/a-range-keeps-its-times", test_a_range_keeps_its_times);
  g_test_add_func ("/timeline/closed-gaps-keep-start-times", test_closed_gaps_keep_start_times);
  g_test_add_func ("/timeline/samples-lie-at-their-times", test_samples_lie_at_their_times);
  g_test_add_func ("/timeline/busiest-come-first", test_busiest_come_first);
  g_test_add_func ("/timeline/a-box-is-picked-where-it-is-drawn",
                   test_a_box_is_picked_where_it_is_drawn);
  g_test_add_func ("/timeline/many-lanes-are-gathered", test_many_lanes_are_gathered);
  return g_test_run ();
}
