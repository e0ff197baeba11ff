/* Whatever could make a budget pass without having been tested is an error here. */

#include "config.h"

#include <glib/gi18n.h>

#include "flg-check-output.h"

typedef struct
{
  GArray *budgets;
  FlgForest *forest;
  FlgMeasure *measures[FLG_N_MEASURES]; /* those that a budget needs */
} Check;

static void
check_clear (Check *self)
{
  for (guint i = 0; i < FLG_N_MEASURES; i++)
    g_clear_pointer (&self->measures[i], flg_measure_free);
  g_clear_pointer (&self->forest, flg_forest_unref);
  g_array_unref (self->budgets);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Check, check_clear)

static gboolean
add_budgets (Check *self, char **texts, gboolean is_growth, GError **error)
{
  for (; texts != NULL && *texts != NULL; texts++)
    {
      FlgBudget budget;

      if (!flg_budget_parse (&budget, *texts, is_growth, error))
        return FALSE;
      g_array_append_val (self->budgets, budget);
    }
  return TRUE;
}

static gboolean
picks_out_part (const FlgView *view)
{
  return view->transforms->len > 0 || view->labels->len > 0 || view->threads != NULL
         || view->tasks != NULL || view->range != NULL;
}

static gboolean
require_failable (const Check *self, const FlgCommand *command, const FlgBudget *budget,
                  GError **error)
{
  const FlgForest *forest = self->forest;
  gboolean is_part = picks_out_part (command->view);

  if (budget->limit.is_share && forest->base == NULL)
    return flg_fail (error, FLG_ERROR_USAGE, _ ("--max-growth needs a --base to grow from"));
  if (budget->limit.is_share && budget->figure == FLG_MEASURE_TOTAL && command->view->normalize
      && !is_part)
    return flg_fail (error, FLG_ERROR_USAGE,
                     _ ("--normalize makes the totals equal, so the total cannot grow"));
  /* The victims of invalidations are not in the metric's view. */
  if (is_part && forest->n_nodes == 0 && budget->figure != FLG_MEASURE_INVALIDATIONS)
    return flg_fail (error, FLG_ERROR_USAGE,
                     _ ("%s: the view leaves nothing of the metric “%s” to check"),
                     command->input_name, forest->view->metric);
  return TRUE;
}

static gboolean
judge (Check *self, const FlgCommand *command, FlgBudget *budget, GError **error)
{
  FlgMeasure **measure = &self->measures[budget->figure];

  if (!require_failable (self, command, budget, error))
    return FALSE;
  if (*measure == NULL)
    *measure =
        flg_measure_new (self->forest, command->view, budget->figure, command->input_name, error);
  return *measure != NULL && flg_budget_judge (budget, *measure, error);
}

void
flg_command_check (FlgCommand *self, GError **error)
{
  g_auto (GStrv) maxima = NULL, growths = NULL;
  const GOptionEntry entries[] = {
    { "max", 0, 0, G_OPTION_ARG_STRING_ARRAY, &maxima,
      N_ ("Limit total, count, specializations, entrances or invalidations"), N_ ("FIGURE=VALUE") },
    { "max-growth", 0, 0, G_OPTION_ARG_STRING_ARRAY, &growths,
      N_ ("Limit the growth of one of those from the base"), N_ ("FIGURE=PERCENT%") },
    { NULL },
  };
  g_auto (Check) check = { .budgets = g_array_new (FALSE, FALSE, sizeof (FlgBudget)) };
  FlgVerdict verdict = { .command = self, .budgets = check.budgets };

  if (!flg_listing_parse (&verdict.listing, self, entries, error)
      || !add_budgets (&check, maxima, FALSE, error) || !add_budgets (&check, growths, TRUE, error))
    return;
  if (check.budgets->len == 0)
    {
      flg_fail (error, FLG_ERROR_USAGE, _ ("Give a budget with --max or --max-growth"));
      return;
    }

  self->needs_whole_files = TRUE;
  verdict.forest = check.forest = flg_command_load_forest (self, error);
  if (check.forest == NULL
      || !flg_budget_require_matches (self->view, check.forest->profile, self->input_name, error))
    return;

  for (guint i = 0; i < check.budgets->len; i++)
    {
      FlgBudget *budget = &g_array_index (check.budgets, FlgBudget, i);

      if (!judge (&check, self, budget, error))
        return;
      verdict.n_broken += budget->is_broken;
    }

  self->is_over_budget = verdict.n_broken > 0;
  if (verdict.listing.is_report)
    flg_check_output_report (&verdict);
  else
    flg_check_output_print (&verdict);
}
