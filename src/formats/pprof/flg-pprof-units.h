/* The names that pprof has for times and sizes. */

#pragma once

#include "flg-profile.h"

G_BEGIN_DECLS

typedef struct
{
  FlgUnit unit;
  gint64 factor; /* from the file's unit to @unit */
} FlgPprofScale;

/* What is neither a time nor a size is a count. */
FlgPprofScale flg_pprof_find_scale (const char *unit);

/* Equal amounts get the same text, without rounding: 2000 microseconds are `2ms`. */
char *flg_pprof_format_amount (gint64 number, const char *unit);

G_END_DECLS
