#include "flg-builder.h"
#include "flg-label.h"

static FlgBuilder *
new_builder (FlgClock clock)
{
  FlgBuilder *builder = flg_builder_new ();

  flg_builder_set_clock (builder, clock);
  flg_builder_add_metric (builder,
                          &(FlgMetric){ .name = flg_builder_add_string (builder, "w", -1) });
  return builder;
}

static gboolean
add (FlgBuilder *builder, const char *name, gint64 time, gint64 weight, GError **error)
{
  FlgSample sample = FLG_SAMPLE_INIT;

  sample.stack =
      flg_builder_add_stack (builder, FLG_NONE, flg_builder_add_named_frame (builder, name, -1));
  sample.time = time;
  return flg_builder_add_sample (builder, &sample, &weight, error);
}

static void
test_bare_samples_are_added_up (void)
{
  g_autoptr (FlgBuilder) builder = new_builder (FLG_CLOCK_NONE);
  g_autoptr (FlgProfile) profile = NULL;

  add (builder, "a", 0, 2, NULL);
  add (builder, "b", 0, 3, NULL);
  flg_builder_raise_decimals (builder, 0, 2);
  add (builder, "a", 0, 50, NULL);
  profile = flg_builder_finish (builder, NULL);

  g_assert_cmpuint (profile->samples.n_rows, ==, 2);
  g_assert_cmpint (profile->samples.weights[0][0], ==, 250);
  g_assert_cmpint (profile->metrics[0].total, ==, 550);
}

static void
test_samples_end_in_time_order (void)
{
  g_autoptr (FlgBuilder) builder = new_builder (FLG_CLOCK_TICKS);
  g_autoptr (FlgProfile) profile = NULL;
  const gint64 expected[] = { 2, 3, 1 };

  add (builder, "a", 30, 1, NULL);
  add (builder, "b", 10, 2, NULL);
  add (builder, "a", 10, 3, NULL);
  profile = flg_builder_finish (builder, NULL);

  g_assert_cmpmem (profile->samples.weights[0], sizeof expected, expected, sizeof expected);
  g_assert_cmpint (profile->start_time, ==, 10);
}

static void
test_sums_cannot_wrap (void)
{
  g_autoptr (FlgBuilder) builder = new_builder (FLG_CLOCK_NONE);
  g_autoptr (GError) error = NULL;

  g_assert_true (add (builder, "a", 0, FLG_MAX_WEIGHT, NULL));
  g_assert_false (add (builder, "b", 0, -1, &error));
  g_assert_error (error, FLG_ERROR, FLG_ERROR_LIMIT);
}

static void
test_invalid_text_is_repaired (void)
{
  g_autoptr (FlgBuilder) builder = flg_builder_new ();
  FlgId string = flg_builder_add_string (builder, "a\xff\0b", 4);

  g_assert_cmpstr (flg_builder_get_string (builder, string), ==, "a��b");
  g_assert_cmpuint (flg_builder_add_string (builder, "a\xff\0b", 4), ==, string);
}

/* Makes f(::Pair{Pair{…}, Pair{…}}), @depth deep, and returns its label. */
static char *
print_nested_pairs (guint depth)
{
  g_autoptr (FlgBuilder) builder = new_builder (FLG_CLOCK_NONE);
  g_autoptr (FlgProfile) profile = NULL;
  FlgId name = flg_builder_add_string (builder, "f", -1);
  FlgId pair = flg_builder_add_string (builder, "Pair", -1);
  FlgId term = flg_builder_add_term (builder, FLG_TERM_JOIN,
                                     flg_builder_add_string (builder, "Int", -1), NULL, 0);
  FlgMethod method = { flg_builder_add_function (builder, name, name) };
  FlgSpecialization specialization = { flg_builder_add_method (builder, &method), 0, 0, TRUE };
  FlgId id;

  for (guint i = 0; i < depth; i++)
    term = flg_builder_add_term (builder, FLG_TERM_BRACES, pair, (FlgId[]){ term, term }, 2);
  specialization.term = flg_builder_add_term (builder, FLG_TERM_CALL, name, &term, 1);
  id = flg_builder_add_specialization (builder, &specialization);
  add (builder, "a", 0, 1, NULL);
  profile = flg_builder_finish (builder, NULL);

  g_assert_cmpuint (flg_label_count_formatted (profile), ==, 0);
  g_free (flg_label_dup_signature (profile, id));
  g_free (flg_label_dup_signature (profile, id));
  g_assert_cmpuint (flg_label_count_formatted (profile), ==, 1);
  return flg_label_dup_signature (profile, id);
}

static void
test_terms (void)
{
  g_autofree char *small = print_nested_pairs (2);
  g_autofree char *huge = print_nested_pairs (200000);

  g_assert_cmpstr (small, ==, "f(::Pair{Pair{Int, Int}, Pair{Int, Int}})");
  g_assert_cmpuint (strlen (huge), <, FLG_MAX_TERM_LENGTH);
  g_assert_true (g_str_has_suffix (huge, "Pair{…}}}}}}}})"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/builder/bare-samples-are-added-up", test_bare_samples_are_added_up);
  g_test_add_func ("/builder/samples-end-in-time-order", test_samples_end_in_time_order);
  g_test_add_func ("/builder/sums-cannot-wrap", test_sums_cannot_wrap);
  g_test_add_func ("/builder/invalid-text-is-repaired", test_invalid_text_is_repaired);
  g_test_add_func ("/builder/terms", test_terms);
  return g_test_run ();
}
