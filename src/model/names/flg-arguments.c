#include "flg-arguments.h"

#include "flg-name-private.h"

static void
add_item (GPtrArray *items, const char *first, const char *end)
{
  first += strspn (first, " ");
  if (flg_starts_with (first, "::"))
    first += strlen ("::");
  if (first < end)
    g_ptr_array_add (items, g_strndup (first, end - first));
}

static void
add_list (GPtrArray *items, const FlgNameText *name, gsize open, guint max_arguments)
{
  gsize close = name->closers[open], first = open + 1;

  for (gsize i = first; i < close && items->len < max_arguments; i = flg_name_text_step (name, i))
    if (name->text[i] == ',')
      {
        add_item (items, name->text + first, name->text + i);
        first = i + 1;
      }
  add_item (items, name->text + first, name->text + close);
}

/* The last list before any `where`, as a callable object has one of its own in front. */
static gssize
find_julia_arguments (const FlgNameText *name)
{
  gssize found = -1;

  for (gsize i = 0; i < name->length && !flg_starts_with (name->text + i, " where ");
       i = flg_name_text_step (name, i))
    if (name->closers[i] != 0
        && (flg_starts_with (name->text + i, "(::") || (found >= 0 && name->text[i] == '(')))
      found = (gssize) i;
  return found;
}

GPtrArray *
flg_arguments_split (const char *signature, guint max_arguments)
{
  gsize length = strlen (signature);
  g_autofree guint32 *closers = flg_brackets_match (signature, length);
  const FlgNameText name = { signature, length, closers };
  GPtrArray *items = g_ptr_array_new_with_free_func (g_free);
  gssize open = find_julia_arguments (&name);

  g_ptr_array_add (items, g_strndup (signature, MAX (open, 0)));
  if (open >= 0)
    add_list (items, &name, open, max_arguments);

  for (gsize i = 0; open < 0 && i < length && items->len <= max_arguments;
       i = flg_name_text_step (&name, i))
    if (closers[i] != 0
        && (signature[i] == '<' || (signature[i] == '[' && i > 0 && signature[i - 1] != ' ')))
      add_list (items, &name, i, max_arguments);
  return items;
}
