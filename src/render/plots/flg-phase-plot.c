#include "config.h"

#include "flg-phase-plot.h"

#include <glib/gi18n.h>
#include <math.h>

#include "flg-caption.h"
#include "flg-painter.h"
#include "flg-wait-text.h"
#include "flg-weight.h"

/* Wide enough to click, however short the phase. */
#define MIN_BUTTON_WIDTH 16
#define GAP 2
#define PADDING 5
#define KEY_SPACING 24
#define MARK_THICKNESS 2

static const FlgHue hues[FLG_N_PHASES] = {
  [FLG_PHASE_LOAD] = FLG_HUE_TEAL,      [FLG_PHASE_INIT] = FLG_HUE_YELLOW,
  [FLG_PHASE_INFERENCE] = FLG_HUE_BLUE, [FLG_PHASE_CODEGEN] = FLG_HUE_ORANGE,
  [FLG_PHASE_RUN] = FLG_HUE_SKY,
};

/* Gives the pen the words in front of one of two bars, and returns their width. */
static double
set_heading (const FlgPhasePlot *self, FlgPen *pen, guint bar)
{
  g_autofree char *wall =
      flg_weight_format (&flg_wait_metric, self->waits[bar]->counters[FLG_COUNTER_WALL]);
  /* Translators: %s is a time */
  g_autofree char *text = g_strdup_printf (bar == 0 ? _ ("Before: %s") : _ ("After: %s"), wall);

  return flg_pen_set_text (pen, text, 30 * pen->char_width);
}

/* Returns the most pixels for a nanosecond with which the bar fits. Each round sets aside the
 * phases that have become too narrow, which leaves less for the others. */
static double
fit_scale (const FlgWait *wait, double width, double min_width)
{
  double scale = G_MAXFLOAT;

  for (guint round = 0; round < FLG_N_PHASES; round++)
    {
      double room = width + GAP, time = 0;

      for (FlgPhase phase = 0; phase < FLG_N_PHASES; phase++)
        if ((double) wait->phases[phase] * scale >= min_width)
          {
            room -= GAP;
            time += (double) wait->phases[phase];
          }
        else if (wait->phases[phase] > 0)
          room -= GAP + min_width;
      if (time > 0)
        scale = MAX (room, 0) / time;
    }
  return scale;
}

static FlgPhasePlot
lay_out (FlgPen *pen, const FlgProfile *profile, double width, double min_width)
{
  FlgPhasePlot self = { 0 };
  double left = 0, scale = G_MAXFLOAT, height = pen->line_height + 2 * (MARK_THICKNESS + 1);

  g_return_val_if_fail (flg_profile_has_phases (profile), self);

  if (flg_wait_get_base (profile) != NULL)
    self.waits[self.n_bars++] = profile->base->wait;
  self.waits[self.n_bars++] = profile->wait;
  self.height = self.n_bars * (height + GAP) - GAP;

  for (guint bar = 0; self.n_bars > 1 && bar < self.n_bars; bar++)
    left = fmax (left, ceil (set_heading (&self, pen, bar)) + 2 * PADDING);
  for (guint bar = 0; bar < self.n_bars; bar++)
    scale = fmin (scale, fit_scale (self.waits[bar], width - left, min_width));

  for (guint bar = 0; bar < self.n_bars; bar++)
    {
      double x = left;

      for (FlgPhase phase = 0; phase < FLG_N_PHASES; phase++)
        if (self.waits[bar]->phases[phase] > 0)
          {
            double end = x + fmax ((double) self.waits[bar]->phases[phase] * scale, min_width);

            self.boxes[bar][phase] =
                (FlgRect){ round (x), bar * (height + GAP), round (end) - round (x), height };
            x = end + GAP;
          }
    }
  return self;
}

FlgPhasePlot
flg_phase_plot_lay_out (FlgPen *pen, const FlgProfile *profile, double width)
{
  return lay_out (pen, profile, width, MIN_BUTTON_WIDTH);
}

FlgPhasePlot
flg_phase_plot_lay_out_to_scale (FlgPen *pen, const FlgProfile *profile, double width)
{
  return lay_out (pen, profile, width, 1);
}

void
flg_phase_plot_paint_swatch (cairo_t *cr, const FlgPen *pen, FlgPhase phase, double x, double y)
{
  double side = pen->line_height - 2;

  flg_fill_rect (cr, (FlgRect){ x, y + 1, side, side },
                 pen->palette->inks[flg_swatch_for_hue (hues[phase], 0)].fill);
}

/* Shows the longest form that fits whole. */
static void
paint_label (cairo_t *cr, FlgPen *pen, FlgRect box, FlgPhase phase, gint64 time, FlgRgb color)
{
  const char *title = flg_phase_get_title (phase);
  g_autofree char *amount = flg_weight_format (&flg_wait_metric, time);
  g_autofree char *both = g_strconcat (title, FLG_CAPTION_SEPARATOR, amount, NULL);
  const char *forms[] = { both, title };
  double room = box.width - 2 * PADDING;

  for (guint i = 0; i < G_N_ELEMENTS (forms); i++)
    if (flg_pen_set_text (pen, forms[i], room) <= room && !flg_pen_is_cut (pen))
      {
        flg_pen_show_text (pen, cr, box.x + PADDING, box.y + (box.height - pen->line_height) / 2,
                           color);
        return;
      }
}

void
flg_phase_plot_paint (const FlgPhasePlot *self, cairo_t *cr, FlgPen *pen, FlgPhase current)
{
  const FlgPalette *palette = pen->palette;

  for (guint bar = 0; bar < self->n_bars; bar++)
    {
      if (self->n_bars > 1)
        {
          double pitch = (self->height + GAP) / self->n_bars;

          set_heading (self, pen, bar);
          flg_pen_show_text (pen, cr, 0, bar * pitch + MARK_THICKNESS + 1, palette->text);
        }
      for (FlgPhase phase = 0; phase < FLG_N_PHASES; phase++)
        {
          FlgRect box = self->boxes[bar][phase];
          FlgInk ink = palette->inks[flg_swatch_for_hue (hues[phase], 0)];

          if (box.width <= 0)
            continue;
          flg_fill_rect (cr, box, ink.fill);
          if (phase == current)
            flg_paint_outline (cr, box, MARK_THICKNESS, palette->text);
          else if (palette->high_contrast)
            flg_paint_outline (cr, box, 1, palette->rule);
          paint_label (cr, pen, box, phase, self->waits[bar]->phases[phase], ink.text);
        }
    }
}

double
flg_phase_plot_paint_key (const FlgPhasePlot *self, cairo_t *cr, FlgPen *pen, double width)
{
  double x = 0, y = 0, indent = pen->line_height + GAP;

  g_return_val_if_fail (self->n_bars == FLG_MAX_PHASE_BARS, 0);

  for (FlgPhase phase = 0; phase < FLG_N_PHASES; phase++)
    {
      gint64 was = self->waits[0]->phases[phase], is = self->waits[1]->phases[phase];
      g_autofree char *before = flg_weight_format (&flg_wait_metric, was);
      g_autofree char *after = flg_weight_format (&flg_wait_metric, is);
      g_autofree char *times = g_strconcat (before, " → ", after, NULL);
      double used = fmax (flg_pen_set_text (pen, flg_phase_get_title (phase), width - indent),
                          flg_pen_set_text (pen, times, width - indent));

      if (was == 0 && is == 0)
        continue;
      if (x > 0 && x + indent + used > width)
        {
          x = 0;
          y += 2 * pen->line_height + GAP;
        }
      if (cr != NULL)
        {
          flg_phase_plot_paint_swatch (cr, pen, phase, x, y);
          flg_pen_set_text (pen, flg_phase_get_title (phase), width - indent);
          flg_pen_show_text (pen, cr, x + indent, y, pen->palette->dim_text);
          flg_pen_set_text (pen, times, width - indent);
          flg_pen_show_text (pen, cr, x + indent, y + pen->line_height, pen->palette->text);
        }
      x += indent + used + KEY_SPACING;
    }
  return y + 2 * pen->line_height;
}
