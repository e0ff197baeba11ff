#include "fixture.h"
#include "flg-label.h"
#include "flg-preset-suggestion.h"

static FlgPresetSuggestion *
find_suggestion (FlgProfile *profile, const char *preset)
{
  g_autoptr (FlgView) view = flg_view_new ();
  g_autoptr (FlgTree) tree = NULL;

  if (preset != NULL)
    flg_view_add_transform (view, FLG_TRANSFORM_PRESET, preset);
  tree = flg_tree_new (profile, view, NULL, NULL);
  return flg_preset_suggestion_new (tree, NULL, NULL);
}

static void
test_rayon (void)
{
  g_autoptr (FlgProfile) profile = fixture_load ("../presets/octree-fp.perf.txt.gz");
  g_autoptr (FlgPresetSuggestion) before = find_suggestion (profile, NULL);
  g_autoptr (FlgPresetSuggestion) after = NULL;

  g_assert_cmpstr (before->preset->name, ==, "rayon");
  g_assert_cmpuint (flg_label_count_formatted (profile), ==, 0);
  after = find_suggestion (profile, "rayon");
  g_assert_null (after->preset);
}

/* Rust's library is called std too, and the rayon preset would hide more here. */
static void
test_language (void)
{
  g_autoptr (FlgProfile) profile =
      fixture_load_text ("main;std::sort<int>;std::__loop;std::__swap;less 1\n");
  g_autoptr (FlgPresetSuggestion) suggestion = find_suggestion (profile, NULL);

  g_assert_cmpstr (suggestion->preset->name, ==, "cpp");
  g_assert_cmpfloat_with_epsilon (suggestion->share, 0.6, 1e-9);
}

static void
test_little_to_gain (void)
{
  g_autoptr (FlgProfile) shallow = fixture_load_text ("main;std::__swap 1\n");
  g_autoptr (FlgProfile) inference = fixture_load ("infer-snoopdemo-1.10.pb.gz");
  g_autoptr (FlgPresetSuggestion) for_shallow = find_suggestion (shallow, NULL);
  g_autoptr (FlgPresetSuggestion) for_inference = find_suggestion (inference, NULL);

  g_assert_null (for_shallow->preset);
  g_assert_null (for_inference->preset);
  g_assert_cmpuint (flg_label_count_formatted (inference), ==, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/offer/rayon", test_rayon);
  g_test_add_func ("/offer/language", test_language);
  g_test_add_func ("/offer/little-to-gain", test_little_to_gain);
  return g_test_run ();
}
