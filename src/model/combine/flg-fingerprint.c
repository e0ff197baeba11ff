#include "flg-fingerprint.h"

#include "flg-name-private.h"

#define HEX_DIGITS "0123456789abcdef"

guint64
flg_fingerprint_mix (guint64 hash, guint64 value)
{
  hash = (hash + 1) * G_GUINT64_CONSTANT (0x9e3779b97f4a7c15);
  return (hash ^ (hash >> 29)) + value;
}

static guint64
mix_bytes (guint64 hash, const char *bytes, gsize length)
{
  for (gsize i = 0; i < length; i++)
    hash = flg_fingerprint_mix (hash, (guchar) bytes[i]);
  return hash;
}

static gboolean
comes_after (const char *text, const char *p, const char *mark)
{
  return (gsize) (p - text) >= strlen (mark) && flg_starts_with (p - strlen (mark), mark);
}

/* `::h0123456789abcdef` and `core[5d9f3c1a]` */
static gsize
measure_hash (const char *text, const char *p)
{
  gsize length;

  if (comes_after (text, p, "::h"))
    return strspn (p, HEX_DIGITS) == 16 ? 16 : 0;
  if (!comes_after (text, p, "["))
    return 0;
  length = strspn (p, HEX_DIGITS);
  return length >= 8 && flg_starts_with (p + length, "]::") ? length : 0;
}

/* Whether a compiler or an editor chose the @length digits at @p, unlike those of `Val{3}`. */
static gboolean
is_serial (const char *text, const char *p, gsize length, const char *last_serial_end)
{
  static const char *const marks[] = { "#",       "$",          "$_",     ".func",
                                       ".gowrap", ".deferwrap", "-range", "(thread " };

  for (guint i = 0; i < G_N_ELEMENTS (marks); i++)
    if (comes_after (text, p, marks[i]))
      return TRUE;
  if (p - text < 2)
    return FALSE;
  if (p[-1] == '.')
    return p - 1 == last_serial_end || !g_ascii_isdigit (p[-2]);
  return p[-1] == ':' && p[-2] != ':' && strchr ("):", p[length]) != NULL;
}

FlgFingerprint
flg_fingerprint_take (const char *text, const char *file)
{
  const char *place = *file != '\0' ? g_strrstr (text, file) : NULL, *last_serial_end = NULL;
  FlgFingerprint print = { 0 };
  gsize length;

  for (const char *p = text; *p != '\0'; p += length)
    {
      gsize n_digits = g_ascii_isdigit (*p) ? strspn (p, "0123456789") : 0;
      gsize hash_length = g_ascii_isxdigit (*p) ? measure_hash (text, p) : 0;

      length = p == place ? strlen (file) : hash_length > 0 ? hash_length : MAX (n_digits, 1);
      if (p == place)
        continue;

      print.exact = mix_bytes (print.exact, p, length);
      if (hash_length == 0 && n_digits > 0 && is_serial (text, p, length, last_serial_end))
        {
          print.number += (guint32) g_ascii_strtoull (p, NULL, 10);
          last_serial_end = p + length;
          continue;
        }
      print.unnumbered = mix_bytes (print.unnumbered, p, length);
      if (hash_length == 0)
        print.bare = mix_bytes (print.bare, p, length);
    }
  return print;
}

static gsize
measure_word (const char *text)
{
  gsize length = 0;

  while (g_ascii_isalnum (text[length]) || text[length] == '_' || (guchar) text[length] >= 0x80)
    length++;
  return length;
}

/* The `A.B.` of `A.B.T`, but not the `1.` of `1.5`. */
static gsize
measure_modules (const char *text)
{
  const char *p = text;
  gsize length;

  while (!g_ascii_isdigit (*p) && (length = measure_word (p)) > 0 && p[length] == '.')
    p += length + 1;
  return p - text;
}

guint64
flg_fingerprint_take_unqualified (const char *text)
{
  guint64 hash = 0;

  while (*(text += measure_modules (text)) != '\0')
    {
      gsize length = MAX (measure_word (text), 1);

      hash = mix_bytes (hash, text, length);
      text += length;
    }
  return hash;
}

gboolean
flg_fingerprint_modules_agree (const char *text, const char *other)
{
  while (*text != '\0')
    {
      gsize n = measure_modules (text), n_other = measure_modules (other), length;

      if (n > 0 && n_other > 0 && (n != n_other || strncmp (text, other, n) != 0))
        return FALSE;
      text += n;
      other += n_other;
      length = MAX (measure_word (text), *text != '\0');
      if (strncmp (text, other, length) != 0)
        return FALSE;
      text += length;
      other += length;
    }
  return *other == '\0';
}

guint64
flg_fingerprint_take_path (const char *path, guint n_parts)
{
  guint64 hash = 0;

  for (const char *p = path + strlen (path); p > path && n_parts > 0; p--)
    {
      gboolean is_separator = p[-1] == '/' || p[-1] == '\\';

      if (!is_separator || --n_parts > 0)
        hash = flg_fingerprint_mix (hash, is_separator ? '/' : (guchar) p[-1]);
    }
  return hash;
}
