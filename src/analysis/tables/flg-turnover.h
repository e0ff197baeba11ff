/* The frames that only one side of a comparison has. */

#pragma once

#include "flg-table.h"

G_BEGIN_DECLS

typedef enum
{
  FLG_TURNOVER_GONE,
  FLG_TURNOVER_NEW,
  FLG_N_TURNOVERS
} FlgTurnover;

/* @table has a base. */
gboolean flg_turnover_has_row (FlgTurnover turnover, const FlgTable *table, FlgId row);

/* Returns the rows (FlgId) that a stack reaches before any other such row, and that hold at least
 * @least there, in the order of their totals. So what only they call is not listed. */
GArray *flg_turnover_list_outermost (FlgTurnover turnover, const FlgTable *table, gint64 least);

G_END_DECLS
