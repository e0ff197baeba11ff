#include <string.h>

#include "fixture.h"

#define FRAMES "\t  401a10 leaf+0x10 (/srv/app)\n\t  401c08 main+0x8 (/srv/app)\n"

static const char *
get_text (const FlgProfile *profile, FlgId string)
{
  return flg_profile_get_string (profile, string);
}

static void
test_event_lines (void)
{
  static const struct
  {
    const char *line, *thread_name, *thread, *metric;
    gint64 weight, time;
  } cases[] = {
    { "app 7 1.000002: 50 cycles:u: ", "app", "7", "cycles:u", 50, 1000002000 },
    { "zip 29 5/7 [003] 1.000000003: 50 cycles:", "zip 29", "7", "cycles", 50, 1000000003 },
    { "gc: v 1.2: 3  7 [001] 2.000000: cycles:", "gc: v 1.2: 3", "7", "cycles", 1, 2000000000 },
    { "app 7 K 2.000000: 50 cycles:", "app", "7", "cycles", 50, 2000000000 },
    { ":-1 -1/-1 [000] 2.000000: 50 cycles:", ":-1", "-1", "cycles", 50, 2000000000 },
    { "#1 7 2.000000: 50 cycles:", "#1", "7", "cycles", 50, 2000000000 },
    { "app 7 [000] 2.000000: sched:switch: a=b 3 c:", "app", "7", "sched:switch", 1, 2000000000 },
    { "app 7 2.000000:         50 ", "app", "7", "period", 50, 2000000000 },
    { "app 7 2.000000: ", "app", "7", "samples", 1, 2000000000 },
    { "pool 3     7 cycles: ", "pool 3", "7", "cycles", 1, -1 },
    { "app     7         50 cycles: ", "app", "7", "cycles", 50, -1 },
    { "app 5/7 ", "app", "7", "samples", 1, -1 },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *text = g_strconcat ("# cmdline : perf\n", cases[i].line, "\n" FRAMES, NULL);
      g_autoptr (FlgProfile) profile = fixture_load_text (text);

      g_assert_cmpstr (profile->format, ==, "perf");
      g_assert_cmpuint (profile->warnings->len, ==, 0);
      g_assert_cmpstr (get_text (profile, profile->threads[0].name), ==, cases[i].thread_name);
      g_assert_cmpstr (get_text (profile, profile->threads[0].id), ==, cases[i].thread);
      g_assert_cmpint (flg_profile_find_metric (profile, cases[i].metric), ==,
                       profile->default_metric);
      g_assert_cmpint (fixture_sum_self (profile, "leaf"), ==, cases[i].weight);
      g_assert_cmpint (fixture_sum_total (profile, "main"), ==, cases[i].weight);
      g_assert_cmpint (profile->clock == FLG_CLOCK_NANOSECONDS ? profile->samples.time[0] : -1, ==,
                       cases[i].time);
    }
}

static void
test_frame_lines (void)
{
  static const struct
  {
    const char *line, *name, *module;
    FlgFlags flags;
  } cases[] = {
    { "\t40 run+0x1f (/opt/a (b/tile maker)", "run", "tile maker" },
    { "\t40 run (/opt/a (2)/app (deleted))", "run", "app" },
    { "    40 run(int, char) (/opt/app)", "run(int, char)", "app" },
    { "\t40 run(int, char)", "run(int, char)", "" },
    { "\t40 io::put<int (a)>+0x2 (/opt/app)", "io::put<int (a)>", "io" },
    { "\t40 (/opt/app)", "[unknown]", "app" },
    { "\t40 [unknown] ([unknown])", "[unknown]", "" },
    { "\t40 run+0x2 (inlined)", "run", "", FLG_FLAG_INLINED },
    { "\t40 idle ([kernel.kallsyms])", "idle", "[kernel.kallsyms]", FLG_FLAG_KERNEL },
    { "\t40 idle (/boot/vmlinux-6.1)", "idle", "vmlinux-6.1", FLG_FLAG_KERNEL },
    { "\tffffffffc0001000 sync ([ext4])", "sync", "[ext4]", FLG_FLAG_KERNEL },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *text = g_strdup_printf ("app 7 1.000000: 5 cycles:\n%s\n", cases[i].line);
      g_autoptr (FlgProfile) profile = fixture_load_text (text);

      g_assert_cmpuint (profile->n_stacks, ==, 1);
      g_assert_cmpstr (fixture_get_name (profile, 0), ==, cases[i].name);
      g_assert_cmpstr (get_text (profile, flg_profile_get_method (profile, 0)->module), ==,
                       cases[i].module);
      g_assert_cmpuint (profile->frames[0].flags, ==, cases[i].flags);
    }
}

static void
test_places_and_inlining (void)
{
  g_autoptr (FlgProfile) profile = fixture_load_text ("app 7 1.000000: 5 cycles:\n"
                                                      "\t40 step+0x4\n  step.h:9 (inlined)\n"
                                                      "\t40 main+0x4 (/app)\n  my main.c:20\n\n"
                                                      "app 7 2.000000: 7 cycles:\n"
                                                      "\t80 step+0x4 (/app)\n  app[80]\n"
                                                      "\t48 main+0xc (/app)\n  ??:0\n");

  g_assert_cmpuint (profile->warnings->len, ==, 0);
  g_assert_cmpuint (profile->frames[profile->stacks[1].frame].specialization, ==,
                    profile->frames[profile->stacks[3].frame].specialization);
  g_assert_cmpuint (profile->n_stacks, ==, 4);
  g_assert_cmpstr (get_text (profile, fixture_find_frame (profile, "main")->file), ==, "my main.c");
  g_assert_cmpuint (fixture_find_frame (profile, "step")->line, ==, 9);
  g_assert_cmpuint (fixture_find_frame (profile, "step")->flags, ==, FLG_FLAG_INLINED);
  g_assert_cmpint (fixture_sum_self (profile, "step"), ==, 12);
}

static void
test_no_call_graph (void)
{
  g_autoptr (FlgProfile) profile =
      fixture_load_text ("      dd  7  1.000000:   40 cpu-clock:u:    401a10 copy+0x1 (/bin/dd)\n"
                         "  dd.c:12\n"
                         "      dd  8  2.000000:    2 cpu-clock:u:    401000 read (/bin/dd)\n"
                         "      dd  8  3.000000:    1 cpu-clock:u: \n");

  g_assert_cmpuint (profile->warnings->len, ==, 0);
  g_assert_cmpint (profile->metrics[0].unit, ==, FLG_UNIT_NANOSECONDS);
  g_assert_cmpuint (profile->n_threads, ==, 2);
  g_assert_cmpuint (fixture_find_frame (profile, "copy")->line, ==, 12);
  g_assert_cmpint (fixture_sum_total (profile, "copy"), ==, 40);
  g_assert_cmpint (fixture_sum_self (profile, "read"), ==, 2);
  g_assert_cmpint (fixture_sum_self (profile, "[no frames]"), ==, 1);
}

static void
test_events_stay_apart (void)
{
  g_autoptr (FlgProfile) profile = fixture_load_text ("a 7 1.000000: 5 cycles:\n" FRAMES
                                                      "\na 7 2.000000: 70 faults:\n" FRAMES "\n"
                                                      "a 7 3.000000: 3000000000 cycles:\n" FRAMES);

  g_assert_cmpint (fixture_sum_self (profile, "leaf"), ==, 3000000005);
  g_assert_cmpint (profile->metrics[flg_profile_find_metric (profile, "faults")].total, ==, 70);
  g_assert_cmpint (profile->metrics[flg_profile_find_metric (profile, "samples")].total, ==, 2);
  fixture_assert_warns (profile, "*2 events*“cycles”");
}

static void
test_own_frame (void)
{
  static const char *const rests[] = {
    "    7f10aa001000 grid+0x0 (//anon)     55d0c0001152 fill+0x22 (/app)",
    "         7f10aa001000     55d0c0001152 fill+0x22 (/app)",
    "    7f10aa001000 grid (/app)      1e05080021 |OP N/A     55d0c0001152 fill (/app)",
    "7f10aa001000 [unknown] (//anon) 55d0c0001152 fill+0x22 (/app)",
    "    7f10aa001000 grid              12 ffffffff81001152 fill",
    "    55d0c0001152 fill+0x22 (/app) ilen: 2 insn: 48 89",
    "    55d0c0001152 fill+0x22 (/app) ABI:2    AX:0x0          1f2e3d40",
    "    55d0c0001152 fill+0x22 (/app) 0x40(/app)/0x80(/app)/P/-/-/0 ",
    "    55d0c0001152 fill+0x22 (/app)        1f2e3d40 4K",
  };

  for (guint i = 0; i < G_N_ELEMENTS (rests); i++)
    {
      g_autofree char *text = g_strdup_printf ("app 7 1.000000: 5 faults: %s\n", rests[i]);
      g_autoptr (FlgProfile) profile = fixture_load_text (text);

      g_assert_cmpstr (fixture_get_name (profile, 0), ==, "fill");
    }
}

static void
test_bare_and_pasted (void)
{
#define PADDED "\t            1100 leaf\n\t            1110 main\n"
#define FLUSH "1100 leaf (/app)\n1108 Stub: enter (/app)\n1110 main (/app)\n"
  static const char *const texts[] = {
    "\n" PADDED "\n\n" PADDED "\n",
    PADDED "\n" PADDED,
    "my app \n" PADDED "\nmy app \n" PADDED " ilen: 0\n",
    "cycles: \n" PADDED "\ncycles: \n" PADDED "        1f2e3d40\n",
    "app 7 cycles:\n" FLUSH "\napp 7 cycles:\n" FLUSH,
    "app 7 cycles:\n" FLUSH "app 7 cycles:\n" FLUSH,
    "app 7 1.000000: cycles:\n40 leaf\na.c:3\n48 main\n\napp 7 2.000000: cycles:\n40 leaf\n48 "
    "main\n",
  };

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      g_autoptr (FlgProfile) profile = fixture_load_text (texts[i]);

      g_assert_cmpuint (profile->warnings->len, ==, 0);
      g_assert_cmpint (profile->metrics[profile->default_metric].total, ==, 2);
      g_assert_cmpint (fixture_sum_self (profile, "leaf"), ==, 2);
      g_assert_cmpint (fixture_sum_total (profile, "main"), ==, 2);
    }
}

static void
test_message_above_bare_stacks (void)
{
  g_autoptr (FlgProfile) profile = fixture_load_text ("Lost 1 chunk!\n\n" PADDED "\n\n" PADDED);

  g_assert_cmpint (fixture_sum_self (profile, "leaf"), ==, 2);
  g_assert_cmpuint (profile->n_threads, ==, 0);
  fixture_assert_warns (profile, "Skipped 1 line, at line 1:*");
}

static gint64
get_total (const FlgProfile *profile, const char *metric)
{
  g_assert_cmpint (flg_profile_find_metric (profile, metric), >=, 0);
  return profile->metrics[flg_profile_find_metric (profile, metric)].total;
}

static void
test_kinds_of_core (void)
{
  g_autoptr (FlgProfile) profile =
      fixture_load_text ("a 7 1.000000: 5 cpu_atom/cycles/P:\n" FRAMES
                         "\na 7 2.000000: 70 cpu_core/cycles/P:\n" FRAMES);

  g_assert_cmpuint (profile->warnings->len, ==, 0);
  g_assert_cmpint (fixture_sum_self (profile, "leaf"), ==, 75);
  g_assert_cmpint (get_total (profile, "cycles:P"), ==, 75);
  g_assert_cmpint (get_total (profile, "cpu_atom/cycles/P"), ==, 5);
  g_assert_cmpint (get_total (profile, "samples"), ==, 2);
}

static void
test_off_cpu (void)
{
  g_autoptr (FlgProfile) profile = fixture_load_text (
      "a 7 3.000000: 5 cpu-clock:\n" FRAMES "\na 7 18446744069.414584: 900 offcpu-time:\n" FRAMES);
  g_autoptr (FlgProfile) counted =
      fixture_load_text ("a 7 [000] 3.000000: sched:sched_stat_runtime: runtime=9 [ns]\n" FRAMES);

  g_assert_cmpint (get_total (profile, "offcpu-time"), ==, 900);
  g_assert_cmpint (profile->metrics[flg_profile_find_metric (profile, "offcpu-time")].unit, ==,
                   FLG_UNIT_NANOSECONDS);
  g_assert_cmpint (profile->samples.time[1], ==, profile->samples.time[0]);
  g_assert_nonnull (strstr (profile->warnings->pdata[1], "placed at the end"));
  g_assert_cmpint (counted->metrics[0].unit, ==, FLG_UNIT_COUNT);
  fixture_assert_warns (counted, "*no periods*");
}

static void
test_damage (void)
{
  const char *huge = "a 7 1.000000: 99999999999999999999999 cycles:\n" FRAMES;
  g_autoptr (FlgProfile) stray = fixture_load_text (
      "Warning:\nProcessed 9 events and lost 1 chunks!\na 7 1.000000: 5 cycles:\n" FRAMES);
  g_autoptr (FlgProfile) record = fixture_load_text (
      "a 7 0.500000: PERF_RECORD_COMM exec: a:7/7\na 7 1.000000: 5 cycles:\n" FRAMES);
  g_autoptr (FlgProfile) cut = fixture_load_text ("a 7 1.000000: 5 cycles:\n" FRAMES "\t40 _sta");

  g_assert_cmpint (record->metrics[0].total, ==, 5);
  fixture_assert_warns (stray, "Skipped 2 lines, the first at line 1:*");
  fixture_assert_warns (record, "Skipped 1 line, at line 1: a PERF_RECORD*");
  fixture_assert_warns (cut, "*middle of line 4*");
  fixture_assert_refused (huge, strlen (huge), FLG_ERROR_LIMIT, "input: line *");
}

static FlgProfile *
load_deep_stack (guint depth)
{
  g_autoptr (GString) text = g_string_new ("a 7 1.000000: 5 cycles:\n");

  for (guint i = 0; i < depth; i++)
    g_string_append (text, "\t40 walk (/app)\n");
  return fixture_load_text (text->str);
}

static void
test_cut_stacks (void)
{
  g_autoptr (FlgProfile) cut = load_deep_stack (127);
  g_autoptr (FlgProfile) deep = load_deep_stack (126);
  g_autoptr (FlgProfile) unrooted =
      fixture_load_text ("a 7 1.000000: 1 cycles:\n\t40 leaf (/app)\n\t1 [unknown] ([unknown])\n\n"
                         "a 7 2.000000: 1 cycles:\n\t40 leaf (/app)\n\n"
                         "a 7 3.000000: 3 cycles:\n" FRAMES "\t1 [unknown] ([unknown])\n");
  g_autoptr (FlgProfile) folded = fixture_load_text ("app;[unknown];f 1\napp;g;h;[unknown] 3\n");

  fixture_assert_warns (cut, "100% *127 frames*");
  g_assert_cmpuint (deep->warnings->len, ==, 0);
  fixture_assert_warns (unrooted, "At least 40.0% *-fno-omit-frame-pointer*");
  fixture_assert_warns (folded, "At least 25.0% *");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/perf/event-lines", test_event_lines);
  g_test_add_func ("/perf/frame-lines", test_frame_lines);
  g_test_add_func ("/perf/places-and-inlining", test_places_and_inlining);
  g_test_add_func ("/perf/no-call-graph", test_no_call_graph);
  g_test_add_func ("/perf/events-stay-apart", test_events_stay_apart);
  g_test_add_func ("/perf/own-frame", test_own_frame);
  g_test_add_func ("/perf/bare-and-pasted", test_bare_and_pasted);
  g_test_add_func ("/perf/message-above-bare-stacks", test_message_above_bare_stacks);
  g_test_add_func ("/perf/kinds-of-core", test_kinds_of_core);
  g_test_add_func ("/perf/off-cpu", test_off_cpu);
  g_test_add_func ("/perf/damage", test_damage);
  g_test_add_func ("/perf/cut-stacks", test_cut_stacks);
  return g_test_run ();
}
