#include "flg-terms.h"

typedef struct
{
  const char *open, *separator, *close, *folded;
} Syntax;

static const Syntax syntaxes[FLG_N_TERM_KINDS] = {
  [FLG_TERM_JOIN] = { "", "", "", "" },
  [FLG_TERM_BRACES] = { "{", ", ", "}", "{…}" },
  [FLG_TERM_PARENS] = { "(", ", ", ")", "(…)" },
  [FLG_TERM_CALL] = { "(::", ", ::", ")", "(…)" },
};

typedef struct
{
  const FlgTerm *term;
  guint n_printed;
} Visit;

typedef struct
{
  const FlgTerms *terms;
  const FlgStrings *strings;
  GString *out;
  GArray *visits;
  guint depth, max_depth; /* in brackets */
} Printer;

static void
enter (Printer *self, FlgId id)
{
  const FlgTerm *term = &self->terms->rows[id];
  const Syntax *syntax = &syntaxes[term->kind];
  gboolean nests = term->kind != FLG_TERM_JOIN;

  g_string_append (self->out, flg_strings_get (self->strings, term->head));
  if (term->n_children == 0)
    {
      g_string_append_len (self->out, syntax->open, nests ? 1 : 0);
      g_string_append (self->out, syntax->close);
    }
  else if (nests && self->depth == self->max_depth)
    g_string_append (self->out, syntax->folded);
  else
    {
      Visit visit = { term, 0 };

      g_string_append (self->out, syntax->open);
      g_array_append_val (self->visits, visit);
      self->depth += nests;
    }
}

/* Returns FALSE as soon as the text is too long. Steps are counted too, as empty terms can
 * multiply without printing anything. */
static gboolean
print_to_depth (Printer *self, FlgId root, gsize origin, guint max_depth)
{
  g_string_truncate (self->out, origin);
  g_array_set_size (self->visits, 0);
  self->depth = 0;
  self->max_depth = max_depth;
  enter (self, root);

  for (guint steps = 0; self->visits->len > 0; steps++)
    {
      Visit *visit = &g_array_index (self->visits, Visit, self->visits->len - 1);
      const FlgTerm *term = visit->term;

      if (self->out->len - origin > FLG_MAX_TERM_LENGTH || steps > 4 * FLG_MAX_TERM_LENGTH)
        return FALSE;

      if (visit->n_printed == term->n_children)
        {
          g_string_append (self->out, syntaxes[term->kind].close);
          self->depth -= term->kind != FLG_TERM_JOIN;
          g_array_set_size (self->visits, self->visits->len - 1);
          continue;
        }
      if (visit->n_printed > 0)
        g_string_append (self->out, syntaxes[term->kind].separator);
      enter (self, self->terms->children[term->first_child + visit->n_printed++]);
    }
  return TRUE;
}

void
flg_terms_print (const FlgTerms *self, const FlgStrings *strings, FlgId term, GString *out)
{
  g_autoptr (GArray) visits = g_array_sized_new (FALSE, FALSE, sizeof (Visit), 16);
  Printer printer = { self, strings, out, visits };
  gsize origin = out->len;

  if (print_to_depth (&printer, term, origin, G_MAXUINT))
    return;

  /* Nobody reads more levels than these of a text that is still this long. */
  for (guint depth = 8; depth > 0; depth /= 2)
    if (print_to_depth (&printer, term, origin, depth))
      return;
  g_string_append (out, "…");
}
