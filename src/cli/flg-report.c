#include "flg-report.h"

#include <string.h>

#include "flg-json-text.h"
#include "flg-label.h"
#include "flg-terminal.h"
#include "flg-weight.h"

/* Rises only if a field goes or changes its meaning. */
#define SCHEMA 1

/* Arrays and their rows alternate below the report. */
enum
{
  IN_REPORT,
  IN_ARRAY,
  IN_ROW,
  MAX_DEPTH = 6
};

struct _FlgReport
{
  FlgReportFormat format;
  guint depth;
  guint n_values[MAX_DEPTH + 1];
  const char *const *keys[MAX_DEPTH + 1]; /* of each open array's rows */
};

static gboolean
is_in_array (const FlgReport *self)
{
  return self->depth % 2 == IN_ARRAY;
}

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
  flg_report_add_count (self, "schema", SCHEMA, TRUE);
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
  GString *out = g_string_new (NULL);

  flg_json_append_text (out, text);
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
print_line_break (FlgReport *self, guint depth)
{
  print_json (self, "\n");
  for (guint i = 0; i < (depth + 3) / 2; i++)
    print_json (self, "  ");
}

static void
add_value (FlgReport *self, const char *key, const char *literal)
{
  guint index = self->n_values[self->depth]++;
  gboolean is_in_row = self->depth != IN_REPORT && !is_in_array (self);

  if (self->format == FLG_REPORT_CSV && (self->depth != IN_ROW || key != NULL))
    return;
  if (is_in_row && key == NULL)
    key = self->keys[self->depth - 1][index];

  if (index > 0)
    flg_terminal_print_data (",");
  if (is_in_row)
    print_json (self, " ");
  else
    print_line_break (self, self->depth);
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
  g_return_if_fail (!is_in_array (self) && self->depth + 2 <= MAX_DEPTH);

  add_value (self, key, "[");
  self->n_values[++self->depth] = 0;
  self->keys[self->depth] = keys;

  if (self->format == FLG_REPORT_CSV && self->depth == IN_ARRAY)
    for (; keys != NULL && *keys != NULL; keys++)
      {
        flg_terminal_print_data (*keys);
        flg_terminal_print_data (keys[1] != NULL ? "," : "\n");
      }
}

void
flg_report_begin_row (FlgReport *self)
{
  g_return_if_fail (is_in_array (self));

  add_value (self, NULL, "{");
  self->n_values[++self->depth] = 0;
}

void
flg_report_end (FlgReport *self)
{
  g_return_if_fail (self->depth != IN_REPORT);

  if (is_in_array (self) && self->n_values[self->depth] > 0)
    print_line_break (self, self->depth - 1);
  print_json (self, is_in_array (self) ? "]" : " }");
  if (self->depth-- == IN_ROW && self->format == FLG_REPORT_CSV)
    flg_terminal_print_data ("\n");
}

void
flg_report_begin_object (FlgReport *self, const char *key)
{
  g_return_if_fail (self->depth == IN_REPORT && self->format == FLG_REPORT_JSON);

  add_value (self, key, "{");
  self->depth = IN_ROW;
  self->n_values[IN_ROW] = 0;
}

void
flg_report_end_object (FlgReport *self)
{
  g_return_if_fail (self->depth == IN_ROW);

  print_json (self, " }");
  self->depth = IN_REPORT;
}

void
flg_report_finish (FlgReport *self, const GPtrArray *warnings)
{
  g_return_if_fail (self->depth == IN_REPORT);

  flg_report_begin_array (self, "warnings", NULL);
  for (guint i = 0; i < warnings->len; i++)
    flg_report_add_text (self, NULL, warnings->pdata[i]);
  flg_report_end (self);
  print_json (self, "\n}\n");
}

void
flg_report_add_view (FlgReport *self, const FlgForest *forest)
{
  gint64 base = forest->base != NULL ? flg_forest_scale_base (forest, forest->base->weight) : 0;

  flg_report_add_text (self, "metric",
                       flg_profile_get_string (forest->profile, forest->metric->name));
  flg_report_add_text (self, "unit", flg_unit_names[forest->metric->unit]);
  flg_report_add_weight (self, "total", forest->metric, forest->weight - base);
  if (forest->base != NULL)
    flg_report_add_weight (self, "base_total", forest->metric, base);
}

void
flg_report_add_frame (FlgReport *self, const FlgProfile *profile, FlgId frame, FlgLevel level)
{
  g_autoptr (GString) name = g_string_new (NULL);
  FlgPlace place = { 0 };

  if (frame != FLG_NONE)
    {
      flg_label_format (profile, frame, level, name);
      place = flg_profile_get_place (profile, frame, level);
    }
  flg_report_add_text (self, NULL, frame != FLG_NONE ? name->str : NULL);
  flg_report_add_text (self, NULL, place.module);
  flg_report_add_text (self, NULL, place.file);
  flg_report_add_count (self, NULL, place.line, place.line != 0);
}

void
flg_report_add_argument_names (FlgReport *self, const FlgProfile *profile, FlgId frame,
                               FlgLevel level)
{
  const char *names = flg_label_get_telling_arguments (profile, frame, level);

  if (names != NULL)
    flg_report_add_text (self, "argument_names", names);
}

void
flg_report_add_text (FlgReport *self, const char *key, const char *text)
{
  g_autofree char *literal = NULL;

  if (text != NULL)
    literal = self->format == FLG_REPORT_JSON ? quote_for_json (text) : quote_for_csv (text);
  add_value (self, key, literal);
}

void
flg_report_add_boolean (FlgReport *self, const char *key, gboolean value)
{
  add_value (self, key, value ? "true" : "false");
}

void
flg_report_add_count (FlgReport *self, const char *key, gint64 count, gboolean is_known)
{
  g_autofree char *literal = is_known ? g_strdup_printf ("%" G_GINT64_FORMAT, count) : NULL;

  add_value (self, key, literal);
}

void
flg_report_add_weight (FlgReport *self, const char *key, const FlgMetric *metric, gint64 weight)
{
  g_autofree char *literal = metric != NULL ? flg_weight_format_exact (metric, weight) : NULL;

  add_value (self, key, literal);
}
