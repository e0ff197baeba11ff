/* What each method cost to run and to infer, in a file that has both recordings. It never changes.
 */

#pragma once

#include "flg-forest.h"

G_BEGIN_DECLS

typedef enum
{
  FLG_TIME_RUN,
  FLG_TIME_INFERENCE,
  FLG_N_TIME_KINDS
} FlgTimeKind;

typedef struct
{
  FlgId frame; /* any of the method's */
  gint64 self[FLG_N_TIME_KINDS];
  gint64 dispatch;         /* the part of its run time spent in runtime dispatch */
  guint32 specializations; /* that were inferred; 0 if it only ran */
} FlgMethodTimes;

typedef struct
{
  FlgProfile *profile;
  const FlgMetric *metrics[FLG_N_TIME_KINDS];
  gint64 totals[FLG_N_TIME_KINDS];

  /* The methods that have either time, the costliest first. */
  guint n_rows;
  FlgMethodTimes *rows;
  FlgId *row_of_key; /* by method; FLG_NONE for the others */
} FlgRunVsInference;

gboolean flg_run_vs_inference_is_known (const FlgProfile *profile);

/* Whatever metric @view has, it serves for both. C frames are always hidden, so that their time
 * falls to the method that called them. */
FlgRunVsInference *flg_run_vs_inference_new (FlgProfile *profile, const FlgView *view,
                                             GCancellable *cancellable, GError **error);
FlgRunVsInference *flg_run_vs_inference_ref (FlgRunVsInference *self);
void flg_run_vs_inference_unref (FlgRunVsInference *self);

/* Returns the row with the next larger (@direction is 1) or smaller (-1) time in @kind, or
 * FLG_NONE. Ties have an order too, so steps reach every row. */
FlgId flg_run_vs_inference_step (const FlgRunVsInference *self, FlgId row, FlgTimeKind kind,
                                 int direction);

static inline FlgId
flg_run_vs_inference_find_frame (const FlgRunVsInference *self, FlgId frame)
{
  return self->row_of_key[self->profile->keys[FLG_LEVEL_METHOD].of_frame[frame]];
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FlgRunVsInference, flg_run_vs_inference_unref)

G_END_DECLS
