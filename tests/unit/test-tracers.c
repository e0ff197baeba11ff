#include <string.h>

#include "fixture.h"

static void
test_bpftrace (void)
{
  g_autoptr (FlgProfile) profile = fixture_load ("two-maps.bpftrace.txt");

  g_assert_cmpstr (profile->format, ==, "bpftrace");
  g_assert_cmpuint (profile->warnings->len, ==, 0);
  g_assert_cmpstr (flg_profile_get_string (profile, profile->metrics[1].name), ==, "@bytes");
  g_assert_cmpint (profile->metrics[0].total, ==, 18);
  g_assert_cmpint (profile->metrics[1].total, ==, 4096);
  g_assert_cmpint (fixture_sum_total (profile, "kiln"), ==, 17);
  g_assert_cmpint (fixture_sum_self (profile, "stir"), ==, 12);
  g_assert_cmpint (fixture_sum_self (profile, "vfs_read"), ==, 5);
  g_assert_nonnull (fixture_find_frame (profile, "pour"));
}

static void
test_bpftrace_among_other_maps (void)
{
  g_autoptr (FlgProfile) profile =
      fixture_load_text ("@start[4100]: 99999\n"
                         "@[]: 2\n"
                         "@[\n  [inlined] mix@/a.c:7\n  main+1@/a.c:9\n]: 3\n"
                         "@[\n  cut+1\n");

  g_assert_cmpuint (profile->n_metrics, ==, 1);
  g_assert_cmpint (profile->metrics[0].total, ==, 5);
  g_assert_cmpint (fixture_sum_self (profile, "[no frames]"), ==, 2);
  g_assert_cmpuint (fixture_find_frame (profile, "mix")->flags, ==, FLG_FLAG_INLINED);
  g_assert_cmpuint (fixture_find_frame (profile, "main")->line, ==, 9);
  g_assert_cmpuint (profile->warnings->len, ==, 2);
  g_assert_true (g_str_has_prefix (profile->warnings->pdata[0], "The file is cut off"));
  g_assert_true (g_str_has_prefix (profile->warnings->pdata[1], "Skipped 1 line, at line 1: "));
}

static void
test_bcc (void)
{
  g_autoptr (FlgProfile) profile = fixture_load ("off-cpu.bcc.txt");

  g_assert_cmpstr (profile->format, ==, "bcc");
  g_assert_cmpuint (profile->warnings->len, ==, 0);
  g_assert_cmpint (profile->metrics[0].unit, ==, FLG_UNIT_NANOSECONDS);
  g_assert_cmpint (fixture_sum_self (profile, "schedule"), ==, 20000);
  g_assert_cmpint (fixture_sum_total (profile, "stir"), ==, 17000);
  g_assert_cmpint (fixture_sum_total (profile, "Web Content"), ==, 3000);
}

static void
test_bcc_forms (void)
{
  static const char *const texts[] = {
    "Tracing 1 functions for \"stir\"... Hit Ctrl-C to end.\n\n  stir\n  main\n    kiln [41]\n    "
    "6\n\nDetaching...\n",
    "stir\nmain\n-                kiln (41)\n6\n",
    "    waker:           stir 40\n    --               --\n    main\n    target:          kiln "
    "41\n        6\n",
  };

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      g_autoptr (FlgProfile) profile = fixture_load_text (texts[i]);

      g_assert_cmpuint (profile->warnings->len, ==, 0);
      g_assert_cmpuint (profile->n_stacks, ==, 3);
      g_assert_cmpstr (fixture_get_name (profile, profile->stacks[0].frame), ==, "kiln");
      g_assert_cmpint (fixture_sum_self (profile, "stir"), ==, 6);
    }
}

static void
test_dtrace (void)
{
  g_autoptr (FlgProfile) profile = fixture_load ("keys-and-two-stacks.dtrace.txt");

  g_assert_cmpstr (profile->format, ==, "dtrace");
  g_assert_cmpuint (profile->warnings->len, ==, 0);
  g_assert_cmpint (fixture_sum_total (profile, "kiln"), ==, 42);
  g_assert_cmpint (fixture_sum_self (profile, "read"), ==, 2);
  g_assert_cmpint (fixture_sum_self (profile, "fop_read"), ==, 40);
  g_assert_cmpint (fixture_sum_total (profile, "Pot::operator+(Pot const&)"), ==, 40);
}

static void
test_dtrace_key_last (void)
{
  g_autoptr (FlgProfile) profile =
      fixture_load_text ("\n              a`stir+0x1\n  kiln          7\n"
                         "\n              a`pour+0x1\n  oven          2\n");

  g_assert_cmpint (profile->metrics[0].total, ==, 9);
  g_assert_cmpint (fixture_sum_self (profile, "stir"), ==, 7);
  g_assert_cmpint (fixture_sum_total (profile, "oven"), ==, 2);
}

static void
test_histograms (void)
{
  static const char bpftrace[] = "@[\n    stir+1\n]:\n[1]    4 |@@@@|\n";
  static const char dtrace[] =
      "\n              a`stir+0x1\n\n           value  --- Distribution --- count\n";

  fixture_assert_refused (bpftrace, strlen (bpftrace), FLG_ERROR_INVALID, "*count() or sum()*");
  fixture_assert_refused (dtrace, strlen (dtrace), FLG_ERROR_UNRECOGNIZED, "*count() or sum()*");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/tracers/bpftrace", test_bpftrace);
  g_test_add_func ("/tracers/bpftrace-among-other-maps", test_bpftrace_among_other_maps);
  g_test_add_func ("/tracers/bcc", test_bcc);
  g_test_add_func ("/tracers/bcc-forms", test_bcc_forms);
  g_test_add_func ("/tracers/dtrace", test_dtrace);
  g_test_add_func ("/tracers/dtrace-key-last", test_dtrace_key_last);
  g_test_add_func ("/tracers/histograms", test_histograms);
  return g_test_run ();
}
