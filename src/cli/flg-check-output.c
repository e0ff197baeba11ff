/* Text from a profile goes only into code spans and fenced blocks, where Markdown has no markup,
 * and where a forge turns no `@name` into a mention and no `#12` into a link. */

#include "config.h"

#include "flg-check-output.h"

#include <glib/gi18n.h>
#include <string.h>

#include "flg-grid.h"
#include "flg-label.h"
#include "flg-signature.h"
#include "flg-terminal.h"
#include "flg-view-options.h"
#include "flg-weight.h"

#define MAX_NAME_CHARS 100

static char *
quote_as_code (const char *text)
{
  gsize longest = 0;
  g_autofree char *fence = NULL;

  for (const char *p = text; (p = strchr (p, '`')) != NULL; p += strspn (p, "`"))
    longest = MAX (longest, strspn (p, "`"));
  fence = g_strnfill (longest + 1, '`');
  return g_strjoin (longest > 0 ? " " : "", fence, text, fence, NULL);
}

static char *
format_figure (const FlgMeasure *measure, gint64 value)
{
  return measure->metric != NULL ? flg_weight_format (measure->metric, value)
                                 : flg_weight_format_count (value);
}

static char *
format_growth (const FlgMeasure *measure)
{
  gint64 growth = measure->after - measure->before;
  g_autofree char *change = flg_weight_format_change (measure->metric, growth);
  g_autofree char *share = NULL;

  if (growth == 0)
    return g_steal_pointer (&change);
  if (measure->before == 0)
    /* Translators: %s is a change such as “+12”, of which there is no percentage. */
    return g_strdup_printf (_ ("%s (from zero)"), change);
  share = flg_weight_format_share (ABS (growth), ABS (measure->before));
  return g_strdup_printf ("%s (%s)", change, share);
}

static void
print_heading (const FlgVerdict *self)
{
  const FlgForest *forest = self->forest;
  guint n_budgets = self->budgets->len;
  g_auto (GStrv) options = flg_view_options_print (self->command->view);
  g_autofree char *input = quote_as_code (self->command->input_name);
  g_autofree char *base = forest->base != NULL ? quote_as_code (forest->profile->base_name) : NULL;
  g_autofree char *metric = quote_as_code (forest->view->metric);
  g_autofree char *verdict =
      self->n_broken > 0
          ? g_strdup_printf (ngettext ("Over budget: %u of %u check failed.",
                                       "Over budget: %u of %u checks failed.", n_budgets),
                             self->n_broken, n_budgets)
          : g_strdup_printf (ngettext ("Within budget: %u check passed.",
                                       "Within budget: %u checks passed.", n_budgets),
                             n_budgets);

  flg_terminal_print_line ("**%s**", verdict);
  flg_terminal_print ("\n");
  if (base != NULL)
    flg_terminal_print_line (_ ("This compares %s with %s, in the metric %s."), input, base,
                             metric);
  else
    flg_terminal_print_line (_ ("This is %s, in the metric %s."), input, metric);
  if (*options != NULL)
    {
      g_autofree char *joined = g_strjoinv (" ", options);
      g_autofree char *view = quote_as_code (joined);

      flg_terminal_print_line (_ ("The view is %s."), view);
    }
}

static void
add_cell (FlgGrid *grid, char *text)
{
  flg_grid_add (grid, "|");
  flg_grid_take (grid, text);
}

static void
add_budget (FlgGrid *grid, const FlgBudget *budget, gboolean has_base)
{
  const FlgMeasure *measure = budget->measure;
  g_autofree char *allowed = format_figure (measure, budget->allowed);

  add_cell (grid, g_strdup (flg_measure_names[budget->figure]));
  if (has_base)
    add_cell (grid, format_figure (measure, measure->before));
  add_cell (grid, format_figure (measure, measure->after));
  if (has_base)
    add_cell (grid, format_growth (measure));
  add_cell (grid, budget->limit.is_share
                      ? g_strdup_printf ("%s (+%g%%)", allowed, budget->limit.number)
                      : g_strdup (allowed));
  add_cell (grid,
            budget->is_broken ? g_strdup_printf ("**%s**", _ ("failed")) : g_strdup (_ ("passed")));
  flg_grid_add (grid, "|");
}

/* The cells are aligned, so that the table reads well in a log too. */
static void
print_budgets (const FlgVerdict *self)
{
  gboolean has_base = self->forest->base != NULL;
  const char *const *titles =
      has_base ? (const char *[]){ _ ("Figure"), _ ("Before"), _ ("After"), _ ("Change"),
                                   _ ("Limit"),  _ ("Result"), NULL }
               : (const char *[]){ _ ("Figure"), _ ("Value"), _ ("Limit"), _ ("Result"), NULL };
  guint n_titles = g_strv_length ((char **) titles);
  g_autoptr (FlgGrid) grid = flg_grid_new ();

  for (guint i = 0; i < n_titles; i++)
    {
      flg_grid_add_column (grid, FLG_CELL_TEXT, "|");
      flg_grid_add_column (grid, i == 0 || i == n_titles - 1 ? FLG_CELL_TEXT : FLG_CELL_NUMBER,
                           titles[i]);
    }
  flg_grid_add_column (grid, FLG_CELL_TEXT, "|");
  for (guint i = 0; i < n_titles; i++)
    add_cell (grid, g_strdup (i == 0 || i == n_titles - 1 ? ":--" : "--:"));
  flg_grid_add (grid, "|");

  for (guint i = 0; i < self->budgets->len; i++)
    add_budget (grid, &g_array_index (self->budgets, FlgBudget, i), has_base);
  flg_terminal_print ("\n");
  flg_grid_print (grid);
}

static const char *
get_parts_title (FlgMeasureKind kind, gboolean has_base)
{
  static const char *const titles[FLG_N_MEASURES][2] = {
    [FLG_MEASURE_TOTAL] = { N_ ("These have the most self weight:"),
                            N_ ("These grew in self weight:") },
    [FLG_MEASURE_COUNT] = { N_ ("These have the highest counts:"), N_ ("These grew in count:") },
    [FLG_MEASURE_SPECIALIZATIONS] = { N_ ("These have the most specializations:"),
                                      N_ ("These gained specializations:") },
    [FLG_MEASURE_ENTRANCES] = { N_ ("These lines enter inference most often:"),
                                N_ ("These lines enter inference more often:") },
    [FLG_MEASURE_INVALIDATIONS] = { N_ ("These invalidate the most code:"),
                                    N_ ("These invalidate more code:") },
  };

  return _ (titles[kind][has_base]);
}

static void
add_name (FlgGrid *grid, const FlgProfile *profile, FlgId frame, FlgLevel level)
{
  g_autofree char *name = NULL;

  if (frame == FLG_NONE)
    {
      flg_grid_add (grid, _ ("Top level"));
      flg_grid_add (grid, NULL);
      return;
    }

  /* All specializations of a calling line are one row. */
  name = flg_label_dup (profile, frame, level == FLG_LEVEL_LINE ? FLG_LEVEL_METHOD : level);
  flg_grid_take (grid, flg_signature_shorten (name, MAX_NAME_CHARS));
  flg_grid_take (grid, flg_label_dup_place (profile, frame, level));
}

/* Each line starts with a number, so no name can close the fence. */
static void
print_parts (const FlgVerdict *self, const FlgMeasure *measure)
{
  gboolean has_base = self->forest->base != NULL;
  guint n_shown = MIN (measure->parts->len, self->listing.n_rows);
  guint n_more = measure->parts->len - n_shown;
  g_autoptr (FlgGrid) grid = flg_grid_new ();

  flg_grid_add_column (grid, FLG_CELL_NUMBER, has_base ? _ ("Change") : _ ("Value"));
  if (has_base)
    {
      flg_grid_add_column (grid, FLG_CELL_NUMBER, _ ("Before"));
      flg_grid_add_column (grid, FLG_CELL_NUMBER, _ ("After"));
    }
  flg_grid_add_column (grid, FLG_CELL_NAME, _ ("Name"));
  flg_grid_add_column (grid, FLG_CELL_PATH, _ ("Source"));
  for (guint i = 0; i < n_shown; i++)
    {
      const FlgMeasurePart *part = &g_array_index (measure->parts, FlgMeasurePart, i);

      if (has_base)
        {
          flg_grid_take (grid,
                         flg_weight_format_change (measure->metric, part->after - part->before));
          flg_grid_take (grid, format_figure (measure, part->before));
        }
      flg_grid_take (grid, format_figure (measure, part->after));
      add_name (grid, self->forest->profile, part->frame, measure->level);
    }

  flg_terminal_print ("\n");
  flg_terminal_print_line ("%s", get_parts_title (measure->kind, has_base));
  flg_terminal_print ("\n```text\n");
  flg_grid_print (grid);
  if (n_more > 0)
    flg_terminal_print_line (
        ngettext ("and %u more; -n 0 lists all", "and %u more; -n 0 lists all", n_more), n_more);
  flg_terminal_print ("```\n");
}

void
flg_check_output_print (const FlgVerdict *self)
{
  const GPtrArray *warnings = self->command->warnings;
  gboolean is_listed[FLG_N_MEASURES] = { FALSE };

  print_heading (self);
  print_budgets (self);
  for (guint i = 0; i < self->budgets->len; i++)
    {
      const FlgBudget *budget = &g_array_index (self->budgets, FlgBudget, i);
      const FlgMeasure *measure = budget->measure;
      gboolean has_grown = self->forest->base != NULL && measure->after > measure->before;

      if ((budget->is_broken || has_grown) && measure->parts->len > 0 && !is_listed[measure->kind])
        {
          is_listed[measure->kind] = TRUE;
          print_parts (self, measure);
        }
    }

  for (guint i = 0; i < warnings->len; i++)
    {
      g_autofree char *warning = quote_as_code (warnings->pdata[i]);

      flg_terminal_print ("\n");
      flg_terminal_print_line (_ ("Warning: %s"), warning);
    }
}

static void
report_figures (FlgReport *report, const FlgMeasure *measure, gint64 before, gint64 after,
                gboolean has_base)
{
  static const FlgMetric counts = { .unit = FLG_UNIT_COUNT };
  const FlgMetric *metric = measure->metric != NULL ? measure->metric : &counts;

  flg_report_add_weight (report, NULL, metric, after);
  flg_report_add_weight (report, NULL, has_base ? metric : NULL, before);
  flg_report_add_weight (report, NULL, has_base ? metric : NULL, after - before);
}

static void
report_budget (const FlgVerdict *self, const FlgBudget *budget, FlgReport *report)
{
  static const char *const keys[] = { FLG_REPORT_FRAME_KEYS, "value", "base_value", "delta_value",
                                      NULL };
  const FlgMeasure *measure = budget->measure;
  gboolean has_base = self->forest->base != NULL;

  flg_report_begin_row (report);
  flg_report_add_text (report, NULL, flg_measure_names[budget->figure]);
  flg_report_add_text (report, NULL, budget->limit.is_share ? "max-growth" : "max");
  flg_report_add_boolean (report, NULL, !budget->is_broken);
  if (measure->metric != NULL)
    flg_report_add_weight (report, NULL, measure->metric, budget->allowed);
  else
    flg_report_add_count (report, NULL, budget->allowed, TRUE);
  report_figures (report, measure, measure->before, measure->after, has_base);

  flg_report_begin_array (report, "rows", keys);
  for (guint i = 0; i < MIN (measure->parts->len, self->listing.n_rows); i++)
    {
      const FlgMeasurePart *part = &g_array_index (measure->parts, FlgMeasurePart, i);

      flg_report_begin_row (report);
      flg_report_add_frame (report, self->forest->profile, part->frame, measure->level);
      report_figures (report, measure, part->before, part->after, has_base);
      flg_report_end (report);
    }
  flg_report_end (report);
  flg_report_end (report);
}

void
flg_check_output_report (const FlgVerdict *self)
{
  static const char *const keys[] = { "figure", "kind",       "passed",      "limit",
                                      "value",  "base_value", "delta_value", NULL };
  g_autoptr (FlgReport) report = flg_report_new (self->listing.format);

  flg_report_add_boolean (report, "passed", self->n_broken == 0);
  flg_report_add_text (report, "metric", self->forest->view->metric);
  flg_report_add_text (report, "unit", flg_unit_names[self->forest->metric->unit]);
  flg_report_begin_array (report, "budgets", keys);
  for (guint i = 0; i < self->budgets->len; i++)
    report_budget (self, &g_array_index (self->budgets, FlgBudget, i), report);
  flg_report_end (report);
  flg_report_finish (report, self->command->warnings);
}
