#include <math.h>

#include "flg-axis.h"
#include "flg-zoom.h"
#include "sketch.h"

#define SECOND G_GINT64_CONSTANT (1000000000)
#define HOUR (3600 * SECOND)

static FlgViewport
view_of (double start, double end)
{
  return (FlgViewport){ start, end, .width = 1000, .height = 400, .row_height = 20, .scale = 1 };
}

/* Weights of every magnitude, none among them. */
static FlgTree *
make_random_tree (GRand *random)
{
  FlgBuilder *builder = sketch_new ();
  FlgId stacks[600];

  for (int i = 0; i < (int) G_N_ELEMENTS (stacks); i++)
    {
      g_autofree char *name = g_strdup_printf ("f%d", g_rand_int_range (random, 0, 1000));
      int parent = g_rand_int_range (random, -2, i);
      gint64 weight = (gint64) pow (10, g_rand_double_range (random, -1, 6));

      stacks[i] = sketch_add (builder, parent < 0 ? FLG_NONE : stacks[parent],
                              (SketchNode){ name, .self = weight });
    }
  return sketch_finish (builder);
}

static FlgViewport
make_random_viewport (GRand *random, const FlgTree *tree)
{
  double span = (double) tree->extent * MIN (1, pow (10, g_rand_double_range (random, -4, 1)));
  double start = g_rand_double (random) * ((double) tree->extent - span);
  FlgViewport viewport = view_of (start, start + span);

  viewport.width = g_rand_int_range (random, 50, 1500);
  viewport.scale = g_rand_int_range (random, 1, 3);
  viewport.scroll = g_rand_int_range (random, 0, 50);
  viewport.icicle = g_rand_boolean (random);
  return viewport;
}

static void
check_box (const FlgTree *tree, const FlgViewport *viewport, const FlgBox *box)
{
  FlgRect rect = flg_layout_get_box_rect (tree, viewport, box);
  double start = (double) tree->start[box->node], end = start + (double) tree->width[box->node];
  double left = CLAMP (flg_viewport_get_x (viewport, start), 0, viewport->width) * viewport->scale;
  double right = CLAMP (flg_viewport_get_x (viewport, end), 0, viewport->width) * viewport->scale;
  double corners[][2] = { { rect.x, rect.y },
                          { rect.x + rect.width - 0.1, rect.y + rect.height - 0.1 } };

  g_assert_cmpint (0, <=, box->left);
  g_assert_cmpint (box->left, <, box->right);
  g_assert_cmpint (box->right, <=, viewport->width * viewport->scale);
  g_assert_cmpfloat_with_epsilon (box->left, left, 2.01);
  g_assert_cmpfloat_with_epsilon (box->right, right, 2.01);

  for (guint i = 0; i < G_N_ELEMENTS (corners); i++)
    if (corners[i][1] >= 0 && corners[i][1] < viewport->height)
      g_assert_cmpuint (flg_layout_pick (tree, viewport, corners[i][0], corners[i][1]), ==,
                        box->node);
}

/* Every node in view is in exactly one box, and no two boxes overlap. */
static void
check_row (const FlgTree *tree, const FlgViewport *viewport, guint depth)
{
  g_autoptr (GArray) boxes = g_array_new (FALSE, FALSE, sizeof (FlgBox));
  g_autofree guint *n_boxes = g_new0 (guint, tree->n_nodes);

  flg_layout_add_row (tree, viewport, depth, boxes);
  for (guint i = 0; i < boxes->len; i++)
    {
      const FlgBox *box = &g_array_index (boxes, FlgBox, i);

      check_box (tree, viewport, box);
      if (i > 0)
        g_assert_cmpint (box[-1].right, <=, box->left);
      for (guint place = box->first; place < box->end; place++)
        n_boxes[tree->by_depth[place]]++;
    }

  for (FlgId node = 0; node < tree->n_nodes; node++)
    if (tree->depth[node] == depth && tree->width[node] > 0
        && (double) tree->start[node] < viewport->end
        && (double) (tree->start[node] + tree->width[node]) > viewport->start)
      g_assert_cmpuint (n_boxes[node], ==, 1);
}

static void
test_picking_inverts_layout (void)
{
  for (guint seed = 0; seed < 300; seed++)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (seed);
      g_autoptr (FlgTree) tree = make_random_tree (random);
      FlgViewport viewport = make_random_viewport (random, tree);

      for (guint depth = 0; depth < tree->n_depths; depth++)
        check_row (tree, &viewport, depth);
    }
}

static void
test_picking_nothing (void)
{
  FlgBuilder *builder = sketch_new ();
  FlgId root = sketch_add (builder, FLG_NONE, (SketchNode){ "root", .self = 50 });
  g_autoptr (FlgTree) tree = NULL;
  FlgViewport viewport = view_of (0, 100);

  sketch_add (builder, root, (SketchNode){ "child", .self = 50 });
  tree = sketch_finish (builder);
  g_assert_cmpuint (flg_layout_pick (tree, &viewport, 750, 390), ==, 0);
  g_assert_cmpuint (flg_layout_pick (tree, &viewport, 250, 370), ==, 1);
  g_assert_cmpuint (flg_layout_pick (tree, &viewport, 750, 370), ==, FLG_NONE);
  g_assert_cmpuint (flg_layout_pick (tree, &viewport, 250, 350), ==, FLG_NONE);
  g_assert_cmpuint (flg_layout_pick (tree, &viewport, -1, 390), ==, FLG_NONE);
  g_assert_cmpuint (flg_layout_pick (tree, &viewport, 250, 400), ==, FLG_NONE);
}

static void
test_microsecond_of_an_hour (void)
{
  g_autoptr (FlgTree) tree = sketch_roots ((SketchNode[]){
      { "a", .self = HOUR - SECOND }, { "b", .self = 500 }, { "c", .self = SECOND - 500 }, { 0 } });
  FlgViewport viewport = view_of (HOUR - SECOND - 250, HOUR - SECOND + 750);
  g_autoptr (GArray) boxes = flg_layout_list_boxes (tree, &viewport);
  const FlgBox expected[] = { { 0, 0, 1, 0, 250 }, { 1, 1, 2, 250, 750 }, { 2, 2, 3, 750, 1000 } };

  g_assert_cmpmem (boxes->data, boxes->len * sizeof (FlgBox), expected, sizeof expected);
}

static void
test_boxes_follow_pixels (void)
{
  FlgBuilder *builder = sketch_new ();
  FlgId parent = FLG_NONE;
  g_autoptr (FlgTree) tree = NULL;
  g_autoptr (GArray) boxes = NULL;
  FlgViewport viewport = view_of (0, 50000);

  for (int i = 0; i < 100000; i++)
    parent = sketch_add (builder, parent, (SketchNode){ "deep" });
  for (int i = 0; i < 50000; i++)
    {
      g_autofree char *name = g_strdup_printf ("f%d", i);

      sketch_add (builder, parent, (SketchNode){ name, .self = 1 });
    }
  tree = sketch_finish (builder);

  /* Nineteen rows of one box, and one of a strip for each pixel. */
  viewport.scroll = 100001 * viewport.row_height - viewport.height;
  boxes = flg_layout_list_boxes (tree, &viewport);
  g_assert_cmpuint (boxes->len, ==, 19 + 1000);
  g_assert_cmpuint (flg_layout_count_depths (tree, 10, 20), ==, 100001);
  g_assert_cmpuint (flg_layout_count_wide_depths (tree), ==, 100000);
}

static void
check_tick (FlgMetric metric, gint64 position, gint64 step, double largest, const char *expected)
{
  g_autofree char *text = flg_axis_format_tick (&metric, position, step, largest);

  g_assert_cmpstr (text, ==, expected);
}

static void
test_ticks (void)
{
  FlgMetric time = { .unit = FLG_UNIT_NANOSECONDS };

  g_assert_cmpint (flg_axis_round_step (0.01), ==, 1);
  g_assert_cmpint (flg_axis_round_step (200), ==, 200);
  g_assert_cmpint (flg_axis_round_step (201), ==, 500);
  check_tick (time, 10 * SECOND, 5 * SECOND, 32e9, "10 s");
  check_tick (time, SECOND / 2, SECOND / 2, 4e9, "0.5 s");
  check_tick (time, 20000, 20000, 9e4, "20 µs");
  check_tick (time, HOUR + 200, 100, HOUR + 1000, "3600.0000002 s");
  check_tick ((FlgMetric){ .unit = FLG_UNIT_BYTES, .decimals = 2 }, 150000, 50000, 4e5, "1.5 kB");
  check_tick ((FlgMetric){ .decimals = 1 }, 25, 5, 40, "2.5");
}

static void
test_zoom_text (void)
{
  static const struct
  {
    const char *text;
    double start, end;
  } good[] = { { "1.5s:2s", 1.5e9, 2e9 },
               { "25%:", 1e9, 4e9 },
               { ":3ms", 0, 3e6 },
               { "7:99s", 7, 99e9 },
               { ":150%", 0, 6e9 } };
  static const char *const bad[] = { "",   "1s",  "1:2:3", "2s:1s", "5s:",   "1kB:",
                                     "x:", "-1:", ":nan",  "s:",    "5s:6s", ":999999s" };
  g_autoptr (FlgTree) tree = sketch_roots ((SketchNode[]){ { "a", .self = 4 * SECOND }, { 0 } });
  g_autofree char *text = flg_zoom_format (tree, 1e9 / 3, 2e9 / 3);
  double start, end;

  for (guint i = 0; i < G_N_ELEMENTS (good); i++)
    {
      g_assert_true (flg_zoom_parse (good[i].text, tree, &start, &end, NULL));
      g_assert_cmpfloat (start, ==, good[i].start);
      g_assert_cmpfloat (end, ==, good[i].end);
    }
  for (guint i = 0; i < G_N_ELEMENTS (bad); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_false (flg_zoom_parse (bad[i], tree, &start, &end, &error));
      g_assert_error (error, FLG_ERROR, FLG_ERROR_USAGE);
    }

  g_assert_true (flg_zoom_parse (text, tree, &start, &end, NULL));
  g_assert_cmpfloat (start, ==, 1e9 / 3);
  g_assert_cmpfloat (end, ==, 2e9 / 3);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/layout/picking-inverts-layout", test_picking_inverts_layout);
  g_test_add_func ("/layout/picking-nothing", test_picking_nothing);
  g_test_add_func ("/layout/microsecond-of-an-hour", test_microsecond_of_an_hour);
  g_test_add_func ("/layout/boxes-follow-pixels", test_boxes_follow_pixels);
  g_test_add_func ("/layout/ticks", test_ticks);
  g_test_add_func ("/layout/zoom-text", test_zoom_text);
  return g_test_run ();
}
