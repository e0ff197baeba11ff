#include "flg-brackets.h"

#include <string.h>

gsize
flg_brackets_measure_operator (const char *text, gsize offset)
{
  static const char *const long_symbols[] = { "<=>", "<<=", ">>=", "->*", "()", "[]", "->",
                                              "<<",  ">>",  "++",  "--",  "&&", "||", "\"\"" };
  const gsize keyword = strlen ("operator");
  const char *symbol;

  if (text[offset] != 'o' || strncmp (text + offset, "operator", keyword) != 0
      || (offset > 0 && flg_is_word_byte (text[offset - 1])))
    return 0;

  symbol = text + offset + keyword;
  /* LLVM leaves no space between `operator<` and its template arguments. */
  if (symbol[0] == '<' && symbol[1] == '<' && flg_is_word_byte (symbol[2]))
    return keyword + 1;
  for (guint i = 0; i < G_N_ELEMENTS (long_symbols); i++)
    if (strncmp (symbol, long_symbols[i], strlen (long_symbols[i])) == 0)
      return keyword + strlen (long_symbols[i]);
  if (*symbol != '\0' && strchr ("+-*/%^&|~!=<>,", *symbol) != NULL)
    return keyword + (symbol[1] == '=' ? 2 : 1);
  return *symbol == ' ' ? keyword : 0;
}

/* Returns the offset of the quote that closes the one at @offset, or 0. */
static gsize
find_closing_quote (const char *text, gsize offset, gsize length)
{
  for (gsize i = offset + 1; i < length; i += text[i] == '\\' ? 2 : 1)
    if (text[i] == '"')
      return i;
  return 0;
}

static gboolean
is_angle_bracket (const char *text, gsize offset)
{
  const char *c = text + offset;

  /* Julia's `<:` and `>:` */
  if (c[1] == ':' && c[2] != ':')
    return FALSE;
  return *c == '<' ? c[1] != '=' : offset > 0 && c[-1] != '-';
}

static char
peek (const char *text, GArray *open)
{
  if (open->len == 0)
    return '\0';
  return text[g_array_index (open, guint32, open->len - 1)];
}

static void
close_bracket (const char *text, guint32 offset, char opener, GArray *open, guint32 *closers)
{
  /* A `<` still open at the end of some other list was a comparison. */
  while (opener != '<' && peek (text, open) == '<')
    g_array_set_size (open, open->len - 1);

  if (peek (text, open) == opener)
    {
      closers[g_array_index (open, guint32, open->len - 1)] = offset;
      g_array_set_size (open, open->len - 1);
    }
}

guint32 *
flg_brackets_match (const char *text, gsize length)
{
  guint32 *closers = g_new0 (guint32, length + 1);
  g_autoptr (GArray) open = g_array_new (FALSE, FALSE, sizeof (guint32));
  gboolean quotes_close = TRUE;

  for (guint32 i = 0; i < length; i++)
    switch (text[i])
      {
      case 'o':
        i += MAX (flg_brackets_measure_operator (text, i), 1) - 1;
        break;
      case '"':
        closers[i] = quotes_close ? find_closing_quote (text, i, length) : 0;
        quotes_close = closers[i] != 0;
        i = MAX (i, closers[i]);
        break;
      case '\'':
        if (i + 2 < length && text[i + 2] == '\'' && g_ascii_ispunct (text[i + 1]))
          i += 2;
        break;
      case '<':
        if (is_angle_bracket (text, i))
          g_array_append_val (open, i);
        break;
      case '(':
      case '[':
      case '{':
        g_array_append_val (open, i);
        break;
      case '>':
        if (is_angle_bracket (text, i))
          close_bracket (text, i, '<', open, closers);
        break;
      case ')':
        close_bracket (text, i, '(', open, closers);
        break;
      case ']':
        close_bracket (text, i, '[', open, closers);
        break;
      case '}':
        close_bracket (text, i, '{', open, closers);
        break;
      default:
        break;
      }
  return closers;
}
