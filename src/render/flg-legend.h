/* Draws what the colours of a scene mean. */

#pragma once

#include "flg-painter.h"

G_BEGIN_DECLS

/* The entries wrap, so the height depends on the width. */
int flg_legend_measure (FlgPen *pen, const FlgScene *scene, double width);
void flg_legend_paint (cairo_t *cr, FlgPen *pen, const FlgScene *scene, double width);

G_END_DECLS
