/* What each of my methods weighs at run time, together with the library code that it calls. */

#pragma once

#include "flg-forest.h"

G_BEGIN_DECLS

typedef struct
{
  FlgId line; /* the frame of its heaviest line; FLG_NONE if it never ran */
  gint64 weight;
  gint64 line_weight, dispatch, gc; /* parts of @weight */

  /* The library function that it calls and that weighs most; FLG_NONE if there is none. */
  FlgId callee;
  gint64 callee_weight;
} FlgHotSpot;

typedef struct
{
  FlgForest *forest;
  gint64 weight;     /* of all run time, mine or not */
  FlgHotSpot *spots; /* by key at the level of methods */
} FlgHotSpots;

/* Returns the metric that says what running cost, preferring that of @shown; or NULL. Beside
 * compilation, it is a time. */
const FlgMetric *flg_hot_spots_choose_metric (const FlgForest *shown);

/* Where a recording has its compilation and loading apart, their samples stay out. */
FlgHotSpots *flg_hot_spots_new (FlgForest *shown, GCancellable *cancellable, GError **error);
void flg_hot_spots_free (FlgHotSpots *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FlgHotSpots, flg_hot_spots_free)

G_END_DECLS
