/* Draws the lanes of a timeline with their names, for the window and for images. */

#pragma once

#include "flg-lane-layout.h"
#include "flg-painter.h"

G_BEGIN_DECLS

/* What a click would do. */
typedef enum
{
  FLG_LANE_PART_NONE,
  FLG_LANE_PART_FOLD,
  FLG_LANE_PART_NAME,
  FLG_LANE_PART_LEVELS,
} FlgLanePart;

/* The room for the names, out of @width for them and the viewport together. */
int flg_lane_painter_measure_names (FlgPen *pen, FlgLaneLayout *layout, int width);

/* The viewport's top left is at the origin of @cr, and the names take @names_width left of that. */
void flg_paint_lanes (cairo_t *cr, FlgPen *pen, const FlgScene *scene, const FlgLaneLayout *layout,
                      const FlgViewport *viewport, int names_width);

/* The point is in @viewport, and lies on @line. */
FlgLanePart flg_lane_painter_pick (const FlgLaneLayout *layout, const FlgViewport *viewport,
                                   int names_width, const FlgLaneLine *line, double x, double y);

G_END_DECLS
