/* The summary of an inference profile, and its triggers, in words. */

#pragma once

#include "flg-inference-summary.h"
#include "flg-triggers.h"

G_BEGIN_DECLS

/* The heading of a column of weights. */
const char *flg_inference_get_title (const FlgForest *forest);

/* A sentence on the metric against everything else, and one on what is not
 * precompilable. */
char *flg_inference_summary_describe (const FlgInferenceSummary *self, const FlgForest *forest);

/* How many entrances there were; and one of @callers, as `array.jl:12 in push!`. */
char *flg_triggers_describe (const FlgTriggers *self);
char *flg_triggers_describe_caller (const FlgTriggers *self, const GArray *callers, guint index);

G_END_DECLS
