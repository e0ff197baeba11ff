/* The text in a box: the longest form that fits, and never a stub. */

#pragma once

#include "flg-painter.h"

G_BEGIN_DECLS

/* Draws the name of @node and its value, or the name, or its start, within @room pixels from the
 * point. It keeps the last @wanted pixels free where that cuts no name short, or where the box is
 * wide. Returns whether marks should go there: one in place of a name would only be noise. */
gboolean flg_box_text_paint (cairo_t *cr, FlgPen *pen, const FlgScene *scene, FlgId node,
                             FlgRect room, double wanted, const FlgInk *ink);

/* For a crowd of boxes that look like one, draws the name that they share with @node at @level. */
void flg_box_text_paint_crowd (cairo_t *cr, FlgPen *pen, const FlgTree *tree, FlgId node,
                               FlgLevel level, FlgRect room, const FlgInk *ink);

/* Its total, and in a comparison the change too. */
char *flg_box_text_format_value (const FlgTree *tree, FlgId node);

G_END_DECLS
