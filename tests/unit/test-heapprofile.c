#include <string.h>

#include "fixture.h"

static void
test_sizes (void)
{
  g_autoptr (FlgProfile) profile = fixture_load ("anonymous-function.heapprofile");

  g_assert_cmpstr (profile->format, ==, "heapprofile");
  g_assert_cmpint (profile->metrics[0].unit, ==, FLG_UNIT_BYTES);
  g_assert_cmpint (profile->metrics[0].total, ==, 5648);
  g_assert_cmpint (fixture_sum_total (profile, "fire"), ==, 5632);
  g_assert_cmpint (fixture_sum_self (profile, "(anonymous kiln.js:10:3)"), ==, 4096);
  g_assert_cmpint (fixture_sum_self (profile, "[no frames]"), ==, 16);
  g_assert_cmpuint (fixture_find_frame (profile, "mix")->line, ==, 31);
}

static void
test_children_first (void)
{
  g_autoptr (FlgProfile) profile =
      fixture_load_json ("{'samples':[],'head':{'children':[{'children':[],'selfSize':8,'callFrame'"
                         ":{'functionName':'b'}}],"
                         "'selfSize':1,'callFrame':{'functionName':'a'}}}");

  g_assert_cmpint (fixture_sum_total (profile, "a"), ==, 9);
  g_assert_cmpint (fixture_sum_self (profile, "b"), ==, 8);
}

static void
test_faults (void)
{
  fixture_assert_json_refused ("{'head':{'selfSize':1}}", FLG_ERROR_INVALID, "*no “callFrame”");
  fixture_assert_json_refused ("{'head':{'selfSize':-1}}", FLG_ERROR_INVALID, "*negative");
  fixture_assert_json_refused ("{'head':{'selfSize':1,'children':[{", FLG_ERROR_TRUNCATED,
                               "*cut off");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/heapprofile/sizes", test_sizes);
  g_test_add_func ("/heapprofile/children-first", test_children_first);
  g_test_add_func ("/heapprofile/faults", test_faults);
  return g_test_run ();
}
