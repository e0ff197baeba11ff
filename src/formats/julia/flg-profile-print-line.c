#include "flg-profile-print-line.h"

#include <string.h>

#include "flg-brackets.h"
#include "flg-name.h"
#include "flg-transcript.h"

static const char *
skip_blanks (const char *text)
{
  return text + strspn (text, " \t");
}

gboolean
flg_printed_is_tree_header (const char *line)
{
  return g_str_has_prefix (skip_blanks (line), "Overhead ╎ ");
}

gboolean
flg_printed_is_flat_header (const char *line)
{
  line = skip_blanks (line);
  return flg_transcript_take (&line, "Count ")
         && g_str_has_prefix (skip_blanks (line), "Overhead File");
}

gboolean
flg_printed_parse_node (const char *line, FlgPrintedNode *node)
{
  gint64 extra_depth = 0;

  node->overhead = 0;
  line = skip_blanks (line);
  flg_transcript_take_count (&line, &node->overhead);
  if (!flg_transcript_take (&line, "╎"))
    return FALSE;

  node->depth = (gint64) flg_transcript_skip_indent (&line);
  if (*line == '+')
    {
      const char *plus = line++;

      if (!flg_transcript_take_count (&line, &extra_depth) || !flg_transcript_take (&line, " "))
        return FALSE;
      node->depth += (line - plus) + extra_depth;
    }
  if (!flg_transcript_take_count (&line, &node->count))
    return FALSE;
  node->place = skip_blanks (line);
  return node->place > line;
}

static void
take_thread (const char **cursor, FlgPrintedHeading *heading)
{
  const char *text = *cursor;

  if (!flg_transcript_take (&text, "Thread ")
      || !flg_transcript_take_count (&text, &heading->thread))
    return;
  if (g_str_has_prefix (text, " (") && strchr (text, ')') != NULL)
    {
      heading->pool = text + strlen (" (");
      text = strchr (text, ')') + 1;
    }
  *cursor = skip_blanks (text);
}

gboolean
flg_printed_parse_heading (const char *line, FlgPrintedHeading *heading)
{
  *heading = (FlgPrintedHeading){ .thread = -1, .total = -1, .utilization = -1 };
  line = skip_blanks (line);

  take_thread (&line, heading);
  if (flg_transcript_take (&line, "Task 0x"))
    {
      char *end;

      heading->task = g_ascii_strtoull (line, &end, 16);
      heading->has_task = TRUE;
      line = skip_blanks (end);
    }
  take_thread (&line, heading);

  if (!flg_transcript_take (&line, "Total snapshots: "))
    return *line == '\0' && (heading->thread >= 0 || heading->has_task);
  if (!flg_transcript_take_count (&line, &heading->total))
    return FALSE;

  if (flg_transcript_take (&line, ". Utilization: "))
    flg_transcript_take_count (&line, &heading->utilization);
  return TRUE;
}

gboolean
flg_printed_parse_total_bytes (const char *line, gint64 *total)
{
  line = skip_blanks (line);
  return flg_transcript_take (&line, "Total bytes: ") && flg_transcript_take_count (&line, total);
}

/* Julia cuts lines at the width of the terminal. What is left of a signature would pass for a
 * function of its own. */
static void
drop_cut_arguments (GString *name)
{
  g_autofree guint32 *closers = flg_brackets_match (name->str, name->len);

  for (gsize i = 0; i < name->len; i = MAX (i, closers[i]) + 1)
    if (name->str[i] == '(' && i > 0)
      {
        g_autofree char *call = NULL;
        g_auto (FlgName) parts;

        g_string_append (g_string_truncate (name, i), "(::Any)");
        call = g_utf8_make_valid (name->str, -1);
        flg_name_init (&parts);
        flg_name_parse (&parts, call);
        g_string_assign (name, parts.function->str);
        return;
      }
    else if (strchr ("({", name->str[i]) != NULL && closers[i] == 0)
      return;
}

/* With combine=false, an address comes first. */
static const char *
skip_address (const char *name)
{
  const char *text = name;

  if (!flg_transcript_take (&text, "0x"))
    return name;
  return skip_blanks (text + strspn (text, "0123456789abcdef"));
}

guint
flg_printed_split_place (const char *place, GString *path, GString *name)
{
  g_string_truncate (path, 0);
  g_string_truncate (name, 0);
  if (g_str_has_prefix (place, "[unknown "))
    return 0;

  for (const char *colon = strchr (place, ':'); colon != NULL; colon = strchr (colon + 1, ':'))
    {
      const char *text = colon + 1;
      gint64 line = 0;

      if (!flg_transcript_take (&text, "?") && !flg_transcript_take_count (&text, &line))
        continue;
      if (!flg_transcript_take (&text, ";") && *text != '\0' && skip_blanks (text) == text)
        continue;

      g_string_append_len (path, place, colon - place);
      g_string_assign (name, skip_address (skip_blanks (text)));
      if (g_str_has_suffix (name->str, "…"))
        drop_cut_arguments (name);
      return line <= G_MAXINT32 ? (guint) line : 0;
    }
  return 0;
}
