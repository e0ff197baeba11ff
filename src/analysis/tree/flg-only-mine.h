/* The transform that charges what libraries did to my nearest method or calling line. */

#pragma once

#include "flg-forest-builder.h"

G_BEGIN_DECLS

/* Hides each frame that has no flag in @mine. An entrance into inference that a line of mine led to
 * keeps its place instead, and shows that line. */
void flg_keep_only_mine (FlgForestBuilder *builder, const guint8 *mine);

G_END_DECLS
