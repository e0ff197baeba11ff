/* The totals before and after as two bars, and what is gone. It goes above a graph of the
 * difference, whose boxes are only what is left and so show every rise but few falls. */

#pragma once

#include "flg-pen.h"

G_BEGIN_DECLS

typedef struct _FlgChangePlot FlgChangePlot;

/* @tree has a base. @pen outlives the plot. */
FlgChangePlot *flg_change_plot_new (FlgTree *tree, FlgPen *pen, double width,
                                    GCancellable *cancellable, GError **error);
void flg_change_plot_free (FlgChangePlot *self);

int flg_change_plot_get_height (const FlgChangePlot *self);

/* All of its text, as sentences. */
char *flg_change_plot_describe (const FlgChangePlot *self);

void flg_change_plot_paint (FlgChangePlot *self, cairo_t *cr, double x, double y);

G_END_DECLS
