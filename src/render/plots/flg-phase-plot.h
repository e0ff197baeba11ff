/* The wait as a bar of phases. While comparing, the base has a bar above it, on the same scale. */

#pragma once

#include "flg-pen.h"
#include "flg-profile.h"

G_BEGIN_DECLS

#define FLG_MAX_PHASE_BARS 2

typedef struct
{
  guint n_bars;
  const FlgWait *waits[FLG_MAX_PHASE_BARS];        /* from the top; the last is the profile's own */
  FlgRect boxes[FLG_MAX_PHASE_BARS][FLG_N_PHASES]; /* without width for a phase that took no time */
  double height;
} FlgPhasePlot;

/* @profile has phases, and outlives the result. */
FlgPhasePlot flg_phase_plot_lay_out (FlgPen *pen, const FlgProfile *profile, double width);

/* The same for a picture, where a short phase need not be wide enough to click. */
FlgPhasePlot flg_phase_plot_lay_out_to_scale (FlgPen *pen, const FlgProfile *profile, double width);

/* A square of the phase's colour, beside a line of text whose top is at @y. */
void flg_phase_plot_paint_swatch (cairo_t *cr, const FlgPen *pen, FlgPhase phase, double x,
                                  double y);

/* Names the colours of two bars, with the times of each. Returns the height; a NULL @cr only
 * measures that. */
double flg_phase_plot_paint_key (const FlgPhasePlot *self, cairo_t *cr, FlgPen *pen, double width);

/* Marks @current, unless that is FLG_N_PHASES. */
void flg_phase_plot_paint (const FlgPhasePlot *self, cairo_t *cr, FlgPen *pen, FlgPhase current);

G_END_DECLS
