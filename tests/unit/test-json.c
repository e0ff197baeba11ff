#include "flg-json.h"

/* More than one block of the input. */
#define LONG_SIZE 700000

typedef struct
{
  FlgInputSource source;
  FlgInput *input;
  FlgJson json;
} Scan;

static FlgJson *
scan_start (Scan *self, const char *text)
{
  self->source.stream = g_memory_input_stream_new_from_data (g_strdup (text), -1, g_free);
  self->input = flg_input_new (&self->source);
  flg_json_init (&self->json, self->input);
  return &self->json;
}

static void
scan_clear (Scan *self)
{
  flg_json_clear (&self->json);
  flg_input_free (self->input);
  g_object_unref (self->source.stream);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Scan, scan_clear)

static void
assert_text (FlgSlice text, const char *expected)
{
  g_assert_cmpmem (text.data, text.size, expected, strlen (expected));
}

static void
assert_finished (FlgJson *json)
{
  g_autoptr (GError) error = NULL;

  flg_json_finish (json, &error);
  g_assert_no_error (error);
}

static void
assert_fault (Scan *scan, FlgError code, const char *expected)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *place = NULL;
  g_autofree char *message = NULL;

  g_assert_false (flg_json_finish (&scan->json, &error));
  g_assert_error (error, FLG_ERROR, (int) code);
  place = flg_input_describe_place (scan->input);
  message = g_strjoin (": ", place, error->message, NULL);
  g_assert_cmpstr (message, ==, expected);
}

static void
test_strings (void)
{
  static const char *const cases[][2] = {
    { "\"\"", "" },
    { "\"caf\xc3\xa9 \xff\"", "caf\xc3\xa9 \xff" },
    { "\"\\\"\\\\\\/\\b\\f\\n\\r\\t\"", "\"\\/\b\f\n\r\t" },
    { "\"a\\\\\"", "a\\" },
    { "\"\\u00e9\\u20AC\\ud83d\\udd25\"", "é€🔥" },
    { "\"\\ud83d\\u0041\\udd25\\ud83d\"", "\uFFFDA\uFFFD\uFFFD" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_auto (Scan) scan = { 0 };

      assert_text (flg_json_read_string (scan_start (&scan, cases[i][0])), cases[i][1]);
      assert_finished (&scan.json);
    }
}

static void
test_integers (void)
{
  static const gint64 expected[] = {
    0, -7, 9007199254740993, 999999999999999999, G_MAXINT64, G_MININT64, 5, 1500, 12,
  };
  g_autoptr (GArray) integers = g_array_new (FALSE, FALSE, sizeof (gint64));
  g_auto (Scan) scan = { 0 };

  flg_json_read_integers (scan_start (&scan, "[0,-7 , 9007199254740993,999999999999999999,"
                                             "9223372036854775807,-9223372036854775808,"
                                             "5.0,1.5e3,12]"),
                          integers);
  assert_finished (&scan.json);
  g_assert_cmpmem (integers->data, integers->len * sizeof (gint64), expected, sizeof expected);
}

static void
test_wrong_integers (void)
{
  static const char *const cases[][2] = {
    { " 1.5", "byte 1: expected a whole number" },
    { " 9223372036854775808", "byte 1: a number does not fit in 64 bits" },
    { " -9223372036854775809", "byte 1: a number does not fit in 64 bits" },
    { " 1e19", "byte 1: a number does not fit in 64 bits" },
    { " 1-2", "byte 1: expected a number" },
    { " \"1\"", "byte 1: expected a number" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_auto (Scan) scan = { 0 };

      g_assert_cmpint (flg_json_read_integer (scan_start (&scan, cases[i][0])), ==, 0);
      assert_fault (&scan, FLG_ERROR_INVALID, cases[i][1]);
    }
}

static void
test_scaled (void)
{
  static const gint64 expected[] = { 1700000000000000123, 100, -2, 2000000, 0 };
  g_auto (Scan) scan = { 0 };
  FlgJson *json = scan_start (&scan, "[1700000000000000.123, 0.1, -0.0015, 2E+3, 1e-9]");
  guint n_read = 0;

  flg_json_enter_array (json);
  for (; flg_json_next_item (json); n_read++)
    g_assert_cmpint (flg_json_read_scaled (json, 3), ==, expected[n_read]);
  g_assert_cmpuint (n_read, ==, G_N_ELEMENTS (expected));
  assert_finished (json);
}

static void
test_members (void)
{
  static const char *const names[] = { "a", "b", "c", NULL };
  g_auto (Scan) scan = { 0 };
  FlgJson *json =
      scan_start (&scan, "{\"x\": [{\"a\": \"]}\"}, [], null, -1e3], \"\\u0062\" : true,"
                         "\"c\": {}, \"\": 0, \"a\": null}\r\n");
  guint index;

  flg_json_enter_object (json);
  g_assert_true (flg_json_next_known (json, names, &index));
  g_assert_cmpuint (index, ==, 1);
  g_assert_false (flg_json_take_null (json));
  g_assert_true (flg_json_read_boolean (json));
  g_assert_true (flg_json_next_known (json, names, &index));
  g_assert_cmpint (flg_json_peek (json), ==, FLG_JSON_OBJECT);
  g_assert_true (flg_json_next_known (json, names, &index));
  g_assert_cmpuint (index, ==, 0);
  g_assert_true (flg_json_take_null (json));
  g_assert_false (flg_json_next_known (json, names, &index));
  assert_finished (json);
}

static void
test_faults (void)
{
  static const char *const cases[][2] = {
    { "[1 2]", "byte 3: expected “,” or “]”" },
    { "[1,]", "byte 3: JSON allows no comma after the last item" },
    { "{\"a\":1]", "byte 6: expected “,” or “}”" },
    { "{\"a\" 1}", "byte 5: expected “:”" },
    { "{a:1}", "byte 1: expected a text in double quotes" },
    { "[nil]", "byte 1: expected a JSON value" },
    { "[\"a\\x\"]", "byte 3: a backslash starts no valid escape" },
    { "[\"\\u12\"]", "byte 2: a backslash starts no valid escape" },
    { "[] []", "byte 3: more text follows the end of the JSON data" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_auto (Scan) scan = { 0 };

      flg_json_skip (scan_start (&scan, cases[i][0]));
      assert_fault (&scan, FLG_ERROR_INVALID, cases[i][1]);
    }
}

static void
test_cut_off (void)
{
  static const struct
  {
    const char *text;
    guint unclosed_depth;
  } cases[] = {
    { "[", 1 },      { "[{}", 1 },  { "[{},\n", 1 }, { "{\"a\":[{},", 2 }, { "[12", 0 },
    { "[\"a\\", 0 }, { "[tru", 0 }, { "[{", 0 },     { "[{\"a\"", 0 },     { "[{\"a\":", 0 },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *message =
          g_strdup_printf ("byte %zu: the file is cut off", strlen (cases[i].text));
      g_auto (Scan) scan = { 0 };

      flg_json_skip (scan_start (&scan, cases[i].text));
      assert_fault (&scan, FLG_ERROR_TRUNCATED, message);
      g_assert_cmpuint (flg_json_get_unclosed_depth (&scan.json), ==, cases[i].unclosed_depth);
    }
}

static void
test_nesting (void)
{
  g_autofree char *opening = g_strnfill (FLG_JSON_MAX_DEPTH, '[');
  g_autofree char *closing = g_strnfill (FLG_JSON_MAX_DEPTH, ']');
  g_autofree char *deepest = g_strconcat (opening, closing, NULL);
  g_autofree char *too_deep = g_strconcat ("[", deepest, "]", NULL);
  g_auto (Scan) good = { 0 };
  g_auto (Scan) bad = { 0 };

  flg_json_skip (scan_start (&good, deepest));
  assert_finished (&good.json);
  flg_json_skip (scan_start (&bad, too_deep));
  assert_fault (&bad, FLG_ERROR_LIMIT,
                "byte 1000: the JSON nests deeper than the limit of 1000 levels");
}

static void
check_record (FlgJson *json)
{
  FlgSlice key;

  flg_json_enter_object (json);
  g_assert_true (flg_json_next_member (json, &key));
  assert_text (key, "key");
  g_assert_cmpint (flg_json_read_integer (json), ==, -1234567);
  g_assert_true (flg_json_next_member (json, &key));
  assert_text (key, "\"");
  assert_text (flg_json_read_string (json), "🔥\\");
  g_assert_true (flg_json_next_member (json, &key));
  g_assert_true (flg_json_take_null (json));
  g_assert_false (flg_json_next_member (json, &key));
}

/* Each byte of a record lies at the end of a block once. */
static void
test_block_ends (void)
{
  static const char record[] = "{\"key\" :-1234567,\"\\\"\":\"\\ud83d\\udd25\\\\\",\"n\":null},";
  g_autoptr (GString) text = g_string_new ("[");
  guint n_records = 0;

  for (; text->len < LONG_SIZE; n_records++)
    g_string_append (text, record);
  text->str[text->len - 1] = ']';

  for (guint shift = 0; shift < sizeof record; shift++)
    {
      g_auto (Scan) scan = { 0 };
      FlgJson *json = scan_start (&scan, g_string_prepend_c (text, ' ')->str);
      guint n_read = 0;

      flg_json_enter_array (json);
      for (; flg_json_next_item (json); n_read++)
        check_record (json);
      g_assert_cmpuint (n_read, ==, n_records);
      assert_finished (json);
    }
}

static void
test_long_string (void)
{
  g_autofree char *letters = g_strnfill (LONG_SIZE, 'x');
  g_autofree char *text = g_strconcat ("\"", letters, "\" !", NULL);
  g_auto (Scan) scan = { 0 };

  assert_text (flg_json_read_string (scan_start (&scan, text)), letters);
  assert_fault (&scan, FLG_ERROR_INVALID,
                "byte 700003: more text follows the end of the JSON data");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/json/strings", test_strings);
  g_test_add_func ("/json/integers", test_integers);
  g_test_add_func ("/json/wrong-integers", test_wrong_integers);
  g_test_add_func ("/json/scaled", test_scaled);
  g_test_add_func ("/json/members", test_members);
  g_test_add_func ("/json/faults", test_faults);
  g_test_add_func ("/json/cut-off", test_cut_off);
  g_test_add_func ("/json/nesting", test_nesting);
  g_test_add_func ("/json/block-ends", test_block_ends);
  g_test_add_func ("/json/long-string", test_long_string);
  return g_test_run ();
}
