#include "flg-julia-constants.h"

typedef struct
{
  GString *signature, *constants;
  const char *copied;   /* the signature has all that is before this */
  const char *argument; /* the start of the current one */
  const char *type;     /* its last `::` so far */
} Splitter;

static void
append_on_one_line (GString *out, const char *text, const char *end)
{
  for (; text < end; text++)
    if (*text == '\n')
      {
        while (text + 1 < end && text[1] == ' ')
          text++;
        g_string_append_c (out, ' ');
      }
    else
      g_string_append_c (out, *text);
}

static void
end_argument (Splitter *self, const char *end)
{
  if (self->type != NULL && self->type > self->argument)
    {
      g_string_append_len (self->signature, self->copied, self->argument - self->copied);
      self->copied = self->type;
      if (self->constants->len > 0)
        g_string_append (self->constants, ", ");
      append_on_one_line (self->constants, self->argument, end);
    }
  self->type = NULL;
}

/* Constants are printed without quotes, so a string can hold anything. Returns FALSE if the
 * brackets do not pair up. */
static gboolean
split_arguments (Splitter *self, const char *name)
{
  gboolean in_arguments = FALSE;
  gssize depth = 0;

  for (const char *c = name; *c != '\0' && depth >= 0; c++)
    if (*c == '(' || *c == '[' || *c == '{')
      {
        if (depth++ == 0)
          {
            in_arguments = *c == '(' && c > name;
            self->argument = c + 1;
          }
      }
    else if (*c == ')' || *c == ']' || *c == '}')
      {
        if (--depth == 0)
          end_argument (self, c);
      }
    else if (depth == 1 && in_arguments && c[0] == ':' && c[1] == ':')
      self->type = c;
    else if (depth == 1 && self->type != NULL && c[0] == ',' && c[1] == ' ')
      {
        end_argument (self, c);
        self->argument = c + 2;
      }
  return depth == 0;
}

void
flg_julia_split_constants (const char *name, GString *signature, GString *constants)
{
  Splitter splitter = { signature, constants, name };

  g_string_truncate (signature, 0);
  g_string_truncate (constants, 0);
  if (split_arguments (&splitter, name))
    g_string_append (signature, splitter.copied);
  else
    {
      g_string_assign (signature, name);
      g_string_truncate (constants, 0);
    }
}
