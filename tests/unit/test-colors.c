#include <math.h>

#include "flg-colors.h"
#include "flg-combine.h"
#include "flg-marks.h"
#include "sketch.h"

typedef double Matrix[3][3];

static double
get_light (FlgRgb color, int channel)
{
  double value = ((color >> (16 - 8 * channel)) & 0xff) / 255.0;

  return value <= 0.04045 ? value / 12.92 : pow ((value + 0.055) / 1.055, 2.4);
}

static double
get_luminance (FlgRgb color)
{
  return 0.2126 * get_light (color, 0) + 0.7152 * get_light (color, 1)
         + 0.0722 * get_light (color, 2);
}

static void
transform (const Matrix matrix, double vector[3])
{
  const double old[] = { vector[0], vector[1], vector[2] };

  for (int i = 0; i < 3; i++)
    vector[i] = MAX (0, matrix[i][0] * old[0] + matrix[i][1] * old[1] + matrix[i][2] * old[2]);
}

/* Near enough to CIELAB, for colours that are not almost black. */
static void
perceive (const Matrix eye, FlgRgb color, double lab[3])
{
  static const Matrix to_xyz = { { 0.4339, 0.3762, 0.1899 },
                                 { 0.2126, 0.7152, 0.0722 },
                                 { 0.0177, 0.1095, 0.8728 } };
  double light[] = { get_light (color, 0), get_light (color, 1), get_light (color, 2) };

  transform (eye, light);
  transform (to_xyz, light);
  lab[0] = 116 * cbrt (light[1]);
  lab[1] = 500 * (cbrt (light[0]) - cbrt (light[1]));
  lab[2] = 200 * (cbrt (light[1]) - cbrt (light[2]));
}

static void
check_hues_differ (const Matrix eye, const FlgPalette *palette)
{
  double seen[FLG_HUE_NEUTRAL + 1][3];

  for (FlgHue hue = 0; hue <= FLG_HUE_NEUTRAL; hue++)
    {
      const double *a = seen[hue];

      perceive (eye, palette->inks[flg_swatch_for_hue (hue, 0)].fill, seen[hue]);
      for (FlgHue other = 0; other < hue; other++)
        {
          const double *b = seen[other];

          g_assert_cmpfloat (hypot (a[0] - b[0], hypot (a[1] - b[1], a[2] - b[2])), >=, 10);
        }
    }
}

static void
test_color_blindness (void)
{
  /* Protanopia and deuteranopia, after Machado, Oliveira and Fernandes (2009). */
  static const Matrix eyes[] = {
    { { 0.152, 1.053, -0.205 }, { 0.115, 0.786, 0.099 }, { -0.004, -0.048, 1.052 } },
    { { 0.367, 0.861, -0.228 }, { 0.280, 0.673, 0.047 }, { -0.012, 0.043, 0.969 } },
  };

  for (guint i = 0; i < G_N_ELEMENTS (eyes); i++)
    {
      check_hues_differ (eyes[i], flg_palette_get (FLG_LOOK_LIGHT));
      check_hues_differ (eyes[i], flg_palette_get (FLG_LOOK_DARK));
    }
}

static double
get_contrast (FlgRgb a, FlgRgb b)
{
  double light = MAX (get_luminance (a), get_luminance (b));
  double dark = MIN (get_luminance (a), get_luminance (b));

  return (light + 0.05) / (dark + 0.05);
}

static void
test_contrast (void)
{
  for (FlgLook look = 0; look < FLG_N_LOOKS; look++)
    {
      const FlgPalette *palette = flg_palette_get (look);
      /* The scatter plot writes on its grid and lanes, and the hover card on its own ground. */
      const FlgRgb grounds[] = { palette->background, palette->card, palette->grid };

      for (guint i = 0; i < G_N_ELEMENTS (grounds); i++)
        {
          g_assert_cmpfloat (get_contrast (palette->text, grounds[i]), >=, 4.5);
          g_assert_cmpfloat (get_contrast (palette->dim_text, grounds[i]), >=, 4.5);
        }
      for (int i = 0; i < FLG_N_SWATCHES; i++)
        {
          const FlgInk inks[] = { palette->inks[i], palette->quiet_inks[i],
                                  palette->faded_inks[i] };

          for (guint j = 0; j < G_N_ELEMENTS (inks); j++)
            {
              g_assert_cmpfloat (get_contrast (inks[j].text, inks[j].fill), >=, 4.5);
              g_assert_cmpfloat (get_contrast (inks[j].dim_text, inks[j].fill), >=, 4.5);
            }
          g_assert_cmpfloat (get_contrast (inks[1].fill, palette->background), <,
                             get_contrast (inks[0].fill, palette->background));
        }
      g_assert_cmpfloat (get_contrast (palette->accent, palette->background), >=, 3);
      g_assert_cmpfloat (get_contrast (palette->alert, palette->background), >=, 3);
      if (look & FLG_LOOK_HIGH_CONTRAST)
        {
          g_assert_cmpfloat (get_contrast (palette->dim_text, palette->background), >=, 7);
          g_assert_cmpfloat (get_contrast (palette->rule, palette->background), >=, 4.5);
        }
    }
}

static GBytes *
paint_mark (FlgFlags flag)
{
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_A8, 16, 16);
  cairo_t *cr = cairo_create (surface);
  GBytes *pixels;

  flg_marks_paint (cr, (FlgRect){ 0, 0, 16, 16 }, flag, 0);
  cairo_surface_flush (surface);
  pixels = g_bytes_new (cairo_image_surface_get_data (surface),
                        (gsize) 16 * cairo_image_surface_get_stride (surface));
  cairo_destroy (cr);
  cairo_surface_destroy (surface);
  return pixels;
}

static void
test_every_flag_has_its_own_mark (void)
{
  const FlgFlags flags = FLG_RED_FLAGS | FLG_FLAG_CONST_PROP | FLG_FLAG_STALE | FLG_FLAG_GC
                         | FLG_FLAG_NATIVE | FLG_FLAG_INLINED | FLG_FLAG_KERNEL;
  g_autoptr (FlgTree) tree =
      sketch_roots ((SketchNode[]){ { "a", .flags = flags, .self = 1 }, { 0 } });
  g_autoptr (FlgColors) colors = flg_colors_new (tree, FLG_COLOR_FLAGS);
  g_autoptr (FlgColors) by_module = flg_colors_new (tree, FLG_COLOR_MODULE);
  g_autoptr (GHashTable) pictures =
      g_hash_table_new_full (g_bytes_hash, g_bytes_equal, (GDestroyNotify) g_bytes_unref, NULL);

  g_assert_cmphex (colors->marked, ==, flags);
  g_assert_cmphex (by_module->marked, ==, FLG_RED_FLAGS);
  for (guint i = 0; i < colors->legend->len; i++)
    g_assert_true (g_hash_table_add (
        pictures, paint_mark (g_array_index (colors->legend, FlgLegendEntry, i).mark)));
}

static void
check_legend (const FlgColors *colors, const char *expected)
{
  g_autoptr (GString) text = g_string_new (colors->title);

  for (guint i = 0; i < colors->legend->len; i++)
    g_string_append_printf (text, "|%s", g_array_index (colors->legend, FlgLegendEntry, i).text);
  g_assert_cmpstr (text->str, ==, expected);
}

static FlgHue
get_hue (const FlgColors *colors, FlgId node)
{
  return flg_colors_get_swatch (colors, node) / FLG_N_TINTS;
}

static FlgTree *
view_anew (FlgProfile *profile, const char *ignored)
{
  g_autoptr (FlgView) view = flg_view_new ();

  view->order = FLG_ORDER_NAME;
  if (ignored != NULL)
    flg_view_add_transform (view, FLG_TRANSFORM_IGNORE, ignored);
  return flg_tree_new (profile, view, NULL, NULL);
}

static FlgTree *
compare (FlgTree *after, FlgTree *before)
{
  g_autoptr (FlgProfile) compared = flg_combine_compare (
      &(FlgPart){ after->profile, "after" }, &(FlgPart){ before->profile, "before" }, NULL);

  return view_anew (compared, NULL);
}

static const SketchNode julia_roots[] = {
  { "a", "Base", .self = 900 }, { "b", "Core", .self = 90 }, { "c", "Main", .self = 10 }, { 0 }
};

static void
test_my_code_is_strong (void)
{
  g_autoptr (FlgTree) tree = sketch_roots (julia_roots);
  g_autoptr (FlgTree) libraries = sketch_roots (
      (SketchNode[]){ { "a", "Base", .self = 1 }, { "b", "Core", .self = 1 }, { 0 } });
  g_autoptr (FlgColors) colors = flg_colors_new (tree, FLG_COLOR_AUTO);
  g_autoptr (FlgColors) by_self = flg_colors_new (tree, FLG_COLOR_SELF);
  g_autoptr (FlgColors) without_mine = flg_colors_new (libraries, FLG_COLOR_AUTO);

  check_legend (colors, "Module|Main|Base|Core|Other");
  g_assert_true (flg_colors_is_quiet (colors, 0));
  g_assert_false (flg_colors_is_quiet (colors, 2));
  g_assert_false (flg_colors_is_quiet (by_self, 0));
  g_assert_false (flg_colors_is_quiet (without_mine, 0));
}

static void
test_module_keeps_its_color (void)
{
  g_autoptr (FlgTree) whole = sketch_roots (julia_roots);
  g_autoptr (FlgTree) base = sketch_roots ((SketchNode[]){ { "b", "Core", .self = 5000 }, { 0 } });
  g_autoptr (FlgTree) filtered = view_anew (whole->profile, "^a$");
  g_autoptr (FlgTree) compared = compare (whole, base);
  g_autoptr (FlgColors) colors = flg_colors_new (whole, FLG_COLOR_AUTO);
  g_autoptr (FlgColors) of_filtered = flg_colors_new (filtered, FLG_COLOR_AUTO);
  g_autoptr (FlgColors) of_compared = flg_colors_new (compared, FLG_COLOR_MODULE);

  g_assert_cmpint (get_hue (colors, 0), !=, get_hue (colors, 1));
  g_assert_cmpuint (filtered->n_nodes, ==, 2);
  for (FlgId node = 1; node < 3; node++)
    {
      FlgSwatch swatch = flg_colors_get_swatch (colors, node);

      g_assert_cmpint (flg_colors_get_swatch (of_filtered, node - 1), ==, swatch);
      g_assert_cmpint (flg_colors_get_swatch (of_compared, node), ==, swatch);
    }
}

static void
test_more_modules_than_hues (void)
{
  static const char *const names[] = { "Base.A", "Base.B", "Base.C", "Base.D", "Base.E",
                                       "Base.F", "Base.G", "Base.H", "Base" };
  FlgBuilder *builder = sketch_new ();
  g_autoptr (FlgTree) tree = NULL;
  g_autoptr (FlgColors) colors = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    sketch_add (builder, FLG_NONE,
                (SketchNode){ (char[]){ (char) ('a' + i), 0 }, names[i], .self = 10 + i });
  sketch_add (builder, FLG_NONE, (SketchNode){ "tiny", "Main", .self = 1 });
  tree = sketch_finish (builder);
  colors = flg_colors_new (tree, FLG_COLOR_MODULE);
  check_legend (colors, "Module|Main|Base|Base.H|Base.G|Base.F|Base.E|Base.D|Base.C|Other");
  g_assert_cmpint (get_hue (colors, 0), ==, FLG_HUE_NEUTRAL);
}

static void
test_auto_avoids_one_color (void)
{
  g_autoptr (FlgTree) in_files =
      sketch_roots ((SketchNode[]){ { "a", "Main", "/x/one/util.jl", .self = 50 },
                                    { "b", "Main", "/x/two/util.jl", .self = 40 },
                                    { "c", "Main", "/x/main.jl", .self = 10 },
                                    { 0 } });
  g_autoptr (FlgTree) bare =
      sketch_roots ((SketchNode[]){ { "a", .self = 1 }, { "b", .self = 1 }, { 0 } });
  g_autoptr (FlgColors) by_file = flg_colors_new (in_files, FLG_COLOR_AUTO);
  g_autoptr (FlgColors) by_function = flg_colors_new (bare, FLG_COLOR_AUTO);

  check_legend (by_file, "File|one/util.jl|two/util.jl|main.jl|Other");
  g_assert_cmpint (by_function->mode, ==, FLG_COLOR_FUNCTION);
}

static void
test_libraries_lose_their_folders (void)
{
  g_autoptr (FlgTree) tree = sketch_roots ((SketchNode[]){
      { "a", "/usr/lib/libc.so.6", .self = 50 }, { "b", "net/http", .self = 40 }, { 0 } });
  g_autoptr (FlgColors) colors = flg_colors_new (tree, FLG_COLOR_MODULE);

  check_legend (colors, "Module|libc.so.6|net/http|Other");
}

static void
test_strength_follows_the_change (void)
{
  g_autoptr (FlgTree) before = sketch_roots ((SketchNode[]){ { "a", .self = 500 },
                                                             { "b", .self = 200 },
                                                             { "c", .self = 1 },
                                                             { "d", .self = 300 },
                                                             { 0 } });
  g_autoptr (FlgTree) after = sketch_roots ((SketchNode[]){ { "a", .self = 650 },
                                                            { "b", .self = 230 },
                                                            { "c", .self = 3 },
                                                            { "d", .self = 150 },
                                                            { 0 } });
  g_autoptr (FlgTree) tree = compare (after, before);
  g_autoptr (FlgColors) colors = flg_colors_new (tree, FLG_COLOR_AUTO);
  int steps[4];

  for (FlgId node = 0; node < 4; node++)
    steps[node] = (int) flg_colors_get_swatch (colors, node) - FLG_SWATCH_UNCHANGED;
  g_assert_cmpint (steps[0], >, steps[1]);
  g_assert_cmpint (steps[1], >, 0);
  /* Three times as much, but next to nothing. */
  g_assert_cmpint (steps[2], ==, 0);
  g_assert_cmpint (steps[3], ==, -steps[0]);
}

static void
test_function_keeps_its_color (void)
{
  g_autoptr (FlgTree) one = sketch_roots ((SketchNode[]){ { "sort", .self = 1 }, { 0 } });
  g_autoptr (FlgTree) two =
      sketch_roots ((SketchNode[]){ { "map", .self = 9 }, { "sort", .self = 5 }, { 0 } });
  g_autoptr (FlgColors) first = flg_colors_new (one, FLG_COLOR_FUNCTION);
  g_autoptr (FlgColors) second = flg_colors_new (two, FLG_COLOR_FUNCTION);

  g_assert_cmpint (flg_colors_get_swatch (first, 0), ==, flg_colors_get_swatch (second, 1));
  g_assert_cmpint (flg_colors_get_swatch (second, 0), !=, flg_colors_get_swatch (second, 1));
}

static void
test_red_in_every_mode (void)
{
  g_autoptr (FlgTree) tree =
      sketch_roots ((SketchNode[]){ { "a", .flags = FLG_FLAG_NOT_PRECOMPILABLE, .self = 1 },
                                    { "b", .flags = FLG_FLAG_DISPATCH | FLG_FLAG_GC, .self = 1 },
                                    { "c", .flags = FLG_FLAG_GC, .self = 1 },
                                    { 0 } });

  for (FlgColorMode mode = 0; flg_color_names[mode]; mode++)
    {
      g_autoptr (FlgColors) colors = flg_colors_new (tree, mode);
      const FlgLegendEntry *last =
          &g_array_index (colors->legend, FlgLegendEntry, colors->legend->len - 1);

      g_assert_cmpint (flg_colors_get_swatch (colors, 0), ==, FLG_SWATCH_RED);
      g_assert_cmpint (flg_colors_get_swatch (colors, 1), ==, FLG_SWATCH_RED);
      g_assert_cmpint (flg_colors_get_swatch (colors, 2), !=, FLG_SWATCH_RED);
      g_assert_cmpint (last[-1].mark, ==, FLG_FLAG_NOT_PRECOMPILABLE);
      g_assert_cmpint (last->mark, ==, FLG_FLAG_DISPATCH);
    }
}

static void
test_self (void)
{
  g_autoptr (FlgTree) tree = sketch_roots ((SketchNode[]){
      { "a", .self = 999 }, { "b", .self = 1000 }, { "c", .self = 2500000 }, { 0 } });
  g_autoptr (FlgColors) colors = flg_colors_new (tree, FLG_COLOR_SELF);

  check_legend (colors, "Self|1 ms or more|100 µs or more|10 µs or more|1 µs or more|Less");
  g_assert_cmpint (flg_colors_get_swatch (colors, 0), ==, FLG_SWATCH_RAMP);
  g_assert_cmpint (flg_colors_get_swatch (colors, 1), ==, FLG_SWATCH_RAMP + 1);
  g_assert_cmpint (flg_colors_get_swatch (colors, 2), ==, FLG_SWATCH_RAMP + 4);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/colors/contrast", test_contrast);
  g_test_add_func ("/colors/color-blindness", test_color_blindness);
  g_test_add_func ("/colors/every-flag-has-its-own-mark", test_every_flag_has_its_own_mark);
  g_test_add_func ("/colors/my-code-is-strong", test_my_code_is_strong);
  g_test_add_func ("/colors/module-keeps-its-color", test_module_keeps_its_color);
  g_test_add_func ("/colors/strength-follows-the-change", test_strength_follows_the_change);
  g_test_add_func ("/colors/more-modules-than-hues", test_more_modules_than_hues);
  g_test_add_func ("/colors/auto-avoids-one-color", test_auto_avoids_one_color);
  g_test_add_func ("/colors/library-names", test_libraries_lose_their_folders);
  g_test_add_func ("/colors/function-keeps-its-color", test_function_keeps_its_color);
  g_test_add_func ("/colors/red-in-every-mode", test_red_in_every_mode);
  g_test_add_func ("/colors/self", test_self);
  return g_test_run ();
}
