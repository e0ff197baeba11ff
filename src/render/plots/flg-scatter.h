/* Each method as a dot, placed by its run time and its inference time on log scales. It draws on
 * any cairo_t, in logical pixels from the top left. */

#pragma once

#include "flg-pen.h"
#include "flg-run-vs-inference.h"
#include "flg-search.h"

G_BEGIN_DECLS

typedef struct _FlgScatter FlgScatter;

typedef struct
{
  double x, y;
} FlgPoint;

/* @costs and @pen must outlive it. The size includes the axes and the legend. */
FlgScatter *flg_scatter_new (const FlgRunVsInference *costs, FlgPen *pen, int width, int height);
void flg_scatter_free (FlgScatter *self);

/* Leaves only the dots of the methods that @search finds, where they were. */
void flg_scatter_keep_matches (FlgScatter *self, const FlgSearch *search);

FlgPoint flg_scatter_locate (const FlgScatter *self, FlgId row);

/* Returns the row whose dot is nearest to the point, or FLG_NONE if none is near. */
FlgId flg_scatter_pick (const FlgScatter *self, double x, double y);

/* The background is left as it is. */
void flg_scatter_paint (const FlgScatter *self, cairo_t *cr);

/* Draws a dot again, over its neighbours and inside a ring. */
void flg_scatter_paint_mark (const FlgScatter *self, cairo_t *cr, FlgId row, double thickness);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FlgScatter, flg_scatter_free)

G_END_DECLS
