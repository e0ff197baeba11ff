#include <string.h>

#include "fixture.h"

static void
test_relative_positions (void)
{
  g_autoptr (FlgProfile) profile = fixture_load ("relative-positions.callgrind");

  g_assert_cmpstr (profile->format, ==, "callgrind");
  g_assert_true (profile->traits & FLG_TRAIT_ESTIMATED_TREE);
  g_assert_cmpuint (profile->warnings->len, ==, 1);
  fixture_assert_warns (profile, "*estimates");
  g_assert_cmpint (profile->metrics[0].total, ==, 1000);
  g_assert_cmpint (fixture_sum_self (profile, "scale_row"), ==, 460);
  g_assert_cmpint (fixture_sum_total (profile, "scale_row"), ==, 940);
  g_assert_cmpuint (fixture_count_calls (profile), ==, 44);
  g_assert_cmpuint (fixture_find_frame (profile, "clamp")->line, ==, 5);
}

static void
test_shared_callee (void)
{
  g_autoptr (FlgProfile) profile = fixture_load_text ("events: Time_(10ns) Memory_(bytes)\n"
                                                      "fl=a.php\nfn=leaf\n1 10 8\n"
                                                      "fl=b.php\nfn=left\n1 1\n"
                                                      "cfn=leaf\ncalls=1 1\n1 3 8\n"
                                                      "fn=right\n1 1 -2\n"
                                                      "cfn=leaf\ncalls=2 1\n1 7 0\n");

  g_assert_cmpint (profile->metrics[0].unit, ==, FLG_UNIT_NANOSECONDS);
  g_assert_cmpint (profile->metrics[1].unit, ==, FLG_UNIT_BYTES);
  g_assert_cmpint (profile->metrics[1].total, ==, 6);
  g_assert_cmpint (fixture_sum_total (profile, "left"), ==, 40);
  g_assert_cmpint (fixture_sum_total (profile, "right"), ==, 80);
}

static void
test_cycles (void)
{
  g_autoptr (FlgProfile) profile =
      fixture_load_text ("events: Ir\n"
                         "fn=odd\n1 30\ncfn=even\ncalls=3 1\n1 90\n"
                         "fn=even\n1 40\ncfn=odd\ncalls=3 1\n1 120\ncfn=even'2\ncalls=1 1\n1 5\n"
                         "fn=even'2\n1 5\ncfn=even'2\ncalls=2 1\n1 6\n");

  g_assert_cmpint (profile->metrics[0].total, ==, 75);
  g_assert_cmpint (fixture_sum_self (profile, "even"), ==, 45);
  g_assert_cmpint (fixture_sum_total (profile, "even"), ==, 75);
  g_assert_cmpuint (fixture_count_calls (profile), ==, 9);
}

/* Each of two functions calls both of the next level, which makes 2^200 paths. */
static void
test_many_paths (void)
{
  g_autoptr (GString) text = g_string_new ("events: Ir\n");
  g_autoptr (FlgProfile) profile = NULL;

  for (guint i = 0; i < 400; i++)
    {
      g_string_append_printf (text, "fn=f%u\n1 1000006\n", i);
      for (guint callee = i / 2 * 2 + 2; callee < MIN (i / 2 * 2 + 4, 400); callee++)
        g_string_append_printf (text, "cfn=f%u\ncalls=1 1\n1 %u\n", callee, 500003 * (199 - i / 2));
    }
  profile = fixture_load_text (text->str);

  g_assert_cmpuint (profile->n_stacks, <, 600000);
  g_assert_cmpint (profile->metrics[0].total, ==, 400002400);
  g_assert_cmpint (fixture_sum_self (profile, "f17"), ==, 1000006);
  g_assert_cmpuint (fixture_count_calls (profile), ==, 796);
}

static void
test_cut_off (void)
{
  g_autoptr (FlgProfile) profile = fixture_load_text ("events: Ir\nsummary: 50\nfn=f\n1 4");
  g_autoptr (FlgProfile) stray = fixture_load_text ("events: Ir\nsummary: 4\nfn=f\nOops\n1 4");

  fixture_assert_warns (profile, "*total of 50*add up to 4*");
  fixture_assert_warns (stray, "Skipped 1 line, at line 4*");
}

/* The last line is whole, so only the reader can tell the window to keep what it shows. */
static void
test_cut_within_call (void)
{
  g_autoptr (FlgProfile) whole =
      fixture_load_text ("events: Ir\nfn=main\n1 5\ncfn=f\ncalls=1 1\n1 7\nfn=f\n1 7\n");
  g_autoptr (FlgProfile) cut = fixture_load_text ("events: Ir\nfn=main\n1 5\ncfn=f\ncalls=1 1\n");

  g_assert_false (whole->is_partial);
  g_assert_true (cut->is_partial);
}

static void
test_faults (void)
{
  static const struct
  {
    const char *text;
    FlgError code;
    const char *message;
  } cases[] = {
    { "events: Ir\nfn=(3)\n", FLG_ERROR_INVALID, "*line 2: no earlier line*" },
    { "events: Ir\nfn=f\n1 +4\n", FLG_ERROR_INVALID, "*line 3: a cost must be*" },
    { "events: Ir\nfn=f\n1 4 5\n", FLG_ERROR_INVALID, "*more costs than events" },
    { "events: Ir\nfn=f\ncalls=1 1\n", FLG_ERROR_INVALID, "*a call needs*" },
    { "events: Ir\nfn=f\ncfn=g\ncalls=1 1\nfn=g\n", FLG_ERROR_INVALID, "*cost of the call*" },
    { "events: T(ms)\nfn=f\n1 9000000000000000\n", FLG_ERROR_LIMIT, "*2^61" },
    { "# callgrind format\nevents: Ir\n", FLG_ERROR_INVALID, "*no samples" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    fixture_assert_refused (cases[i].text, strlen (cases[i].text), cases[i].code, cases[i].message);
}

static gboolean
matches (gconstpointer text, gconstpointer pattern)
{
  return g_pattern_match_simple (pattern, text);
}

static void
test_left_out (void)
{
  static const char *const patterns[] = {
    "*3 lines, the first at line 8: no earlier line names*",
    "*1 line, at line 6: jumps*",
    "*1 line, at line 2: events that a formula*",
    "*“Dw” is zero everywhere, so “Ir”*",
  };
  g_autoptr (FlgProfile) profile =
      fixture_load_text ("event: Ir : Instructions = work\nevent: Sum = Dw + Ir\nevents: Dw Ir\n"
                         "fn=main\n4 0 10\njump=3 9\n4\ncob=(2)\ncfn=stir\ncalls=1 3\n5 0 90\n"
                         "ob=(2)\nfl=(7)\nfn=stir\n3 0 90\n");

  g_assert_cmpint (fixture_sum_self (profile, "stir"), ==, 90);
  g_assert_cmpint (fixture_sum_total (profile, "main"), ==, 100);
  for (guint i = 0; i < G_N_ELEMENTS (patterns); i++)
    g_assert_true (
        g_ptr_array_find_with_equal_func (profile->warnings, patterns[i], matches, NULL));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/callgrind/left-out", test_left_out);
  g_test_add_func ("/callgrind/relative-positions", test_relative_positions);
  g_test_add_func ("/callgrind/shared-callee", test_shared_callee);
  g_test_add_func ("/callgrind/cycles", test_cycles);
  g_test_add_func ("/callgrind/many-paths", test_many_paths);
  g_test_add_func ("/callgrind/cut-off", test_cut_off);
  g_test_add_func ("/callgrind/cut-within-call", test_cut_within_call);
  g_test_add_func ("/callgrind/faults", test_faults);
  return g_test_run ();
}
