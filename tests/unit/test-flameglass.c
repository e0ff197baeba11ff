#include <glib/gstdio.h>
#include <string.h>

#include "fixture.h"
#include "flg-writers.h"

#define assert_string(profile, id, text)                                                           \
  g_assert_cmpstr (flg_profile_get_string (profile, id), ==, text)
#define assert_values(column, Type, ...)                                                           \
  g_assert_cmpmem (column, sizeof ((Type[]){ __VA_ARGS__ }), ((Type[]){ __VA_ARGS__ }),            \
                   sizeof ((Type[]){ __VA_ARGS__ }))

static char *
print_term (const FlgProfile *profile, FlgId specialization)
{
  GString *text = g_string_new (NULL);

  flg_terms_print (&profile->terms, profile->strings, profile->specializations[specialization].term,
                   text);
  return g_string_free (text, FALSE);
}

static GString *
read_version_1 (void)
{
  g_autoptr (GBytes) bytes = fixture_read ("v1.flameglass");

  return g_string_new_len (g_bytes_get_data (bytes, NULL), (gssize) g_bytes_get_size (bytes));
}

static void
drop_warnings (GString *text)
{
  g_assert_cmpuint (g_string_replace (text, "\"Made up, \\\"by hand\\\"\"", "", 1), ==, 1);
}

static void
test_header (void)
{
  g_autoptr (FlgProfile) p = fixture_load ("v1.flameglass");

  g_assert_cmpstr (p->format, ==, "flameglass");
  g_assert_cmpint (p->clock, ==, FLG_CLOCK_NANOSECONDS);
  g_assert_cmpint (p->traits, ==, FLG_TRAIT_ESTIMATED_TREE);
  g_assert_cmpint (p->metrics[0].kind, ==, FLG_METRIC_INFERENCE);
  fixture_assert_warns (p, "Made up, \"by hand\"");
  g_assert_cmpuint (p->n_metrics, ==, 2);
  g_assert_cmpuint (p->default_metric, ==, 1);
  assert_string (p, p->metrics[0].name, "time");
  g_assert_cmpint (p->metrics[0].unit, ==, FLG_UNIT_NANOSECONDS);
  g_assert_true (p->metrics[0].spans_time && p->metrics[0].counts_calls);
  g_assert_cmpint (p->metrics[0].total, ==, 10000);
  assert_string (p, p->metrics[1].name, "memory");
  g_assert_cmpint (p->metrics[1].unit, ==, FLG_UNIT_BYTES);
  g_assert_cmpuint (p->metrics[1].decimals, ==, 2);
  g_assert_false (p->metrics[1].spans_time || p->metrics[1].counts_calls);
  g_assert_cmpint (p->metrics[1].total, ==, 9007199254741118);
}

static void
test_frames (void)
{
  g_autoptr (FlgProfile) p = fixture_load ("v1.flameglass");
  const FlgMethod *method = flg_profile_get_method (p, 1);
  g_autofree char *signature = print_term (p, 1);

  g_assert_cmpstr (signature, ==, "map(::typeof(sin), ::Vector{Int64})");
  g_assert_cmpstr (fixture_get_name (p, 0), ==, "main");
  g_assert_true (p->specializations[1].has_signature && !p->specializations[0].has_signature);
  assert_string (p, p->functions[0].short_name, "main");
  assert_string (p, p->functions[method->function].name, "Base.map");
  assert_string (p, p->functions[method->function].short_name, "map");
  assert_string (p, method->module, "Base");
  assert_string (p, method->file, "array.jl");
  assert_string (p, method->arguments, "f,A");
  g_assert_cmpuint (method->line, ==, 3282);
  g_assert_cmpuint (p->frames[1].flags, ==, FLG_FLAG_NOT_PRECOMPILABLE | FLG_FLAG_CONST_PROP);
  assert_string (p, p->frames[1].constants, "n = 3");
  assert_string (p, p->frames[2].file, "inlined.jl");
  g_assert_cmpuint (p->frames[2].line, ==, 5);
}

static void
test_samples (void)
{
  g_autoptr (FlgProfile) p = fixture_load ("v1.flameglass");

  assert_values (p->stacks, FlgStack, { FLG_NONE, 0 }, { 0, 1 }, { 0, 1 }, { FLG_NONE, 2 });
  assert_values (p->calls, guint32, 1, 1, 4, 0);
  assert_values (p->triggers, FlgTrigger, { 1, 3 }, { 2, FLG_NONE });
  assert_values (p->samples.stack, FlgId, 0, 1, 2, 0);
  assert_values (p->samples.weights[0], gint64, 1000, 2000, 3000, 4000);
  assert_values (p->samples.weights[1], gint64, 150, 0, 9007199254740993, -25);
  assert_values (p->samples.time, gint64, 1700000000000000001, 1700000000000001001,
                 1700000000000003001, 1700000000000006001);
  assert_values (p->samples.thread, FlgId, 0, 0, 0, FLG_NONE);
  assert_values (p->samples.task, FlgId, FLG_NONE, 0, 0, FLG_NONE);
  assert_values (p->samples.labels, FlgId, FLG_NONE, 0, 1, FLG_NONE);
  assert_values (p->samples.idle, guint8, 0, 0, 0, 1);
  assert_string (p, p->threads[0].id, "7");
  assert_string (p, p->threads[0].name, "worker");
  g_assert_cmpuint (p->tasks[0], ==, G_MAXUINT64);
  g_assert_cmpuint (p->labels[1].previous, ==, 0);
  assert_string (p, p->labels[1].key, "user");
  assert_string (p, p->labels[1].value, "🔥\t\\");
}

static void
test_documented_example (void)
{
  g_autoptr (GBytes) bytes = fixture_read ("../../docs/flameglass-format.md");
  g_autofree char *page = g_strndup (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));
  const char *example = strstr (page, "```json") + strlen ("```json");
  g_autoptr (FlgProfile) p = fixture_load_data (example, strstr (example, "```") - example);
  g_autofree char *signature = print_term (p, 1);

  g_assert_cmpstr (signature, ==, "f(::Int64)");
  g_assert_cmpint (fixture_sum_self (p, "main"), ==, 2000);
  g_assert_cmpint (fixture_sum_total (p, "main"), ==, 7000);
}

/* The version comes after more than the loader looks at. Equal rows are merged on the way. */
static void
test_any_order (void)
{
  g_autofree char *padding = g_strnfill (300000, ' ');
  g_autofree char *text = g_strconcat (
      "{\"later\": {\"x\": [1.5]}, \"samples\": {\"weights\": [[3, 4]], \"stack\": [0, 1]},",
      padding,
      "\"stacks\": {\"frame\": [0, 1], \"parent\": [-1, -1], \"later\": [\"a\"]},"
      "\"frames\": {\"specialization\": [0, 1]}, \"specializations\": {\"method\": [0, 1]},"
      "\"methods\": {\"function\": [0, 1]}, \"functions\": {\"name\": [1, 2]}, \"tasks\": {},"
      "\"strings\": [\"\", \"f\", \"f\"], \"metrics\": [{\"unit\": \"count\", \"name\": \"n\"}],"
      "\"flameglass\": 1}",
      NULL);
  g_autoptr (FlgProfile) p = fixture_load_text (text);

  g_assert_cmpuint (p->n_stacks, ==, 1);
  g_assert_cmpint (fixture_sum_self (p, "f"), ==, 7);
}

static void
test_times_without_clock (void)
{
  g_autoptr (GString) text = read_version_1 ();
  g_autoptr (FlgProfile) p = NULL;

  g_string_replace (text, "\"clock\": \"nanoseconds\",", "", 1);
  drop_warnings (text);
  p = fixture_load_text (text->str);
  fixture_assert_warns (p, "Ignored samples.time, as the clock is “none”");
}

static void
test_title (void)
{
  g_autoptr (GString) text = g_string_prepend (read_version_1 (), "// Monday\r\n\r\n");
  g_autoptr (FlgProfile) p = NULL;

  drop_warnings (text);
  p = fixture_load_text (text->str);
  fixture_assert_warns (p, "Skipped 11 bytes of text above the JSON data");
  g_assert_cmpint (p->metrics[0].total, ==, 10000);
}

static void
test_unknown_parts (void)
{
  static const char *const changes[][3] = {
    { "\"clock\"", "\"later\": {\"x\": [1.5]}, \"clock\"", "1 part *: later" },
    { "\"idle\"", "\"later\": [\"a\"], \"idle\"", "1 part *: samples.later" },
    { "\"decimals\"", "\"later\": null, \"decimals\"", "1 part *: metrics.later" },
    { "\"decimals\"", "\"kind\": \"later\", \"decimals\"", "1 part *: metrics.kind=later" },
    { "\"inference\"", "\"later\", \"inference\"", "1 part *: traits=later" },
    { "[0, 3, 64]", "[1099511627776, 1099511627779, 1073741888]",
      "2 parts *: frames.flags=1073741824, frames.flags=1099511627776" },
    { "\"clock\"", "\"a\":0,\"b\":0,\"c\":0,\"d\":0,\"e\":0,\"f\":0,\"g\":0,\"clock\"",
      "7 parts *: a, b, c, d, e, …" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (changes); i++)
    {
      g_autoptr (GString) text = read_version_1 ();
      g_autofree char *warning = g_strconcat ("Ignored ", changes[i][2], NULL);
      g_autoptr (FlgProfile) p = NULL;

      drop_warnings (text);
      g_string_replace (text, changes[i][0], changes[i][1], 1);
      p = fixture_load_text (text->str);
      fixture_assert_warns (p, warning);
      g_assert_cmpint (p->metrics[0].total, ==, 10000);
      g_assert_cmpint (p->metrics[1].kind, ==, FLG_METRIC_OTHER);
      g_assert_cmpint (p->traits, ==, FLG_TRAIT_ESTIMATED_TREE);
      g_assert_cmpuint (p->frames[0].flags, ==, 0);
      g_assert_cmpuint (p->frames[1].flags, ==, FLG_FLAG_NOT_PRECOMPILABLE | FLG_FLAG_CONST_PROP);
      g_assert_cmpuint (p->frames[2].flags, ==, FLG_FLAG_INLINED);
    }
}

static const char *const faults[][3] = {
  { "\"flameglass\": 1", "\"flameglass\": 0", "flameglass: there is no version 0 *" },
  { "\"flameglass\": 1,", "", "“flameglass” is missing" },
  { "\"strings\"", "\"texts\"", "“strings” is missing" },
  { "\"metrics\"", "\"metrics\": [], \"x\"", "the list of metrics is empty" },
  { "\"default_metric\": 1", "\"default_metric\": 2", "default_metric: there is no metric 2" },
  { "\"bytes\"", "\"apples\"", "metrics: expected one of: count, nanoseconds, bytes" },
  { "\"unit\": \"bytes\",", "", "metrics: a metric needs a name and a unit" },
  { "\"decimals\": 2", "\"decimals\": 19", "metrics: a metric has from 0 to 18 decimals" },
  { "\"inference\"", "7", "traits: expected *" },
  { "\"traits\"", "\"clock\"", "clock: this member is given twice" },
  { "\"idle\"", "\"task\"", "samples.task: this member is given twice" },
  { "[\"\", ", "[\"x\", ", "strings: the first string must be empty" },
  { "[[], [0]", "[[], [1]", "terms.children, row 1: 1 is not an earlier row, * cycle" },
  { "[[], [0]", "[[1], [0]", "terms.children, row 0: 1 is not an earlier row, * cycle" },
  { "[3, 1]]", "[3, -1]]", "terms.children, row 4: -1 is out of range, as “terms” has length 5" },
  { "[[], [0]", "[[0]", "terms.children: its length is 4, but that of “kind” is 5" },
  { "[0, 1, 0, 2, 3]", "[0, 1, 0, 2, 4]", "terms.kind, row 4: 4 is not between 0 and 3" },
  { "[10, 6]", "[10, 22]", "functions.name, row 1: 22 is out of range, as “strings” *" },
  { "[3, 3282]", "[3, 4294967296]", "methods.line, row 1: 4294967296 is not between *" },
  { "[3, 3282]", "[3, 1.5]", "methods.line: expected a whole number" },
  { "[-1, 4]", "[-2, 4]", "specializations.term, row 0: -2 is out of range*" },
  { "[0, 3, 64]", "[0, 3, -1]", "frames.flags, row 2: -1 is not between 0 and *" },
  { "[-1, 0, 0, -1]", "[-1, 2, 0, -1]", "stacks.parent, row 1: 2 is not an earlier row*" },
  { "\"frame\"", "\"other\"", "stacks.frame: this column is missing" },
  { "\"parent\"", "\"other\"", "stacks.parent: this column is missing" },
  { "[0, 1, 2, 0]", "[0, 1, -1, 0]", "samples.stack, row 2: -1 is out of range*" },
  { "[0, 1, 2, 0]", "[0, 1, 4294967296, 0]", "samples.stack, row 2: 4294967296 is out of range*" },
  { "[0, 0, 0, 1]", "[0, 0, 0]", "samples.idle: its length is 3, but that of “stack” is 4" },
  { "[150, 0,", "[150,", "samples.weights: its length is 3, but that of “stack” is 4" },
  { "[1000, 2000, 3000, 4000], ", "", "samples.weights: the number of lists is 1, * is 2" },
  { "\"time\": [", "\"other\": [", "samples.time: the clock “nanoseconds” needs this column" },
  { "551615", "551616", "tasks.id, row 0: the string is not a decimal number *" },
  { "[-1, 0], \"key\"", "[-1, 1], \"key\"", "labels.previous, row 1: 1 is not an earlier row*" },
  { "[3, -1]}", "[4, -1]}", "triggers.caller, row 0: 4 is out of range, as “stacks” has length 4" },
};

static void
assert_change_refused (const char *from, const char *to, FlgError code, const char *cause)
{
  g_autoptr (GString) text = read_version_1 ();
  g_autofree char *pattern = g_strconcat ("input: byte *: ", cause, NULL);

  g_assert_cmpuint (g_string_replace (text, from, to, 1), ==, 1);
  fixture_assert_refused (text->str, text->len, code, pattern);
}

static void
test_refusals (void)
{
  for (guint i = 0; i < G_N_ELEMENTS (faults); i++)
    assert_change_refused (faults[i][0], faults[i][1], FLG_ERROR_INVALID, faults[i][2]);
  assert_change_refused ("\"flameglass\": 1", "\"flameglass\": 2, \"metrics\": 0",
                         FLG_ERROR_UNRECOGNIZED, "*version 2*update Flameglass");
  assert_change_refused ("-25", "-9223372036854775808", FLG_ERROR_LIMIT, "*2^61");
  assert_change_refused ("-1]}}", "-1]}", FLG_ERROR_TRUNCATED, "the file is cut off");
}

/* Each term holds the one before it twice. */
static void
test_exponential_term (void)
{
  const guint depth = 200000;
  g_autoptr (GString) text = read_version_1 ();
  g_autoptr (GString) ones = g_string_new (NULL);
  g_autoptr (GString) children = g_string_new (NULL);
  g_autoptr (FlgProfile) p = NULL;
  g_autofree char *terms = NULL;
  g_autofree char *signature = NULL;

  for (guint i = 0; i < depth; i++)
    {
      g_string_append (ones, ",1");
      g_string_append_printf (children, ",[%u,%u]", i, i);
    }
  terms = g_strdup_printf ("\"terms\": {\"kind\": [0%s], \"head\": [1%s], \"children\": [[]%s]}, "
                           "\"unused\"",
                           ones->str, ones->str, children->str);
  g_string_replace (text, "\"terms\"", terms, 1);
  g_string_replace (text, "[-1, 4]", "[-1, 200000]", 1);
  p = fixture_load_text (text->str);
  signature = print_term (p, 1);
  g_assert_true (g_str_has_prefix (signature, "Int64{Int64{"));
  g_assert_nonnull (strstr (signature, "{…}"));
  g_assert_cmpuint (strlen (signature), <=, FLG_MAX_TERM_LENGTH);
}

#define assert_same_rows(column, n_rows)                                                           \
  g_assert_cmpmem (a->column, (a->column != NULL ? a->n_rows * sizeof *a->column : 0), b->column,  \
                   (b->column != NULL ? b->n_rows * sizeof *b->column : 0))

static void
assert_same_header (const FlgProfile *a, const FlgProfile *b)
{
  g_assert_cmpint (a->traits, ==, b->traits);
  g_assert_cmpint (a->clock, ==, b->clock);
  g_assert_cmpuint (a->default_metric, ==, b->default_metric);
  g_assert_cmpuint (a->n_metrics, ==, b->n_metrics);
  for (guint i = 0; i < a->n_metrics; i++)
    g_assert_cmpmem (&a->metrics[i], G_STRUCT_OFFSET (FlgMetric, counts_calls) + sizeof (gboolean),
                     &b->metrics[i], G_STRUCT_OFFSET (FlgMetric, counts_calls) + sizeof (gboolean));
  g_assert_cmpuint (a->warnings->len, ==, b->warnings->len);
  for (guint i = 0; i < a->warnings->len; i++)
    g_assert_cmpstr (a->warnings->pdata[i], ==, b->warnings->pdata[i]);
  g_assert_cmpuint (flg_strings_count (a->strings), <=, flg_strings_count (b->strings));
  for (guint i = 0; i < flg_strings_count (a->strings); i++)
    assert_string (b, i, flg_profile_get_string (a, i));
}

static void
assert_same_tables (const FlgProfile *a, const FlgProfile *b)
{
  assert_same_rows (terms.rows, terms.n_rows);
  for (guint row = 0; row < a->terms.n_rows; row++)
    {
      const FlgTerm *term = &a->terms.rows[row];

      for (guint i = term->first_child; i < term->first_child + term->n_children; i++)
        g_assert_cmpuint (a->terms.children[i], ==, b->terms.children[i]);
    }
  assert_same_rows (functions, n_functions);
  assert_same_rows (methods, n_methods);
  assert_same_rows (specializations, n_specializations);
  assert_same_rows (frames, n_frames);
  assert_same_rows (stacks, n_stacks);
  assert_same_rows (calls, n_stacks);
  assert_same_rows (threads, n_threads);
  assert_same_rows (tasks, n_tasks);
  assert_same_rows (labels, n_labels);
  assert_same_rows (triggers, n_triggers);
}

static void
assert_same_samples (const FlgSamples *a, const FlgSamples *b)
{
  assert_same_rows (stack, n_rows);
  assert_same_rows (time, n_rows);
  assert_same_rows (thread, n_rows);
  assert_same_rows (task, n_rows);
  assert_same_rows (labels, n_rows);
  assert_same_rows (idle, n_rows);
  for (guint i = 0; i < FLG_MAX_METRICS; i++)
    assert_same_rows (weights[i], n_rows);
}

static gboolean
save (const FlgProfile *profile, GFile *file, GCancellable *cancellable, GError **error)
{
  g_autoptr (FlgOutput) output = flg_output_new (file, TRUE, cancellable);

  flg_write_flameglass (profile, output);
  return flg_output_commit (output, error);
}

static void
test_round_trip (gconstpointer name)
{
  g_autoptr (FlgProfile) original = fixture_load (name);
  g_autoptr (FlgProfile) copy = NULL;
  g_autoptr (GFileIOStream) stream = NULL;
  g_autoptr (GError) error = NULL;
  g_autoptr (GFile) file = g_file_new_tmp (NULL, &stream, &error);

  save (original, file, NULL, &error);
  g_assert_no_error (error);
  copy = flg_load_file (file, NULL, NULL, NULL, &error);
  g_assert_no_error (error);
  g_file_delete (file, NULL, NULL);

  assert_same_header (original, copy);
  assert_same_tables (original, copy);
  assert_same_samples (&original->samples, &copy->samples);
}

static void
test_cancelled_save (void)
{
  g_autoptr (FlgProfile) profile = fixture_load ("v1.flameglass");
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autofree char *folder = g_dir_make_tmp (NULL, NULL);
  g_autoptr (GFile) file = g_file_new_build_filename (folder, "a.flameglass.gz", NULL);
  g_autoptr (GError) error = NULL;

  g_cancellable_cancel (cancellable);
  g_assert_false (save (profile, file, cancellable, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_assert_no_errno (g_rmdir (folder));
}

static void
add_round_trips (void)
{
  g_autofree char *folder = fixture_get_path (".");
  g_autoptr (GDir) files = g_dir_open (folder, 0, NULL);

  for (const char *name; (name = g_dir_read_name (files)) != NULL;)
    {
      g_autofree char *test = g_strconcat ("/flameglass/round-trip/", name, NULL);

      if (!g_str_has_suffix (name, ".md"))
        g_test_add_data_func_full (test, g_strdup (name), test_round_trip, g_free);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/flameglass/version-1/header", test_header);
  g_test_add_func ("/flameglass/version-1/frames", test_frames);
  g_test_add_func ("/flameglass/version-1/samples", test_samples);
  g_test_add_func ("/flameglass/documented-example", test_documented_example);
  g_test_add_func ("/flameglass/any-order", test_any_order);
  g_test_add_func ("/flameglass/times-without-clock", test_times_without_clock);
  g_test_add_func ("/flameglass/unknown-parts", test_unknown_parts);
  g_test_add_func ("/flameglass/title", test_title);
  g_test_add_func ("/flameglass/refusals", test_refusals);
  g_test_add_func ("/flameglass/exponential-term", test_exponential_term);
  g_test_add_func ("/flameglass/cancelled-save", test_cancelled_save);
  add_round_trips ();
  return g_test_run ();
}
