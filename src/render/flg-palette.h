/* The colours themselves, light and dark. What they stand for is in flg-colors.h. */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* 0xRRGGBB */
typedef guint32 FlgRgb;

/* They differ in lightness as well, for readers who confuse hues. None is red. */
typedef enum
{
  FLG_HUE_BLUE,
  FLG_HUE_ORANGE,
  FLG_HUE_TEAL,
  FLG_HUE_YELLOW,
  FLG_HUE_SKY,
  FLG_HUE_VIOLET,
  FLG_HUE_OLIVE,
  FLG_HUE_PINK,
  FLG_HUE_NEUTRAL,
} FlgHue;

#define FLG_N_HUES FLG_HUE_NEUTRAL
#define FLG_N_LIGHT_HUES FLG_HUE_VIOLET
#define FLG_N_TINTS 5 /* which tell the functions of one module apart */
#define FLG_N_RAMP_STEPS 5
#define FLG_N_CHANGE_STEPS 3 /* on each side of FLG_SWATCH_UNCHANGED; the rises follow it */

/* Every fill that a box can have. The tints of each hue come first. */
typedef enum
{
  FLG_SWATCH_RAMP = (FLG_HUE_NEUTRAL + 1) * FLG_N_TINTS,
  FLG_SWATCH_CHANGE = FLG_SWATCH_RAMP + FLG_N_RAMP_STEPS,
  FLG_SWATCH_UNCHANGED = FLG_SWATCH_CHANGE + FLG_N_CHANGE_STEPS,
  FLG_SWATCH_RED = FLG_SWATCH_UNCHANGED + FLG_N_CHANGE_STEPS + 1,
  FLG_SWATCH_MATCH,
  FLG_SWATCH_SELECTED, /* the accent colour */
  FLG_N_SWATCHES
} FlgSwatch;

static inline FlgSwatch
flg_swatch_for_hue (FlgHue hue, guint tint)
{
  return (FlgSwatch) (hue * FLG_N_TINTS + tint);
}

typedef enum
{
  FLG_LOOK_LIGHT = 0,
  FLG_LOOK_DARK = 1 << 0,
  FLG_LOOK_HIGH_CONTRAST = 1 << 1,
} FlgLook;

#define FLG_N_LOOKS 4

typedef struct
{
  FlgRgb fill, text, dim_text;
} FlgInk;

typedef struct
{
  FlgRgb background, text, dim_text, rule, grid, card, accent;
  FlgRgb alert; /* a red for thin lines, which shows against the background */
  FlgInk inks[FLG_N_SWATCHES];
  FlgInk quiet_inks[FLG_N_SWATCHES]; /* for libraries */
  FlgInk faded_inks[FLG_N_SWATCHES]; /* for what a search or a selection leaves out */
  gboolean high_contrast;            /* boxes get outlines */
} FlgPalette;

/* With the colours that libadwaita has unless a theme changes them. */
const FlgPalette *flg_palette_get (FlgLook look);

/* With those of the desktop. */
void flg_palette_init (FlgPalette *self, FlgLook look, FlgRgb background, FlgRgb text,
                       FlgRgb accent);

G_END_DECLS
