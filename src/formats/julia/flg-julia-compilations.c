#include "flg-julia-compilations.h"

#include <string.h>

#include "flg-brackets.h"

typedef struct
{
  const char *text;
  const guint32 *closers;
} Tuple;

/* Returns the offset of the first @character outside brackets, or @end. */
static gsize
find_outside (const Tuple *self, gsize start, gsize end, char character)
{
  for (gsize i = start; i < end; i++)
    if (self->text[i] == character)
      return i;
    else if (self->text[i] != '<')
      i = MAX (i, self->closers[i]);
  return end;
}

/* Whether the range is @opening, which ends in a bracket, and the list of that bracket. */
static gboolean
is_wrapped (const Tuple *self, gsize start, gsize end, const char *opening)
{
  gsize length = strlen (opening);

  return end - start > length + 1 && strncmp (self->text + start, opening, length) == 0
         && self->closers[start + length - 1] == end - 1;
}

static void
append_callee (const Tuple *self, gsize start, gsize end, GString *call)
{
  const char *before = "(::", *after = ")";

  if (is_wrapped (self, start, end, "typeof(") || is_wrapped (self, start, end, "Type{"))
    {
      start += strcspn (self->text + start, "({") + 1;
      end--;
      before = "(";
      if (find_outside (self, start, end, ' ') == end)
        before = after = "";
    }
  g_string_append (call, before);
  g_string_append_len (call, self->text + start, (gssize) (end - start));
  g_string_append (call, after);
}

gboolean
flg_julia_write_tuple_as_call (FlgSlice tuple, GString *call)
{
  g_autofree char *text = g_strndup (tuple.data, tuple.size);
  g_autofree guint32 *closers = flg_brackets_match (text, strlen (text));
  Tuple self = { text, closers };
  gsize start = strlen ("Tuple{"), end, comma;
  const char *separator = "::";

  if (g_str_equal (text, "Tuple{}"))
    {
      g_string_assign (call, "top-level scope");
      return TRUE;
    }
  if (!g_str_has_prefix (text, "Tuple{"))
    return FALSE;
  end = closers[start - 1];
  if (end <= start || (text[end + 1] != '\0' && !g_str_has_prefix (text + end + 1, " where ")))
    return FALSE;

  comma = find_outside (&self, start, end, ',');
  append_callee (&self, start, comma, g_string_truncate (call, 0));
  g_string_append_c (call, '(');
  while (comma < end)
    {
      start = comma + 1 + strspn (text + comma + 1, " ");
      comma = find_outside (&self, start, end, ',');
      g_string_append (call, separator);
      g_string_append_len (call, text + start, (gssize) (comma - start));
      separator = ", ::";
    }
  g_string_append (g_string_append_c (call, ')'), text + end + 1);
  return TRUE;
}

guint
flg_julia_add_compile_metric (FlgBuilder *builder, const char *name, FlgUnit unit,
                              FlgMetricKind kind)
{
  FlgMetric metric = { flg_builder_add_string (builder, name, -1), unit, kind,
                       .counts_calls = TRUE };

  return flg_builder_add_metric (builder, &metric);
}

gboolean
flg_julia_add_compilation (FlgBuilder *builder, const char *call, const gint64 *weights,
                           GError **error)
{
  FlgFrame frame = { flg_julia_add_symbol (builder, call, "", 0) };
  FlgSample sample = FLG_SAMPLE_INIT;

  sample.stack =
      flg_builder_add_call (builder, FLG_NONE, flg_builder_add_frame (builder, &frame), 1);
  return flg_builder_add_sample (builder, &sample, weights, error);
}
