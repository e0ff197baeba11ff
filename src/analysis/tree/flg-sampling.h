/* A sample is taken at an instant. To be drawn on a clock, it needs a length. */

#pragma once

#include "flg-forest.h"

G_BEGIN_DECLS

/* The usual time from one sample of a busy thread or task to its next; at least 1. */
gint64 flg_sampling_estimate_interval (const FlgForest *forest, FlgLaneKind kind);

/* A frame that is there before and after a pause up to this long is taken to have stayed on the
 * stack. Threads that take turns on a core would otherwise be nothing but stripes. */
gint64 flg_sampling_get_longest_pause (const FlgProfile *profile, gint64 interval);

/* How long the sample at @index of a lane lasts: until the next one, unless a pause lies between
 * them. @samples is as in FlgLaneFunc. */
gint64 flg_sampling_measure (const FlgForest *forest, gint64 interval, const FlgId *samples,
                             guint n_samples, guint index);

G_END_DECLS
