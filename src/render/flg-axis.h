/* The scale along a graph: times where it is a clock, and else percentages. */

#pragma once

#include "flg-pen.h"

G_BEGIN_DECLS

int flg_axis_measure (const FlgPen *pen);

/* Draws beside the roots, outside the viewport: below flames, and above icicles. Faint lines cross
 * the viewport, so the boxes come afterwards. The title begins @names_width to the left. */
void flg_axis_paint (cairo_t *cr, FlgPen *pen, const FlgTree *tree, const FlgViewport *viewport,
                     int names_width);

/* What the axis measures, such as `Share of cpu (1.68 s)`. */
char *flg_axis_dup_title (const FlgTree *tree);

/* The smallest of 1, 2, 5, 10, 20… that is at least @least. */
gint64 flg_axis_round_step (double least);

/* With just the digits that tell ticks @step apart, in the unit that suits @largest. */
char *flg_axis_format_tick (const FlgMetric *metric, gint64 position, gint64 step, double largest);

G_END_DECLS
