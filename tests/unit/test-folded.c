#include <string.h>

#include "fixture.h"

static void
test_stacks (void)
{
  g_autoptr (FlgProfile) profile = fixture_load_text ("main;read 3\n"
                                                      "main;read_all 5\n"
                                                      "main;read 4\n"
                                                      "main 1\n"
                                                      "main;a name;read\t5000000000  \n"
                                                      "main;;read; 2\n"
                                                      " 7");

  g_assert_cmpstr (profile->format, ==, "folded");
  g_assert_cmpint (profile->clock, ==, FLG_CLOCK_NONE);
  g_assert_cmpuint (profile->warnings->len, ==, 0);
  g_assert_cmpint (profile->metrics[0].total, ==, 5000000022);
  g_assert_cmpuint (profile->n_stacks, ==, 6);
  g_assert_cmpint (fixture_sum_self (profile, "read"), ==, 5000000009);
  g_assert_cmpint (fixture_sum_self (profile, "read_all"), ==, 5);
  g_assert_cmpint (fixture_sum_self (profile, "main"), ==, 1);
  g_assert_cmpint (fixture_sum_total (profile, "a name"), ==, 5000000000);
  g_assert_cmpint (fixture_sum_self (profile, "[no frames]"), ==, 7);
}

static void
test_blank_name (void)
{
  g_autoptr (FlgProfile) profile = fixture_load_text ("main;write;  3\nmain;write   4\n");

  g_assert_cmpint (fixture_sum_self (profile, " "), ==, 3);
  g_assert_cmpint (fixture_sum_self (profile, "write"), ==, 4);
}

static void
test_fractions (void)
{
  g_autoptr (FlgProfile) exact =
      fixture_load_text ("a;b 2\na;c 0.25\na;d 1e+03\na;f 6.\na;e 1.500\n");
  g_autoptr (FlgProfile) rounded = fixture_load_text ("a;b 1\na;c 0.6666666666666\n");

  g_assert_cmpuint (exact->metrics[0].decimals, ==, 2);
  g_assert_cmpint (exact->metrics[0].total, ==, 100975);
  g_assert_cmpint (fixture_sum_self (exact, "b"), ==, 200);
  g_assert_cmpuint (exact->warnings->len, ==, 0);

  g_assert_cmpint (rounded->metrics[0].total, ==, 1666666667);
  fixture_assert_warns (rounded, "Rounded 1 *line 2");
}

static void
test_two_columns (void)
{
  g_autoptr (FlgProfile) profile = fixture_load_text ("a;b 1 20\na;shard 7 3 0.5\n");

  g_assert_cmpint (flg_profile_find_metric (profile, "before"), ==, 0);
  g_assert_cmpint (flg_profile_find_metric (profile, "after"), ==, profile->default_metric);
  g_assert_cmpint (profile->metrics[0].total, ==, 40);
  g_assert_cmpint (profile->metrics[1].total, ==, 205);
  g_assert_cmpint (fixture_sum_self (profile, "shard 7"), ==, 5);
  fixture_assert_warns (profile, "*two numbers*");
}

static void
test_name_ends_in_number (void)
{
  g_autoptr (FlgProfile) profile = fixture_load ("name-ends-in-number.folded");

  g_assert_cmpuint (profile->n_metrics, ==, 1);
  g_assert_cmpint (fixture_sum_self (profile, "shard 7"), ==, 5);
  g_assert_cmpint (fixture_sum_total (profile, "shard 7"), ==, 16);
}

static void
test_comments_and_stray_text (void)
{
  g_autoptr (FlgProfile) profile = fixture_load_text ("# interval: 100\n"
                                                      "#interval: 100\n"
                                                      "\n"
                                                      "#3;work 2\n"
                                                      "some output\n"
                                                      "#sort#12 4\n"
                                                      "a;b 1,5\n"
                                                      "a;b 8\n");

  g_assert_cmpint (profile->metrics[0].total, ==, 14);
  fixture_assert_warns (profile, "Skipped 2 lines, the first at line 5: *");
}

static void
test_other_text (void)
{
  static const char *const texts[] = {
    "The answer is 42\n",
    "We met in 1998; it rained until 2003\nThen it stopped.\n",
    "{\"a;b\": 1\n}\n",
    "[\n  1,\n  2\n]\n",
    "width: 80\nheight: 24\n",
    "10 20\n30 40\n",
    "server 12 3.5: ready for 1000 clients\nserver 12 3.6: error: no clients\nbye\n",
  };

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    fixture_assert_refused (texts[i], strlen (texts[i]), FLG_ERROR_UNRECOGNIZED, "*known format*");
}

static void
test_single_frames (void)
{
  g_autoptr (FlgProfile) profile = fixture_load_text ("main 3\nfib (a.py:2) 4\n");

  g_assert_cmpint (profile->metrics[0].total, ==, 7);
}

static void
test_limits (void)
{
  static const char heavy[] = "a;b 1\na;c 99999999999999999999999\na;d 1\n";
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (FlgProfile) profile = NULL;

  fixture_assert_refused (heavy, strlen (heavy), FLG_ERROR_LIMIT, "input: line 2: *weights*");

  for (guint i = 1; i < FLG_MAX_DEPTH; i++)
    g_string_append (text, "f;");
  g_string_append (text, "g 3\n");
  profile = fixture_load_text (text->str);
  g_assert_cmpuint (profile->n_stacks, ==, FLG_MAX_DEPTH);

  g_string_prepend (text, "f;");
  fixture_assert_refused (text->str, text->len, FLG_ERROR_LIMIT, "input: line 1: *deeper*");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/folded/stacks", test_stacks);
  g_test_add_func ("/folded/blank-name", test_blank_name);
  g_test_add_func ("/folded/fractions", test_fractions);
  g_test_add_func ("/folded/two-columns", test_two_columns);
  g_test_add_func ("/folded/name-ends-in-number", test_name_ends_in_number);
  g_test_add_func ("/folded/comments-and-stray-text", test_comments_and_stray_text);
  g_test_add_func ("/folded/other-text", test_other_text);
  g_test_add_func ("/folded/single-frames", test_single_frames);
  g_test_add_func ("/folded/limits", test_limits);
  return g_test_run ();
}
