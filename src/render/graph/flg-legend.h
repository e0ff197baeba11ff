/* Draws what the colours of a scene mean, in one line. */

#pragma once

#include "flg-painter.h"

G_BEGIN_DECLS

/* Returns the FlgLegendEntries that some box in @tally has, in their order. */
GPtrArray *flg_legend_list (const FlgColors *colors, const FlgTally *tally);

/* Call it after the boxes are painted, as it goes by the scene's tally. Where the line is too
 * short, it leaves out the colours that cover least. */
void flg_legend_paint (cairo_t *cr, FlgPen *pen, const FlgScene *scene, double width);

G_END_DECLS
