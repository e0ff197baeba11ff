/* A sample is taken at an instant. To be drawn on a clock, it needs a length. */

#pragma once

#include "flg-forest.h"

G_BEGIN_DECLS

/* The usual time from one sample of a busy thread or task to its next; at least 1. */
gint64 flg_sampling_estimate_interval (const FlgForest *forest, FlgLaneKind kind);

/* How long the sample at @index of a lane lasts: until the next one, unless a pause lies between
 * them. @samples is as in FlgLaneFunc. */
gint64 flg_sampling_measure (const FlgForest *forest, gint64 interval, const FlgId *samples,
                             guint n_samples, guint index);

G_END_DECLS
