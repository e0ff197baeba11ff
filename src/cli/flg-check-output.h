/* The verdict of `check`, as Markdown for a review or as a report for scripts. */

#pragma once

#include "flg-budget.h"
#include "flg-listing.h"

G_BEGIN_DECLS

typedef struct
{
  const FlgCommand *command;
  const FlgForest *forest;
  const GArray *budgets; /* of FlgBudget, judged */
  guint n_broken;
  FlgListing listing;
} FlgVerdict;

void flg_check_output_print (const FlgVerdict *verdict);
void flg_check_output_report (const FlgVerdict *verdict);

G_END_DECLS
