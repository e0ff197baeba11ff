#include <string.h>

#include "fixture.h"

#define MILLISECONDS G_GINT64_CONSTANT (1000000)

static void
test_times (void)
{
  g_autoptr (FlgProfile) profile = fixture_load ("import-and-recursion.pstats");

  g_assert_cmpstr (profile->format, ==, "pstats");
  g_assert_true (profile->traits & FLG_TRAIT_ESTIMATED_TREE);
  g_assert_cmpint (profile->metrics[0].total, ==, 1000 * MILLISECONDS);
  g_assert_cmpint (fixture_sum_self (profile, "stir"), ==, 500 * MILLISECONDS);
  g_assert_cmpint (fixture_sum_total (profile, "_find_and_load"), ==, 375 * MILLISECONDS);
  g_assert_cmpuint (fixture_count_calls (profile), ==, 12);
  g_assert_cmpuint (fixture_find_frame (profile, "stir")->line, ==, 4);
}

/* Python 2 refers to interned strings, and the module profile counts callers without timing them.
 */
static void
test_old_forms (void)
{
  static const char data[] = "{(\3\0\0\0t\1\0\0\0mi\1\0\0\0s\1\0\0\0p"
                             "(\5\0\0\0i\1\0\0\0i\1\0\0\0i\1\0\0\0f\0031.5{0"
                             "(\3\0\0\0R\0\0\0\0i\2\0\0\0s\1\0\0\0q"
                             "(\5\0\0\0i\3\0\0\0l\1\0\0\0\3\0f\0030.5f\0030.5"
                             "{(\3\0\0\0R\0\0\0\0i\1\0\0\0s\1\0\0\0pi\3\0\0\0"
                             "00";
  g_autoptr (FlgProfile) profile = fixture_load_data (data, sizeof data - 1);

  g_assert_cmpint (fixture_sum_total (profile, "p"), ==, 1500 * MILLISECONDS);
  g_assert_cmpint (fixture_sum_self (profile, "q"), ==, 500 * MILLISECONDS);
  g_assert_cmpuint (fixture_count_calls (profile), ==, 4);
}

#define ASSERT_REFUSED(data, code, pattern)                                                        \
  fixture_assert_refused (data, sizeof (data) - 1, code, pattern)

static void
test_faults (void)
{
  ASSERT_REFUSED ("{)\3NN", FLG_ERROR_TRUNCATED, "*cut off");
  ASSERT_REFUSED ("{)\3NNNN0", FLG_ERROR_INVALID, "*not in the form of a profile");
  ASSERT_REFUSED ("{\251\3r\0\0\0\0", FLG_ERROR_INVALID, "*damaged");
  ASSERT_REFUSED ("{)\3)\1)\1)\1)\1)\1)\1)\1)\1", FLG_ERROR_INVALID, "*damaged");
  ASSERT_REFUSED ("{)\3NNc", FLG_ERROR_UNRECOGNIZED, "*python -m cProfile*");
  ASSERT_REFUSED ("{)\3z\1mi\1\0\0\0z\1p)\5f\0011f\0011f\0041e99f\0011{00", FLG_ERROR_LIMIT,
                  "*2^61");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/pstats/times", test_times);
  g_test_add_func ("/pstats/old-forms", test_old_forms);
  g_test_add_func ("/pstats/faults", test_faults);
  return g_test_run ();
}
