#include "flg-name-private.h"

#define RUST_HASH_LENGTH (sizeof "::h0123456789abcdef" - 1)

void
flg_name_init (FlgName *self)
{
  *self = (FlgName){ g_string_new (NULL), g_string_new (NULL), g_string_new (NULL),
                     g_string_new (NULL) };
}

void
flg_name_clear (FlgName *self)
{
  g_string_free (self->function, TRUE);
  g_string_free (self->short_name, TRUE);
  g_string_free (self->module, TRUE);
  g_string_free (self->file, TRUE);
}

gboolean
flg_is_among (const char *word, gsize length, const char *const *words)
{
  for (; *words != NULL; words++)
    if (strlen (*words) == length && memcmp (word, *words, length) == 0)
      return TRUE;
  return FALSE;
}

/* Folded stacks mark kernel, inlined, compiled and interpreted frames with `_[k]` and the like. */
static void
take_annotation (FlgName *self, GString *name)
{
  const char *mark = name->str + name->len - MIN (name->len, strlen ("_[k]"));

  if (mark == name->str || !flg_starts_with (mark, "_[") || strchr ("kij01", mark[2]) == NULL
      || mark[3] != ']')
    return;
  self->flags = mark[2] == 'k' ? FLG_FLAG_KERNEL : mark[2] == 'i' ? FLG_FLAG_INLINED : 0;
  g_string_truncate (name, mark - name->str);
}

/* Returns where the `:12` that ends at @end starts, or @end. */
static const char *
find_line_number (const char *start, const char *end)
{
  const char *p = end;

  while (p > start && end - p < 9 && g_ascii_isdigit (p[-1]))
    p--;
  return p < end && p > start + 1 && p[-1] == ':' && p[-2] != ':' ? p - 1 : end;
}

static gboolean
is_python_file (const char *start, const char *end)
{
  return flg_starts_with (start, "<frozen ")
         || (end - start > 3 && flg_starts_with (end - 3, ".py"));
}

/* `fib (pipeline.py:2)`, `fib (pipeline.py)` and `draw (app.js:10:4)` */
static gboolean
take_place_in_parentheses (FlgName *self, GString *name)
{
  const char *open = strstr (name->str, " ("), *file, *close, *last, *line;

  if (open == NULL || open == name->str || name->str[name->len - 1] != ')')
    return FALSE;

  file = open + strlen (" (");
  close = name->str + name->len - 1;
  last = find_line_number (file, close);
  line = find_line_number (file, last);
  if (line == close && !is_python_file (file, close))
    return FALSE;

  self->line = line == close ? 0 : g_ascii_strtoull (line + 1, NULL, 10);
  g_string_append_len (self->file, file, line - file);
  g_string_truncate (name, open - name->str);
  return TRUE;
}

/* Austin's `pipeline.py:fib:2` */
static gboolean
take_place_around (FlgName *self, GString *name)
{
  const char *line = find_line_number (name->str, name->str + name->len);
  const char *colon = *line == ':' ? g_strrstr_len (name->str, line - name->str, ":") : NULL;

  if (colon == NULL || !is_python_file (name->str, colon))
    return FALSE;

  self->line = g_ascii_strtoull (line + 1, NULL, 10);
  g_string_append_len (self->file, name->str, colon - name->str);
  g_string_truncate (name, line - name->str);
  g_string_erase (name, 0, self->file->len + 1);
  return TRUE;
}

/* Returns where the first suffix such as `.isra.0` or ` [clone .cold]` starts, or NULL. */
static const char *
find_compiler_suffix (const char *name)
{
  static const char *const kinds[] = {
    "isra", "part", "constprop", "lto_priv", "llvm", "cold", NULL
  };
  const gsize clone_length = strlen (" [clone ");

  for (const char *dot = strchr (name, '.'), *next; dot != NULL; dot = next)
    {
      next = strchr (dot + 1, '.');
      if ((gsize) (dot - name) >= clone_length && flg_starts_with (dot - clone_length, " [clone "))
        return dot - clone_length;
      if (next != NULL && g_ascii_isdigit (next[1])
          && flg_is_among (dot + 1, next - dot - 1, kinds))
        return dot;
    }
  return NULL;
}

/* A compiler's copies and pieces of a function are still that function. */
static void
drop_compiler_suffixes (GString *name)
{
  const char *suffix = find_compiler_suffix (name->str), *hash;

  if (suffix != NULL)
    g_string_truncate (name, suffix - name->str);
  if (g_str_has_suffix (name->str, ".cold"))
    g_string_truncate (name, name->len - strlen (".cold"));

  hash = name->str + name->len - MIN (name->len, RUST_HASH_LENGTH);
  if (flg_starts_with (hash, "::h") && strspn (hash + 3, "0123456789abcdef") == 16)
    g_string_truncate (name, hash - name->str);
}

static void
parse_symbol (FlgName *self, GString *symbol)
{
  g_autofree guint32 *closers = flg_brackets_match (symbol->str, symbol->len);
  FlgNameText name = { symbol->str, symbol->len, closers };

  if (!flg_name_parse_julia (self, &name) && !flg_name_parse_scoped (self, &name))
    flg_name_parse_dotted (self, &name);
}

void
flg_name_parse (FlgName *self, const char *text)
{
  g_autoptr (GString) name = g_string_new (text);

  *self = (FlgName){ g_string_truncate (self->function, 0), g_string_truncate (self->short_name, 0),
                     g_string_truncate (self->module, 0), g_string_truncate (self->file, 0) };

  take_annotation (self, name);
  if (take_place_in_parentheses (self, name) || take_place_around (self, name))
    g_string_assign (self->function, name->str);
  else
    {
      drop_compiler_suffixes (name);
      parse_symbol (self, name);
    }

  if (self->function->len == 0)
    g_string_assign (self->function, text);
  if (self->short_name->len == 0)
    g_string_assign (self->short_name, self->function->str);

  /* The kernel's `read` is not the C library's. */
  if (self->flags & FLG_FLAG_KERNEL)
    g_string_append (self->function, "_[k]");
}
