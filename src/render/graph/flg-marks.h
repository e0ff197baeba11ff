/* A shape for each flag, so that none is told by its colour alone. */

#pragma once

#include "flg-pen.h"

G_BEGIN_DECLS

/* The room that the marks of @flags take at the right end of @rect. */
double flg_marks_measure (FlgRect rect, FlgFlags flags);

/* Leaves out those that do not fit. */
void flg_marks_paint (cairo_t *cr, FlgRect rect, FlgFlags flags, FlgRgb color);

G_END_DECLS
