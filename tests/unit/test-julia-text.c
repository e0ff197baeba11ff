#include <string.h>

#include "fixture.h"

#define NODE "InferenceTimingNode: "
#define WORKER(id) "      From worker " #id ":\t"
#define HEADER "Overhead ╎ [+additional indent] Count File:Line; Function\n=========\n"

static gint64
get_total (const FlgProfile *profile)
{
  return profile->metrics[profile->default_metric].total;
}

static void
assert_refused (const char *text, FlgError code, const char *pattern)
{
  fixture_assert_refused (text, strlen (text), code, pattern);
}

static void
assert_also_warns (const FlgProfile *profile, const char *pattern)
{
  guint n_matches = 0;

  for (guint i = 0; i < profile->warnings->len; i++)
    n_matches += g_pattern_match_simple (pattern, profile->warnings->pdata[i]);
  g_assert_cmpuint (n_matches, ==, 1);
}

static const char *
get_file (const FlgProfile *profile, const char *name)
{
  FlgId frame = fixture_find_frame (profile, name) - profile->frames;

  return flg_profile_get_string (profile, flg_profile_get_method (profile, frame)->file);
}

static void
test_inference (void)
{
  g_autoptr (FlgProfile) profile = fixture_load ("tree-snoopdemo-1.10.txt");

  g_assert_cmpint (get_total (profile), ==, 17451000);
  g_assert_cmpuint (fixture_count_calls (profile), ==, 9);
  g_assert_cmpint (profile->clock, ==, FLG_CLOCK_ORDER);
  g_assert_cmpuint (profile->flags, ==, FLG_FLAG_ROOT | FLG_FLAG_CONST_PROP);
  g_assert_cmpuint (profile->warnings->len, ==, 0);
  g_assert_cmpint (
      fixture_sum_self (profile, "getproperty(::Main.SnoopDemo.MyType{Int64}, ::Symbol)"), ==,
      118000);
}

static void
test_inference_constants (void)
{
  g_autoptr (FlgProfile) profile =
      fixture_load_text (NODE "0.000002/0.000002 on InferenceFrameInfo for f(::A, Pair(\n"
                              "│      1)::Pair) with 0 direct children\n");
  const FlgFrame *frame = fixture_find_frame (profile, "f(::A, ::Pair)");

  g_assert_cmpstr (flg_profile_get_string (profile, frame->constants), ==, "Pair( 1)::Pair");
  g_assert_cmpuint (frame->flags, ==, FLG_FLAG_CONST_PROP);
}

static void
test_inference_elided (void)
{
  g_autoptr (FlgProfile) profile = fixture_load ("tree-medium-elided-1.10.txt.gz");

  g_assert_cmpfloat_with_epsilon (get_total (profile), 3901599757, 20000);
  g_assert_cmpint (fixture_sum_self (profile, "Main.Medium.run()"), ==, 1799000);
  fixture_assert_warns (profile, "*callees of 49 nodes*");
}

static void
test_inference_on_1_12 (void)
{
  g_autoptr (FlgProfile) whole = fixture_load ("tree-snoopdemo-1.12.txt");
  g_autoptr (FlgProfile) subtree =
      fixture_load_text (NODE "0.000459/0.000677 on f(::A) with 1 direct children\n"
                              "└─ " NODE "0.000173/0.000175 on g(::A) with 0 direct children\n");

  fixture_assert_warns (whole, "The times are wrong*");
  fixture_assert_warns (subtree, "The times are wrong*");
}

static void
test_inference_session (void)
{
  g_autoptr (FlgProfile) profile = fixture_load_text (
      "\033[32mjulia> \033[0mtinf = @snoop_inference f(1)\r\n" NODE
      "0.5/0.75 on Core.Compiler.Timings.ROOT() with 1 direct children\r\n\r\n"
      "julia> print_tree(tinf)\r\n" NODE
      "0.5/0.75 on Core.Compiler.Timings.ROOT() with 1 direct children\r\n"
      "└─\u00a0" NODE "0.25/0.25 on \033[1mf\033[22m(::Int64) with 0 direct children \r\n");

  g_assert_cmpint (get_total (profile), ==, 750000000);
  g_assert_cmpint (fixture_sum_self (profile, "f(::Int64)"), ==, 250000000);
  fixture_assert_warns (profile, "Skipped 2 lines, the first at line 1:*");
}

static void
test_inference_faults (void)
{
  g_autoptr (FlgProfile) wrapped = fixture_load_text (
      NODE "18446663000.0/18446663001.0 on Core.Compiler.Timings.ROOT() with 1 direct children\n"
           "└─ " NODE "1.0/1.0 on f(::A) with 0 direct children\n");
  g_autoptr (FlgProfile) cut = fixture_load_text (
      NODE "1.0/3.0 on f(::A) with 1 direct children\n└─ " NODE "2.0/2.0 on g(::");

  g_assert_cmpint (get_total (wrapped), ==, 1000000000);
  fixture_assert_warns (wrapped, "*impossibly long*");
  g_assert_cmpint (fixture_sum_self (cut, "[elided]"), ==, 2000000000);
  assert_refused (NODE "1.0/1.0 on f() with 0 direct children\n"
                       "└─ " NODE "1.0/1.0 on g() with 0 direct children\n",
                  FLG_ERROR_INVALID, "input: line 2: *more children*");
  assert_refused (NODE "1.0/1.0 on f(…\n" NODE "1.0/1.0 on g(…\n", FLG_ERROR_INVALID,
                  "input: line 2: *does not end*");
}

static void
test_samples_narrow (void)
{
  g_autoptr (FlgProfile) profile = fixture_load ("cpu-threads-1.10-tree-80col.txt.gz");

  g_assert_cmpint (get_total (profile), ==, 1940);
  g_assert_cmpint (fixture_sum_self (profile, "[no Julia frames]"), ==, 1940 - 1544);
  g_assert_cmpint (fixture_sum_self (profile, "total_area"), ==, 208);
  g_assert_cmpstr (get_file (profile, "total_area"), ==, "/home/user/demo/sim.jl");
}

static void
test_samples_by_task (void)
{
  g_autoptr (FlgProfile) profile = fixture_load ("cpu-threads-1.12-bythread-task.txt.gz");
  gint64 on_second_thread = 0;

  for (guint i = 0; i < profile->samples.n_rows; i++)
    if (profile->samples.thread[i] == 1)
      on_second_thread += profile->samples.weights[0][i];
  g_assert_cmpint (on_second_thread, ==, 285);
  g_assert_cmpint (get_total (profile), ==, 1714);
  g_assert_cmpuint (profile->n_threads, ==, 6);
  g_assert_cmpuint (profile->n_tasks, ==, 21);
}

static void
test_samples_lines (void)
{
  g_autoptr (FlgProfile) profile =
      fixture_load_text ("julia> Profile.print(C=true)\n" HEADER
                         " ╎9 \033]8;;file:///a\033\\/a/one.jl:1\033]8;;\033\\  a()\n"
                         " ╎ 9 /b/one.jl:2  b()\n"
                         "1╎  9 …/one.jl:3  c(x::Vec…\n"
                         " ╎   8 src/gf.c:4  jl_invoke\n"
                         "2╎+1 8 C:\\d.jl:?  d()\n"
                         "3╎+2 3 [unknown stackframe]\n"
                         "Total snapshots: 10\n" HEADER "5╎5 e.jl:1; e()\n");

  g_assert_cmpint (get_total (profile), ==, 10);
  g_assert_cmpint (fixture_sum_total (profile, "c"), ==, 9);
  g_assert_cmpint (fixture_sum_total (profile, "jl_invoke"), ==, 8);
  g_assert_cmpint (fixture_sum_self (profile, "d()"), ==, 2);
  g_assert_cmpint (fixture_sum_self (profile, "[elided]"), ==, 3);
  g_assert_cmpstr (get_file (profile, "a()"), ==, "/a/one.jl");
  g_assert_cmpstr (get_file (profile, "c"), ==, "…/one.jl");
  g_assert_true (fixture_find_frame (profile, "jl_invoke")->flags & FLG_FLAG_NATIVE);
  assert_also_warns (profile, "Skipped 4 lines, the first at line 1:*");
}

static void
test_samples_faults (void)
{
  g_autoptr (FlgProfile) folded = fixture_load_text (HEADER "1╎4 a.jl:1; a()\n3╎ 4 a.jl:2; b()\n");
  g_autoptr (FlgProfile) excerpt =
      fixture_load_text ("Thread 3 Total snapshots: 5. Utilization: 9%\n4╎4 a.jl:1; a()\n");

  g_assert_cmpint (get_total (folded), ==, 4);
  assert_also_warns (folded, "*recur=:flat*");
  assert_also_warns (folded, "*may be cut off*");
  g_assert_cmpint (get_total (excerpt), ==, 5);
  g_assert_cmpuint (excerpt->n_threads, ==, 1);
  assert_refused ("Thread 1 Total snapshots: 9. Utilization: 9%\n"
                  " Count  Overhead File  Line Function\n     9         0 a.jl     1 a\n",
                  FLG_ERROR_UNRECOGNIZED, "*format=:tree");
  assert_refused (HEADER, FLG_ERROR_TRUNCATED, "*no samples*");
}

static void
test_trace_timed (void)
{
  g_autoptr (FlgProfile) profile = fixture_load ("trace-compile-timing-1.12.txt");

  g_assert_cmpint (get_total (profile), ==, 20245000000);
  g_assert_cmpuint (fixture_count_calls (profile), ==, 35);
  g_assert_cmpint (fixture_sum_self (profile, "M.g(::Int64)"), ==, 368500000);
  fixture_assert_warns (profile, "*nested compilations can count twice");
}

static void
test_trace_signatures (void)
{
  static const char *const cases[][2] = {
    { "Tuple{typeof(M.run)}", "M.run()" },
    { "Tuple{typeof(Base.:(<)), Val{:<}, Val{:>}}", "Base.:(<)(::Val{:<}, ::Val{:>})" },
    { "Tuple{Type{Array{Int8, 1}}, Tuple{A, B}}", "Array{Int8, 1}(::Tuple{A, B})" },
    { "Tuple{Type{Val{x} where x}, Int64}", "(Val{x} where x)(::Int64)" },
    { "Tuple{M.var\"#1, }\", Vararg{Any, 5}}", "(::M.var\"#1, }\")(::Vararg{Any, 5})" },
    { "Tuple{typeof(f), T} where T", "f(::T) where T" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *text = g_strdup_printf ("precompile(%s)\n", cases[i][0]);
      g_autoptr (FlgProfile) profile = fixture_load_text (text);

      g_assert_cmpstr (fixture_get_name (profile, 0), ==, cases[i][1]);
      g_assert_true (profile->has_signatures);
    }
}

static void
test_trace_among_output (void)
{
  g_autoptr (FlgProfile) profile =
      fixture_load_text ("step 1\n"
                         "precompile(Tuple{typeof(f), A})\n"
                         "working…#=  1.5 ms =# \033[33mprecompile(Tuple{typeof(f), A})\033[0m\n"
                         "#=  2.0 ms =# precompile(Tuple{typeof(g)");

  g_assert_cmpint (get_total (profile), ==, 1500000);
  g_assert_cmpuint (fixture_count_calls (profile), ==, 2);
  assert_also_warns (profile, "1 statement has no time, at line 2");
  assert_also_warns (profile, "Skipped 2 lines, the first at line 1:*");
}

static void
test_trace_after_prompt (void)
{
  g_autoptr (FlgProfile) profile =
      fixture_load_text ("julia> precompile(Tuple{typeof(printed), A})\n"
                         "julia> precompile(Tuple{typeof(typed), A})\n"
                         "precompile(Tuple{typeof(typed), A})\n"
                         "true\n"
                         "julia> \r\033[7Cprecompile(Tuple{typeof(redrawn), A})\r"
                         "julia> \r\033[7Cprecompile(Tuple{typeof(redrawn), A})\r\n"
                         "true#=  1.0 ms =# precompile(Tuple{typeof(Base.\n"
                         "julia> #=  150.0 ms =# precompile(Tuple{typeof(timed), A})\n"
                         "false\n"
                         "      From worker 2:\tprecompile(Tuple{typeof(remote), A})\n"
                         "      From worker 3:\tprecompile(Tuple{typeof(remote), A})\n");

  g_assert_cmpuint (fixture_count_calls (profile), ==, 5);
  g_assert_cmpint (get_total (profile), ==, 150000000);
  assert_also_warns (profile, "4 statements have no time, the first at line 1");
}

static char *
dup_with_prefixes (const char *name, const char *first, const char *others)
{
  g_autoptr (GBytes) bytes = fixture_read (name);
  g_autofree char *text = g_strndup (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));
  g_auto (GStrv) lines = g_strsplit (g_strchomp (text), "\n", -1);
  GString *pasted = g_string_new (NULL);

  for (guint i = 0; lines[i] != NULL; i++)
    g_string_append_printf (pasted, "%s%s\n", i == 0 ? first : others, lines[i]);
  return g_string_free (pasted, FALSE);
}

static void
test_pasted (gconstpointer name)
{
  static const char *const prefixes[][2] = {
    { "julia> ", "" },
    { "shell> ", "" },
    { "(@v1.10) pkg> ", "" },
    { "(My Project) [offline] pkg> ", "" },
    { "1|debug> ", "" },
    { "Out[12]: ", "" },
    { "In [*]: ", "" },
    { "    julia> ", "    " },
    { "\033[0K\033[32m\033[1mjulia> \033[0m\033[0Kjulia> \033[7C", "" },
    { WORKER (2), WORKER (2) },
    { "julia> " WORKER (12), WORKER (12) },
    { "From worker 2:    ", "      From worker 2:    " },
  };
  g_autoptr (FlgProfile) clean = fixture_load (name);

  for (guint i = 0; i < G_N_ELEMENTS (prefixes); i++)
    {
      g_autofree char *text = dup_with_prefixes (name, prefixes[i][0], prefixes[i][1]);
      g_autoptr (FlgProfile) pasted = fixture_load_text (text);

      g_assert_cmpuint (pasted->warnings->len, ==, clean->warnings->len);
      g_assert_cmpmem (pasted->stacks, pasted->n_stacks * sizeof (FlgStack), clean->stacks,
                       clean->n_stacks * sizeof (FlgStack));
      g_assert_cmpmem (
          pasted->samples.weights[pasted->default_metric], pasted->samples.n_rows * sizeof (gint64),
          clean->samples.weights[clean->default_metric], clean->samples.n_rows * sizeof (gint64));
    }
}

static void
test_alternating_workers (void)
{
  g_autoptr (FlgProfile) samples =
      fixture_load_text ("      From worker 2:\t ╎9 a.jl:1; a()\n"
                         "      From worker 3:\t5╎5 b.jl:1; b()\n"
                         "julia>       From worker 2:\t9╎ 9 a.jl:2; c()\n"
                         "      From worker 3:\tTotal snapshots: 5\n"
                         "      From worker 2:\tTotal snapshots: 9\n");
  g_autoptr (FlgProfile) inference = fixture_load_text (
      "      From worker 2:\t" NODE "1.0/3.0 on a() with 1 direct children\n"
      "      From worker 3:\t" NODE "5.0/5.0 on b() with 0 direct children\n"
      "      From worker 2:\t└─ " NODE "2.0/2.0 on c() with 0 direct children\n");

  g_assert_cmpint (get_total (samples), ==, 9);
  g_assert_cmpint (fixture_sum_total (samples, "a()"), ==, 9);
  fixture_assert_warns (samples, "Skipped 2 lines, the first at line 2: *worker 2*");
  g_assert_cmpint (fixture_sum_total (inference, "a()"), ==, 3000000000);
  fixture_assert_warns (inference, "Skipped 1 line*worker 2*");
  assert_refused (WORKER (2) " Count  Overhead File  Line Function\n", FLG_ERROR_UNRECOGNIZED,
                  "*format=:tree");
}

static void
test_sleeping_threads (void)
{
  g_autoptr (FlgProfile) profile = fixture_load_text (
      HEADER "Thread 1 Total snapshots: 80. Utilization: 0%\n80╎80 a.jl:1; poptask()\n"
             "Thread 2 Total snapshots: 80. Utilization: 1%\n80╎80 a.jl:1; poptask()\n"
             "Thread 3 Total snapshots: 1000. Utilization: 0%\n"
             "996╎996 a.jl:1; poptask()\n  4╎4 a.jl:2; brief()\n"
             "Thread 4 Total snapshots: 7. Utilization: 0%\n");
  gint64 asleep = 0;

  for (guint i = 0; i < profile->samples.n_rows; i++)
    asleep += profile->samples.idle[i] ? profile->samples.weights[0][i] : 0;
  g_assert_cmpint (asleep, ==, 80 + 996 + 7);
}

static void
test_allocations (void)
{
#define TREE HEADER "  ╎96 a.jl:1  a()\n64╎ 64 a.jl:2  b()\nTotal snapshots: 3\n"
  g_autoptr (FlgProfile) whole = fixture_load_text (TREE "Total bytes: 100\n");
  g_autoptr (FlgProfile) cut = fixture_load_text (TREE);
  g_autoptr (FlgProfile) samples_first =
      fixture_load_text (HEADER "3╎3 a.jl:1  a()\nTotal snapshots: 3\n" TREE "Total bytes: 100\n");
#undef TREE

  g_assert_cmpint (whole->metrics[0].unit, ==, FLG_UNIT_BYTES);
  g_assert_cmpint (whole->metrics[0].kind, ==, FLG_METRIC_ALLOCATION);
  g_assert_cmpint (get_total (whole), ==, 100);
  fixture_assert_warns (whole, "32 bytes are in callees*");
  g_assert_cmpint (cut->metrics[0].unit, ==, FLG_UNIT_BYTES);
  assert_also_warns (cut, "*“Total bytes” is missing*");
  g_assert_cmpint (samples_first->metrics[0].kind, ==, FLG_METRIC_CPU);
  g_assert_cmpint (get_total (samples_first), ==, 3);
}

static void
test_llvm_pair (gconstpointer name)
{
  g_autoptr (FlgProfile) profile = fixture_load (name);

  g_assert_cmpint (get_total (profile), ==, 877760327);
  g_assert_cmpuint (fixture_count_calls (profile), ==, 59);
  g_assert_cmpint (
      fixture_sum_self (profile,
                        "Base.rehash!(::Base.Dict{Float32, Medium.Reading{Float32}}, ::Int64)"),
      ==, 39516050);
  fixture_assert_warns (profile, "2 LLVM modules hold several functions*");
}

static void
test_llvm_alone (void)
{
  g_autoptr (FlgProfile) names =
      fixture_load_text ("japi1_top-level scope_1\tTuple{}\njulia_f_2\tTuple{typeof(f), A}\n");
  g_autoptr (FlgProfile) times = fixture_load_text (
      "- \n  before: \n    \"julia_f_1\":\n        instructions: 1\n"
      "    \"julia__g_2\":\n        instructions: 3\n  time_ns: 101\n  optlevel: 2\n"
      "  after: \n    \"julia_f_1\":\n        instructions: 9\n"
      "- \n  before: \n  time_ns: 7\n  optlevel: 2\n  after: \n"
      "- \n  before: \n  time_ns: 5");

  g_assert_cmpint (fixture_sum_self (names, "top-level scope"), ==, 1);
  g_assert_cmpint (fixture_sum_self (names, "f(::A)"), ==, 1);
  fixture_assert_warns (names, "There are no times*llvm_timings.yaml*");

  g_assert_cmpint (fixture_sum_self (times, "f"), ==, 25);
  g_assert_cmpint (fixture_sum_self (times, "_g"), ==, 76);
  g_assert_cmpint (get_total (times), ==, 108);
  assert_also_warns (times, "There are no signatures*");
  assert_also_warns (times, "Skipped 1 LLVM module*");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/print-tree/times", test_inference);
  g_test_add_func ("/print-tree/constants", test_inference_constants);
  g_test_add_func ("/print-tree/elided", test_inference_elided);
  g_test_add_func ("/print-tree/1.12", test_inference_on_1_12);
  g_test_add_func ("/print-tree/session", test_inference_session);
  g_test_add_func ("/print-tree/faults", test_inference_faults);
  g_test_add_func ("/profile-print/narrow", test_samples_narrow);
  g_test_add_func ("/profile-print/by-task", test_samples_by_task);
  g_test_add_func ("/profile-print/lines", test_samples_lines);
  g_test_add_func ("/profile-print/faults", test_samples_faults);
  g_test_add_func ("/trace-compile/timed", test_trace_timed);
  g_test_add_func ("/trace-compile/signatures", test_trace_signatures);
  g_test_add_func ("/trace-compile/among-output", test_trace_among_output);
  g_test_add_func ("/trace-compile/after-prompt", test_trace_after_prompt);
  g_test_add_func ("/profile-print/sleeping-threads", test_sleeping_threads);
  g_test_add_func ("/profile-print/allocations", test_allocations);
  g_test_add_func ("/pasted/alternating-workers", test_alternating_workers);
  g_test_add_data_func ("/pasted/print-tree-1.10", "tree-snoopdemo-1.10.txt", test_pasted);
  g_test_add_data_func ("/pasted/print-tree-1.12", "tree-snoopdemo-1.12.txt", test_pasted);
  g_test_add_data_func ("/pasted/samples-1.10", "cpu-threads-1.10-tree-80col.txt.gz", test_pasted);
  g_test_add_data_func ("/pasted/samples-1.12", "cpu-threads-1.12-bythread-task.txt.gz",
                        test_pasted);
  g_test_add_data_func ("/pasted/trace-compile", "trace-compile-timing-1.12.txt", test_pasted);
  g_test_add_data_func ("/snoop-llvm/from-yaml", "llvm-1.10.yaml.gz", test_llvm_pair);
  g_test_add_data_func ("/snoop-llvm/from-csv", "llvm-1.10.csv.gz", test_llvm_pair);
  g_test_add_func ("/snoop-llvm/alone", test_llvm_alone);
  return g_test_run ();
}
