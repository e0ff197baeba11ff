/* What changed from the base, in a headline, a short table and a few sentences. */

#pragma once

#include "flg-sheet.h"
#include "flg-tree.h"
#include "flg-turnover.h"

G_BEGIN_DECLS

typedef struct
{
  gint64 before, after; /* the totals of the view; @before is scaled if the view says so */
  char *headline;       /* the whole wait if both sides have phases, and then the view's total */
  char *turnover[FLG_N_TURNOVERS]; /* a sentence each; NULL if nothing of weight is gone, or new */
  guint n_rows;                    /* the changes that are worth naming */

  /*< private >*/
  FlgTable *table;
  FlgColumn figure;
  GArray *order;
} FlgChangeSummary;

/* @tree has a base. It names at most @max_rows methods, by their change in self or total weight.
 * Another @sort is FLG_ERROR_USAGE. */
FlgChangeSummary *flg_change_summary_new (FlgTree *tree, FlgColumn sort, guint max_rows,
                                          GCancellable *cancellable, GError **error);
void flg_change_summary_free (FlgChangeSummary *self);

/* A line for each of the first @n_rows. Self weights get one more for all other methods, with which
 * they add up to the totals. */
FlgSheet *flg_change_summary_tabulate (const FlgChangeSummary *self, guint n_rows);

/* The change in one line of that sheet, from 1 on. */
gint64 flg_change_summary_get_change (const FlgChangeSummary *self, guint n_rows, guint line);

/* Sentences that name the largest changes, and what is gone and new. */
char *flg_change_summary_describe (const FlgChangeSummary *self);

char *flg_change_summary_format_markdown (const FlgChangeSummary *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FlgChangeSummary, flg_change_summary_free)

G_END_DECLS
