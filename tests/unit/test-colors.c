#include <math.h>

#include "flg-colors.h"
#include "sketch.h"

static double
get_luminance (FlgRgb color)
{
  static const double weights[] = { 0.0722, 0.7152, 0.2126 };
  double sum = 0;

  for (int i = 0; i < 3; i++, color >>= 8)
    {
      double value = (color & 0xff) / 255.0;

      sum += weights[i] * (value <= 0.04045 ? value / 12.92 : pow ((value + 0.055) / 1.055, 2.4));
    }
  return sum;
}

static void
check_contrast (FlgRgb a, FlgRgb b)
{
  double light = MAX (get_luminance (a), get_luminance (b));
  double dark = MIN (get_luminance (a), get_luminance (b));

  g_assert_cmpfloat ((light + 0.05) / (dark + 0.05), >=, 4.5);
}

static void
test_contrast (void)
{
  for (gboolean dark = FALSE; dark <= TRUE; dark++)
    {
      const FlgPalette *palette = flg_palette_get (dark);

      check_contrast (palette->text, palette->background);
      check_contrast (palette->dim_text, palette->background);
      check_contrast (palette->dim_text, palette->card);
      for (int i = 0; i < FLG_N_SWATCHES; i++)
        {
          check_contrast (palette->inks[i].text, palette->inks[i].fill);
          check_contrast (palette->faded_inks[i].text, palette->faded_inks[i].fill);
        }
    }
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

static void
test_modules (void)
{
  g_autoptr (FlgTree) tree = sketch_roots ((SketchNode[]){
      { "a", "Light", .self = 20 }, { "b", "Heavy", .self = 50 }, { "c", .self = 30 }, { 0 } });
  g_autoptr (FlgColors) colors = flg_colors_new (tree, FLG_COLOR_AUTO);

  check_legend (colors, "Module|Heavy|Light|Unknown");
  g_assert_cmpint (get_hue (colors, 0), ==, FLG_HUE_ORANGE);
  g_assert_cmpint (get_hue (colors, 1), ==, FLG_HUE_BLUE);
  g_assert_cmpint (get_hue (colors, 2), ==, FLG_HUE_NEUTRAL);
}

static void
test_more_modules_than_hues (void)
{
  static const char *const names[] = { "A", "B", "C", "D", "E", "F", "G", "H", "I" };
  FlgBuilder *builder = sketch_new ();
  g_autoptr (FlgTree) tree = NULL;
  g_autoptr (FlgColors) colors = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    sketch_add (builder, FLG_NONE, (SketchNode){ names[i], names[i], .self = 10 + i });
  tree = sketch_finish (builder);
  colors = flg_colors_new (tree, FLG_COLOR_MODULE);
  check_legend (colors, "Module|I|H|G|F|E|D|C|B|Other");
  g_assert_cmpint (get_hue (colors, 0), ==, FLG_HUE_NEUTRAL);
}

static void
test_auto_avoids_one_color (void)
{
  g_autoptr (FlgTree) in_files =
      sketch_roots ((SketchNode[]){ { "a", "Base", "/x/one/util.jl", .self = 50 },
                                    { "b", "Base", "/x/two/util.jl", .self = 40 },
                                    { "c", "Main", "/x/main.jl", .self = 10 },
                                    { 0 } });
  g_autoptr (FlgTree) bare =
      sketch_roots ((SketchNode[]){ { "a", .self = 1 }, { "b", .self = 1 }, { 0 } });
  g_autoptr (FlgColors) by_file = flg_colors_new (in_files, FLG_COLOR_AUTO);
  g_autoptr (FlgColors) by_function = flg_colors_new (bare, FLG_COLOR_AUTO);

  check_legend (by_file, "File|one/util.jl|two/util.jl|main.jl");
  g_assert_cmpint (by_function->mode, ==, FLG_COLOR_FUNCTION);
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
  g_test_add_func ("/colors/modules", test_modules);
  g_test_add_func ("/colors/more-modules-than-hues", test_more_modules_than_hues);
  g_test_add_func ("/colors/auto-avoids-one-color", test_auto_avoids_one_color);
  g_test_add_func ("/colors/function-keeps-its-color", test_function_keeps_its_color);
  g_test_add_func ("/colors/red-in-every-mode", test_red_in_every_mode);
  g_test_add_func ("/colors/self", test_self);
  return g_test_run ();
}
