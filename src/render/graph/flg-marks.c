#include "flg-marks.h"

#include <math.h>

#include "flg-colors.h"

/* As shares of the box's height. The red flags have the two corners, and the others a row. */
#define CORNER_SIZE 0.36
#define SHAPE_SIZE 0.42

#define MIN_SHAPE_SIZE 7
#define SHAPE_SPACING 2

/* Polygons on a grid of 7 by 7. */
#define GRID 7
static const struct
{
  FlgFlags flag;
  guint n_points;
  double points[12][2];
} shapes[] = {
  /* clang-format off */
  /* A cross, an hourglass, a diamond, a square, a letter C, a dash, a triangle and an arrow. */
  { FLG_FLAG_GC, 12, { { 2.5, 0 }, { 4.5, 0 }, { 4.5, 2.5 }, { 7, 2.5 }, { 7, 4.5 }, { 4.5, 4.5 },
                       { 4.5, 7 }, { 2.5, 7 }, { 2.5, 4.5 }, { 0, 4.5 }, { 0, 2.5 }, { 2.5, 2.5 } } },
  { FLG_FLAG_STALE, 4, { { 0, 0 }, { 7, 0 }, { 0, 7 }, { 7, 7 } } },
  { FLG_FLAG_CONST_PROP, 4, { { 3.5, 0 }, { 7, 3.5 }, { 3.5, 7 }, { 0, 3.5 } } },
  { FLG_FLAG_KERNEL, 4, { { 0, 0 }, { 7, 0 }, { 7, 7 }, { 0, 7 } } },
  { FLG_FLAG_NATIVE, 8, { { 6, 0 }, { 1, 0 }, { 1, 7 }, { 6, 7 }, { 6, 5 }, { 3, 5 }, { 3, 2 },
                          { 6, 2 } } },
  { FLG_FLAG_INLINED, 4, { { 0, 3 }, { 7, 3 }, { 7, 5 }, { 0, 5 } } },
  { FLG_FLAG_GENERATOR, 3, { { 3.5, 0 }, { 7, 7 }, { 0, 7 } } },
  { FLG_FLAG_RECOMPILED, 7, { { 0, 3.5 }, { 4, 0 }, { 4, 2.3 }, { 7, 2.3 }, { 7, 4.7 }, { 4, 4.7 },
                              { 4, 7 } } },
  /* clang-format on */
};

static double
measure_corners (FlgRect rect, FlgFlags flags)
{
  return flags & FLG_RED_FLAGS ? round (rect.height * CORNER_SIZE) : 0;
}

static double
get_shape_size (FlgRect rect)
{
  return MAX (round (rect.height * SHAPE_SIZE), MIN (MIN_SHAPE_SIZE, rect.height - 2));
}

double
flg_marks_measure (FlgRect rect, FlgFlags flags)
{
  double width = measure_corners (rect, flags);

  for (guint i = 0; i < G_N_ELEMENTS (shapes); i++)
    if (flags & shapes[i].flag)
      width += get_shape_size (rect) + SHAPE_SPACING;
  return width;
}

static void
trace_corners (cairo_t *cr, FlgRect rect, FlgFlags flags)
{
  double size = MIN (measure_corners (rect, flags), rect.width - 2);
  double right = rect.x + rect.width - 1;

  if (size < 3)
    return;

  if (flags & FLG_FLAG_NOT_PRECOMPILABLE)
    {
      cairo_move_to (cr, right, rect.y + 1);
      cairo_rel_line_to (cr, 0, size);
      cairo_rel_line_to (cr, -size, -size);
      cairo_close_path (cr);
    }
  if (flags & FLG_FLAG_DISPATCH)
    {
      cairo_new_sub_path (cr);
      cairo_arc (cr, right - size / 2, rect.y + rect.height - 1 - size / 2, size * 0.35, 0,
                 2 * G_PI);
    }
}

static void
trace_shapes (cairo_t *cr, FlgRect rect, FlgFlags flags)
{
  double size = get_shape_size (rect);
  double x = rect.x + rect.width - measure_corners (rect, flags);
  double y = rect.y + floor ((rect.height - size) / 2);

  for (guint i = 0; i < G_N_ELEMENTS (shapes); i++)
    {
      if (!(flags & shapes[i].flag))
        continue;
      x -= size + SHAPE_SPACING;
      if (x < rect.x)
        return;

      cairo_new_sub_path (cr);
      for (guint point = 0; point < shapes[i].n_points; point++)
        cairo_line_to (cr, x + shapes[i].points[point][0] * size / GRID,
                       y + shapes[i].points[point][1] * size / GRID);
      cairo_close_path (cr);
    }
}

void
flg_marks_paint (cairo_t *cr, FlgRect rect, FlgFlags flags, FlgRgb color)
{
  if (flags == 0)
    return;

  trace_corners (cr, rect, flags);
  trace_shapes (cr, rect, flags);
  flg_set_source (cr, color);
  cairo_fill (cr);
}
