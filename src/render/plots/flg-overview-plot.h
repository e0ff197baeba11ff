/* The two bands of the overview: the threads along the clock, and the graph in miniature. */

#pragma once

#include "flg-activity.h"
#include "flg-pen.h"

G_BEGIN_DECLS

void flg_overview_paint_activity (cairo_t *cr, const FlgPalette *palette,
                                  const FlgActivity *activity, double width, double height);

/* One line of text, with its top at the origin. */
void flg_overview_paint_clock (cairo_t *cr, FlgPen *pen, const FlgProfile *profile, double width);

/* The time from the start of the profile, or its share where the clock's rate is unknown. */
char *flg_overview_format_time (const FlgProfile *profile, double share);

/* The outline of the whole tree. */
void flg_overview_paint_miniature (cairo_t *cr, const FlgPalette *palette, const FlgTree *tree,
                                   gboolean icicle, int width, int height);

G_END_DECLS
