/* A limit on a figure, or on its growth from the base. */

#pragma once

#include "flg-amount.h"
#include "flg-measure.h"

G_BEGIN_DECLS

typedef struct
{
  FlgMeasureKind figure;
  FlgAmount limit; /* a share limits growth */

  /* Set by flg_budget_judge(). */
  const FlgMeasure *measure;
  gint64 allowed; /* the largest figure that passes */
  gboolean is_broken;
} FlgBudget;

/* Parses `FIGURE=VALUE`, or for growth `FIGURE=PERCENT%`. Fails with FLG_ERROR_USAGE. */
gboolean flg_budget_parse (FlgBudget *self, const char *text, gboolean is_growth, GError **error);

/* Fails with FLG_ERROR_USAGE if the limit has another unit than @measure, which it borrows. */
gboolean flg_budget_judge (FlgBudget *self, const FlgMeasure *measure, GError **error);

/* Fails with FLG_ERROR_USAGE if an option of @view picks out nothing in @profile itself, which is
 * called @name. Under such a view a budget would pass whatever the code did. */
gboolean flg_budget_require_matches (const FlgView *view, FlgProfile *profile, const char *name,
                                     GError **error);

G_END_DECLS
