/* Loads profiles for the tests of readers, and adds up what they hold. */

#pragma once

#include "flg-load.h"

char *fixture_get_path (const char *name);

/* The contents of a file in tests/data, unpacked. */
GBytes *fixture_read (const char *name);
GBytes *fixture_convert (GBytes *bytes, GConverter *converter);

/* The stream is called "input". */
FlgProfile *fixture_try (gconstpointer data, gsize size, GError **error);

/* These must succeed. */
FlgProfile *fixture_load (const char *name);
FlgProfile *fixture_load_data (gconstpointer data, gsize size);
FlgProfile *fixture_load_text (const char *text);

/* @pattern is a glob for the whole message. */
void fixture_assert_refused (gconstpointer data, gsize size, FlgError code, const char *pattern);
void fixture_assert_warns (const FlgProfile *profile, const char *pattern);

/* The same for JSON that has ' in place of ", which is easier to read in C. */
FlgProfile *fixture_load_json (const char *text);
void fixture_assert_json_refused (const char *text, FlgError code, const char *pattern);

const char *fixture_get_name (const FlgProfile *profile, FlgId frame);

/* Returns the first frame whose full name is @name. */
const FlgFrame *fixture_find_frame (const FlgProfile *profile, const char *name);

/* Weights in the default metric, of the frames whose full name is @name. */
gint64 fixture_sum_self (const FlgProfile *profile, const char *name);
gint64 fixture_sum_total (const FlgProfile *profile, const char *name);

guint fixture_count_calls (const FlgProfile *profile);
guint fixture_count_idle (const FlgProfile *profile);

/* Of the methods defined at @line of a file whose path ends in @suffix; all of them for 0. */
guint fixture_count_signatures (const FlgProfile *profile, const char *suffix, guint line);
