#include "fixture.h"

#include <string.h>

char *
fixture_get_path (const char *name)
{
  return g_test_build_filename (G_TEST_DIST, "data", name, NULL);
}

GBytes *
fixture_convert (GBytes *bytes, GConverter *converter)
{
  g_autoptr (GInputStream) source = g_memory_input_stream_new_from_bytes (bytes);
  g_autoptr (GInputStream) converted = g_converter_input_stream_new (source, converter);
  g_autoptr (GOutputStream) target = g_memory_output_stream_new_resizable ();
  g_autoptr (GError) error = NULL;

  g_output_stream_splice (target, converted, G_OUTPUT_STREAM_SPLICE_CLOSE_TARGET, NULL, &error);
  g_assert_no_error (error);
  return g_memory_output_stream_steal_as_bytes (G_MEMORY_OUTPUT_STREAM (target));
}

GBytes *
fixture_read (const char *name)
{
  g_autofree char *path = fixture_get_path (name);
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GZlibDecompressor) gunzip = g_zlib_decompressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP);
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) bytes = g_file_load_bytes (file, NULL, NULL, &error);

  g_assert_no_error (error);
  if (g_str_has_suffix (name, ".gz"))
    return fixture_convert (bytes, G_CONVERTER (gunzip));
  return g_steal_pointer (&bytes);
}

FlgProfile *
fixture_try (gconstpointer data, gsize size, GError **error)
{
  g_autoptr (GInputStream) stream = g_memory_input_stream_new_from_data (data, (gssize) size, NULL);

  return flg_load_stream (stream, "input", size, NULL, NULL, NULL, error);
}

FlgProfile *
fixture_load (const char *name)
{
  g_autofree char *path = fixture_get_path (name);
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GError) error = NULL;
  FlgProfile *profile = flg_load_file (file, NULL, NULL, NULL, &error);

  g_assert_no_error (error);
  return profile;
}

FlgProfile *
fixture_load_data (gconstpointer data, gsize size)
{
  g_autoptr (GError) error = NULL;
  FlgProfile *profile = fixture_try (data, size, &error);

  g_assert_no_error (error);
  return profile;
}

FlgProfile *
fixture_load_text (const char *text)
{
  return fixture_load_data (text, strlen (text));
}

static void
assert_matches (const char *text, const char *pattern)
{
  if (!g_pattern_match_simple (pattern, text))
    g_error ("“%s” does not match “%s”", text, pattern);
}

void
fixture_assert_refused (gconstpointer data, gsize size, FlgError code, const char *pattern)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (FlgProfile) profile = fixture_try (data, size, &error);

  g_assert_null (profile);
  g_assert_error (error, FLG_ERROR, (int) code);
  assert_matches (error->message, pattern);
}

void
fixture_assert_warns (const FlgProfile *profile, const char *pattern)
{
  g_assert_cmpuint (profile->warnings->len, ==, 1);
  assert_matches (g_ptr_array_index (profile->warnings, 0), pattern);
}

FlgProfile *
fixture_load_json (const char *text)
{
  g_autofree char *json = g_strdelimit (g_strdup (text), "'", '"');

  return fixture_load_text (json);
}

void
fixture_assert_json_refused (const char *text, FlgError code, const char *pattern)
{
  g_autofree char *json = g_strdelimit (g_strdup (text), "'", '"');

  fixture_assert_refused (json, strlen (json), code, pattern);
}

const char *
fixture_get_name (const FlgProfile *profile, FlgId frame)
{
  FlgId specialization = profile->frames[frame].specialization;

  return flg_profile_get_string (profile, profile->specializations[specialization].name);
}

const FlgFrame *
fixture_find_frame (const FlgProfile *profile, const char *name)
{
  for (guint i = 0; i < profile->n_frames; i++)
    if (g_str_equal (fixture_get_name (profile, i), name))
      return &profile->frames[i];
  g_error ("No frame is called %s", name);
}

static gint64
sum_weights (const FlgProfile *profile, const char *name, guint max_depth)
{
  gint64 sum = 0;

  for (guint row = 0; row < profile->samples.n_rows; row++)
    {
      FlgId stack = profile->samples.stack[row];

      for (guint i = 0; i < max_depth && stack != FLG_NONE; i++)
        {
          if (g_str_equal (fixture_get_name (profile, profile->stacks[stack].frame), name))
            {
              sum += profile->samples.weights[profile->default_metric][row];
              break;
            }
          stack = profile->stacks[stack].parent;
        }
    }
  return sum;
}

gint64
fixture_sum_self (const FlgProfile *profile, const char *name)
{
  return sum_weights (profile, name, 1);
}

gint64
fixture_sum_total (const FlgProfile *profile, const char *name)
{
  return sum_weights (profile, name, G_MAXUINT);
}

guint
fixture_count_calls (const FlgProfile *profile)
{
  guint count = 0;

  for (guint i = 0; i < profile->n_stacks; i++)
    count += profile->calls[i];
  return count;
}

guint
fixture_count_idle (const FlgProfile *profile)
{
  guint count = 0;

  for (guint i = 0; i < profile->samples.n_rows; i++)
    count += profile->samples.idle[i];
  return count;
}

guint
fixture_count_signatures (const FlgProfile *profile, const char *suffix, guint line)
{
  guint count = 0;

  for (guint i = 0; i < profile->n_specializations; i++)
    {
      const FlgMethod *method = &profile->methods[profile->specializations[i].method];

      count += profile->specializations[i].has_signature && (line == 0 || method->line == line)
               && g_str_has_suffix (flg_profile_get_string (profile, method->file), suffix);
    }
  return count;
}
