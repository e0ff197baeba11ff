/* When each thread was at work: a grid over the profile's whole clock. It follows a view, but not
 * the view's range or threads, as it is what those are picked from. It never changes. */

#pragma once

#include "flg-lanes.h"

G_BEGIN_DECLS

typedef struct
{
  gint64 weight; /* of the samples that are awake */
  FlgId lane;    /* of one of them, if there are any; may be FLG_NONE */
} FlgActivityCell;

typedef struct
{
  FlgLanes *threads;

  /* With more threads than rows, neighbours share one. Samples of no thread come last. */
  guint n_rows, n_buckets;
  FlgActivityCell *cells; /* row by row */
  gint64 largest;
  guint8 *is_chosen; /* whether the view has any thread of each row */

  /*< private >*/
  guint n_tracks;
  FlgView *view; /* without threads and range, as the cells show all */
} FlgActivity;

/* A part of the profile's clock, in shares of its length. */
typedef struct
{
  double from, to;
} FlgSpan;

#define FLG_SPAN_WHOLE ((FlgSpan){ 0, 1 })

static inline gboolean
flg_span_is_whole (FlgSpan span)
{
  return span.from <= 0 && span.to >= 1;
}

static inline gboolean
flg_activity_is_known (const FlgProfile *profile)
{
  return profile->samples.time != NULL && profile->end_time - profile->start_time > 1;
}

/* There are fewer buckets where samples are too few to fill them. */
FlgActivity *flg_activity_new (FlgForest *forest, guint max_rows, guint max_buckets,
                               GCancellable *cancellable, GError **error);

/* Returns the activity of @forest at once if it has the cells of @other, and else NULL. */
FlgActivity *flg_activity_new_from (FlgActivity *other, const FlgForest *forest);
FlgActivity *flg_activity_ref (FlgActivity *self);
void flg_activity_unref (FlgActivity *self);

static inline const FlgActivityCell *
flg_activity_get_cell (const FlgActivity *self, guint row, guint bucket)
{
  return &self->cells[row * self->n_buckets + bucket];
}

/* The thread that was at work there, or else the first of the row; FLG_NONE for no thread. */
FlgId flg_activity_find_lane (const FlgActivity *self, guint row, guint bucket);

FlgSpan flg_span_from_forest (const FlgForest *forest);

/* Returns the range of a view, in round numbers, or NULL for the whole clock. */
char *flg_span_to_range (FlgSpan span, const FlgProfile *profile);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FlgActivity, flg_activity_unref)

G_END_DECLS
