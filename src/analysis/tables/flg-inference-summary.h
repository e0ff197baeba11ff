/* The headline figures of an inference profile. */

#pragma once

#include "flg-forest.h"

G_BEGIN_DECLS

typedef struct
{
  const char *name;
  gint64 inference, not_precompilable;
} FlgModuleCost;

typedef struct
{
  gint64 inference; /* in the view */
  gint64 not_precompilable;
  gboolean knows_outside;
  gint64 outside;  /* ROOT's own time in the view's range, whether or not it is hidden */
  GArray *modules; /* of FlgModuleCost, heaviest first */
} FlgInferenceSummary;

/* The result must not outlive the profile. */
FlgInferenceSummary *flg_inference_summary_new (const FlgForest *forest);
void flg_inference_summary_free (FlgInferenceSummary *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FlgInferenceSummary, flg_inference_summary_free)

G_END_DECLS
