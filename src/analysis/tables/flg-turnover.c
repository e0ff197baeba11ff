#include "flg-turnover.h"

gboolean
flg_turnover_has_row (FlgTurnover turnover, const FlgTable *table, FlgId row)
{
  return turnover == FLG_TURNOVER_GONE ? row >= table->n_rows : !flg_table_is_in_base (table, row);
}

static int
compare_rows (gconstpointer first, gconstpointer second, gpointer data)
{
  const gint64 *weights = data;
  gint64 a = weights[*(const FlgId *) first], b = weights[*(const FlgId *) second];

  return (a < b) - (a > b);
}

GArray *
flg_turnover_list_outermost (FlgTurnover turnover, const FlgTable *table, gint64 least)
{
  gboolean is_base = turnover == FLG_TURNOVER_GONE;
  const FlgForest *forest = is_base ? table->forest->base : table->forest;
  guint n_rows = table->n_rows + table->n_vanished;
  g_autofree gint64 *weights = g_new0 (gint64, n_rows + 1);
  GArray *rows = g_array_new (FALSE, FALSE, sizeof (FlgId));

  for (FlgId node = 0; node < forest->n_nodes;)
    {
      FlgId row = flg_table_find_compared (table, forest->frame[node]);
      gboolean is_listed = flg_turnover_has_row (turnover, table, row);

      weights[row] += is_listed ? forest->total[node] : 0;
      node = is_listed ? forest->end[node] : node + 1;
    }

  for (FlgId row = 0; row < n_rows; row++)
    if (weights[row] > 0
        && (is_base ? flg_forest_scale_base (table->forest, weights[row]) : weights[row]) >= least)
      g_array_append_val (rows, row);

  /* A row's total has its occurrences under the others too. */
  for (FlgId row = 0; row < n_rows; row++)
    weights[row] = flg_table_get (table, row, is_base ? FLG_COLUMN_TOTAL_BEFORE : FLG_COLUMN_TOTAL);
  g_array_sort_with_data (rows, compare_rows, weights);
  return rows;
}
