/* The scanner's strings, numbers and words. */

#include "config.h"

#include <glib/gi18n.h>

#include "flg-json-private.h"

/* So many digits cannot overflow. */
#define SAFE_DIGITS 18
#define REPLACEMENT_CHARACTER 0xfffd

static const FlgSlice nothing = { "", 0 };

/* Returns how far the closing quote is from the opening one, with all between in the window; or 0.
 */
static inline gsize
find_string_end (FlgJson *self)
{
  for (gsize searched = 1;
       searched < (gsize) (self->end - self->at) || flg_json_fill (self, searched + 1);)
    {
      const char *quote = memchr (self->at + searched, '"', self->end - self->at - searched);
      gsize n_backslashes = 0;

      if (quote == NULL)
        {
          searched = self->end - self->at;
          continue;
        }
      while (*(quote - n_backslashes - 1) == '\\')
        n_backslashes++;
      if (n_backslashes % 2 == 0)
        return quote - self->at;
      searched = quote - self->at + 1;
    }
  return 0;
}

/* Returns the value of the `\uXXXX` at @at, or -1. */
static int
parse_code_unit (const char *at, const char *end)
{
  int unit = 0;

  if (end - at < 6 || at[0] != '\\' || at[1] != 'u')
    return -1;
  for (guint i = 2; i < 6; i++)
    {
      if (!g_ascii_isxdigit (at[i]))
        return -1;
      unit = unit * 16 + g_ascii_xdigit_value (at[i]);
    }
  return unit;
}

/* Returns the length of the escape at @at, or 0 if it is none. */
static gsize
append_escape (GString *out, const char *at, const char *end)
{
  static const char letters[] = "\"\\/bfnrt", meanings[] = "\"\\/\b\f\n\r\t";
  const char *letter = memchr (letters, at[1], sizeof letters - 1);
  int unit = parse_code_unit (at, end), low;

  if (letter != NULL)
    {
      g_string_append_c (out, meanings[letter - letters]);
      return 2;
    }
  if (unit < 0)
    return 0;

  low = parse_code_unit (at + 6, end);
  if ((unit & 0xfc00) == 0xd800 && (low & 0xfc00) == 0xdc00)
    {
      g_string_append_unichar (out, 0x10000 + ((unit & 0x3ff) << 10) + (low & 0x3ff));
      return 12;
    }
  g_string_append_unichar (out, (unit & 0xf800) == 0xd800 ? REPLACEMENT_CHARACTER : unit);
  return 6;
}

static FlgSlice
unescape (FlgJson *self, FlgSlice text)
{
  GString *out = g_string_truncate (self->scratch, 0);
  const char *at = text.data, *end = text.data + text.size, *backslash;

  while ((backslash = memchr (at, '\\', end - at)) != NULL)
    {
      gsize length = append_escape (g_string_append_len (out, at, backslash - at), backslash, end);

      if (length == 0)
        {
          self->at = backslash;
          flg_json_fail (self, FLG_ERROR_INVALID, _ ("a backslash starts no valid escape"));
          return nothing;
        }
      at = backslash + length;
    }
  g_string_append_len (out, at, end - at);
  return (FlgSlice){ out->str, out->len };
}

FlgSlice
flg_json_read_string (FlgJson *self)
{
  FlgSlice text;
  gsize length;

  if (flg_json_take_plain_string (self, &text))
    return text;
  if (!flg_json_begin_value (self, FLG_JSON_STRING))
    return nothing;
  length = find_string_end (self);
  if (length == 0)
    {
      flg_json_fail_cut_off (self);
      return nothing;
    }

  text = (FlgSlice){ self->at + 1, length - 1 };
  self->at += length + 1;
  return memchr (text.data, '\\', text.size) == NULL ? text : unescape (self, text);
}

static gboolean
take_word (FlgJson *self, const char *word)
{
  gsize length = strlen (word);
  gboolean is_whole = flg_json_fill (self, length);

  self->value_due = FALSE;
  if (memcmp (self->at, word, is_whole ? length : (gsize) (self->end - self->at)) != 0)
    flg_json_fail (self, FLG_ERROR_INVALID, _ ("expected a JSON value"));
  else if (!is_whole)
    flg_json_fail_cut_off (self);
  else
    self->at += length;
  return self->error == NULL;
}

gboolean
flg_json_read_boolean (FlgJson *self)
{
  gboolean value;

  if (!flg_json_begin_value (self, FLG_JSON_BOOLEAN))
    return FALSE;
  value = *self->at == 't';
  return take_word (self, value ? "true" : "false") && value;
}

gboolean
flg_json_take_null (FlgJson *self)
{
  return flg_json_look (self) == 'n' && take_word (self, "null");
}

static inline gboolean
is_in_number (char byte)
{
  return (byte >= '0' && byte <= '9') || byte == '.' || byte == '-' || byte == '+' || byte == 'e'
         || byte == 'E';
}

FlgSlice
flg_json_read_number_text (FlgJson *self)
{
  gsize length = 0;

  if (!flg_json_begin_value (self, FLG_JSON_NUMBER))
    return nothing;
  do
    while (self->at + length < self->end && is_in_number (self->at[length]))
      length++;
  while (self->at + length == self->end && flg_json_fill (self, length + 1));

  /* More digits may have been lost. */
  if (self->at + length == self->end && self->depth > 0)
    {
      flg_json_fail_cut_off (self);
      return nothing;
    }
  self->at += length;
  return (FlgSlice){ self->at - length, length };
}

/* Blames the start of the number that was just read. */
static gint64
fail_number (FlgJson *self, FlgSlice text, const char *cause)
{
  if (self->error == NULL)
    self->at = text.data;
  flg_json_fail (self, FLG_ERROR_INVALID, "%s", cause);
  return 0;
}

static FlgDecimal
parse_decimal (FlgJson *self, FlgSlice text)
{
  FlgDecimal number;

  if (flg_decimal_parse (text, &number))
    return number;
  fail_number (self, text, _ ("expected a number"));
  return (FlgDecimal){ 0 };
}

FlgDecimal
flg_json_read_decimal (FlgJson *self)
{
  return parse_decimal (self, flg_json_read_number_text (self));
}

static gint64
fail_too_large (FlgJson *self, FlgSlice text)
{
  return fail_number (self, text, _ ("a number does not fit in 64 bits"));
}

static gint64
scale (FlgJson *self, FlgSlice text, FlgDecimal number, int decimals)
{
  gint64 value = flg_decimal_scale (number, decimals);

  return value != G_MAXINT64 ? value : fail_too_large (self, text);
}

gint64
flg_json_read_scaled (FlgJson *self, int decimals)
{
  FlgSlice text = flg_json_read_number_text (self);

  return scale (self, text, parse_decimal (self, text), decimals);
}

static gint64
read_any_integer (FlgJson *self)
{
  FlgSlice text = flg_json_read_number_text (self);
  FlgDecimal number = parse_decimal (self, text);
  const char *digits;
  gint64 value;

  if (number.exponent < 0)
    return fail_number (self, text, _ ("expected a whole number"));
  if (number.exponent == 0)
    return number.digits;

  /* A FlgDecimal drops the last digit of the very largest integers. */
  digits = g_string_append_len (g_string_truncate (self->scratch, 0), text.data, (gssize) text.size)
               ->str;
  if (g_ascii_string_to_signed (digits, 10, G_MININT64, G_MAXINT64, &value, NULL))
    return value;
  if (strpbrk (digits, "eE") == NULL)
    return fail_too_large (self, text);
  return scale (self, text, number, 0);
}

/* Takes nearly all integers: those that are short, and far from the end of the window. */
static inline gboolean
take_plain_integer (FlgJson *self, gint64 *value)
{
  const char *digits, *at;
  gint64 magnitude = 0;

  if (self->end - self->at < SAFE_DIGITS + 2)
    return FALSE;
  digits = self->at + (*self->at == '-');
  for (at = digits; at < digits + SAFE_DIGITS && *at >= '0' && *at <= '9'; at++)
    magnitude = magnitude * 10 + (*at - '0');
  if (at == digits || is_in_number (*at))
    return FALSE;

  *value = digits == self->at ? magnitude : -magnitude;
  self->at = at;
  self->value_due = FALSE;
  return TRUE;
}

gboolean
flg_json_take_short_integer (FlgJson *self, gint64 *value)
{
  flg_json_look (self);
  return take_plain_integer (self, value);
}

gint64
flg_json_read_integer (FlgJson *self)
{
  gint64 value;

  return flg_json_take_short_integer (self, &value) ? value : read_any_integer (self);
}

static void
append_batch (FlgJson *self, GArray *integers, const gint64 *batch, guint size)
{
  if (integers->len + size <= FLG_MAX_ROWS)
    g_array_append_vals (integers, batch, size);
  else
    flg_json_fail (self, FLG_ERROR_LIMIT, _ ("a list is longer than the limit of %d items"),
                   FLG_MAX_ROWS);
}

void
flg_json_read_integers (FlgJson *self, GArray *integers)
{
  gint64 batch[256];
  guint size = 0;

  flg_json_enter_array (self);
  while (flg_json_next_item (self))
    {
      batch[size] = flg_json_read_integer (self);
      size += self->error == NULL;
      if (size == G_N_ELEMENTS (batch))
        {
          append_batch (self, integers, batch, size);
          size = 0;
        }
    }
  append_batch (self, integers, batch, size);
}
