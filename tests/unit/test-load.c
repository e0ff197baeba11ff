#include <string.h>

#include "exercise.h"
#include "fixture.h"
#include "flg-interner.h"

#define N_DAMAGED_COPIES 60

static GBytes *
compress (const char *text)
{
  g_autoptr (GZlibCompressor) gzip = g_zlib_compressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP, -1);
  g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));

  return fixture_convert (bytes, G_CONVERTER (gzip));
}

static void
test_gzip (void)
{
  g_autoptr (GByteArray) file = g_bytes_unref_to_array (compress ("a;b 1\na;c 2"));
  g_autoptr (GByteArray) second = g_bytes_unref_to_array (compress ("0\na;d 300\n"));
  g_autoptr (FlgProfile) profile = NULL;

  g_byte_array_append (file, second->data, second->len);
  fixture_assert_refused (file->data, file->len - 3, FLG_ERROR_TRUNCATED, "input: *: *cut off");

  g_byte_array_append (file, (const guint8 *) "\0\0\0", 3);
  profile = fixture_load_data (file->data, file->len);
  g_assert_cmpint (profile->metrics[0].total, ==, 321);

  second->data[second->len - 6] ^= 1;
  fixture_assert_refused (second->data, second->len, FLG_ERROR_INVALID, "input: *: *damaged");
}

static void
test_encodings (void)
{
  static const char *const charsets[] = { "UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE" };

  for (guint i = 0; i < G_N_ELEMENTS (charsets); i++)
    {
      gsize size;
      g_autofree char *text =
          g_convert ("\ufeff∇f;𝒈 2\r\n∇f 3\r\n", -1, charsets[i], "UTF-8", NULL, &size, NULL);
      g_autoptr (FlgProfile) profile = fixture_load_data (text, size);

      g_assert_cmpint (fixture_sum_total (profile, "∇f"), ==, 5);
      g_assert_cmpint (fixture_sum_self (profile, "𝒈"), ==, 2);
      if (i > 0)
        fixture_assert_refused (text, size - 1, FLG_ERROR_TRUNCATED, "*middle of a character");
    }
}

/* The shifts move the end of a block through a line, and between a CR and its LF. */
static void
test_line_ends (void)
{
  static const char *const ends[] = { "\n", "\r\n", "\r" };
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < 200000; i++)
    g_string_append_printf (text, "a;b%u 1%s", i % 11, ends[i % G_N_ELEMENTS (ends)]);
  g_string_append (text, "stray");

  for (guint shift = 0; shift < 26; shift++)
    {
      g_autoptr (FlgProfile) profile = fixture_load_text (g_string_prepend_c (text, ' ')->str);

      g_assert_cmpint (profile->metrics[0].total, ==, 200000);
      fixture_assert_warns (profile, "Skipped 1 line, at line 200001: *");
    }
}

static FlgProfile *
load_from_disk (const GString *text)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GFileIOStream) stream = NULL;
  g_autoptr (GFile) file = g_file_new_tmp (NULL, &stream, &error);
  FlgProfile *profile;

  g_assert_no_error (error);
  g_assert_true (
      g_file_set_contents (g_file_peek_path (file), text->str, (gssize) text->len, NULL));
  profile = flg_load_file (file, NULL, NULL, NULL, &error);
  g_file_delete (file, NULL, NULL);
  g_assert_no_error (error);
  return profile;
}

/* A large file on disk comes from another thread, in blocks that these lines span. */
static void
test_read_ahead (void)
{
  static const guint depths[] = { 2000, 3000, 10, 9000, 2600 };
  g_autoptr (GString) text = g_string_new (NULL);
  g_autofree char *name = g_strnfill (99, 'x');
  g_autoptr (FlgProfile) profile = NULL;

  for (guint round = 0; round < G_N_ELEMENTS (depths); round++)
    {
      for (guint i = 0; i < 60000; i++)
        g_string_append_printf (text, "a;b%u;c%u 1%s", i % 100, i % 3, i % 7 ? "\n" : "\r\n");
      for (guint i = 0; i < depths[round]; i++)
        g_string_append_printf (text, "%s;", name);
      g_string_append (text, "leaf 1000000\n");
    }
  profile = load_from_disk (g_string_append (text, "stray"));

  g_assert_cmpint (fixture_sum_self (profile, "leaf"), ==, 5000000);
  g_assert_cmpint (fixture_sum_total (profile, "b99"), ==, 3000);
  g_assert_cmpint (fixture_sum_self (profile, "c2"), ==, 100000);
  g_assert_cmpuint (profile->n_stacks, ==, 1 + 100 + 300 + 9000 + 5);
  fixture_assert_warns (profile, "Skipped 1 line, at line 300006: *");
}

static void
test_refusals (void)
{
  static const char legacy[] = "heap profile: 1: 8 [1: 8] @ heap/1048576\n";

  fixture_assert_refused ("", 0, FLG_ERROR_TRUNCATED, "input: *the file is empty");
  fixture_assert_refused (" \n", 2, FLG_ERROR_TRUNCATED, "input: *the file is empty");
  fixture_assert_refused ("\x89XYZ\r\n", 6, FLG_ERROR_UNRECOGNIZED, "input: *known format*");
  fixture_assert_refused (legacy, strlen (legacy), FLG_ERROR_UNRECOGNIZED, "*pprof -proto*");
}

static void
assert_cannot_open (const char *name, GIOErrorEnum code, const char *cause)
{
  g_autofree char *path = fixture_get_path (name);
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GError) error = NULL;

  g_assert_null (flg_load_file (file, NULL, NULL, NULL, &error));
  g_assert_error (error, G_IO_ERROR, (int) code);
  g_assert_true (g_str_has_suffix (error->message, cause));
}

static void
test_not_a_file (void)
{
  assert_cannot_open ("missing", G_IO_ERROR_NOT_FOUND, "missing: there is no such file");
  assert_cannot_open (".", G_IO_ERROR_IS_DIRECTORY, "data: this is a directory, not a profile");
}

typedef struct
{
  GCancellable *cancellable;
  guint64 position, cancel_at;
} Progress;

static void
on_progress (guint64 position, guint64 size, gpointer user_data)
{
  Progress *progress = user_data;

  g_assert_cmpuint (position, >=, progress->position);
  g_assert_cmpuint (position, <=, size);
  progress->position = position;
  if (position >= progress->cancel_at)
    g_cancellable_cancel (progress->cancellable);
}

static FlgProfile *
load_with_progress (const GString *text, Progress *progress, GError **error)
{
  g_autoptr (GInputStream) stream =
      g_memory_input_stream_new_from_data (text->str, (gssize) text->len, NULL);

  progress->position = 0;
  return flg_load_stream (stream, "input", text->len, on_progress, progress, progress->cancellable,
                          error);
}

static void
test_progress (void)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (FlgProfile) profile = NULL;
  g_autoptr (GError) error = NULL;
  Progress progress = { cancellable, .cancel_at = G_MAXUINT64 };

  while (text->len < 4000000)
    g_string_append (text, "main;work 1\n");
  profile = load_with_progress (text, &progress, &error);
  g_assert_no_error (error);
  g_assert_cmpint (profile->metrics[0].total, ==, text->len / strlen ("main;work 1\n"));
  g_assert_cmpuint (progress.position, ==, text->len);

  progress.cancel_at = text->len / 4;
  g_assert_null (load_with_progress (text, &progress, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_assert_cmpuint (progress.position, <, text->len / 2);
}

static void
assert_consistent (const FlgProfile *profile)
{
  gint64 total = 0;

  for (guint i = 0; i < profile->n_stacks; i++)
    {
      g_assert_true (profile->stacks[i].parent < i || profile->stacks[i].parent == FLG_NONE);
      g_assert_true (
          g_utf8_validate (fixture_get_name (profile, profile->stacks[i].frame), -1, NULL));
    }
  for (guint i = 0; i < profile->samples.n_rows; i++)
    total += profile->samples.weights[0][i];
  g_assert_cmpint (total, ==, profile->metrics[0].total);
}

/* Returns NULL if the data is properly refused. */
static FlgProfile *
load_or_refuse (gconstpointer data, gsize size)
{
  g_autoptr (GError) error = NULL;
  FlgProfile *profile = fixture_try (data, size, &error);

  if (profile != NULL)
    {
      g_assert_no_error (error);
      assert_consistent (profile);
      exercise_profile (profile, flg_hash_bytes (data, size));
      return profile;
    }
  g_assert_true (error->domain == FLG_ERROR);
  g_assert_true (g_regex_match_simple ("^input: (byte|line) \\d+.*: .", error->message, 0, 0));
  return NULL;
}

static void
test_damage (gconstpointer name)
{
  static const char *const unframed[] = { "bcc",  "bpftrace",      "dtrace", "folded",
                                          "perf", "trace-compile", NULL };
  g_autoptr (GByteArray) file = g_bytes_unref_to_array (fixture_read (name));
  g_autoptr (FlgProfile) whole = fixture_load (name);
  g_autoptr (GRand) rand = g_rand_new_with_seed (g_str_hash (name));

  /* Some formats refuse every damaged copy, and would never reach the painter otherwise. */
  exercise_profile (whole, 0);

  for (guint i = 0; i < N_DAMAGED_COPIES; i++)
    {
      g_autofree guint8 *copy = g_memdup2 (file->data, file->len);
      g_autoptr (FlgProfile) cut = load_or_refuse (copy, g_rand_int (rand) % file->len);
      G_GNUC_UNUSED g_autoptr (FlgProfile) damaged = NULL;

      /* Only text can lose weight unnoticed, by being cut after a digit or a line. */
      if (cut != NULL && cut->warnings->len == 0 && !g_strv_contains (unframed, whole->format))
        g_assert_cmpint (cut->metrics[0].total, ==, whole->metrics[0].total);

      for (guint j = 0; j <= i % 4; j++)
        copy[g_rand_int (rand) % file->len] = g_rand_int (rand);
      damaged = load_or_refuse (copy, file->len);
    }
}

static void
add_damage_tests (void)
{
  g_autofree char *path = fixture_get_path (".");
  g_autoptr (GDir) folder = g_dir_open (path, 0, NULL);
  const char *name;

  g_assert_nonnull (folder);
  while ((name = g_dir_read_name (folder)) != NULL)
    if (!g_str_has_suffix (name, ".md"))
      {
        g_autofree char *test = g_strconcat ("/load/damage/", name, NULL);

        g_test_add_data_func_full (test, g_strdup (name), test_damage, g_free);
      }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/load/gzip", test_gzip);
  g_test_add_func ("/load/encodings", test_encodings);
  g_test_add_func ("/load/line-ends", test_line_ends);
  g_test_add_func ("/load/read-ahead", test_read_ahead);
  g_test_add_func ("/load/refusals", test_refusals);
  g_test_add_func ("/load/not-a-file", test_not_a_file);
  g_test_add_func ("/load/progress", test_progress);
  add_damage_tests ();
  return g_test_run ();
}
