/* Weights counted in bins that grow as 1, 2, 5, 10… */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

#define FLG_HISTOGRAM_MAX_BINS 57

/* Zero it to begin with. Only the bins from @first to before @end hold anything. */
typedef struct
{
  guint counts[FLG_HISTOGRAM_MAX_BINS];
  guint first, end;
  guint largest;
} FlgHistogram;

void flg_histogram_add (FlgHistogram *self, gint64 weight);

/* A bin holds the magnitudes from its bound up to that of the next. */
gint64 flg_histogram_get_bound (guint bin);

G_END_DECLS
