#include "flg-json-text.h"

#include <string.h>

void
flg_json_append_text (GString *out, const char *text)
{
  static const char special[] = "\"\\\b\f\n\r\t", letters[] = "\"\\bfnrt";
  g_autofree char *valid = g_utf8_validate (text, -1, NULL) ? NULL : g_utf8_make_valid (text, -1);
  const char *plain = valid != NULL ? valid : text;

  g_string_append_c (out, '"');
  for (const char *at = plain; *at != '\0'; at = g_utf8_next_char (at))
    {
      gunichar c = (guchar) *at < 0x80 ? (gunichar) *at : g_utf8_get_char (at);
      const char *known;

      if (c != '"' && c != '\\' && !flg_char_is_unsafe (c))
        continue;
      g_string_append_len (out, plain, at - plain);
      if ((known = strchr (special, *at)) != NULL)
        g_string_append_c (g_string_append_c (out, '\\'), letters[known - special]);
      else
        g_string_append_printf (out, "\\u%04x", c);
      plain = g_utf8_next_char (at);
    }
  g_string_append_c (g_string_append (out, plain), '"');
}
