#include "fixture.h"
#include "flg-demangle.h"

#define X(name, ts, dur) "{'ph':'X','name':'" name "','ts':" #ts ",'dur':" #dur "},"
#define MARK(ph, name, ts) "{'ph':'" #ph "','name':'" name "','ts':" #ts "},"
#define START(pid) "{'ph':'P','name':'Profile','id':'0x1','pid':" #pid ",'tid':1,'ts':0},"
#define CHUNK(pid, ts, profile, deltas)                                                            \
  "{'args':{'data':{'cpuProfile':{" profile "},'timeDeltas':[" deltas                              \
  "]}},'ph':'P','name':'ProfileChunk','id':'0x1','pid':" #pid ",'tid':9,'ts':" #ts "},"
#define NODES(name) "'nodes':[{'id':1,'callFrame':{'functionName':'" name "'}}],"

static void
test_files (void)
{
  g_autoptr (FlgProfile) spans = fixture_load ("children-before-parents.trace.json");
  g_autoptr (FlgProfile) marks = fixture_load ("unclosed-array.trace.json");

  g_assert_cmpstr (spans->format, ==, "trace");
  g_assert_cmpint (fixture_sum_self (spans, "Compile"), ==, 150000);
  g_assert_cmpint (fixture_sum_total (spans, "Parse"), ==, 400000);
  g_assert_cmpuint (fixture_count_calls (spans), ==, 7);
  g_assert_cmpint (fixture_sum_self (marks, "layout"), ==, 30500);
  g_assert_cmpstr (flg_profile_get_string (marks, marks->threads[0].name), ==, "render");
  g_assert_cmpuint (marks->warnings->len, ==, 0);
}

static void
test_equal_times (void)
{
  static const char *const texts[] = {
    "[" X ("main", 0, 9) X ("outer", 1, 5) X ("inner", 1, 5),
    "[" X ("inner", 1, 5) X ("outer", 1, 5) X ("main", 0, 9),
    "[" MARK (B, "outer", 1) MARK (B, "inner", 1) MARK (E, "", 6) MARK (E, "outer", 6),
  };

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      g_autoptr (FlgProfile) profile = fixture_load_json (texts[i]);

      g_assert_cmpint (fixture_sum_self (profile, "inner"), ==, 5000);
      g_assert_cmpint (fixture_sum_total (profile, "outer"), ==, 5000);
    }
}

static void
test_repairs (void)
{
  static const struct
  {
    const char *text, *warning;
    gint64 a, b;
  } cases[] = {
    { "[" MARK (B, "a", 0) X ("b", 2, 3), "*“a”, had no end time*", 2, 3 },
    { "[" MARK (B, "a", 0) MARK (B, "b", 2) MARK (E, "a", 9), "*“b”, had no end time*", 2, 7 },
    { "[" MARK (B, "a", 0) MARK (E, "b", 2) MARK (E, "a", 9), "*“b”, had no start time*", 9, 0 },
    { "[" X ("a", 0, 10) X ("b", 2, 10), "*“b”, partly overlapped*", 2, 8 },
    { "[" X ("a", 0, 10) X ("b", 8, 10), "*“b”, partly overlapped*", 8, 10 },
    { "[" X ("b", 0, -1) X ("a", 0, 4), "Skipped 1 event*byte 1", 4, 0 },
    { "[" X ("a", 0, 4) "{'ph':'X','name':'b','ts':0,'dur':1", "*cut off*", 4, 0 },
    { "{'traceEvents':[" X ("a", 0, 4), "*cut off*", 4, 0 },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (FlgProfile) profile = fixture_load_json (cases[i].text);

      g_assert_cmpint (fixture_sum_self (profile, "a"), ==, cases[i].a * 1000);
      g_assert_cmpint (fixture_sum_self (profile, "b"), ==, cases[i].b * 1000);
      fixture_assert_warns (profile, cases[i].warning);
    }
}

static void
test_partial (void)
{
  g_autoptr (FlgProfile) whole = fixture_load_json ("[" X ("a", 0, 4) "{}]");
  g_autoptr (FlgProfile) unclosed = fixture_load_json ("[" X ("a", 0, 4));
  g_autoptr (FlgProfile) cut = fixture_load_json ("[" X ("a", 0, 4) "{'ph'");

  g_assert_false (whole->is_partial);
  g_assert_true (unclosed->is_partial);
  g_assert_true (cut->is_partial);
}

/* More than are looked up at once, on threads that take turns, and cut off within a batch. */
static void
test_many_names (void)
{
  g_autoptr (GString) text = g_string_new ("[");
  g_autoptr (FlgProfile) profile = NULL;

  for (int i = 0; i < 300; i++)
    g_string_append_printf (text, "{'ph':'X','name':'f%d','tid':%d,'ts':%d,'dur':%d},", i % 100,
                            i % 7, 1000 * i, i % 100);
  profile = fixture_load_json (g_string_append (text, "{'name':'f1")->str);

  for (gint64 i = 1; i < 100; i++)
    {
      g_autofree char *name = g_strdup_printf ("f%d", (int) i);

      g_assert_cmpint (fixture_sum_self (profile, name), ==, 3000 * i);
    }
}

static void
test_v8_samples (void)
{
  g_autoptr (FlgProfile) profile =
      fixture_load_json ("[" START (1) START (2) CHUNK (1, 20, "'samples':[1]", "4")
                             CHUNK (2, 10, NODES ("g") "'samples':[1,1]", "1,7")
                                 CHUNK (1, 10, NODES ("f") "'samples':[1,1]", "100,2"));
  g_autoptr (FlgProfile) both = fixture_load_json (
      "[" X ("task", 0, 50) START (1) CHUNK (1, 10, NODES ("f") "'samples':[1,1]", "1,2"));

  g_assert_cmpint (fixture_sum_self (profile, "f"), ==, 9000);
  g_assert_cmpint (fixture_sum_self (profile, "g"), ==, 14000);
  g_assert_cmpuint (profile->n_threads, ==, 2);
  g_assert_cmpstr (flg_profile_get_string (profile, profile->threads[1].id), ==, "2/1");
  g_assert_cmpint (both->metrics[flg_profile_find_metric (both, "time")].total, ==, 50000);
  g_assert_cmpint (both->metrics[flg_profile_find_metric (both, "sampled-time")].total, ==, 4000);
}

static void
test_stack_frames (void)
{
  g_autoptr (FlgProfile) profile = fixture_load_json (
      "{'samples':[{'sf':7,'ts':'10','tid':'3'},{'sf':'top','ts':12,'tid':3},{'sf':'7','ts':20,'"
      "tid':3}],"
      "'stackFrames':{'7':{'name':'leaf','parent':'top'},'top':{'name':'main'}}}");

  g_assert_cmpint (fixture_sum_self (profile, "leaf"), ==, 7000);
  g_assert_cmpint (fixture_sum_total (profile, "main"), ==, 15000);
  fixture_assert_json_refused ("{'samples':[{'sf':4,'ts':1}],'stackFrames':{'4':{'parent':4}}}",
                               FLG_ERROR_INVALID, "*node 4 is its own ancestor");
}

static const char *
get_default_name (const FlgProfile *profile)
{
  return flg_profile_get_string (profile, profile->metrics[profile->default_metric].name);
}

#define SAMPLE(name, sf, ts, weight)                                                               \
  "{'ph':'P','name':'" name "','sf':" #sf ",'ts':" #ts ",'weight':" weight "},"
#define SAMPLED(events)                                                                            \
  "{'stackFrames':{'1':{'name':'a'},'2':{'name':'b'}},'traceEvents':[" events "{}]}"

static void
test_default_metric (void)
{
  static const struct
  {
    const char *text, *metric;
  } cases[] = {
    { SAMPLED (X ("js", 0, 0) SAMPLE ("", 1, 0, "'1'") SAMPLE ("", 1, 50, "1")), "sampled-time" },
    { SAMPLED (X ("js", 0, 2) SAMPLE ("", 1, 0, "1") SAMPLE ("", 1, 50, "1")), "sampled-time" },
    { SAMPLED (X ("js", 0, 60) SAMPLE ("", 1, 0, "1") SAMPLE ("", 1, 50, "1")), "time" },
    { SAMPLED (SAMPLE ("", 1, 0, "1") SAMPLE ("", 1, 50, "'7'")), "weight" },
    { "[" X ("js", 0, 2) START (1) CHUNK (1, 1, NODES ("(idle)") "'samples':[1,1]", "50,50"),
      "time" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (FlgProfile) profile = fixture_load_json (cases[i].text);

      g_assert_cmpstr (get_default_name (profile), ==, cases[i].metric);
    }
}

static void
test_weights (void)
{
  g_autoptr (FlgProfile) profile = fixture_load_json (SAMPLED (SAMPLE ("misses", 1, 0, "9") SAMPLE (
      "cycles", 1, 10, "0.5") SAMPLE ("cycles", 2, 20, "'300'")));

  g_assert_cmpstr (get_default_name (profile), ==, "weight:cycles");
  g_assert_cmpuint (profile->metrics[profile->default_metric].decimals, ==, 1);
  g_assert_cmpint (fixture_sum_self (profile, "a"), ==, 5);
  g_assert_cmpint (fixture_sum_self (profile, "b"), ==, 3000);
  g_assert_cmpint (profile->metrics[flg_profile_find_metric (profile, "weight:misses")].total, ==,
                   90);
  g_assert_cmpint (profile->metrics[0].total, ==, 30000);
}

#define V8_PROFILE(id, tid, source, start, name)                                                   \
  "{'ph':'P','name':'Profile','id':" #id ",'tid':" #tid ",'ts':" #start                            \
  ",'args':{'data':{'source':'" source "'}}},"                                                     \
  "{'ph':'P','name':'ProfileChunk','id':" #id ",'tid':9,'ts':999,'args':{'data':{"                 \
  "'cpuProfile':{" NODES (name) "'samples':[1,1,1]},'timeDeltas':[10,10,10]}}},"

static void
test_two_v8_profiles (void)
{
  static const struct
  {
    const char *text;
    gint64 a, b;
  } cases[] = {
    { "[" V8_PROFILE (1, 1, "Inspector", 0, "a") V8_PROFILE (2, 1, "Internal", 5, "b"), 0, 30 },
    { "[" V8_PROFILE (1, 1, "Internal", 0, "a") V8_PROFILE (2, 1, "Inspector", 5, "b"), 30, 0 },
    { "[" V8_PROFILE (1, 1, "SelfProfiling", 0, "a") V8_PROFILE (2, 1, "Inspector", 0, "b"), 0,
      30 },
    { "[" V8_PROFILE (1, 1, "", 0, "a") V8_PROFILE (2, 1, "", 0, "b"), 30, 0 },
    { "[" V8_PROFILE (1, 1, "Inspector", 0, "a") V8_PROFILE (2, 1, "Internal", 40, "b"), 30, 30 },
    { "[" V8_PROFILE (1, 1, "Inspector", 0, "a") V8_PROFILE (2, 2, "Internal", 0, "b"), 30, 30 },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (FlgProfile) profile = fixture_load_json (cases[i].text);

      g_assert_cmpint (fixture_sum_self (profile, "a"), ==, cases[i].a * 1000);
      g_assert_cmpint (fixture_sum_self (profile, "b"), ==, cases[i].b * 1000);
      g_assert_cmpuint (profile->warnings->len, ==, cases[i].a != cases[i].b);
    }
}

static void
test_left_out (void)
{
  g_autoptr (FlgProfile) profile = fixture_load_json (
      "[" X ("a", 0, 9) MARK (b, "Source", 1) MARK (e, "Source", 2) MARK (n, "get", 2)
          MARK (i, "tick", 3) MARK (C, "heap", 4) MARK (s, "post", 5) MARK (f, "post", 6)
              MARK (O, "layer", 7) MARK (M, "thread_sort_index", 0));

  fixture_assert_warns (profile, "Not shown: 3 async events, 1 instant event, 1 counter event, "
                                 "2 flow events, 1 event of another kind");
}

static void
test_clang_overlap (void)
{
  g_autoptr (FlgProfile) profile = fixture_load_json (
      "{'beginningOfTime':1,'traceEvents':["
      "{'ph':'b','name':'Source','ts':8,'args':{'detail':'a.h'}}," MARK (e, "Source", 50)
          X ("ParseDeclarationOrFunctionDefinition", 0, 40) X ("ParseFunctionDefinition", 45, 14)
              X ("Frontend", 0, 60) "{}]}");

  g_assert_cmpuint (profile->warnings->len, ==, 0);
  g_assert_cmpint (fixture_sum_total (profile, "a.h"), ==, 42000);
  g_assert_cmpint (profile->metrics[0].total, ==, 60000);
}

static void
test_clang (void)
{
  g_autoptr (FlgProfile) profile = fixture_load_json (
      "{'traceEvents':[{'ph':'b','name':'Source','ts':0,'args':{'detail':'a.h'}},{'ph':'e','name':'"
      "Source','ts':3},"
      "{'ph':'X','name':'InstantiateClass','ts':4,'dur':2,'args':{'detail':'V<int>'}},"
      "{'ph':'X','name':'InstantiateClass','ts':6,'dur':1,'args':{'detail':'V<char>'}}," X (
          "ExecuteCompiler", 0,
          10) "{'ph':'X','name':'Total Source','tid':2,'ts':0,'dur':3}],'beginningOfTime':1}");
  const FlgMethod *method =
      flg_profile_get_method (profile, fixture_find_frame (profile, "V<int>") - profile->frames);

  g_assert_cmpint (profile->metrics[0].total, ==, 10000);
  g_assert_cmpuint (profile->n_threads, ==, 1);
  g_assert_cmpint (fixture_sum_self (profile, "a.h"), ==, 3000);
  g_assert_cmpint (fixture_sum_self (profile, "V<int>"), ==, 2000);
  g_assert_cmpuint (fixture_count_signatures (profile, "", 0), ==, 3);
  g_assert_cmpstr (flg_profile_get_string (profile, profile->functions[method->function].name), ==,
                   "InstantiateClass");
}

static void
test_clang_symbols (void)
{
  g_autofree char *demangled = flg_demangle ("_ZN2ns1fEi");
  g_autoptr (FlgProfile) profile = fixture_load_json (
      "{'traceEvents':[{'ph':'X','name':'OptFunction','ts':4,'dur':2,"
      "'args':{'detail':'_ZN2ns1fEi'}}," X ("ExecuteCompiler", 0, 10) "{}],'beginningOfTime':1}");

  if (demangled == NULL)
    g_test_skip ("built without libiberty");
  else
    g_assert_cmpint (fixture_sum_self (profile, "ns::f(int)"), ==, 2000);
}

static void
test_deep (void)
{
  g_autoptr (GString) text = g_string_new ("[");
  g_autoptr (FlgProfile) profile = NULL;

  for (guint i = 0; i < 100000; i++)
    g_string_append_printf (text, "{'ph':'B','name':'f','ts':%u},{'ph':'E','ts':%u},", i,
                            200000 - i);
  profile = fixture_load_json (text->str);

  g_assert_cmpint (profile->metrics[0].total, ==, 200000000);
  g_assert_cmpuint (profile->stacks[99999].parent, ==, 99998);
}

static void
test_faults (void)
{
  fixture_assert_json_refused ("[" MARK (I, "a", 1), FLG_ERROR_INVALID,
                               "*neither duration events nor*");
  fixture_assert_json_refused ("[" X ("a", 1e17, 1), FLG_ERROR_LIMIT, "*2^61");
  fixture_assert_json_refused ("[" X ("a", 1, 1) "7]", FLG_ERROR_INVALID, "*expected an object");
  fixture_assert_json_refused ("{'traceEvents':[{'ph'", FLG_ERROR_TRUNCATED, "*cut off");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/trace/files", test_files);
  g_test_add_func ("/trace/equal-times", test_equal_times);
  g_test_add_func ("/trace/repairs", test_repairs);
  g_test_add_func ("/trace/v8-samples", test_v8_samples);
  g_test_add_func ("/trace/stack-frames", test_stack_frames);
  g_test_add_func ("/trace/default-metric", test_default_metric);
  g_test_add_func ("/trace/weights", test_weights);
  g_test_add_func ("/trace/two-v8-profiles", test_two_v8_profiles);
  g_test_add_func ("/trace/left-out", test_left_out);
  g_test_add_func ("/trace/clang-overlap", test_clang_overlap);
  g_test_add_func ("/trace/clang", test_clang);
  g_test_add_func ("/trace/clang-symbols", test_clang_symbols);
  g_test_add_func ("/trace/deep", test_deep);
  g_test_add_func ("/trace/faults", test_faults);
  g_test_add_func ("/trace/partial", test_partial);
  g_test_add_func ("/trace/many-names", test_many_names);
  return g_test_run ();
}
