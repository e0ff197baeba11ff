#include "fixture.h"
#include "flg-label.h"

static const char *
get_module (const FlgProfile *profile, const char *name)
{
  FlgId frame = fixture_find_frame (profile, name) - profile->frames;

  return flg_profile_get_string (profile, flg_profile_get_method (profile, frame)->module);
}

static gint64
sum_labelled (const FlgProfile *profile, const char *key, const char *value)
{
  gint64 sum = 0;

  for (guint row = 0; row < profile->samples.n_rows; row++)
    for (FlgId i = profile->samples.labels[row]; i != FLG_NONE; i = profile->labels[i].previous)
      if (g_str_equal (flg_profile_get_string (profile, profile->labels[i].key), key)
          && g_str_equal (flg_profile_get_string (profile, profile->labels[i].value), value))
        sum += profile->samples.weights[profile->default_metric][row];
  return sum;
}

static void
test_go (void)
{
  g_autoptr (FlgProfile) profile = fixture_load ("go-cpu.pb.gz");
  const char *inlined = "slices.Index[go.shape.[]int,go.shape.int]";

  g_assert_cmpstr (profile->format, ==, "pprof");
  g_assert_cmpint (flg_profile_find_metric (profile, "cpu"), ==, profile->default_metric);
  g_assert_cmpint (profile->metrics[0].total, ==, 450);
  g_assert_cmpint (profile->metrics[1].unit, ==, FLG_UNIT_NANOSECONDS);
  g_assert_cmpint (fixture_sum_self (profile, inlined), ==, 3700000000);
  g_assert_cmpint (fixture_find_frame (profile, inlined)->flags, ==, FLG_FLAG_INLINED);
  g_assert_cmpint (fixture_sum_total (profile, "main.merge[go.shape.int]"), ==, 180000000);
  g_assert_cmpint (sum_labelled (profile, "handler", "search"), ==, 4300000000);
  g_assert_cmpint (sum_labelled (profile, "tenant", "acme"), ==, 1480000000);
}

static void
test_default_type (void)
{
  g_autoptr (FlgProfile) profile = fixture_load ("default-sample-type.pb.gz");

  g_assert_cmpint (flg_profile_find_metric (profile, "alloc_space"), ==, profile->default_metric);
  g_assert_cmpint (profile->metrics[profile->default_metric].unit, ==, FLG_UNIT_BYTES);
  g_assert_cmpint (fixture_sum_self (profile, "main.newBuffer"), ==, 49152);
}

static void
test_wire (void)
{
  /* clang-format off */
  static const char file[] =
      "\012\004" "\010\001\020\002"                 /* sample type: wall, in ms */
      "\022\007" "\012\002\011\007\022\001\003"     /* packed: 0x2a under f weighs 3 */
      "\022\015" "\010\007\020\377\377\377\377\377\377\377\377\377\001" /* unpacked: f weighs -1 */
      "\022\002" "\020\005"                         /* no frames weigh 5 */
      "\042\006" "\010\007\042\002\010\004"         /* location 7 is in function 4 */
      "\042\004" "\010\011\030\052"                 /* location 9 is only an address */
      "\052\004" "\010\004\020\003"                 /* function 4 */
      "\062\000" "\062\004wall" "\062\002ms" "\062\001f";
  /* clang-format on */
  g_autoptr (FlgProfile) profile = fixture_load_data (file, sizeof file - 1);

  g_assert_cmpint (profile->metrics[0].unit, ==, FLG_UNIT_NANOSECONDS);
  g_assert_cmpint (fixture_sum_self (profile, "0x2a"), ==, 3000000);
  g_assert_cmpint (fixture_sum_self (profile, "f"), ==, -1000000);
  g_assert_cmpint (fixture_sum_total (profile, "f"), ==, 2000000);
  g_assert_cmpint (fixture_sum_self (profile, "[no frames]"), ==, 5000000);
  fixture_assert_warns (profile, "1 address has no function name*");

  fixture_assert_refused (file, sizeof file - 2, FLG_ERROR_TRUNCATED, "input: byte 66: *cut off");
  fixture_assert_refused (file, sizeof file - 4, FLG_ERROR_INVALID, "input: byte 48: string 3 *");
}

static void
test_julia_threads (void)
{
  g_autoptr (FlgProfile) profile = fixture_load ("cpu-threads-1.10.pb.gz");
  g_autoptr (FlgProfile) original = fixture_load ("cpu-threads-1.10-meta.jlprof.gz");

  g_assert_cmpint (profile->metrics[0].total, ==, 1940);
  g_assert_cmpint (profile->clock, ==, FLG_CLOCK_TICKS);
  g_assert_cmpuint (profile->n_threads, ==, 5);
  g_assert_cmpuint (profile->n_tasks, ==, 25);
  g_assert_null (profile->samples.labels);

  /* The same run, saved with Julia's own marks. */
  g_assert_cmpmem (profile->samples.time, 1940 * sizeof (gint64), original->samples.time,
                   1940 * sizeof (gint64));
  g_assert_cmpmem (profile->samples.idle, 1940, original->samples.idle, 1940);
}

static void
test_julia_frames (void)
{
  g_autoptr (FlgProfile) profile = fixture_load ("cpu-threads-1.10.pb.gz");
  const FlgFrame *bare = fixture_find_frame (profile, "fib");
  const FlgFrame *typed = fixture_find_frame (profile, "fib(::Int64)");

  g_assert_cmpuint (profile->specializations[bare->specialization].method, ==,
                    profile->specializations[typed->specialization].method);
  g_assert_false (bare->flags & FLG_FLAG_NATIVE);
  g_assert_true (fixture_find_frame (profile, "epoll_wait")->flags & FLG_FLAG_NATIVE);
  g_assert_true (fixture_find_frame (profile, "ijl_apply_generic")->flags & FLG_FLAG_DISPATCH);
  g_assert_cmpstr (get_module (profile, "exp_impl"), ==, "Base");
  g_assert_cmpint (fixture_sum_total (profile, "(::Main.Sim.var\"#6#11\"{Int64})()"), >, 0);

  /* Its wrapper has its name in the file, but it does not call itself. */
  for (guint i = 0; i < profile->n_stacks; i++)
    if (g_str_equal (fixture_get_name (profile, profile->stacks[i].frame), "_start()"))
      g_assert_cmpstr (fixture_get_name (profile, profile->stacks[profile->stacks[i].parent].frame),
                       ==, "jfptr");
}

static void
test_julia_flame_graph (void)
{
  g_autoptr (FlgProfile) profile = fixture_load ("cpu-threads-1.10-graph-pprof.pb.gz");
  g_autoptr (FlgProfile) original = fixture_load ("cpu-threads-1.10-graph.jlprof");

  g_assert_cmpint (profile->traits, ==, 0);
  g_assert_cmpint (profile->metrics[0].unit, ==, FLG_UNIT_COUNT);
  g_assert_cmpint (profile->metrics[0].total, ==, 1552);
  g_assert_cmpint (fixture_sum_self (profile, "[no Julia frames]"), ==,
                   fixture_sum_self (original, "[no Julia frames]"));
}

static void
test_julia_allocations (void)
{
  g_autoptr (FlgProfile) profile = fixture_load ("allocs-1.10.pb.gz");

  g_assert_cmpint (profile->metrics[0].total, ==, 3587);
  g_assert_cmpint (profile->metrics[1].total, ==, 349973);
  g_assert_cmpint (profile->metrics[1].unit, ==, FLG_UNIT_BYTES);
  g_assert_false (fixture_find_frame (profile, "Alloc: String")->flags & FLG_FLAG_NATIVE);
  g_assert_cmpint (sum_labelled (profile, "type", "String"), ==,
                   fixture_sum_self (profile, "Alloc: String"));
}

static void
assert_medium_inference (const FlgProfile *profile)
{
  g_assert_cmpuint (profile->warnings->len, ==, 0);
  g_assert_cmpint (flg_profile_find_metric (profile, "time"), ==, 0);
  g_assert_cmpint (profile->metrics[0].unit, ==, FLG_UNIT_NANOSECONDS);
  g_assert_cmpint (profile->metrics[0].total, ==, 3906268685);
  g_assert_cmpint (profile->end_time - profile->start_time, ==, 3906268685);
  g_assert_cmpint (fixture_sum_self (profile, "ROOT()"), ==, 2347425790);
  g_assert_cmpint (fixture_find_frame (profile, "ROOT()")->flags, ==, FLG_FLAG_ROOT);
  g_assert_cmpuint (fixture_count_calls (profile), ==, 1792);
  g_assert_cmpuint (fixture_count_signatures (profile, "", 0), ==, 868);
  g_assert_cmpuint (fixture_count_signatures (profile, "/Base.jl", 37), ==, 24);
  g_assert_cmpuint (flg_label_count_formatted (profile), ==, 0);
}

static void
test_inference_by_specialization (void)
{
  g_autoptr (FlgProfile) profile = fixture_load ("infer-medium-spec-1.10.pb.gz");
  const char *slowest =
      "ht_keyindex2_shorthash!(::Dict{Float32, Main.Medium.Reading{Float32}}, ::Float32)";

  assert_medium_inference (profile);
  g_assert_cmpint (profile->metrics[0].kind, ==, FLG_METRIC_INFERENCE);
  g_assert_cmpint (fixture_sum_self (profile, slowest), ==, 261315938);
}

static void
test_inference_merged (void)
{
  g_autoptr (FlgProfile) profile = fixture_load ("infer-medium-1.10.pb.gz");
  g_autofree gboolean *has_frame = g_new0 (gboolean, profile->n_methods);

  assert_medium_inference (profile);
  g_assert_cmpint (profile->traits, ==, FLG_TRAIT_UNTIMED_SIGNATURES);
  g_assert_cmpint (fixture_sum_self (profile, "ht_keyindex2_shorthash!"), ==, 268084977);

  /* No signature is left under a method of its own for having another name. */
  for (guint i = 0; i < profile->n_frames; i++)
    has_frame[profile->specializations[profile->frames[i].specialization].method] = TRUE;
  for (guint i = 0; i < profile->n_specializations; i++)
    g_assert_true (has_frame[profile->specializations[i].method]);
}

static void
test_inference_one_merged_method (void)
{
  g_autoptr (FlgProfile) profile = fixture_load ("infer-unstable-1.10.pb.gz");

  g_assert_true (profile->traits & FLG_TRAIT_UNTIMED_SIGNATURES);
  g_assert_cmpint (fixture_sum_self (profile, "i"), ==, 820908);
  g_assert_cmpint (fixture_sum_self (profile, "h(::Vector{Any})"), ==, 4777430);
  g_assert_cmpuint (fixture_count_signatures (profile, "demo.jl", 19), ==, 2);
}

static void
test_inference_versions (void)
{
  g_autoptr (FlgProfile) right = fixture_load ("infer-snoopdemo-1.10.pb.gz");
  g_autoptr (FlgProfile) wrong = fixture_load ("infer-snoopdemo-1.12.pb.gz");

  g_assert_cmpuint (right->warnings->len, ==, 0);
  g_assert_cmpuint (fixture_count_calls (right), ==, 9);
  fixture_assert_warns (wrong, "The times are wrong*1.12*");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/pprof/go", test_go);
  g_test_add_func ("/pprof/default-type", test_default_type);
  g_test_add_func ("/pprof/wire", test_wire);
  g_test_add_func ("/pprof/julia/threads", test_julia_threads);
  g_test_add_func ("/pprof/julia/frames", test_julia_frames);
  g_test_add_func ("/pprof/julia/flame-graph", test_julia_flame_graph);
  g_test_add_func ("/pprof/julia/allocations", test_julia_allocations);
  g_test_add_func ("/pprof/inference/by-specialization", test_inference_by_specialization);
  g_test_add_func ("/pprof/inference/merged", test_inference_merged);
  g_test_add_func ("/pprof/inference/one-merged-method", test_inference_one_merged_method);
  g_test_add_func ("/pprof/inference/versions", test_inference_versions);
  return g_test_run ();
}
