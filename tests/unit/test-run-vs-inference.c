/* The costs of methods, and their scatter plot. */

#include "flg-facts.h"
#include "flg-label.h"
#include "flg-scatter.h"
#include "flg-view-options.h"
#include "sketch.h"

#define MS G_GINT64_CONSTANT (1000000)

static FlgId
add_frame (FlgBuilder *builder, const char *name, FlgFlags flags)
{
  FlgFrame frame = { flg_builder_add_symbol (builder, sketch_add_string (builder, name), 0, 0, 0),
                     .flags = flags };

  return flg_builder_add_frame (builder, &frame);
}

static FlgId
weigh (FlgBuilder *builder, FlgId stack, gint64 inference, gint64 run, gboolean idle)
{
  FlgSample sample = FLG_SAMPLE_INIT;

  sample.stack = stack;
  sample.idle = idle;
  g_assert_true (flg_builder_add_sample (builder, &sample, (gint64[]){ inference, run }, NULL));
  return stack;
}

static FlgId
infer (FlgBuilder *builder, FlgId parent, const char *name, FlgFlags flags, gint64 ms)
{
  FlgId call = flg_builder_add_call (builder, parent, add_frame (builder, name, flags), 1);

  return weigh (builder, call, ms * MS, 0, FALSE);
}

static FlgId
run (FlgBuilder *builder, FlgId parent, const char *name, FlgFlags flags, gint64 ms)
{
  FlgId stack = flg_builder_add_stack (builder, parent, add_frame (builder, name, flags));

  return weigh (builder, stack, 0, ms * MS, FALSE);
}

/*           run  dispatch  inference  specializations
 *   solve  1000       250         10                1
 *   show      0         0        100                3
 *   dot      10         0          0                0
 *   step      1         0          1                1 */
static FlgProfile *
make_profile (FlgMetricKind call_kind, FlgMetricKind sample_kind)
{
  g_autoptr (FlgBuilder) builder = flg_builder_new ();
  FlgMetric time = { sketch_add_string (builder, "time"), FLG_UNIT_NANOSECONDS, call_kind,
                     .counts_calls = TRUE };
  FlgMetric sampled = { sketch_add_string (builder, "sampled-time"), FLG_UNIT_NANOSECONDS,
                        sample_kind };
  FlgId root, solve, generic;

  flg_builder_set_format (builder, "sketch");
  flg_builder_add_metric (builder, &time);
  flg_builder_add_metric (builder, &sampled);

  root = infer (builder, FLG_NONE, "ROOT", FLG_FLAG_ROOT, 5000);
  solve = infer (builder, root, "solve(::Int64)", 0, 10);
  infer (builder, solve, "step(::Int64)", 0, 1);
  infer (builder, infer (builder, solve, "show(::Int64)", 0, 40), "show(::Char)", 0, 30);
  infer (builder, root, "show(::Symbol)", 0, 20);
  infer (builder, root, "show(::Symbol)", FLG_FLAG_CONST_PROP, 10);

  root = run (builder, FLG_NONE, "main()", 0, 0);
  solve = run (builder, root, "solve(::Float64)", 0, 700);
  run (builder, solve, "jl_gc_collect", FLG_FLAG_NATIVE | FLG_FLAG_GC, 50);
  generic = run (builder, solve, "jl_apply_generic", FLG_FLAG_NATIVE | FLG_FLAG_DISPATCH, 200);
  run (builder, generic, "jl_lookup_generic", FLG_FLAG_NATIVE, 50);
  run (builder, run (builder, generic, "step(::Int64)", 0, 1), "dot(::Int64)", 0, 10);
  weigh (builder, solve, 0, 300 * MS, TRUE);
  return flg_builder_finish (builder, NULL);
}

static FlgRunVsInference *
make_costs (const char *options)
{
  g_autoptr (FlgProfile) profile = make_profile (FLG_METRIC_INFERENCE, FLG_METRIC_CPU);
  g_autoptr (FlgView) view = flg_view_new ();
  g_auto (GStrv) arguments = g_strsplit (options, " ", -1);

  g_assert_true (flg_view_options_apply (view, (const char *const *) arguments, NULL));
  return flg_run_vs_inference_new (profile, view, NULL, NULL);
}

static void
assert_costs (const char *options, const char *expected)
{
  g_autoptr (FlgRunVsInference) costs = make_costs (options);
  g_autoptr (GString) text = g_string_new (NULL);

  for (FlgId row = 0; row < costs->n_rows; row++)
    {
      const FlgMethodTimes *cost = &costs->rows[row];

      g_assert_cmpuint (flg_run_vs_inference_find_frame (costs, cost->frame), ==, row);
      g_string_append_printf (text, "%s %g %g %g %u;",
                              flg_label_get_short (costs->profile, cost->frame, FLG_LEVEL_METHOD),
                              (double) cost->self[FLG_TIME_RUN] / MS, (double) cost->dispatch / MS,
                              (double) cost->self[FLG_TIME_INFERENCE] / MS, cost->specializations);
    }
  g_assert_cmpstr (text->str, ==, expected);
}

static void
test_needs_both_recordings (void)
{
  g_autoptr (FlgProfile) both = make_profile (FLG_METRIC_INFERENCE, FLG_METRIC_CPU);
  g_autoptr (FlgProfile) calls = make_profile (FLG_METRIC_WALL, FLG_METRIC_CPU);
  g_autoptr (FlgProfile) llvm = make_profile (FLG_METRIC_INFERENCE, FLG_METRIC_CODEGEN);

  g_assert_true (flg_run_vs_inference_is_known (both));
  g_assert_false (flg_run_vs_inference_is_known (calls));
  g_assert_false (flg_run_vs_inference_is_known (llvm));
}

static void
test_values (void)
{
  const char *expected = "solve 1000 250 10 1;show 0 0 100 3;dot 10 0 0 0;step 1 0 1 1;";

  assert_costs ("", expected);
  assert_costs ("--metric=sampled-time", expected);
  assert_costs ("--native=show", expected);
  assert_costs ("--group=module", expected);
}

static void
test_follows_the_view (void)
{
  assert_costs ("--hide=step", "solve 1001 250 11 1;show 0 0 100 3;dot 10 0 0 0;");
  assert_costs ("--idle=show", "solve 1300 250 10 1;show 0 0 100 3;dot 10 0 0 0;step 1 0 1 1;");
  assert_costs ("--hide=.", "");
}

static void
test_steps (void)
{
  static const FlgId ascending[FLG_N_TIME_KINDS][6] = {
    [FLG_TIME_RUN] = { FLG_NONE, 1, 3, 2, 0, FLG_NONE },
    [FLG_TIME_INFERENCE] = { FLG_NONE, 2, 3, 0, 1, FLG_NONE },
  };
  g_autoptr (FlgRunVsInference) costs = make_costs ("");

  for (FlgTimeKind phase = 0; phase < FLG_N_TIME_KINDS; phase++)
    for (const FlgId *row = &ascending[phase][1]; *row != FLG_NONE; row++)
      {
        g_assert_cmpuint (flg_run_vs_inference_step (costs, *row, phase, 1), ==, row[1]);
        g_assert_cmpuint (flg_run_vs_inference_step (costs, *row, phase, -1), ==, row[-1]);
      }
}

static void
test_facts (void)
{
  static const char *const values[] = { "1.00 s (98.9%)", "10.0 ms (9.0%)", "1",
                                        "250 ms (25.0% of self)" };
  g_autoptr (FlgRunVsInference) costs = make_costs ("");
  g_autoptr (GArray) facts = flg_facts_list_cost (costs, &costs->rows[0]);

  g_assert_cmpuint (facts->len, ==, G_N_ELEMENTS (values));
  for (guint i = 0; i < facts->len; i++)
    g_assert_cmpstr (g_array_index (facts, FlgFact, i).value, ==, values[i]);
}

static FlgPen *
make_pen (void)
{
  PangoContext *context = pango_font_map_create_context (pango_cairo_font_map_get_default ());
  FlgPen *pen = flg_pen_new (context, 0.7, PANGO_WEIGHT_NORMAL, FALSE);

  g_object_unref (context);
  return pen;
}

static void
test_layout (void)
{
  g_autoptr (FlgRunVsInference) costs = make_costs ("");
  g_autoptr (FlgPen) pen = make_pen ();
  g_autoptr (FlgScatter) scatter = flg_scatter_new (costs, pen, 330, 300);
  FlgPoint solve = flg_scatter_locate (scatter, 0), show = flg_scatter_locate (scatter, 1);
  FlgPoint dot = flg_scatter_locate (scatter, 2), step = flg_scatter_locate (scatter, 3);

  g_assert_cmpfloat_with_epsilon (dot.x, step.x + (solve.x - step.x) / 3, 1.1);
  g_assert_cmpfloat_with_epsilon (solve.y, (show.y + step.y) / 2, 1.1);
  g_assert_true (0 < show.x && show.x + 20 < step.x && step.x < solve.x && solve.x < 330);
  g_assert_true (0 < show.y && show.y < step.y && step.y + 20 < dot.y && dot.y < 300);

  for (FlgId row = 0; row < costs->n_rows; row++)
    {
      FlgPoint point = flg_scatter_locate (scatter, row);

      g_assert_cmpuint (flg_scatter_pick (scatter, point.x + 4, point.y - 4), ==, row);
      g_assert_cmpuint (flg_scatter_pick (scatter, point.x + 12, point.y), ==, FLG_NONE);
    }
}

static FlgRgb
get_pixel (cairo_surface_t *surface, double x, double y)
{
  const guchar *line = cairo_image_surface_get_data (surface)
                       + (gssize) y * cairo_image_surface_get_stride (surface);

  return ((const guint32 *) line)[(int) x] & 0xffffff;
}

static cairo_surface_t *
paint (const FlgScatter *scatter)
{
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_RGB24, 400, 400);
  cairo_t *cr = cairo_create (surface);

  flg_scatter_paint (scatter, cr);
  g_assert_cmpint (cairo_status (cr), ==, CAIRO_STATUS_SUCCESS);
  cairo_destroy (cr);
  cairo_surface_flush (surface);
  return surface;
}

static void
test_colors (void)
{
  static const guint ramp_steps[] = { 1, 2, 0, 1 };
  g_autoptr (FlgRunVsInference) costs = make_costs ("");
  g_autoptr (FlgPen) pen = make_pen ();
  g_autoptr (FlgScatter) scatter = flg_scatter_new (costs, pen, 400, 400);
  cairo_surface_t *surface = paint (scatter);
  FlgRgb red = pen->palette->alert;

  for (FlgId row = 0; row < costs->n_rows; row++)
    {
      FlgPoint point = flg_scatter_locate (scatter, row);

      g_assert_cmphex (get_pixel (surface, point.x, point.y), ==,
                       pen->palette->inks[FLG_SWATCH_RAMP + ramp_steps[row]].fill);

      /* The one arc is a quarter of a turn, clockwise from the top. */
      g_assert_cmpint (get_pixel (surface, point.x + 6, point.y - 2) == red, ==, row == 0);
      g_assert_cmphex (get_pixel (surface, point.x + 6, point.y + 2), !=, red);
    }
  cairo_surface_destroy (surface);
}

static void
test_no_room_and_no_rows (void)
{
  g_autoptr (FlgRunVsInference) costs = make_costs ("");
  g_autoptr (FlgRunVsInference) none = make_costs ("--hide=.");
  g_autoptr (FlgPen) pen = make_pen ();
  g_autoptr (FlgScatter) tiny = flg_scatter_new (costs, pen, 1, 1);
  g_autoptr (FlgScatter) empty = flg_scatter_new (none, pen, 400, 400);

  cairo_surface_destroy (paint (tiny));
  cairo_surface_destroy (paint (empty));
  g_assert_cmpuint (flg_scatter_pick (empty, 200, 200), ==, FLG_NONE);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/costs/needs-both-recordings", test_needs_both_recordings);
  g_test_add_func ("/costs/values", test_values);
  g_test_add_func ("/costs/follows-the-view", test_follows_the_view);
  g_test_add_func ("/costs/steps", test_steps);
  g_test_add_func ("/costs/facts", test_facts);
  g_test_add_func ("/scatter/layout", test_layout);
  g_test_add_func ("/scatter/colors", test_colors);
  g_test_add_func ("/scatter/no-room-and-no-rows", test_no_room_and_no_rows);
  return g_test_run ();
}
