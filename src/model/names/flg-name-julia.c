/* Julia signatures: a callee, its arguments, and perhaps `where`. */

#include "flg-name-private.h"

typedef struct
{
  gsize start, end;
} Span;

/* Returns the offset of the first ` where ` outside brackets, or the end of @span. */
static gsize
find_where (const FlgNameText *name, Span span)
{
  for (gsize i = span.start; i < span.end; i = flg_name_text_step (name, i))
    if (flg_starts_with (name->text + i, " where "))
      return i;
  return span.end;
}

/* Returns the offset of the argument list, or 0 if no Julia callee comes before it. */
static gsize
find_arguments (const FlgNameText *name, gsize end)
{
  for (gsize i = 0; i < end; i = flg_name_text_step (name, i))
    {
      if (name->text[i] == '(' && name->closers[i] + 1 == end)
        return i;
      if (name->text[i] == ' ' || flg_starts_with (name->text + i, "::")
          || (name->text[i] == '<' && name->closers[i] != 0))
        break;
    }
  return 0;
}

/* `x::Int64` has the form of C++'s `ns::Type`, so one of its two sides has to tell. */
static gboolean
is_annotation (const char *argument, const char *colons)
{
  static const char *const types[] = { "Any",     "Bool",     "Char",   "Float32",
                                       "Float64", "Function", "Int32",  "Int64",
                                       "Module",  "Nothing",  "String", "Symbol",
                                       "UInt64",  "UInt8",    "typeof", NULL };
  const char *type = colons + 2, *end = type;

  if (argument == colons || g_ascii_isdigit (*argument) || strchr (":\"'-[", *argument) != NULL)
    return TRUE;
  while (flg_is_word_byte (*end))
    end++;
  return *end == '{' || (*end == '.' && end[1] != '.') || *type == '@'
         || (strchr (",;()", *end) != NULL && flg_is_among (type, end - type, types));
}

static gboolean
has_annotation (const FlgNameText *name, gsize open)
{
  const char *argument = name->text + open + 1;

  for (gsize i = open + 1; i < name->closers[open]; i = flg_name_text_step (name, i))
    {
      const char *p = name->text + i;

      if (*p == ',' || *p == ';')
        argument = p + 1 + (p[1] == ' ');
      else if (flg_starts_with (p, "::") && is_annotation (argument, p))
        return TRUE;
    }
  return FALSE;
}

/* Without annotated arguments, only the callee can tell Julia's `f()` from C++'s. */
static gboolean
is_julia_callee (const char *text, gsize length)
{
  return flg_starts_with (text, "ROOT()") || flg_starts_with (text, "(::")
         || flg_starts_with (text, "var\"") || flg_starts_with (text, "Base.")
         || flg_starts_with (text, "Core.") || flg_starts_with (text, "Main.")
         || (text[length - 1] == '!' && !flg_starts_with (text, "operator"))
         || (text[length - 1] == '}' && text[0] != '{');
}

/* If @span is @prefix, which ends in a bracket, and that bracket's list, narrows it to the list. */
static gboolean
unwrap (const FlgNameText *name, Span *span, const char *prefix)
{
  gsize inside = span->start + strlen (prefix);

  if (!flg_starts_with (name->text + span->start, prefix)
      || name->closers[inside - 1] + 1 != span->end || inside + 1 >= span->end)
    return FALSE;
  *span = (Span){ inside, span->end - 1 };
  span->end = find_where (name, *span);
  return TRUE;
}

static void
append_without_parameters (GString *out, const FlgNameText *name, Span span)
{
  for (gsize i = span.start; i < span.end; i = flg_name_text_step (name, i))
    if (name->text[i] != '{' || name->closers[i] == 0)
      g_string_append_len (out, name->text + i, flg_name_text_step (name, i) - i);
}

static void
assign_unquoted (GString *out, const char *name)
{
  static const char *const quotes[][2] = { { "var\"", "\"" }, { ":(", ")" }, { ":", "" } };
  gsize length = strlen (name);

  g_string_assign (out, name);
  for (guint i = 0; i < G_N_ELEMENTS (quotes); i++)
    {
      gsize before = strlen (quotes[i][0]), after = strlen (quotes[i][1]);

      if (length > before + after && flg_starts_with (name, quotes[i][0])
          && g_str_has_suffix (name, quotes[i][1]))
        {
          g_string_erase (g_string_truncate (out, length - after), 0, before);
          return;
        }
    }
}

void
flg_name_split_julia (FlgName *self, const char *function)
{
  const char *bare = function;

  for (const char *p = function; flg_is_word_byte (*p) || (*p == '.' && p > bare); p++)
    if (*p == '.' && p[1] != '\0')
      bare = p + 1;

  if (bare > function)
    g_string_append_len (self->module, function, bare - 1 - function);
  assign_unquoted (self->short_name, bare);
}

gboolean
flg_name_parse_julia (FlgName *self, const FlgNameText *name)
{
  gsize end = find_where (name, (Span){ 0, name->length });
  Span callee = { 0, find_arguments (name, end) };
  gboolean is_object = FALSE;

  if (callee.end == 0
      || !(end < name->length || has_annotation (name, callee.end)
           || is_julia_callee (name->text, callee.end)))
    return FALSE;

  if (unwrap (name, &callee, "(") && flg_starts_with (name->text + callee.start, "::"))
    {
      callee.start += strlen ("::");
      is_object = !unwrap (name, &callee, "Type{") && !unwrap (name, &callee, "typeof(");
      if (flg_starts_with (name->text + callee.start, "<:"))
        callee.start += strlen ("<:");
    }
  append_without_parameters (self->function, name, callee);
  flg_name_split_julia (self, self->function->str);

  /* Calling a `Layer` is not constructing one. */
  if (is_object)
    g_string_append_c (g_string_prepend (self->function, "(::"), ')');
  self->has_signature = TRUE;
  return TRUE;
}
