#pragma once

#include "flg-scatter.h"

G_BEGIN_DECLS

#define FLG_SCATTER_MARGIN 10
#define FLG_SCATTER_TICK 4
#define FLG_SCATTER_GAP 4
#define FLG_SCATTER_LANE 22
#define FLG_DOT_RADIUS 4
#define FLG_DOT_REACH 7.5 /* with its ring */

typedef struct
{
  double low, high;  /* as powers of ten; @low is whole */
  double start, end; /* where those lie */
  double zero;       /* the middle of the lane for methods without this time */
} FlgLogScale;

typedef struct
{
  FlgId row;
  FlgRect rect;
} FlgScatterName;

struct _FlgScatter
{
  const FlgRunVsInference *costs;
  FlgPen *pen;
  int width, height;

  FlgRect frame; /* all that dots lie in */
  FlgRect plot;  /* the frame without the lanes */
  double legend_y;
  FlgLogScale scales[FLG_N_TIME_KINDS];

  FlgPoint *points; /* by row */
  GArray *shown;    /* the rows that no other covers exactly, the topmost first */
  GArray *names;
};

double flg_log_scale_place (const FlgLogScale *self, double exponent);
char *flg_scatter_format_tick (const FlgScatter *self, FlgTimeKind phase, int exponent);
const char *flg_scatter_get_name (const FlgScatter *self, FlgId row);

/* flg-scatter-legend.c */
guint flg_scatter_get_ramp_step (const FlgMethodTimes *cost);
void flg_scatter_paint_dot (cairo_t *cr, const FlgPalette *palette, FlgPoint point, guint ramp_step,
                            double dispatch_share);
void flg_scatter_paint_dashes (cairo_t *cr, const FlgPalette *palette, FlgPoint from, FlgPoint to);

/* Returns the height, which is all that it does if @cr is NULL. */
double flg_scatter_paint_legend (cairo_t *cr, FlgPen *pen, FlgPoint origin, double width);

G_END_DECLS
