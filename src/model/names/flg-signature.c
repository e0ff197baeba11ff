#include "flg-signature.h"

#include <string.h>

#include "flg-brackets.h"

#define ELLIPSIS "…"

typedef struct
{
  guint32 open, close; /* byte offsets of its brackets */
  guint32 parent;
  guint32 depth;
  gsize n_chars; /* between its brackets */
  gsize n_saved; /* by folding the lists inside it */
  gsize n_kept;  /* bytes before its ellipsis */
  gboolean is_folded;
} List;

static char *
make_one_line (const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  GString *line = g_string_sized_new (strlen (valid));

  for (const char *p = valid; *p != '\0'; p = g_utf8_next_char (p))
    {
      gunichar c = g_utf8_get_char (p);
      gboolean separates = c == 0x2028 || c == 0x2029;

      g_string_append_unichar (line, g_unichar_iscntrl (c) || separates ? ' ' : c);
    }
  return g_string_free (line, FALSE);
}

/* Brackets that stand alone hold a name, not types: `[unknown]`, `<T as Trait>`, `{{closure}}`. */
static gboolean
opens_type_list (const char *text, gsize offset)
{
  char before = *(offset > 0 ? &text[offset - 1] : " ");

  if (text[offset] == '<')
    return flg_is_word_byte (before)
           || (offset > 1 && strchr ("<&(, ", before) == NULL
               && strncmp (text + offset, "<impl ", strlen ("<impl ")) != 0);
  return (text[offset] == '{' || text[offset] == '[')
         && (flg_is_word_byte (before) || before == '"');
}

static GArray *
find_lists (const char *text)
{
  gsize length = strlen (text);
  g_autofree guint32 *closers = flg_brackets_match (text, length);
  GArray *lists = g_array_new (FALSE, FALSE, sizeof (List));
  guint32 current = FLG_NONE, depth = 0;
  gsize n_chars = 0;

  for (gsize i = 0; i < length; i++)
    {
      if (current != FLG_NONE && i == g_array_index (lists, List, current).close)
        {
          List *list = &g_array_index (lists, List, current);

          list->n_chars = n_chars - list->n_chars;
          current = list->parent;
          depth--;
        }
      n_chars += (text[i] & 0xc0) != 0x80;
      if (closers[i] != 0 && opens_type_list (text, i))
        {
          List list = { i, closers[i], current, depth++, n_chars };

          current = lists->len;
          g_array_append_val (lists, list);
        }
    }
  return lists;
}

/* Deepest first, and of those the last, as the first arguments tend to say the most. */
static int
compare_lists (gconstpointer a, gconstpointer b)
{
  const List *x = *(List *const *) a, *y = *(List *const *) b;

  if (x->depth != y->depth)
    return x->depth > y->depth ? -1 : 1;
  return x->open > y->open ? -1 : x->open < y->open;
}

/* Returns the length of the plain items that start @items and fit in @room, with their commas. */
static gsize
measure_first_items (const char *items, gsize room)
{
  gsize length = 0;

  for (gsize i = 0; i + 2 <= room && strchr ("{}[]<>()\"", items[i]) == NULL; i++)
    if (items[i] == ',' && items[i + 1] == ' ')
      length = i + 2;
  return length;
}

/* Folds lists until @excess characters are saved. A folded list is left with one character. */
static void
fold_lists (const char *text, GArray *lists, gsize excess)
{
  g_autoptr (GPtrArray) order = g_ptr_array_sized_new (lists->len);
  gsize n_saved = 0;

  for (guint i = 0; i < lists->len; i++)
    g_ptr_array_add (order, &g_array_index (lists, List, i));
  g_ptr_array_sort (order, compare_lists);

  for (guint i = 0; i < order->len && n_saved < excess; i++)
    {
      List *list = order->pdata[i];

      if (list->n_chars <= 1)
        continue;
      n_saved += list->n_chars - list->n_saved - 1;
      if (list->parent != FLG_NONE)
        g_array_index (lists, List, list->parent).n_saved += list->n_chars - 1;
      list->is_folded = TRUE;

      /* Long tuples would all look the same, with room to spare. */
      if (n_saved > excess)
        list->n_kept = measure_first_items (text + list->open + 1, n_saved - excess);
    }
}

static GString *
print_folded (const char *text, GArray *lists)
{
  GString *out = g_string_new (NULL);
  gsize done = 0;

  for (guint i = 0; i < lists->len; i++)
    {
      const List *list = &g_array_index (lists, List, i);

      if (list->is_folded && list->open >= done)
        {
          g_string_append_len (out, text + done, list->open + 1 + list->n_kept - done);
          g_string_append (out, ELLIPSIS);
          done = list->close;
        }
    }
  return g_string_append (out, text + done);
}

char *
flg_signature_fold (const char *text, gsize max_chars)
{
  g_autofree char *line = make_one_line (text);
  gsize n_chars = g_utf8_strlen (line, -1);
  g_autoptr (GArray) lists = NULL;
  GString *out;

  if (n_chars <= max_chars)
    return g_steal_pointer (&line);
  if (max_chars == 0)
    return g_strdup ("");

  lists = find_lists (line);
  fold_lists (line, lists, n_chars - max_chars);
  out = print_folded (line, lists);
  if ((gsize) g_utf8_strlen (out->str, -1) > max_chars)
    {
      g_string_truncate (out, g_utf8_offset_to_pointer (out->str, max_chars - 1) - out->str);
      if (!g_str_has_suffix (out->str, ELLIPSIS))
        g_string_append (out, ELLIPSIS);
    }
  return g_string_free (out, FALSE);
}

char *
flg_signature_shorten (const char *text, gsize max_chars)
{
  static GRegex *qualifiers;
  g_autofree char *bare = NULL;

  if (g_once_init_enter (&qualifiers))
    g_once_init_leave (
        &qualifiers,
        g_regex_new (
            "(?<=[:{(, ])(?:[A-Z]\\w*+\\.)++(?=[\\pL_])|(?<=[<(,& ])(?:\\w++::)++(?=[\\pL_])",
            G_REGEX_OPTIMIZE, 0, NULL));

  if ((gsize) g_utf8_strlen (text, -1) > max_chars)
    bare = g_regex_replace_literal (qualifiers, text, -1, 0, "", 0, NULL);
  return flg_signature_fold (bare != NULL ? bare : text, max_chars);
}
