#include <string.h>

#include "fixture.h"

#define ONE_STACK                                                                                  \
  "'stringArray':['f'],'funcTable':{'name':[0]},'frameTable':{'func':[0]},"                        \
  "'stackTable':{'frame':[0],'prefix':[null]}"

static char *
quote (const char *text)
{
  return g_strdelimit (g_strdup (text), "'", '"');
}

static FlgProfile *
load (const char *text)
{
  g_autofree char *json = quote (text);

  return fixture_load_text (json);
}

static FlgPlace
get_place (const FlgProfile *profile, const char *name)
{
  return flg_profile_get_place (profile, fixture_find_frame (profile, name) - profile->frames,
                                FLG_LEVEL_METHOD);
}

static void
test_gecko (void)
{
  g_autoptr (FlgProfile) profile = fixture_load ("looks-like-perf.gecko.json");

  g_assert_cmpstr (profile->format, ==, "gecko");
  g_assert_cmpuint (profile->n_threads, ==, 2);
  g_assert_cmpint (profile->metrics[1].total, ==, 6);
  g_assert_cmpint (fixture_sum_self (profile, "reflow"), ==, 6000000);
  g_assert_cmpint (fixture_sum_total (profile, "event_loop"), ==, 12000000);
}

static void
test_child_process (void)
{
  g_autoptr (FlgProfile) profile =
      load ("{'profile':{'processes':[{'threads':[{"
            "'samples':{'data':[[1,2],[4,null]],'schema':{'time':0,'stack':1}},"
            "'stackTable':{'data':[[0],[1,0],[2,1]],'schema':{'frame':0,'prefix':1}},"
            "'frameTable':{'data':[[0],[1],[2]],'schema':{'line':3,'location':0}},"
            "'stringTable':['run (in libxul.so) + 12','file:///a.js:1',"
            "'get size (loader.js -> file:///b.js:20:7)[3]']}],"
            "'meta':{'startTime':1100,'interval':2}}],'meta':{'startTime':1000,'interval':1}}}");

  g_assert_cmpint (profile->samples.time[0], ==, 101000000);
  g_assert_cmpint (fixture_sum_self (profile, "get size"), ==, 2000000);
  g_assert_cmpint (fixture_sum_total (profile, "(root scope) file:///a.js"), ==, 2000000);
  g_assert_cmpint (fixture_sum_self (profile, "[no frames]"), ==, 2000000);
  g_assert_cmpstr (get_place (profile, "run").module, ==, "libxul.so");
  g_assert_cmpstr (get_place (profile, "get size").file, ==, "file:///b.js");
  g_assert_cmpuint (get_place (profile, "get size").line, ==, 20);
}

static void
test_shared_tables (void)
{
  g_autoptr (FlgProfile) profile = fixture_load ("shared-tables.firefox.json");

  g_assert_cmpstr (profile->format, ==, "firefox");
  g_assert_cmpuint (profile->n_threads, ==, 2);
  g_assert_cmpstr (flg_profile_get_string (profile, profile->threads[0].name), ==, "editor");
  g_assert_cmpint (profile->metrics[1].total, ==, 7);
  g_assert_cmpint (profile->samples.time[2], ==, 11000000);
  g_assert_cmpint (fixture_sum_self (profile, "wait"), ==, 1500000);
  g_assert_cmpint (fixture_sum_total (profile, "wait"), ==, 1500000);
  g_assert_cmpint (fixture_sum_total (profile, "main"), ==, 2500000);
  g_assert_cmpuint (fixture_find_frame (profile, "draw")->flags, ==, FLG_FLAG_INLINED);
  g_assert_cmpstr (get_place (profile, "draw").file, ==, "editor.c");
  g_assert_cmpstr (get_place (profile, "draw").module, ==, "libeditor.so");
}

#define STEADY "'time':[0,10,20,30,40,50,60,70,80,90]"
#define UNSTEADY "'timeDeltas':[0,2,30,5,400,9,70,15,160,3]"

static void
test_placeholder_interval (void)
{
  static const struct
  {
    const char *meta, *columns;
    gint64 milliseconds; /* -1 for no time at all */
  } cases[] = {
    { "'interval':1", STEADY, 100 },
    { "'interval':1", "'timeDeltas':[0,10,10,700,10,95,10,3000,240,51]", 100 },
    { "'interval':1", "'timeDeltas':[0,1,1,700,1,95,1,3000,240,51]", 10 },
    { "'interval':1", UNSTEADY, -1 },
    { "'interval':1", STEADY ",'threadCPUDelta':[0,0,0,0,0,0,0,0,0,0]", -1 },
    { "'interval':1", UNSTEADY ",'threadCPUDelta':[9,990,998,1003,5,6,7,8,9,1000]", 10 },
    { "'interval':1", STEADY ",'weight':[10,10,10,10,10,10,10,10,10,10]", 100 },
    { "'interval':1,'toolkit':'gtk'", STEADY, 10 },
    { "'interval':2", STEADY, 20 },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *text = g_strdup_printf ("{'meta':{%s},'threads':[{" ONE_STACK
                                               ",'samples':{'stack':[0,0,0,0,0,0,0,0,0,0],%s}}]}",
                                               cases[i].meta, cases[i].columns);
      g_autoptr (FlgProfile) profile = load (text);
      int time = flg_profile_find_metric (profile, "time");

      g_assert_cmpint (time < 0 ? -1 : profile->metrics[time].total / 1000000, ==,
                       cases[i].milliseconds);
      if (time < 0)
        fixture_assert_warns (profile, "*follow no clock*");
    }
}

static void
test_left_out (void)
{
  g_autoptr (FlgProfile) profile =
      load ("{'counters':[{'name':'malloc'}],'threads':[{'markers':{'data':[[0,1]]}},{" ONE_STACK
            ",'samples':{'stack':[0]},'markers':{'name':[0,0],'data':[null,{'a':[1]}]},"
            "'jsAllocations':{'stack':[0]},'nativeAllocations':{'stack':[0]}}]}");

  fixture_assert_warns (profile, "Not shown: 3 markers, 1 counter, 2 allocations");
}

static void
test_weight_types (void)
{
  g_autoptr (FlgProfile) profile = load (
      "{'meta':{'preprocessedProfileVersion':49,'interval':1},'threads':["
      "{'tid':1," ONE_STACK ",'samples':{'stack':[0],'weight':[2.5],'weightType':'tracing-ms'}},"
      "{'tid':1," ONE_STACK ",'samples':{'stack':[0],'weight':[64],'weightType':'bytes'}}]}");

  g_assert_cmpuint (profile->n_threads, ==, 2);
  g_assert_cmpint (profile->metrics[flg_profile_find_metric (profile, "time")].total, ==, 2500000);
  g_assert_cmpint (profile->metrics[flg_profile_find_metric (profile, "bytes")].total, ==, 64);
  g_assert_cmpint (profile->metrics[flg_profile_find_metric (profile, "samples")].total, ==, 2);
}

static void
test_faults (void)
{
  static const char *const cases[][2] = {
    { "'samples':{'stack':[1]}", "*“stack” in row 0*" },
    { "'samples':{'stack':[0],'weight':['x']}", "*weight of sample 0*" },
    { "'samples':{'stack':[0]},'stackTable':{'prefix':[0]}", "*“prefix” in row 0*" },
    { "'samples':{'stack':[0]},'funcTable':{'name':[1]}", "*“name” in row 0*" },
    { "'samples':{'stack':[0],'time':['x']}", "*time of sample 0*" },
    { "'samples':{'stack':[]}", "*no samples" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *text = g_strconcat ("{'threads':[{" ONE_STACK ",", cases[i][0], "}]}", NULL);
      g_autofree char *json = quote (text);

      fixture_assert_refused (json, strlen (json), FLG_ERROR_INVALID, cases[i][1]);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/firefox/placeholder-interval", test_placeholder_interval);
  g_test_add_func ("/firefox/left-out", test_left_out);
  g_test_add_func ("/firefox/gecko", test_gecko);
  g_test_add_func ("/firefox/child-process", test_child_process);
  g_test_add_func ("/firefox/shared-tables", test_shared_tables);
  g_test_add_func ("/firefox/weight-types", test_weight_types);
  g_test_add_func ("/firefox/faults", test_faults);
  return g_test_run ();
}
