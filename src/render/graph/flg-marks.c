#include "flg-marks.h"

#include <math.h>

/* As a share of the box's height, within bounds in pixels. */
#define SHAPE_SIZE 0.5
#define MIN_SHAPE_SIZE 7
#define MAX_SHAPE_SIZE 11
#define SHAPE_SPACING 3

/* Polygons on a grid of 7 by 7, from the right end of a box to the left. */
#define GRID 7
static const struct
{
  FlgFlags flag;
  guint n_points;
  double points[12][2];
} shapes[] = {
  /* clang-format off */
  /* A bolt, a saltire, a cross, an hourglass, a diamond, a square, a letter C, a dash, a triangle
   * and, without points, an arrow that goes round. */
  { FLG_FLAG_DISPATCH, 6, { { 5, -0.5 }, { 0.8, 4.1 }, { 3.1, 4.1 }, { 2, 7.5 }, { 6.2, 2.9 },
                            { 3.9, 2.9 } } },
  { FLG_FLAG_NOT_PRECOMPILABLE, 12, { { 1.4, 0.5 }, { 3.5, 2.6 }, { 5.6, 0.5 }, { 6.5, 1.4 },
                                      { 4.4, 3.5 }, { 6.5, 5.6 }, { 5.6, 6.5 }, { 3.5, 4.4 },
                                      { 1.4, 6.5 }, { 0.5, 5.6 }, { 2.6, 3.5 }, { 0.5, 1.4 } } },
  { FLG_FLAG_GC, 12, { { 2.5, 0 }, { 4.5, 0 }, { 4.5, 2.5 }, { 7, 2.5 }, { 7, 4.5 }, { 4.5, 4.5 },
                       { 4.5, 7 }, { 2.5, 7 }, { 2.5, 4.5 }, { 0, 4.5 }, { 0, 2.5 }, { 2.5, 2.5 } } },
  { FLG_FLAG_STALE, 4, { { 0, 0 }, { 7, 0 }, { 0, 7 }, { 7, 7 } } },
  { FLG_FLAG_CONST_PROP, 4, { { 3.5, 0 }, { 7, 3.5 }, { 3.5, 7 }, { 0, 3.5 } } },
  { FLG_FLAG_KERNEL, 4, { { 0, 0 }, { 7, 0 }, { 7, 7 }, { 0, 7 } } },
  { FLG_FLAG_NATIVE, 8, { { 6, 0 }, { 1, 0 }, { 1, 7 }, { 6, 7 }, { 6, 5 }, { 3, 5 }, { 3, 2 },
                          { 6, 2 } } },
  { FLG_FLAG_INLINED, 4, { { 0, 3 }, { 7, 3 }, { 7, 5 }, { 0, 5 } } },
  { FLG_FLAG_GENERATOR, 3, { { 3.5, 0 }, { 7, 7 }, { 0, 7 } } },
  { FLG_FLAG_RECOMPILED, 0 },
  /* clang-format on */
};

static double
get_shape_size (FlgRect rect)
{
  return MIN (CLAMP (round (rect.height * SHAPE_SIZE), MIN_SHAPE_SIZE, MAX_SHAPE_SIZE),
              rect.height - 2);
}

double
flg_marks_measure (FlgRect rect, FlgFlags flags)
{
  double width = 0;

  for (guint i = 0; flags != 0 && i < G_N_ELEMENTS (shapes); i++)
    if (flags & shapes[i].flag)
      width += get_shape_size (rect) + SHAPE_SPACING;
  return width;
}

/* On the same grid. */
static void
add_round_arrow (cairo_t *cr, double x, double y, double size)
{
  cairo_save (cr);
  cairo_translate (cr, x, y);
  cairo_scale (cr, size / GRID, size / GRID);
  cairo_arc (cr, 3.5, 3.6, 3.4, 0.12 * G_PI, 1.7 * G_PI);
  cairo_line_to (cr, 6.9, -0.3);
  cairo_line_to (cr, 6.9, 3.3);
  cairo_line_to (cr, 3.3, 3.3);
  cairo_arc_negative (cr, 3.5, 3.6, 2.1, 1.67 * G_PI, 0.12 * G_PI);
  cairo_restore (cr);
}

void
flg_marks_paint (cairo_t *cr, FlgRect rect, FlgFlags flags, FlgRgb color)
{
  double size = get_shape_size (rect);
  double x = rect.x + rect.width;
  double y = rect.y + floor ((rect.height - size) / 2);

  if (flags == 0)
    return;

  for (guint i = 0; i < G_N_ELEMENTS (shapes); i++)
    {
      if (!(flags & shapes[i].flag))
        continue;
      x -= size + SHAPE_SPACING;
      if (x < rect.x)
        break;

      cairo_new_sub_path (cr);
      if (shapes[i].n_points == 0)
        add_round_arrow (cr, x, y, size);
      for (guint point = 0; point < shapes[i].n_points; point++)
        cairo_line_to (cr, x + shapes[i].points[point][0] * size / GRID,
                       y + shapes[i].points[point][1] * size / GRID);
      cairo_close_path (cr);
    }
  flg_set_source (cr, color);
  cairo_fill (cr);
}
