#include <string.h>

#include "fixture.h"
#include "flg-axis.h"
#include "flg-box-name.h"
#include "flg-box-text.h"
#include "flg-legend.h"
#include "sketch.h"

#define WIDTH 400
#define ROW 20
#define HEIGHT (3 * ROW)

typedef struct
{
  cairo_surface_t *surface;
  cairo_t *cr;
  FlgPen *pen;
} Canvas;

static void
set_up (Canvas *self, gconstpointer unused)
{
  PangoContext *context;

  self->surface = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, WIDTH, HEIGHT);
  self->cr = cairo_create (self->surface);
  context = pango_cairo_create_context (self->cr);
  self->pen = flg_pen_new (context, 0.75, PANGO_WEIGHT_NORMAL, FLG_LOOK_LIGHT);
  g_object_unref (context);
}

static void
tear_down (Canvas *self, gconstpointer unused)
{
  flg_pen_free (self->pen);
  cairo_destroy (self->cr);
  cairo_surface_destroy (self->surface);
}

static void
wipe (Canvas *self)
{
  flg_fill_rect (self->cr, (FlgRect){ 0, 0, WIDTH, HEIGHT }, self->pen->palette->background);
}

static FlgRgb
get_pixel (Canvas *self, int x, int y)
{
  cairo_surface_flush (self->surface);
  return ((const guint32 *) cairo_image_surface_get_data (self->surface))[y * WIDTH + x] & 0xffffff;
}

/* How far to the right the text of the first node reaches in @room. */
static int
measure_text (Canvas *self, FlgTree *tree, double room)
{
  const FlgPalette *palette = self->pen->palette;
  FlgScene scene = { tree, .labels = FLG_LABELS_NAME };

  wipe (self);
  flg_box_text_paint (self->cr, self->pen, &scene, 0, (FlgRect){ .width = room }, 0,
                      &palette->quiet_inks[0]);
  for (int x = WIDTH; x > 0; x--)
    for (int y = 0; y < ROW; y++)
      if (get_pixel (self, x - 1, y) != palette->background)
        return x;
  return 0;
}

static void
test_longest_form (Canvas *self, gconstpointer unused)
{
  g_autoptr (FlgTree) tree = sketch_roots ((SketchNode[]){ { "__materialize", .self = 5 }, { 0 } });
  double name = flg_pen_set_text (self->pen, "__materialize", WIDTH);
  double start = flg_pen_set_text (self->pen, "__mate…", WIDTH);
  double stub = flg_pen_set_text (self->pen, "__ma…", WIDTH);

  g_assert_cmpint (measure_text (self, tree, WIDTH), >, name + self->pen->char_width);
  g_assert_cmpfloat_with_epsilon (measure_text (self, tree, name + 10), name, 3);
  g_assert_cmpfloat_with_epsilon (measure_text (self, tree, start + 1), start, 3);
  g_assert_cmpint (measure_text (self, tree, stub + 1), ==, 0);
}

static void
check_name (const FlgProfile *profile, FlgId frame, const char *brief, const char *full)
{
  g_auto (FlgBoxName) name = flg_box_name_make (profile, frame, FLG_LEVEL_SPECIALIZATION);

  g_assert_cmpstr (name.brief, ==, brief);
  g_assert_cmpstr (name.full, ==, full);
}

static void
test_julia_names (void)
{
  static const char *const cases[][3] = {
    { "var\"#sort!#25\"(::Int64)", "sort!", NULL },
    { "var\"##sort!#25\"(::Int64)", "sort!", NULL },
    { "(::var\"#3#4\")(::Int64)", "closure", "closure #3#4" },
    { "(::var\"#mean##0#mean##1\")(::Int64)", "mean", "closure in mean" },
    { "@generated convfact", "convfact", "@generated convfact" },
    { "#private", "#private", NULL },
    { "##", "##", NULL },
    { "Vector{Int64}(::Int64)", "Vector", NULL },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (FlgTree) tree = sketch_roots ((SketchNode[]){ { cases[i][0], .self = 1 }, { 0 } });

      check_name (tree->profile, tree->frame[0], cases[i][1], cases[i][2]);
    }
}

static void
test_clang_names (void)
{
  static const char *const cases[][4] = {
    { "Source", "/usr/include/c++/12/vector", "vector", "Source vector" },
    { "Source", "/src/SourceMap.h", "SourceMap.h", "Source SourceMap.h" },
    { "InstantiateClass", "std::map<int, char>", "map", "InstantiateClass map" },
    { "RunPass", "X86 Assembly Printer", "X86 Assembly Printer", "RunPass X86 Assembly Printer" },
    { "OptModule", "../main.cpp", "OptModule", "OptModule main.cpp" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *text = g_strdup_printf (
          "{'traceEvents':[{'ph':'X','name':'ExecuteCompiler','ts':0,'dur':9},"
          "{'ph':'X','name':'%s','ts':1,'dur':2,'args':{'detail':'%s'}}],'beginningOfTime':1}",
          cases[i][0], cases[i][1]);
      g_autoptr (FlgProfile) profile = fixture_load_json (text);

      check_name (profile, fixture_find_frame (profile, cases[i][1]) - profile->frames, cases[i][2],
                  cases[i][3]);
    }
}

/* `a` calls `b` and `c`, and has the left half; `d` has the right. */
static FlgTree *
sketch_calls (void)
{
  FlgBuilder *builder = sketch_new ();
  FlgId a = sketch_add (builder, FLG_NONE, (SketchNode){ "a", "Main" });

  sketch_add (builder, a, (SketchNode){ "b", "Base", .self = 100 });
  sketch_add (builder, a, (SketchNode){ "c", "Base", .self = 100 });
  sketch_add (builder, FLG_NONE, (SketchNode){ "d", "Core", .self = 200 });
  return sketch_finish (builder);
}

static void
paint (Canvas *self, const FlgScene *scene, double end)
{
  FlgViewport viewport = { 0, end, WIDTH, HEIGHT, ROW, .scale = 1, .icicle = TRUE };

  wipe (self);
  flg_paint_boxes (self->cr, self->pen, scene, &viewport);
}

/* The names of the boxes that are not dimmed. */
static void
check_lit (Canvas *self, const FlgScene *scene, const char *expected)
{
  const FlgTree *tree = scene->tree;
  g_autoptr (GString) lit = g_string_new (NULL);

  paint (self, scene, WIDTH);
  for (FlgId node = 0; node < tree->n_nodes; node++)
    if (get_pixel (self, (int) tree->start[node], (int) tree->depth[node] * ROW)
        != self->pen->palette->faded_inks[flg_colors_get_swatch (scene->colors, node)].fill)
      g_string_append_c (lit, 'a' + node);
  g_assert_cmpstr (lit->str, ==, expected);
}

/* Whether there is text on a row of boxes that are each one pixel wide and of one colour. */
static gboolean
has_text_on_crowd (Canvas *self, const char *prefix, FlgLabels labels)
{
  FlgBuilder *builder = sketch_new ();
  g_autoptr (FlgTree) tree = NULL;
  g_autoptr (FlgColors) colors = NULL;
  g_autoptr (FlgMatches) all = NULL;

  for (int i = 0; i < WIDTH; i++)
    {
      g_autofree char *name = g_strdup_printf ("%s%d)", prefix, i);

      sketch_add (builder, FLG_NONE, (SketchNode){ name, "Main", .self = 1 });
    }
  tree = sketch_finish (builder);
  colors = flg_colors_new (tree, FLG_COLOR_AUTO);
  all = flg_matches_new_for_pattern (tree, ".", NULL, NULL);
  g_assert_cmpuint (tree->n_nodes, ==, WIDTH);

  paint (self, &(FlgScene){ tree, colors, labels, .matches = all }, WIDTH);
  for (int x = 1; x < WIDTH - 1; x++)
    if (get_pixel (self, x, ROW / 2) != get_pixel (self, 0, 0))
      return TRUE;
  return FALSE;
}

static void
test_crowd (Canvas *self, gconstpointer unused)
{
  g_assert_true (has_text_on_crowd (self, "same(::Type", FLG_LABELS_NAME));
  g_assert_false (has_text_on_crowd (self, "same(::Type", FLG_LABELS_NONE));
  g_assert_false (has_text_on_crowd (self, "different", FLG_LABELS_NAME));
}

static void
test_dimming (Canvas *self, gconstpointer unused)
{
  g_autoptr (FlgTree) tree = sketch_calls ();
  g_autoptr (FlgColors) colors = flg_colors_new (tree, FLG_COLOR_AUTO);
  g_autoptr (FlgMatches) c = flg_matches_new_for_pattern (tree, "^c$", NULL, NULL);

  check_lit (self, &(FlgScene){ tree, colors }, "abcd");
  check_lit (self, &(FlgScene){ tree, colors, .matches = c }, "c");
  check_lit (self, &(FlgScene){ tree, colors, .highlights = c }, "c");
  check_lit (self, &(FlgScene){ tree, colors, .selected = &(FlgId){ 0 } }, "abc");
  check_lit (self, &(FlgScene){ tree, colors, .selected = &(FlgId){ 1 } }, "ab");
  check_lit (self, &(FlgScene){ tree, colors, .selected = &(FlgId){ 3 } }, "d");
}

static void
check_legend (Canvas *self, FlgTree *tree, double end, const char *expected)
{
  g_autoptr (FlgColors) colors = flg_colors_new (tree, FLG_COLOR_AUTO);
  g_autoptr (GString) names = g_string_new (NULL);
  g_autoptr (GPtrArray) entries = NULL;
  FlgTally tally = { 0 };

  paint (self, &(FlgScene){ tree, colors, .tally = &tally }, end);
  entries = flg_legend_list (colors, &tally);
  for (guint i = 0; i < entries->len; i++)
    g_string_append_printf (names, "%s;", ((FlgLegendEntry *) entries->pdata[i])->text);
  g_assert_cmpstr (names->str, ==, expected);
}

static void
test_legend_holds_what_is_visible (Canvas *self, gconstpointer unused)
{
  g_autoptr (FlgTree) tree = sketch_calls ();

  check_legend (self, tree, WIDTH, "Main;Base;Core;");
  check_legend (self, tree, WIDTH / 2.0, "Main;Base;");
}

static void
test_rows_grow (Canvas *self, gconstpointer unused)
{
  int usual = self->pen->row_height, shallow = flg_pen_fit_rows (self->pen, 20, 30 * usual);

  g_assert_cmpint (shallow, >, usual);
  g_assert_cmpint (20L * shallow, <=, 30L * usual);
  g_assert_cmpint (flg_pen_fit_rows (self->pen, 100, 30 * usual), ==, usual);
  g_assert_cmpint (flg_pen_fit_rows (self->pen, 1, 30 * usual), <, 3L * usual);
}

static FlgTree *
view_inference (FlgProfile *profile, int gaps)
{
  g_autoptr (FlgView) view = flg_view_new ();

  view->gaps = gaps;
  return flg_tree_new (profile, view, NULL, NULL);
}

static void
test_breaks (void)
{
  g_autoptr (FlgProfile) profile = fixture_load ("infer-medium-graph-1.10.jlprof.gz");
  g_autoptr (FlgTree) tree = view_inference (profile, FLG_AUTO);
  g_autoptr (FlgTree) closed = view_inference (profile, FLG_HIDE);
  g_autoptr (FlgTree) open = view_inference (profile, FLG_SHOW);
  g_autofree char *title = flg_axis_dup_title (tree);
  g_autofree char *closed_title = flg_axis_dup_title (closed);
  g_autofree char *open_title = flg_axis_dup_title (open);

  g_assert_cmpuint (tree->n_nodes, ==, open->n_nodes);
  g_assert_cmpint (closed->extent, ==, tree->forest->weight);
  g_assert_cmpint (tree->extent, <, closed->extent * 1.1);
  for (FlgId root = 0; tree->end[root] < tree->n_nodes; root = tree->end[root])
    g_assert_cmpint (tree->start[root] + tree->width[root], <, tree->start[tree->end[root]]);
  for (FlgId node = 0; node < tree->n_nodes; node++)
    if (tree->width[node] > 0)
      g_assert_cmpfloat (flg_tree_weight_to_position (tree, (double) closed->start[node]), ==,
                         (double) tree->start[node]);

  g_assert_cmpstr (title, ==, closed_title);
  g_assert_true (g_str_has_prefix (title, "Share of"));
  g_assert_false (g_str_has_prefix (open_title, "Share of"));
}

static void
test_crowded_inference_is_merged (void)
{
  g_autoptr (GString) text = g_string_new (
      "InferenceTimingNode: 0.5/0.9 on Core.Compiler.Timings.ROOT() with 20000 direct children\n");
  g_autoptr (FlgProfile) profile = NULL;
  g_autoptr (FlgView) view = flg_view_new ();
  g_autoptr (FlgTree) drawn = NULL;
  g_autoptr (FlgTree) reported = NULL;

  for (guint i = 0; i < 20000; i++)
    g_string_append_printf (
        text, "%s InferenceTimingNode: 0.00002/0.00002 on f(::Val{%u}) with 0 direct children\n",
        i < 19999 ? "├─" : "└─", i);
  profile = fixture_load_text (text->str);
  drawn = flg_tree_new (profile, view, NULL, NULL);
  view->is_for_report = TRUE;
  reported = flg_tree_new (profile, view, NULL, NULL);

  g_assert_cmpuint (drawn->n_nodes, ==, 1);
  g_assert_cmpuint (reported->n_nodes, ==, 20000);
  g_assert_cmpint (drawn->forest->weight, ==, reported->forest->weight);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add ("/painter/longest-form", Canvas, NULL, set_up, test_longest_form, tear_down);
  g_test_add ("/painter/crowd", Canvas, NULL, set_up, test_crowd, tear_down);
  g_test_add ("/painter/dimming", Canvas, NULL, set_up, test_dimming, tear_down);
  g_test_add ("/painter/legend", Canvas, NULL, set_up, test_legend_holds_what_is_visible,
              tear_down);
  g_test_add ("/painter/rows-grow", Canvas, NULL, set_up, test_rows_grow, tear_down);
  g_test_add_func ("/painter/julia-names", test_julia_names);
  g_test_add_func ("/painter/clang-names", test_clang_names);
  g_test_add_func ("/painter/breaks", test_breaks);
  g_test_add_func ("/painter/crowded-inference-is-merged", test_crowded_inference_is_merged);
  return g_test_run ();
}
