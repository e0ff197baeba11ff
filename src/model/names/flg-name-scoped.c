/* C++ and Rust: scopes joined by `::`, with type lists in angle brackets. */

#include "flg-name-private.h"

/* One part of a path, by its offset in the function's name. */
typedef struct
{
  gsize start;
  gboolean had_list; /* so it is a type or a function, not a namespace */
} Scope;

typedef struct
{
  const FlgNameText *name;
  GString *out;
  GArray *scopes;
  gsize offset;
  gsize kept_until;  /* the end of the `<T as Trait>` or `{lambda()#1}` being copied */
  gsize after_space; /* in @out: where the name starts if a return type came first */
  gsize path_start;  /* in @out: after words such as `thunk to` */
  gboolean in_operator, has_types;
} Parser;

static Scope *
get_scope (Parser *self, guint from_end)
{
  return &g_array_index (self->scopes, Scope, self->scopes->len - 1 - from_end);
}

static void
begin_scope (Parser *self)
{
  Scope scope = { self->out->len };

  g_array_append_val (self->scopes, scope);
}

static void
copy (Parser *self, gsize length)
{
  g_string_append_len (self->out, self->name->text + self->offset, length);
  self->offset += length;
}

static gboolean
is_scoped (const FlgNameText *name)
{
  for (gsize i = 0; i < name->length; i = flg_name_text_step (name, i))
    if (flg_starts_with (name->text + i, "::") || flg_brackets_measure_operator (name->text, i) > 0
        || (i > 0 && name->text[i] == '<' && name->closers[i] != 0
            && flg_is_word_byte (name->text[i - 1])))
      return TRUE;
  return FALSE;
}

static gboolean
is_turbofish (const Parser *self)
{
  const char *p = self->name->text + self->offset;

  /* The last two are Java's constructors, as perf's map files name them. */
  return flg_starts_with (p, "::<") && self->name->closers[self->offset + 2] != 0
         && !flg_starts_with (p, "::<impl ") && !flg_starts_with (p, "::<init>")
         && !flg_starts_with (p, "::<clinit>");
}

static void
skip_qualifiers (Parser *self)
{
  static const char *const qualifiers[] = { " const", " volatile", " &&", " &", " noexcept" };

  for (guint i = 0; i < G_N_ELEMENTS (qualifiers); i++)
    if (flg_starts_with (self->name->text + self->offset, qualifiers[i]))
      self->offset += strlen (qualifiers[i]);
}

/* Whether the list at the offset belongs to the word before it, rather than being a name. */
static gboolean
list_is_attached (const Parser *self)
{
  const char *p = self->name->text + self->offset;

  if (*p == '[')
    return self->offset > 0 && flg_is_word_byte (p[-1]) && !self->in_operator;
  if (*p != '<' && *p != '(')
    return FALSE;
  return self->in_operator
         || (self->offset > 0 && (flg_is_word_byte (p[-1]) || strchr (">]'", p[-1]) != NULL));
}

static void
drop_list (Parser *self)
{
  char bracket = self->name->text[self->offset];

  self->offset = flg_name_text_step (self->name, self->offset);
  self->has_types |= bracket == '<';
  if (bracket != '[' && self->offset > self->kept_until)
    get_scope (self, 0)->had_list = TRUE;
  if (bracket == '(')
    {
      skip_qualifiers (self);
      self->in_operator = FALSE;
    }
}

/* A space outside all brackets ends a return type, or words that describe the symbol. */
static void
take_space (Parser *self)
{
  const char *word = self->out->str + self->after_space;
  gboolean describes =
      g_str_equal (word, "to") || g_str_equal (word, "for") || g_str_has_suffix (word, ":");

  copy (self, 1 + strspn (self->name->text + self->offset + 1, "*&"));
  self->after_space = self->out->len;
  if (describes)
    self->path_start = self->out->len;
  g_array_set_size (self->scopes, 0);
  begin_scope (self);
}

static void
take_next (Parser *self)
{
  const char *p = self->name->text + self->offset;
  gsize close = self->name->closers[self->offset];
  gsize operator_length = flg_brackets_measure_operator (self->name->text, self->offset);
  gboolean is_outside = self->offset >= self->kept_until;

  if (operator_length > 0)
    {
      copy (self, operator_length);
      self->in_operator = is_outside;
    }
  else if (is_turbofish (self))
    {
      self->offset = flg_name_text_step (self->name, self->offset + 2);
      self->has_types = TRUE;
    }
  else if (close != 0 && list_is_attached (self))
    drop_list (self);
  else if (self->in_operator && flg_starts_with (p, " <"))
    self->offset++;
  else if (is_outside && !self->in_operator && flg_starts_with (p, "::"))
    {
      copy (self, 2);
      begin_scope (self);
    }
  else if (is_outside && !self->in_operator && *p == ' ' && p[1] != '\0'
           && (strchr ("([", p[1]) == NULL || flg_starts_with (p, " (anonymous namespace)")))
    take_space (self);
  else
    {
      /* A name that was cut short has no scopes after the bracket that stayed open. */
      if (close == 0 && is_outside && strchr ("(<[{", *p) != NULL)
        close = self->name->length;
      self->kept_until = MAX (self->kept_until, close + 1);
      copy (self, 1);
    }
}

/* Returns the length of the identifier at @p if `::` follows it, else 0. */
static gsize
measure_root (const char *p)
{
  gsize length = 0;

  while (flg_is_word_byte (p[length]))
    length++;
  return flg_starts_with (p + length, "::") ? length : 0;
}

static const char *
skip_type_prefix (const char *type)
{
  static const char *const words[] = { "mut ", "const ", "dyn " };

  type += strspn (type, "<&*[(");
  for (guint i = 0; i < G_N_ELEMENTS (words); i++)
    if (flg_starts_with (type, words[i]))
      type += strlen (words[i]);
  return type + strspn (type, "[(");
}

/* The standard library cannot implement another crate's trait, so then that crate is the owner. */
static const char *
find_owning_crate (const char *path)
{
  static const char *const standard[] = { "std", "core", "alloc", NULL };
  const char *type = skip_type_prefix (path);
  const char *trait = g_strrstr (path, " as ");
  gsize length = measure_root (type);

  if (trait == NULL)
    return type;
  trait += strlen (" as ");
  if (length == 0
      || (flg_is_among (type, length, standard) && measure_root (trait) > 0
          && !flg_is_among (trait, measure_root (trait), standard)))
    return trait;
  return type;
}

static void
find_module (Parser *self, GString *module)
{
  const Scope *first = &g_array_index (self->scopes, Scope, 0);
  const char *root = self->out->str + first->start;

  if (*root == '<')
    root = find_owning_crate (root);
  if (!first->had_list)
    g_string_append_len (module, root, measure_root (root));
}

static char *
dup_scope (Parser *self, guint from_end)
{
  gsize start = get_scope (self, from_end)->start;
  gsize end = from_end == 0 ? self->out->len : get_scope (self, from_end - 1)->start - 2;

  return g_strndup (self->out->str + start, end - start);
}

/* Appends `Map` for `<iter::Map as Iterator>` or `<impl Iterator for iter::Map>`. */
static void
append_bare_type (GString *out, const char *scope)
{
  const char *type = strstr (scope, " for "), *end, *colons;

  type = type != NULL ? type + strlen (" for ") : scope + strspn (scope, "<");
  if (flg_starts_with (type, "impl "))
    type += strlen ("impl ");
  end = strstr (type, " as ");
  if (end == NULL)
    end = type + strcspn (type, ">");

  colons = g_strrstr_len (type, end - type, "::");
  if (colons != NULL)
    {
      type = colons + 2;
      end = type + MIN (strcspn (type, "]);,"), (gsize) (end - type));
    }
  g_string_append_len (out, type, end - type);
}

static gboolean
is_anonymous (const char *scope)
{
  return *scope == '{' || flg_starts_with (scope, "$_") || flg_starts_with (scope, "'lambda")
         || flg_starts_with (scope, "(lambda ");
}

/* The last scope, after the type or the function that it belongs to. */
static void
find_short_name (Parser *self, GString *out)
{
  g_autofree char *last = dup_scope (self, 0);

  for (guint i = 1; i < self->scopes->len; i++)
    {
      g_autofree char *owner = dup_scope (self, i);

      if (is_anonymous (owner))
        {
          if (g_str_equal (last, "operator()"))
            {
              g_free (last);
              last = g_steal_pointer (&owner);
            }
          continue;
        }

      if (*owner == '<')
        append_bare_type (out, owner);
      else if (g_ascii_isupper (owner[*owner == '_']) || get_scope (self, i)->had_list
               || is_anonymous (last))
        g_string_append (out, owner);
      break;
    }
  g_string_append_printf (out, "%s%s", out->len > 0 ? "::" : "", last);
}

gboolean
flg_name_parse_scoped (FlgName *self, const FlgNameText *name)
{
  g_autoptr (GArray) scopes = NULL;
  Parser parser = { name, self->function };

  if (!is_scoped (name))
    return FALSE;

  scopes = g_array_new (FALSE, FALSE, sizeof (Scope));
  parser.scopes = scopes;
  begin_scope (&parser);
  while (parser.offset < name->length)
    take_next (&parser);

  self->has_signature = parser.has_types;
  find_module (&parser, self->module);

  /* Words before a name without any list are prose, and may be all that tells two names apart. */
  if (parser.after_space > 0 && !get_scope (&parser, 0)->had_list && !parser.has_types)
    return TRUE;

  find_short_name (&parser, self->short_name);
  g_string_erase (self->function, parser.path_start, parser.after_space - parser.path_start);
  return TRUE;
}
