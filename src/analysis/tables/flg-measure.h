/* One figure for a whole view, before and after, with the frames that make it up. */

#pragma once

#include "flg-forest.h"

G_BEGIN_DECLS

typedef enum
{
  FLG_MEASURE_TOTAL,
  FLG_MEASURE_COUNT,
  FLG_MEASURE_SPECIALIZATIONS,
  FLG_MEASURE_ENTRANCES,
  FLG_MEASURE_INVALIDATIONS, /* their victims */
  FLG_N_MEASURES
} FlgMeasureKind;

extern const char *const flg_measure_names[];

/* A method, a calling line or the cause of an invalidation. */
typedef struct
{
  FlgId frame; /* FLG_NONE for the top level */
  gint64 before, after;
} FlgMeasurePart;

typedef struct
{
  FlgMeasureKind kind;
  const FlgMetric *metric; /* NULL for a count */
  FlgLevel level;          /* of the parts */
  gint64 before, after;    /* @before is scaled, and 0 without a base */
  GArray *parts;           /* of FlgMeasurePart: those that grew, the most first */
} FlgMeasure;

/* @view is the one that @forest was asked for. Fails with FLG_ERROR_INVALID if the profile, which
 * is called @name, or its base does not record the figure. The result must not outlive @forest. */
FlgMeasure *flg_measure_new (FlgForest *forest, const FlgView *view, FlgMeasureKind kind,
                             const char *name, GError **error);
void flg_measure_free (FlgMeasure *self);

G_END_DECLS
