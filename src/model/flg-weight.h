/* Weights as people read them. The decimal separator is the locale's. */

#pragma once

#include "flg-profile.h"

G_BEGIN_DECLS

/* Three significant digits for times and sizes (`3.64 s`, `9.44 MB`); counts are exact. */
char *flg_weight_format (const FlgMetric *metric, gint64 weight);

/* `11.2%`; a share that is neither none nor all never rounds to `0.0%` or `100%`. */
char *flg_weight_format_share (gint64 part, gint64 whole);

/* `31,680`, grouped as the locale groups digits. */
char *flg_weight_format_count (gint64 count);

/* As flg_weight_format(), with a plus before a rise. A NULL @metric counts. */
char *flg_weight_format_change (const FlgMetric *metric, gint64 change);

/* For files and reports: exact, in the metric's unit, whatever the locale. */
char *flg_weight_format_exact (const FlgMetric *metric, gint64 weight);

G_END_DECLS
