/* The wait, its phases and their metrics, in words. All are translated. */

#pragma once

#include "flg-profile.h"
#include "flg-sheet.h"

G_BEGIN_DECLS

/* For formatting the times of a wait, which belong to no metric. */
extern const FlgMetric flg_wait_metric;

const char *flg_counter_get_title (FlgCounter counter);
const char *flg_phase_get_title (FlgPhase phase);

/* Says what happens in the phase, for someone who is new to Julia. */
const char *flg_phase_explain (FlgPhase phase);
const char *flg_phase_explain_briefly (FlgPhase phase);

/* `Inference: 1.75 s (23.7%)`, and the change if there is a @base (nullable). */
char *flg_phase_describe (FlgPhase phase, const FlgWait *wait, const FlgWait *base);

/* The wait of the profile's base if that has phases, and else NULL. */
const FlgWait *flg_wait_get_base (const FlgProfile *profile);

/* Whether the profile and its base both have phases. */
gboolean flg_wait_is_compared (const FlgProfile *profile);

/* `Whole wait: 7.38 s`, and the change if there is a @base (nullable). */
char *flg_wait_describe (const FlgWait *wait, const FlgWait *base);

/* A line for each phase in their order, and a last one for the whole wait. @base may be NULL. */
FlgSheet *flg_wait_tabulate (const FlgWait *wait, const FlgWait *base);

/* Says why the profile has no metric for the phase, and how to get one. */
const char *flg_phase_explain_absence (FlgPhase phase, FlgProfile *profile);

/* Whether the metric is one of the compiler's own timers, in a file that has phases besides. */
gboolean flg_metric_is_timer (const FlgProfile *profile, guint metric);

/* A few words that tell a metric from its like in a file with phases; else NULL. */
const char *flg_metric_describe (const FlgProfile *profile, guint metric);

/* What a caption calls the metric, as in “Total processor time”. */
const char *flg_metric_get_noun (const FlgProfile *profile, const FlgMetric *metric);

/* What a control calls the metric: what it measures where that is known, and else its name. */
char *flg_metric_dup_title (const FlgProfile *profile, guint metric);

G_END_DECLS
