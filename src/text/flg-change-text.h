/* A weight before and after, in words. A fall has a true minus sign, which is as wide as a plus. */

#pragma once

#include "flg-profile.h"

G_BEGIN_DECLS

/* `−3.24 s` */
char *flg_change_format (const FlgMetric *metric, gint64 before, gint64 after);

/* `−93%`. NULL if that would round to nothing, or unless @before is above zero. */
char *flg_change_format_share (gint64 before, gint64 after);

/* `3.48 s → 240 ms (−93%)` */
char *flg_change_describe (const FlgMetric *metric, gint64 before, gint64 after);

G_END_DECLS
