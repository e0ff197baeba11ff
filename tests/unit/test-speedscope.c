#include "fixture.h"

#define SHARED                                                                                     \
  "'shared':{'frames':[{'name':'a'},{'name':'b','file':'x.py','line':3},{'name':'b','file':'x.py'" \
  ",'line':4,'col':null}]}"
#define FILE_OF(profiles) "{" SHARED ",'profiles':[" profiles "]}"

static void
test_sampled (void)
{
  g_autoptr (FlgProfile) profile =
      fixture_load_json (FILE_OF ("{'samples':[[0,1],[0],[0,1],[0,2],[],[1]],'weights':[0.01,0.02,"
                                  "0.03,1,2,4e-9],'unit':'seconds','name':'main'}"));

  g_assert_cmpstr (profile->format, ==, "speedscope");
  g_assert_cmpint (profile->clock, ==, FLG_CLOCK_ORDER);
  g_assert_cmpint (fixture_sum_self (profile, "b"), ==, 1040000004);
  g_assert_cmpint (fixture_sum_total (profile, "a"), ==, 1060000000);
  g_assert_cmpint (fixture_sum_self (profile, "[no frames]"), ==, 2000000000);
  g_assert_cmpuint (profile->frames[1].specialization, ==, profile->frames[2].specialization);
  g_assert_cmpuint (profile->frames[2].line, ==, 4);
  g_assert_cmpstr (flg_profile_get_string (profile, profile->threads[0].name), ==, "main");
}

static void
test_units (void)
{
  g_autoptr (FlgProfile) profile =
      fixture_load_json (FILE_OF ("{'unit':'none','samples':[[0],[0]],'weights':[1,0.25]},"
                                  "{'unit':'bytes','samples':[[0]],'weights':[64]}"));
  const FlgMetric *weight = &profile->metrics[flg_profile_find_metric (profile, "weight")];

  g_assert_cmpint (profile->metrics[flg_profile_find_metric (profile, "bytes")].total, ==, 64);
  g_assert_cmpint (weight->total, ==, 125);
  g_assert_cmpuint (weight->decimals, ==, 2);
}

static void
test_evented (void)
{
  g_autoptr (FlgProfile) profile = fixture_load_json (
      FILE_OF ("{'unit':'microseconds','endValue':10,'events':[{'type':'O','frame':0,'at':1},"
               "{'type':'O','frame':1,'at':2},{'type':'C','frame':1,'at':4.5},"
               "{'type':'O','frame':1,'at':5},{'type':'C','frame':1,'at':5}]}"));

  g_assert_cmpint (profile->clock, ==, FLG_CLOCK_NANOSECONDS);
  g_assert_cmpint (fixture_sum_self (profile, "a"), ==, 6500);
  g_assert_cmpint (fixture_sum_self (profile, "b"), ==, 2500);
  g_assert_cmpuint (fixture_count_calls (profile), ==, 3);
  fixture_assert_warns (profile, "1 frame is never closed*");
}

static void
test_utf16 (void)
{
  g_autoptr (FlgProfile) profile = fixture_load ("utf16-with-bom.speedscope.json");

  g_assert_cmpint (fixture_sum_self (profile, "größe_prüfen"), ==, 11000000);
  g_assert_cmpuint (profile->n_threads, ==, 2);
}

/* The telling keys lie beyond the head, behind lines that look like folded stacks. */
static void
test_deep_and_late (void)
{
  g_autoptr (GString) text = g_string_new ("{'notes': [ 1\n");
  g_autoptr (FlgProfile) profile = NULL;

  for (guint i = 0; i < 200000; i++)
    g_string_append (text, ", 1\n");
  g_string_append (text, "],'profiles':[{'weights':[7],'samples':[[");
  for (guint i = 1; i < 100000; i++)
    g_string_append (text, "0,");
  profile = fixture_load_json (g_string_append (text, "1]]}]," SHARED "}")->str);

  g_assert_cmpuint (profile->n_stacks, ==, 100000);
  g_assert_cmpint (fixture_sum_self (profile, "b"), ==, 7);
}

static void
test_faults (void)
{
  static const char *const cases[][2] = {
    { FILE_OF ("{'samples':[[3]],'weights':[1]}"), "*no frame 3" },
    { FILE_OF ("{'samples':[[-1]],'weights':[1]}"), "*no frame -1" },
    { "{'profiles':[{'samples':[[3]],'weights':[1]}]," SHARED "}", "*no frame 3" },
    { FILE_OF ("{'samples':[[0]],'weights':[1,2]}"), "*differ in number: 1 and 2" },
    { FILE_OF ("{'unit':'years'}"), "*the unit*" },
    { FILE_OF ("{'events':[{'type':'O','frame':0}]}"), "*an event needs*" },
    { FILE_OF ("{'events':[{'type':'C','frame':0,'at':1}]}"), "*event 1 of profile 1: it closes*" },
    { FILE_OF ("{'events':[{'type':'O','frame':0,'at':2},{'type':'C','frame':0,'at':1}]}"),
      "*event 2 of profile 1: it is earlier*" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    fixture_assert_json_refused (cases[i][0], FLG_ERROR_INVALID, cases[i][1]);
  fixture_assert_json_refused (FILE_OF ("{'samples':[[0]],'weights':[1e30]}"), FLG_ERROR_LIMIT,
                               "*2^61");
  fixture_assert_json_refused ("{" SHARED ",'profiles':[{'samples':[[0]", FLG_ERROR_TRUNCATED,
                               "*cut off");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/speedscope/sampled", test_sampled);
  g_test_add_func ("/speedscope/units", test_units);
  g_test_add_func ("/speedscope/evented", test_evented);
  g_test_add_func ("/speedscope/utf16", test_utf16);
  g_test_add_func ("/speedscope/deep-and-late", test_deep_and_late);
  g_test_add_func ("/speedscope/faults", test_faults);
  return g_test_run ();
}
