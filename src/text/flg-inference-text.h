/* The summary of an inference profile, and its triggers, in words. */

#pragma once

#include "flg-inference-summary.h"
#include "flg-trigger-changes.h"

G_BEGIN_DECLS

/* The heading of a column of weights. */
const char *flg_inference_get_title (const FlgForest *forest);

/* A sentence on the metric against everything else, and one on what is not
 * precompilable. */
char *flg_inference_summary_describe (const FlgInferenceSummary *self, const FlgForest *forest);

/* How many entrances there were; and one of @callers, as `array.jl:12 in push!`. */
char *flg_triggers_describe (const FlgTriggers *self);
char *flg_triggers_describe_caller (const FlgTriggers *self, const GArray *callers, guint index);

/* While comparing: a sentence on the base's entrances; one line before and after; and “new”, “gone”
 * or NULL. */
char *flg_trigger_changes_describe (const FlgTriggerChanges *self);
char *flg_trigger_changes_describe_row (const FlgTriggerChanges *self, FlgId row);
const char *flg_trigger_changes_get_note (const FlgTriggerChanges *self, FlgId row);

G_END_DECLS
