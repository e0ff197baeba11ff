/* Makes one profile of several: their sum, or one with another as its base.
 *
 * Metrics match by name, and the default ones also if their units agree. A metric that some input
 * lacks is left out with a warning, and inputs that have none in common are refused. */

#pragma once

#include "flg-profile.h"

G_BEGIN_DECLS

typedef struct
{
  FlgProfile *profile;
  const char *name; /* for people */
} FlgPart;

/* Equal frames are shared. In time, each part follows the one before. */
FlgProfile *flg_combine_merge (const FlgPart *parts, guint n_parts, GError **error);

/* Returns a copy of @part whose field `base` is set. */
FlgProfile *flg_combine_compare (const FlgPart *part, const FlgPart *base, GError **error);

/* A profile with just the metrics `before` and `after`, as of folded stacks with two columns, is a
 * comparison of the two. Any other profile comes back as it is, with a new reference. */
FlgProfile *flg_combine_compare_columns (FlgProfile *profile, GError **error);

/* Whether @profile holds two runs as `pprof -diff_base` saves them: the samples of the base are
 * negated, and labeled `pprof::base=true`. */
gboolean flg_combine_has_base_samples (const FlgProfile *profile);

/* Compares those two runs in all metrics, or else does as flg_combine_compare_columns(). */
FlgProfile *flg_combine_compare_within (FlgProfile *profile, GError **error);

/* Naming a column shows it alone, whereas each metric of a saved difference has both runs. */
static inline gboolean
flg_combine_may_compare_within (const FlgProfile *profile, const char *metric)
{
  return metric == NULL || flg_combine_has_base_samples (profile);
}

/* Whether @profile is a comparison of the columns or the samples of one file. */
static inline gboolean
flg_combine_has_own_base (const FlgProfile *profile)
{
  return profile->base != NULL && profile->base->uncompared == profile->uncompared;
}

G_END_DECLS
