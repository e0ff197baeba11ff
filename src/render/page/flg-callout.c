#include "config.h"

#include "flg-callout.h"

#include <glib/gi18n.h>
#include <string.h>

#include "flg-layout.h"
#include "flg-matches.h"
#include "flg-pattern.h"

#define NTH_PREFIX "@nth="

/* The length of a start such as `@module=`, or 0. */
static gsize
measure_selector (const char *pattern)
{
  return flg_pattern_is_selector (pattern) ? strcspn (pattern, "=") + 1 : 0;
}

/* Returns what follows the prefix, or NULL if that is malformed. */
static const char *
read_nth (const char *argument, guint *nth)
{
  g_autofree char *digits = NULL;
  guint64 number;

  if (!g_str_has_prefix (argument, NTH_PREFIX))
    return argument;
  argument += strlen (NTH_PREFIX);
  digits = g_strndup (argument, strcspn (argument, ":"));
  if (argument[strlen (digits)] != ':'
      || !g_ascii_string_to_unsigned (digits, 10, 1, G_MAXUINT, &number, NULL))
    return NULL;
  *nth = (guint) number;
  return argument + strlen (digits) + 1;
}

/* Backslashes are doubled only before an equals sign, so that a regular expression keeps its own.
 * Returns where the pattern ends. */
static const char *
read_pattern (const char *text, GString *pattern)
{
  while (*text != '\0')
    {
      gsize n_backslashes = strspn (text, "\\");
      gboolean is_equals = text[n_backslashes] == '=';

      g_string_append_len (pattern, text, (gssize) (is_equals ? n_backslashes / 2 : n_backslashes));
      text += n_backslashes;
      if (*text == '\0' || (is_equals && n_backslashes % 2 == 0))
        break;
      g_string_append_c (pattern, *text++);
    }
  return text;
}

gboolean
flg_callout_parse (FlgCallout *self, const char *argument, GError **error)
{
  g_autoptr (GString) pattern = NULL;
  const char *rest;
  gsize n_selector;

  *self = (FlgCallout){ 0 };
  rest = read_nth (argument, &self->nth);
  if (rest == NULL)
    return flg_fail (error, FLG_ERROR_USAGE,
                     _ ("The callout “%s” needs a number from 1 and a colon, as in %s"), argument,
                     NTH_PREFIX "2:parse");

  n_selector = measure_selector (rest);
  pattern = g_string_new_len (rest, (gssize) n_selector);
  rest = read_pattern (rest + n_selector, pattern);
  if (pattern->len == n_selector)
    return flg_fail (error, FLG_ERROR_USAGE,
                     _ ("The callout “%s” has no pattern; write an equals sign in a name as %s"),
                     argument, "\\=");

  self->pattern = g_strdup (pattern->str);
  self->text = rest[0] != '\0' && rest[1] != '\0' ? g_strdup (rest + 1) : NULL;
  return flg_pattern_check (self->pattern, error);
}

gboolean
flg_callout_check (const char *argument, GError **error)
{
  g_auto (FlgCallout) callout = { 0 };

  return flg_callout_parse (&callout, argument, error);
}

void
flg_callout_clear (FlgCallout *self)
{
  g_clear_pointer (&self->pattern, g_free);
  g_clear_pointer (&self->text, g_free);
}

char *
flg_callout_print (const FlgCallout *self)
{
  GString *argument = g_string_new (NULL);
  gsize n_selector = measure_selector (self->pattern);
  gboolean has_text = self->text != NULL && *self->text != '\0';

  if (self->nth > 0)
    g_string_append_printf (argument, NTH_PREFIX "%u:", self->nth);
  g_string_append_len (argument, self->pattern, (gssize) n_selector);
  for (const char *p = self->pattern + n_selector; *p != '\0'; p++)
    {
      char next = p[strspn (p, "\\")];

      if (next == '=' || (next == '\0' && has_text))
        g_string_append_c (argument, '\\');
      g_string_append_c (argument, *p);
    }
  if (has_text)
    g_string_append_printf (argument, "=%s", self->text);
  return g_string_free (argument, FALSE);
}

GArray *
flg_callout_list_nodes (const FlgCallout *self, FlgTree *tree, GCancellable *cancellable,
                        GError **error)
{
  g_autoptr (FlgMatches) matches =
      flg_matches_new_for_pattern (tree, self->pattern, cancellable, error);
  GArray *nodes;

  if (matches == NULL)
    return NULL;

  nodes = g_array_new (FALSE, FALSE, sizeof (FlgId));
  g_array_append_vals (nodes, matches->nodes, matches->n_nodes);
  flg_layout_sort_widest_first (tree, nodes);
  if (self->nth > 0 && nodes->len > 0)
    {
      g_array_remove_range (nodes, 0, MIN (self->nth - 1, nodes->len));
      g_array_set_size (nodes, MIN (nodes->len, 1));
    }
  return nodes;
}

char *
flg_callout_print_for_node (FlgTree *tree, FlgId node, const char *text)
{
  g_auto (FlgCallout) callout = {
    .pattern = flg_pattern_for_frame (tree->profile, tree->frame[node], tree->level),
    .text = g_strdup (text),
  };
  g_autoptr (GArray) nodes = flg_callout_list_nodes (&callout, tree, NULL, NULL);

  for (guint i = 1; nodes != NULL && i < nodes->len; i++)
    if (g_array_index (nodes, FlgId, i) == node)
      callout.nth = i + 1;
  return flg_callout_print (&callout);
}
