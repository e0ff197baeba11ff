/* Draws what the colours of a scene mean. */

#pragma once

#include "flg-painter.h"

G_BEGIN_DECLS

/* The entries wrap, so the height depends on the width. To keep within @max_height, colours are
 * left out from the end, but never flags; G_MAXINT keeps them all. */
int flg_legend_measure (FlgPen *pen, const FlgScene *scene, double width, int max_height);
void flg_legend_paint (cairo_t *cr, FlgPen *pen, const FlgScene *scene, double width,
                       int max_height);

G_END_DECLS
