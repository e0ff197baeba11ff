/* Go, Java, Julia without arguments, and every name that has no structure at all. */

#include "flg-name-private.h"

/* Returns where the parameters of `f(int)` or `A.f(I)V` start, or the end of the name. */
static gsize
find_parameters (const FlgNameText *name)
{
  for (gsize i = 0; i < name->length; i = flg_name_text_step (name, i))
    if (i > 0 && name->text[i] == '(' && name->closers[i] != 0
        && (flg_is_word_byte (name->text[i - 1]) || name->text[i - 1] == '>'))
      {
        const char *rest = name->text + name->closers[i] + 1;
        gboolean is_descriptor = strchr ("BCDFIJLSVZ[", *rest) != NULL && !strchr (rest, ' ');

        return *rest == '\0' || is_descriptor ? i : name->length;
      }
  return name->length;
}

static gboolean
is_file_name (const char *text)
{
  static const char *const suffixes[] = { "c",  "cc",  "cpp",  "dll", "dylib", "exe",
                                          "h",  "hpp", "html", "jl",  "js",    "py",
                                          "rb", "rs",  "so",   "tcc", NULL };
  const char *dot = strrchr (text, '.');

  return flg_is_among (dot + 1, strlen (dot + 1), suffixes) || strstr (text, ".so.") != NULL;
}

/* Returns the dot that ends the path in `a/b.c` or the first word of `a.b.c`, or NULL. */
static const char *
find_first_dot (const char *text, const char **last_segment)
{
  const char *dot = NULL;

  *last_segment = text;
  if (!g_ascii_isalpha (*text))
    return NULL;

  for (const char *p = text; flg_is_word_byte (*p) || (*p && strchr ("./-%~", *p)); p++)
    if (*p == '/' && (p[-1] != '.' && flg_is_word_byte (p[1])))
      {
        *last_segment = p + 1;
        dot = NULL;
      }
    else if (dot == NULL && (*p == '.' || flg_starts_with (p + 1, ":.")))
      dot = *p == '.' ? p : p + 2;

  return dot == NULL || dot[1] == '\0' || g_ascii_isdigit (dot[1]) ? NULL : dot;
}

/* Returns the class in `java.util.Map.get` or `java/util/Map.get`, or NULL. */
static const char *
find_java_class (const char *text, const char *last_segment, const char *first_dot)
{
  const char *method = strrchr (text, '.');

  /* The host in a Go import path has a dot. */
  if (last_segment > text)
    return g_ascii_isupper (*last_segment) && strchr (text, '.') == first_dot ? last_segment : NULL;

  /* Go has one word before a type, and numbers its closures. */
  if (g_ascii_isupper (first_dot[1]) || strpbrk (text, "([") != NULL
      || (flg_starts_with (method, ".func") && g_ascii_isdigit (method[strlen (".func")])))
    return strchr (text, '$') != NULL ? first_dot + 1 : NULL;

  for (const char *p = first_dot; p < method; p++)
    if (*p == '.' && g_ascii_isupper (p[1]))
      return p + 1;
  return NULL;
}

static void
split_java (FlgName *self, const char *class_name)
{
  g_string_append_len (self->module, self->function->str, class_name - 1 - self->function->str);
  g_strdelimit (self->module->str, "/", '.');
  g_string_assign (self->short_name, class_name);
  g_string_replace (self->short_name, ":.", ".", 1);
}

static void
split_go (FlgName *self, const FlgNameText *name, gsize dot)
{
  gsize end = self->function->len;

  g_string_append_len (self->module, name->text, dot);
  g_string_truncate (self->function, dot + 1);
  for (gsize i = dot + 1; i < end; i++)
    {
      char c = name->text[i];

      if (c == '[' && name->closers[i] != 0 && flg_is_word_byte (name->text[i - 1]))
        {
          /* The runtime writes `[...]` for every instantiation alike. */
          self->has_signature |= !flg_starts_with (name->text + i, "[...]");
          i = name->closers[i];
          continue;
        }
      g_string_append_c (self->function, c);
      if (strchr ("(*)", c) == NULL)
        g_string_append_c (self->short_name, c);
    }
}

static gboolean
has_space_outside_brackets (const FlgNameText *name)
{
  for (gsize i = 0; i < name->length; i = flg_name_text_step (name, i))
    if (name->text[i] == ' ')
      return TRUE;
  return FALSE;
}

void
flg_name_parse_dotted (FlgName *self, const FlgNameText *name)
{
  const char *text, *dot, *last_segment, *class_name;

  text = g_string_append_len (self->function, name->text, find_parameters (name))->str;
  dot = find_first_dot (text, &last_segment);
  if (dot == NULL || is_file_name (text) || has_space_outside_brackets (name))
    return;

  if (g_ascii_isupper (*text) && last_segment == text)
    flg_name_split_julia (self, text);
  else if ((class_name = find_java_class (text, last_segment, dot)) != NULL)
    split_java (self, class_name);
  else
    split_go (self, name, dot - text);
}
