#include "config.h"

#include <glib/gi18n.h>

#include "flg-finding-text.h"
#include "flg-label.h"
#include "flg-sheet.h"
#include "flg-weight.h"

/* Takes @part, which may be NULL. */
static void
append_escaped (GString *text, const char *before, char *part, const char *after)
{
  g_autofree char *escaped = part != NULL ? flg_markdown_escape (part) : NULL;

  if (part != NULL)
    g_string_append_printf (text, "%s%s%s", before, escaped, after);
  g_free (part);
}

char *
flg_findings_format_markdown (const FlgFindings *self, guint max_rows)
{
  GString *text = g_string_new (NULL);

  if (self->list->len == 0)
    g_string_printf (text, "%s %s\n", _ ("Nothing stands out."), flg_findings_explain_none (self));

  for (guint i = 0; i < MIN (self->list->len, max_rows); i++)
    {
      const FlgFinding *finding = flg_findings_get (self, i);
      g_autofree char *weight = flg_weight_format (self->metric, finding->weight);

      g_string_append_printf (text, "%u. **%s: %s**", i + 1,
                              flg_finding_kind_get_title (finding->kind), weight);
      append_escaped (text, " (",
                      flg_label_dup_place (self->profile, finding->line, finding->line_level), ")");
      append_escaped (text, ". ", flg_finding_dup_title (finding, self), "");
      append_escaped (text, " ", flg_finding_dup_advice (finding, self), "\n");
    }
  append_escaped (text, "\n", flg_findings_describe_rest (self, max_rows), "\n");
  return g_string_free (text, FALSE);
}
