/* The one way in which text becomes a JSON string, in files and in reports. */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Whether printing @c could move the cursor, start an escape sequence or reorder the line. */
static inline gboolean
flg_char_is_unsafe (gunichar c)
{
  return c < 0x20 || (c >= 0x7f && c <= 0x9f) || (c >= 0x2028 && c <= 0x202e)
         || (c >= 0x2066 && c <= 0x2069);
}

/* Appends @text in quotes. Unsafe characters are escaped, and what is not UTF-8 becomes U+FFFD. */
void flg_json_append_text (GString *out, const char *text);

G_END_DECLS
