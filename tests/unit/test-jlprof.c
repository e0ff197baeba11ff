#include <string.h>

#include "fixture.h"
#include "flg-julia-constants.h"
#include "flg-julia.h"

typedef struct
{
  GString *bytes;
  gboolean big_endian;
} Writer;

static void
put (Writer *self, guint64 value, guint size)
{
  for (guint i = 0; i < size; i++)
    g_string_append_c (self->bytes, (char) (value >> 8 * (self->big_endian ? size - 1 - i : i)));
}

static void
put_header (Writer *self, guint form)
{
  g_string_append_len (self->bytes, "JLPROF\1\0", 8);
  put (self, 0x01020304, 4);
  put (self, form, 1);
}

static void
put_frame (Writer *self, const char *name, gboolean from_c)
{
  put (self, strlen (name), 4);
  g_string_append (self->bytes, name);
  put (self, 0, 4);
  put (self, 7, 8);
  put (self, from_c, 1);
  put (self, 0, 1);
}

static void
open_node (Writer *self, const char *name, guint64 start, guint64 stop)
{
  put (self, 0xff, 1);
  put_frame (self, name, FALSE);
  put (self, 0, 1);
  put (self, start, 8);
  put (self, stop, 8);
}

static void
test_buffer (gconstpointer big_endian)
{
  /* clang-format off */
  static const guint64 words[] = {
    20, 10,     1, 500, 1000, 1, 0, 0,
    10, 0,      0, 600, 1001, 3, 0, 0, /* a zero address, and a task without a thread */
                2, 600, 1002, 2, 0, 0,
    10, 10,
  };
  /* clang-format on */
  static const char *const names[] = { "", "work", "jl_gc_alloc" };
  g_autoptr (GString) bytes = g_string_new (NULL);
  g_autoptr (FlgProfile) profile = NULL;
  Writer writer = { bytes, GPOINTER_TO_INT (big_endian) };

  put_header (&writer, 1);
  put (&writer, G_N_ELEMENTS (words), 8);
  for (guint i = 0; i < G_N_ELEMENTS (words); i++)
    put (&writer, words[i], 8);
  put (&writer, G_N_ELEMENTS (names), 8);
  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    {
      put (&writer, (guint64) 10 * i, 8);
      put (&writer, 1, 4);
      put_frame (&writer, names[i], i != 1);
    }

  profile = fixture_load_data (bytes->str, bytes->len);
  g_assert_cmpint (profile->metrics[0].total, ==, 3);
  g_assert_cmpuint (profile->n_threads, ==, 3);
  g_assert_cmpuint (profile->n_tasks, ==, 2);
  g_assert_cmpuint (fixture_count_idle (profile), ==, 1);
  g_assert_cmpint (fixture_sum_total (profile, "work"), ==, 2);
  g_assert_cmpint (fixture_sum_self (profile, "[no frames]"), ==, 1);
  g_assert_cmpint (fixture_find_frame (profile, "work")->flags, ==, FLG_FLAG_GC);
  fixture_assert_warns (profile, "Skipped the last sample*");

  fixture_assert_refused (bytes->str, bytes->len - 1, FLG_ERROR_TRUNCATED, "input: byte *cut off");
}

static void
test_threads (void)
{
  g_autoptr (FlgProfile) profile = fixture_load ("cpu-threads-1.10-meta.jlprof.gz");
  g_autoptr (FlgProfile) stripped = fixture_load ("cpu-threads-1.10-nometa.jlprof.gz");

  g_assert_cmpstr (profile->format, ==, "jlprof");
  g_assert_cmpint (profile->metrics[0].total, ==, 1940);
  g_assert_cmpuint (profile->n_threads, ==, 5);
  g_assert_cmpuint (profile->n_tasks, ==, 25);
  g_assert_cmpint (fixture_sum_self (profile, "jl_lookup_generic_"), ==, 48);

  g_assert_cmpint (stripped->metrics[0].total, ==, 1940);
  g_assert_cmpuint (stripped->n_threads, ==, 0);
  g_assert_cmpuint (stripped->n_stacks, ==, profile->n_stacks);

  /* Julia counts 950 asleep. The collector's thread is idle for most of its 388 samples. */
  g_assert_cmpuint (fixture_count_idle (profile), ==, 950 + fixture_count_idle (stripped));
  g_assert_cmpuint (fixture_count_idle (stripped), >, 388 / 2);
  g_assert_cmpuint (fixture_count_idle (stripped), <, 388);
}

static void
test_cpu_tree (void)
{
  g_autoptr (FlgProfile) profile = fixture_load ("cpu-threads-1.10-graph.jlprof");
  guint n_dispatching = 0, n_collecting = 0;

  g_assert_cmpint (profile->metrics[0].total, ==, 1552);
  g_assert_cmpint (fixture_sum_self (profile, "[no Julia frames]"), >, 0);

  /* Of its 332 nodes, two differ only in a signature that the file does not keep. */
  g_assert_cmpuint (profile->n_stacks, ==, 331);
  for (guint i = 0; i < profile->n_stacks; i++)
    {
      n_dispatching += (profile->frames[profile->stacks[i].frame].flags & FLG_FLAG_DISPATCH) != 0;
      n_collecting += (profile->frames[profile->stacks[i].frame].flags & FLG_FLAG_GC) != 0;
    }
  g_assert_cmpuint (n_dispatching, ==, 1);
  g_assert_cmpuint (n_collecting, ==, 7);
}

static void
test_inference_tree (void)
{
  g_autoptr (FlgProfile) profile = fixture_load ("infer-medium-graph-1.10.jlprof.gz");
  g_autoptr (FlgProfile) wrong = fixture_load ("infer-medium-graph-1.12.jlprof.gz");
  const FlgFrame *frame =
      fixture_find_frame (profile, "Vector{Float32}(::UndefInitializer, ::Int64)");

  g_assert_cmpuint (profile->warnings->len, ==, 0);
  g_assert_cmpint (profile->metrics[0].kind, ==, FLG_METRIC_INFERENCE);
  g_assert_cmpint (profile->metrics[0].total, ==, 3901599757);
  g_assert_cmpint (fixture_sum_self (profile, "Core.Compiler.Timings.ROOT()"), ==, 2347425796);
  g_assert_cmpuint (fixture_count_calls (profile), ==, 1792);
  g_assert_cmpuint (fixture_count_signatures (profile, "", 0), ==, 868);
  g_assert_cmpint (frame->flags, ==, FLG_FLAG_CONST_PROP);
  g_assert_cmpstr (flg_profile_get_string (profile, frame->constants), ==,
                   "UndefInitializer()::UndefInitializer");

  fixture_assert_warns (wrong, "The times are wrong*1.12*");
}

static void
test_inference_times (void)
{
  static const gint64 times[] = { 0, 10, 30, 50, 80 }, weights[] = { 10, 20, 20, 30, 20 };
  g_autoptr (GString) bytes = g_string_new (NULL);
  g_autoptr (FlgProfile) profile = NULL;
  g_autoptr (FlgProfile) cut = NULL;
  Writer writer = { bytes };

  put_header (&writer, 2);
  open_node (&writer, "ROOT()", 0, 100);
  open_node (&writer, "f(::Int64)", 10, 30);
  put (&writer, 0, 1);
  open_node (&writer, "f(::Int64)", 50, 80);
  put (&writer, 0, 2);

  profile = fixture_load_data (bytes->str, bytes->len);
  g_assert_cmpuint (fixture_count_calls (profile), ==, 3);
  g_assert_cmpmem (profile->samples.time, profile->samples.n_rows * sizeof (gint64), times,
                   sizeof times);
  g_assert_cmpmem (profile->samples.weights[0], sizeof weights, weights, sizeof weights);

  /* ROOT must not get the time of the child that is lost. */
  cut = fixture_load_data (bytes->str, bytes->len - 5);
  g_assert_cmpint (cut->metrics[0].total, ==, 30);
  fixture_assert_warns (cut, "The file is cut off at byte *, after 2 frames*");
}

static void
test_constants (void)
{
  static const char *const cases[][3] = {
    { "f(::T, 3::Int64)", "f(::T, ::Int64)", "3::Int64" },
    { "(::Colon)(1:3::UnitRange{Int64}, x::Symbol)", "(::Colon)(::UnitRange{Int64}, ::Symbol)",
      "1:3::UnitRange{Int64}, x::Symbol" },
    { "f(a, b::String)", "f(::String)", "a, b::String" },
    { "f(A(1,\n    2)::A) where T", "f(::A) where T", "A(1, 2)::A" },
    { "f(::@NamedTuple{a::A, b::B})", "f(::@NamedTuple{a::A, b::B})", "" },
    { "f((::Char, 1::Int64)", "f((::Char, 1::Int64)", "" },
  };
  g_autoptr (GString) signature = g_string_new (NULL);
  g_autoptr (GString) constants = g_string_new (NULL);

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      flg_julia_split_constants (cases[i][0], signature, constants);
      g_assert_cmpstr (signature->str, ==, cases[i][1]);
      g_assert_cmpstr (constants->str, ==, cases[i][2]);
    }
}

static void
test_modules (void)
{
  static const char *const cases[][2] = {
    { "./task.jl", "Base" },
    { "special/exp.jl", "Base" },
    { "/opt/julia/share/julia/base/array.jl", "Base" },
    { "/build/usr/share/julia/stdlib/v1.10/LinearAlgebra/src/matmul.jl", "LinearAlgebra" },
    { "/home/me/.julia/packages/HTTP/x7Ab2/ext/base/a.jl", "HTTP" },
    { "C:\\Users\\me\\Shapes.jl\\src\\area.jl", "Shapes" },
    { "/home/me/base/run.jl", NULL },
    { "/home/me/src/run.jl", NULL },
    { "C:\\run.jl", NULL },
    { "Runtime/src/gc.c", NULL },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *module = flg_julia_find_module (cases[i][0]);

      g_assert_cmpstr (module, ==, cases[i][1]);
    }
}

static void
test_allocation_graphs (void)
{
  g_autoptr (FlgProfile) saved = fixture_load ("types-as-leaves.jlprof");
  g_autoptr (FlgProfile) exported = fixture_load ("allocs-graph-1.12.pb.gz");

  g_assert_cmpint (saved->metrics[0].kind, ==, FLG_METRIC_ALLOCATION);
  g_assert_cmpint (saved->metrics[0].total, ==, 4160);
  g_assert_cmpint (fixture_sum_self (saved, "Memory{Float64}"), ==, 4096);
  fixture_assert_warns (saved, "*graph of allocations*");

  g_assert_cmpint (exported->metrics[0].kind, ==, FLG_METRIC_ALLOCATION);
  g_assert_cmpint (exported->metrics[0].total, ==, 1043);
  g_assert_cmpuint (fixture_find_frame (exported, "String")->flags, ==, 0);
  fixture_assert_warns (exported, "*graph of allocations*");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_data_func ("/jlprof/buffer/little-endian", GINT_TO_POINTER (FALSE), test_buffer);
  g_test_add_data_func ("/jlprof/buffer/big-endian", GINT_TO_POINTER (TRUE), test_buffer);
  g_test_add_func ("/jlprof/threads", test_threads);
  g_test_add_func ("/jlprof/cpu-tree", test_cpu_tree);
  g_test_add_func ("/jlprof/inference-tree", test_inference_tree);
  g_test_add_func ("/jlprof/inference-times", test_inference_times);
  g_test_add_func ("/jlprof/allocation-graphs", test_allocation_graphs);
  g_test_add_func ("/jlprof/constants", test_constants);
  g_test_add_func ("/jlprof/modules", test_modules);
  return g_test_run ();
}
