/* What each method cost to run and to infer, in a file that has both recordings. It never changes.
 */

#pragma once

#include "flg-forest.h"

G_BEGIN_DECLS

typedef enum
{
  FLG_PHASE_RUN,
  FLG_PHASE_INFERENCE,
  FLG_N_PHASES
} FlgPhase;

typedef struct
{
  FlgId frame; /* any of the method's */
  gint64 self[FLG_N_PHASES];
  gint64 dispatch;         /* the part of its run time spent in runtime dispatch */
  guint32 specializations; /* that were inferred; 0 if it only ran */
} FlgCost;

typedef struct
{
  FlgProfile *profile;
  const FlgMetric *metrics[FLG_N_PHASES];
  gint64 totals[FLG_N_PHASES];

  /* The methods that have either time, the costliest first. */
  guint n_rows;
  FlgCost *rows;
  FlgId *row_of_key; /* by method; FLG_NONE for the others */
} FlgCosts;

gboolean flg_costs_are_known (const FlgProfile *profile);

/* Whatever metric @view has, it serves for both. C frames are always hidden, so that their time
 * falls to the method that called them. */
FlgCosts *flg_costs_new (FlgProfile *profile, const FlgView *view, GCancellable *cancellable,
                         GError **error);
FlgCosts *flg_costs_ref (FlgCosts *self);
void flg_costs_unref (FlgCosts *self);

/* Returns the row with the next larger (@direction is 1) or smaller (-1) time in @phase, or
 * FLG_NONE. Ties have an order too, so steps reach every row. */
FlgId flg_costs_step (const FlgCosts *self, FlgId row, FlgPhase phase, int direction);

static inline FlgId
flg_costs_find_frame (const FlgCosts *self, FlgId frame)
{
  return self->row_of_key[self->profile->keys[FLG_LEVEL_METHOD].of_frame[frame]];
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FlgCosts, flg_costs_unref)

G_END_DECLS
