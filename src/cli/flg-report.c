#include "flg-report.h"

#include <json-glib/json-glib.h>
#include <string.h>

#include "flg-terminal.h"
#include "flg-weight.h"

typedef enum
{
  IN_REPORT,
  IN_ARRAY,
  IN_ROW,
} Depth;

struct _FlgReport
{
  FlgReportFormat format;
  Depth depth;
  guint n_values[IN_ROW + 1];
  const char *const *keys;
};

static void
print_json (FlgReport *self, const char *punctuation)
{
  if (self->format == FLG_REPORT_JSON)
    flg_terminal_print_data (punctuation);
}

FlgReport *
flg_report_new (FlgReportFormat format)
{
  FlgReport *self = g_new0 (FlgReport, 1);

  self->format = format;
  print_json (self, "{");
  return self;
}

void
flg_report_free (FlgReport *self)
{
  g_free (self);
}

static char *
quote_for_json (const char *text)
{
  g_autoptr (JsonNode) node = json_node_init_string (json_node_alloc (), text);
  g_autofree char *quoted = json_to_string (node, FALSE);
  GString *out = g_string_new (NULL);

  /* json-glib lets some control characters through. */
  for (const char *p = quoted; *p != '\0'; p = g_utf8_next_char (p))
    if (flg_terminal_is_unsafe (g_utf8_get_char (p)))
      g_string_append_printf (out, "\\u%04x", g_utf8_get_char (p));
    else
      g_string_append_unichar (out, g_utf8_get_char (p));
  return g_string_free (out, FALSE);
}

static char *
quote_for_csv (const char *text)
{
  g_autofree char *escaped = flg_terminal_escape (text);
  char first = escaped[strspn (escaped, " ")];
  GString *out = g_string_new (escaped);

  /* A spreadsheet would run it as a formula. */
  if (first != '\0' && strchr ("=+-@", first) != NULL)
    g_string_prepend_c (out, '\'');
  g_string_replace (out, "\"", "\"\"", 0);
  g_string_append_c (g_string_prepend_c (out, '"'), '"');
  return g_string_free (out, FALSE);
}

static void
add_value (FlgReport *self, const char *key, const char *literal)
{
  static const char *const indents[] = { "\n  ", "\n    ", " " };
  guint index = self->n_values[self->depth]++;

  if (self->format == FLG_REPORT_CSV && self->depth != IN_ROW)
    return;
  if (self->depth == IN_ROW)
    key = self->keys[index];

  if (index > 0)
    flg_terminal_print_data (",");
  print_json (self, indents[self->depth]);
  if (key != NULL)
    {
      print_json (self, "\"");
      print_json (self, key);
      print_json (self, "\": ");
    }
  if (literal != NULL)
    flg_terminal_print_data (literal);
  else
    print_json (self, "null");
}

void
flg_report_begin_array (FlgReport *self, const char *key, const char *const *keys)
{
  g_return_if_fail (self->depth == IN_REPORT);

  add_value (self, key, "[");
  self->n_values[++self->depth] = 0;
  self->keys = keys;

  if (self->format == FLG_REPORT_CSV)
    for (; keys != NULL && *keys != NULL; keys++)
      {
        flg_terminal_print_data (*keys);
        flg_terminal_print_data (keys[1] != NULL ? "," : "\n");
      }
}

void
flg_report_begin_row (FlgReport *self)
{
  g_return_if_fail (self->depth == IN_ARRAY);

  add_value (self, NULL, "{");
  self->n_values[++self->depth] = 0;
}

void
flg_report_end (FlgReport *self)
{
  if (self->depth == IN_ROW)
    flg_terminal_print_data (self->format == FLG_REPORT_JSON ? " }" : "\n");
  else if (self->depth == IN_ARRAY)
    print_json (self, self->n_values[IN_ARRAY] > 0 ? "\n  ]" : "]");
  else
    print_json (self, "\n}\n");

  if (self->depth != IN_REPORT)
    self->depth--;
}

void
flg_report_add_text (FlgReport *self, const char *key, const char *text)
{
  g_autofree char *literal = NULL;

  if (text != NULL)
    {
      g_autofree char *valid = g_utf8_make_valid (text, -1);

      literal = self->format == FLG_REPORT_JSON ? quote_for_json (valid) : quote_for_csv (valid);
    }
  add_value (self, key, literal);
}

void
flg_report_add_count (FlgReport *self, const char *key, guint64 count, gboolean is_known)
{
  g_autofree char *literal = is_known ? g_strdup_printf ("%" G_GUINT64_FORMAT, count) : NULL;

  add_value (self, key, literal);
}

void
flg_report_add_weight (FlgReport *self, const char *key, const FlgMetric *metric, gint64 weight)
{
  g_autofree char *literal = flg_weight_format_exact (metric, weight);

  add_value (self, key, literal);
}
