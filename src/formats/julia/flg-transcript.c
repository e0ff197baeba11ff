#include "flg-transcript.h"

#include <string.h>

#include "flg-decimal.h"

#define ESCAPE '\033'
#define DIGITS "0123456789"

/* @text follows an escape character. Colours are `[…m`, and links are `]…` up to a terminator. */
static const char *
skip_escape (const char *text, const char *end)
{
  if (text < end && *text == '[')
    {
      for (text++; text < end && *text >= ' ' && *text < '@'; text++)
        continue;
    }
  else if (text < end && *text == ']')
    {
      while (text < end && *text != '\a' && *text != ESCAPE)
        text++;
      if (text < end && *text == ESCAPE)
        text++;
    }
  return text < end ? text + 1 : end;
}

/* Text copied from a web page has spaces that do not break. */
static void
append_with_plain_spaces (GString *line, const char *text, const char *end)
{
  for (; text < end; text++)
    if (text[0] == '\xc2' && text + 1 < end && text[1] == '\xa0')
      {
        g_string_append_c (line, ' ');
        text++;
      }
    else
      g_string_append_c (line, *text);
}

static void
clean (FlgSlice raw, GString *line)
{
  const char *text = raw.data, *end = raw.data + raw.size;

  g_string_truncate (line, 0);
  while (text < end)
    {
      const char *escape = memchr (text, ESCAPE, end - text);

      append_with_plain_spaces (line, text, escape != NULL ? escape : end);
      text = escape != NULL ? skip_escape (escape + 1, end) : end;
    }
  while (line->len > 0 && g_ascii_isspace (line->str[line->len - 1]))
    g_string_truncate (line, line->len - 1);
}

gboolean
flg_transcript_read_line (FlgInput *input, GString *line)
{
  FlgSlice raw;

  if (!flg_input_read_line (input, &raw))
    return FALSE;
  clean (raw, line);
  return TRUE;
}

gboolean
flg_transcript_sniff (const FlgHead *head, gboolean (*is_known) (const char *line))
{
  g_autoptr (GString) line = g_string_new (NULL);
  FlgHead rest = *head;
  FlgSlice raw;

  while (flg_head_take_line (&rest, &raw))
    {
      clean (raw, line);
      if (is_known (line->str))
        return TRUE;
    }
  return FALSE;
}

gboolean
flg_transcript_take (const char **cursor, const char *text)
{
  gsize length = strlen (text);

  if (strncmp (*cursor, text, length) != 0)
    return FALSE;
  *cursor += length;
  return TRUE;
}

static gboolean
take_number (const char **cursor, const char *characters, int decimals, gint64 *value)
{
  FlgSlice text = { *cursor, strspn (*cursor, characters) };
  FlgDecimal number;

  if (text.size == 0 || !flg_decimal_parse (text, &number))
    return FALSE;
  *value = MIN (flg_decimal_scale (number, decimals), FLG_MAX_WEIGHT + 1);
  *cursor += text.size;
  return TRUE;
}

gboolean
flg_transcript_take_count (const char **cursor, gint64 *count)
{
  return take_number (cursor, DIGITS, 0, count);
}

gboolean
flg_transcript_take_decimal (const char **cursor, int decimals, gint64 *value)
{
  return take_number (cursor, DIGITS ".", decimals, value);
}

static gboolean
take_indent_character (const char **cursor)
{
  static const char *const characters[] = { " ", "│", "╎", "├", "└", "─", "\t" };

  for (guint i = 0; i < G_N_ELEMENTS (characters); i++)
    if (flg_transcript_take (cursor, characters[i]))
      return TRUE;
  return FALSE;
}

gsize
flg_transcript_skip_indent (const char **cursor)
{
  gsize width = 0;

  while (take_indent_character (cursor))
    width++;
  return width;
}
