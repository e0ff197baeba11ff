/* Writes folded stacks, each distinct one once. */

#include "config.h"

#include <glib/gi18n.h>

#include "flg-collapsed-stacks.h"
#include "flg-folded.h"
#include "flg-weight.h"
#include "flg-writers.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

typedef struct
{
  FlgCollapsedStacks collapsed;
  gint64 *weights; /* by path */
  GString *line;
} Writer;

static void
writer_clear (Writer *self)
{
  flg_collapsed_stacks_clear (&self->collapsed);
  g_free (self->weights);
  g_string_free (self->line, TRUE);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Writer, writer_clear)

/* The format has no escapes, so what would end a name or a line is replaced. */
static char *
dup_safe_name (const char *name)
{
  return g_strdelimit (g_strdelimit (g_strdup (name), ";", ':'), "\n\r", ' ');
}

static gboolean
make_names_safe (GPtrArray *names, const char *file, GPtrArray *warnings, GError **error)
{
  g_autoptr (GHashTable) originals = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, g_free);
  guint n_changed = 0;

  for (guint i = 0; i < names->len; i++)
    {
      g_autofree char *name = names->pdata[i];
      const char *safe = names->pdata[i] = dup_safe_name (name);
      const char *other = g_hash_table_lookup (originals, safe);

      if (name[0] == '\0')
        return flg_fail (error, FLG_ERROR_INVALID,
                         _ ("%s: the folded format cannot hold a frame without a name"), file);
      if (other != NULL && !g_str_equal (other, name))
        return flg_fail (error, FLG_ERROR_INVALID,
                         _ ("%s: the folded format cannot tell “%s” from “%s”"), file, other, name);
      if (other == NULL)
        {
          n_changed += !g_str_equal (safe, name);
          g_hash_table_insert (originals, (char *) safe, g_steal_pointer (&name));
        }
    }

  if (n_changed > 0 && warnings != NULL)
    g_ptr_array_add (
        warnings, g_strdup_printf (
                      ngettext ("Folded stacks have no escapes, so in %u name, “;” became “:” or "
                                "a line break became a space",
                                "Folded stacks have no escapes, so in %u names, “;” became “:” "
                                "or a line break became a space",
                                n_changed),
                      n_changed));
  return TRUE;
}

/* Leaves the line in self->line, and returns the size of its stack. */
static gsize
format_line (Writer *self, FlgId path)
{
  const GArray *names = flg_collapsed_stacks_walk (&self->collapsed, path);
  g_autofree char *weight = flg_weight_format_exact (self->collapsed.metric, self->weights[path]);
  gsize stack_size;

  g_string_truncate (self->line, 0);
  for (guint i = names->len; i-- > 0;)
    {
      g_string_append (self->line, self->collapsed.names->pdata[g_array_index (names, FlgId, i)]);
      g_string_append_c (self->line, i > 0 ? ';' : ' ');
    }
  stack_size = self->line->len - 1;
  g_string_append_c (g_string_append (self->line, weight), '\n');
  return stack_size;
}

/* Asks the reader whether it would take the bare lines for anything but what they are. */
static gboolean
needs_mark (Writer *self)
{
  g_autoptr (GString) start = g_string_new (NULL);
  FlgHead head;

  for (FlgId path = 0; path < self->collapsed.n_paths; path++)
    if (self->weights[path] != 0)
      {
        gsize stack_size = format_line (self, path);

        if (!flg_folded_is_plain_line ((FlgSlice){ self->line->str, self->line->len - 1 },
                                       stack_size))
          return TRUE;
        if (start->len < FLG_HEAD_SIZE)
          g_string_append_len (start, self->line->str, (gssize) self->line->len);
      }

  head = (FlgHead){ { start->str, MIN (start->len, FLG_HEAD_SIZE) }, start->len < FLG_HEAD_SIZE };
  return g_str_has_prefix (start->str, BYTE_ORDER_MARK) || flg_format_find_advice (&head) != NULL
         || flg_format_sniff (&head) != &flg_format_folded || !flg_folded_has_one_column (&head);
}

gboolean
flg_write_folded (const FlgProfile *profile, FlgOutput *output, GPtrArray *warnings, GError **error)
{
  g_auto (Writer) writer = { .line = g_string_new (NULL) };
  FlgCollapsedStacks *collapsed = &writer.collapsed;

  flg_collapsed_stacks_init (collapsed, profile, FLG_LEVEL_SPECIALIZATION);
  if (!make_names_safe (collapsed->names, flg_output_get_name (output), warnings, error))
    return FALSE;

  writer.weights = g_new0 (gint64, collapsed->n_paths);
  for (guint i = 0; i < profile->samples.n_rows; i++)
    writer.weights[collapsed->path_of_stack[profile->samples.stack[i]]] += collapsed->weights[i];

  if (needs_mark (&writer))
    flg_output_write (output, FLG_FOLDED_MARK "\n", -1);
  for (FlgId path = 0; path < collapsed->n_paths; path++)
    if (writer.weights[path] != 0)
      {
        format_line (&writer, path);
        flg_output_write (output, writer.line->str, (gssize) writer.line->len);
      }
  return TRUE;
}
