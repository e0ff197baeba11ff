#include "flg-histogram.h"

gint64
flg_histogram_get_bound (guint bin)
{
  static const gint64 steps[] = { 1, 2, 5 };
  gint64 bound;

  if (bin-- == 0)
    return 0;
  for (bound = steps[bin % G_N_ELEMENTS (steps)]; bin >= G_N_ELEMENTS (steps);
       bin -= G_N_ELEMENTS (steps))
    bound *= 10;
  return bound;
}

void
flg_histogram_add (FlgHistogram *self, gint64 weight)
{
  guint bin = 0;

  while (bin + 1 < FLG_HISTOGRAM_MAX_BINS && flg_histogram_get_bound (bin + 1) <= ABS (weight))
    bin++;

  self->first = self->end == 0 ? bin : MIN (self->first, bin);
  self->end = MAX (self->end, bin + 1);
  self->counts[bin]++;
  self->largest = MAX (self->largest, self->counts[bin]);
}
