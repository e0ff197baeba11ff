/* A histogram as bars over a logarithmic axis. */

#pragma once

#include "flg-histogram.h"
#include "flg-pen.h"

G_BEGIN_DECLS

void flg_histogram_paint (cairo_t *cr, FlgPen *pen, const FlgHistogram *histogram,
                          const FlgMetric *metric, double width, double height);

G_END_DECLS
