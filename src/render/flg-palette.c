#include "flg-palette.h"

#include <math.h>

#define BLACK 0x000000
#define WHITE 0xffffff

/* What WCAG asks of small text. */
#define MIN_CONTRAST 4.5

/* Fading brings tints closer, so the quiet ones start further apart. */
#define QUIET_SPREAD 1.5

typedef struct
{
  FlgRgb background, text, accent, alert;
  FlgRgb hues[FLG_HUE_NEUTRAL + 1];
  FlgRgb ramp[FLG_N_RAMP_STEPS];
  FlgRgb changes[2 * FLG_N_CHANGE_STEPS + 1]; /* blue to amber, which few readers confuse */
  FlgRgb red, match;
  double card_lift;  /* how much of the text's colour a card has */
  double quiet_fade; /* how much of the background a quiet colour has */
} Theme;

/* Each turns a hue a little, in degrees, and makes it lighter or darker. */
static const struct
{
  double turn, light;
} tints[FLG_N_TINTS] = { { 0, 0 }, { 7, 0.12 }, { -8, 0 }, { -4, 0.24 }, { 2, -0.05 } };

static const Theme light_theme = {
  .background = WHITE,
  .text = 0x1c1b22,
  .accent = 0x1c71d8,
  .alert = 0xd12f3b,
  .hues = { 0x78aeed, 0xf9ae54, 0x54bfa5, 0xf7e37c, 0x9ce8ff, 0x8674d6, 0x688a3c, 0xb57f9f,
            0xd6d5d4 },
  .ramp = { 0xe4e5e9, 0xfbeaa5, 0x9bd8b8, 0x51a7d1, 0x27509b },
  .changes = { 0x2f6fc0, 0x78aeed, 0xbfd9f7, 0xe4e5e9, 0xfde3b0, 0xf9bb5c, 0xdf8a0c },
  .red = 0xee6a66,
  .match = 0x7a2fc2,
  .quiet_fade = 0.5,
};

static const Theme dark_theme = {
  .background = 0x1e1e1e,
  .text = WHITE,
  .accent = 0x78aeed,
  .alert = 0xff6b63,
  .hues = { 0x629be0, 0xe59c45, 0x43ab92, 0xe3cf6b, 0x90cfe3, 0x6353b8, 0x527329, 0xa66a92,
            0x4d4e56 },
  .ramp = { 0x3b3c42, 0x2f4f86, 0x3f9cc4, 0x8bd0ab, 0xf7e58c },
  .changes = { 0x8fc1f7, 0x4a86cc, 0x34527a, 0x3b3c42, 0x6e5626, 0xb9832a, 0xf9bb5c },
  .red = 0xe0605c,
  .match = 0xe9b8ff,
  .card_lift = 0.08,
  .quiet_fade = 0.56,
};

static double
get_channel (FlgRgb color, int shift)
{
  return ((color >> shift) & 0xff) / 255.0;
}

static FlgRgb
mix (FlgRgb from, FlgRgb to, double amount)
{
  FlgRgb mixed = 0;

  for (int shift = 0; shift < 24; shift += 8)
    {
      double channel = get_channel (from, shift) * (1 - amount) + get_channel (to, shift) * amount;

      mixed |= (FlgRgb) lround (channel * 255) << shift;
    }
  return mixed;
}

static double
get_light (FlgRgb color, int shift)
{
  double channel = get_channel (color, shift);

  return channel <= 0.04045 ? channel / 12.92 : pow ((channel + 0.055) / 1.055, 2.4);
}

static double
get_luminance (FlgRgb color)
{
  return 0.2126 * get_light (color, 16) + 0.7152 * get_light (color, 8)
         + 0.0722 * get_light (color, 0);
}

static double
get_contrast (FlgRgb a, FlgRgb b)
{
  double ratio = (get_luminance (a) + 0.05) / (get_luminance (b) + 0.05);

  return MAX (ratio, 1 / ratio);
}

/* Mixes up to @softness of @fill into @text, while that stays legible. */
static FlgRgb
soften (FlgRgb text, FlgRgb fill, double softness)
{
  while (softness > 0 && get_contrast (fill, mix (text, fill, softness)) < MIN_CONTRAST)
    softness = MAX (0, softness - 0.02);
  return mix (text, fill, softness);
}

static FlgInk
make_ink (const FlgPalette *self, FlgRgb fill, double softness)
{
  FlgRgb pure = get_contrast (fill, BLACK) > get_contrast (fill, WHITE) ? BLACK : WHITE;

  if (self->high_contrast)
    return (FlgInk){ fill, pure, pure };
  return (FlgInk){ fill, soften (pure, fill, softness), soften (pure, fill, MAX (softness, 0.38)) };
}

/* About the axis of the greys. */
static FlgRgb
turn_hue (FlgRgb color, double degrees)
{
  double cosine = cos (degrees * G_PI / 180), sine = sin (degrees * G_PI / 180) / sqrt (3);
  double shared = (1 - cosine) / 3;
  FlgRgb turned = 0;

  for (int shift = 0; shift < 24; shift += 8)
    {
      double channel = get_channel (color, shift) * (cosine + shared)
                       + get_channel (color, (shift + 8) % 24) * (shared + sine)
                       + get_channel (color, (shift + 16) % 24) * (shared - sine);

      turned |= (FlgRgb) lround (CLAMP (channel, 0, 1) * 255) << shift;
    }
  return turned;
}

static FlgRgb
make_grey (FlgRgb color)
{
  double grey =
      0.3 * get_channel (color, 16) + 0.59 * get_channel (color, 8) + 0.11 * get_channel (color, 0);

  return mix (BLACK, WHITE, grey);
}

static FlgRgb
apply_tint (FlgRgb color, guint tint, double spread, FlgRgb background)
{
  double light = spread * tints[tint].light;

  /* Towards the background, which is no louder in either look. */
  return mix (turn_hue (color, spread * tints[tint].turn),
              light > 0 ? background : WHITE ^ background, fabs (light));
}

static FlgRgb
get_fill (const Theme *theme, FlgSwatch swatch, double spread)
{
  if (swatch >= FLG_SWATCH_MATCH)
    return theme->match;
  if (swatch == FLG_SWATCH_RED)
    return theme->red;
  if (swatch >= FLG_SWATCH_CHANGE)
    return theme->changes[swatch - FLG_SWATCH_CHANGE];
  if (swatch >= FLG_SWATCH_RAMP)
    return theme->ramp[swatch - FLG_SWATCH_RAMP];
  return apply_tint (theme->hues[swatch / FLG_N_TINTS], swatch % FLG_N_TINTS, spread,
                     theme->background);
}

static const Theme *
get_theme (FlgLook look)
{
  return look & FLG_LOOK_DARK ? &dark_theme : &light_theme;
}

void
flg_palette_init (FlgPalette *self, FlgLook look, FlgRgb background, FlgRgb text, FlgRgb accent)
{
  const Theme *theme = get_theme (look);
  gboolean high_contrast = (look & FLG_LOOK_HIGH_CONTRAST) != 0;

  if (high_contrast)
    text = look & FLG_LOOK_DARK ? WHITE : BLACK;
  *self = (FlgPalette){
    .background = background,
    .text = text,
    .dim_text = mix (text, background, high_contrast ? 0 : 0.27),
    .rule = mix (text, background, high_contrast ? 0.3 : 0.68),
    .grid = mix (text, background, high_contrast ? 0.7 : 0.94),
    .card = mix (background, text, theme->card_lift),
    .accent = accent,
    .alert = theme->alert,
    .high_contrast = high_contrast,
  };

  for (FlgSwatch swatch = 0; swatch < FLG_N_SWATCHES; swatch++)
    {
      FlgRgb fill = swatch == FLG_SWATCH_SELECTED ? accent : get_fill (theme, swatch, 1);
      FlgRgb quiet = mix (get_fill (theme, swatch, QUIET_SPREAD), background, theme->quiet_fade);
      FlgRgb dull = mix (fill, make_grey (fill), 0.7);

      self->inks[swatch] = make_ink (self, fill, 0.08);
      self->quiet_inks[swatch] = make_ink (self, quiet, 0.16);
      self->faded_inks[swatch] = make_ink (self, mix (dull, background, 0.8), 0.5);
    }
}

const FlgPalette *
flg_palette_get (FlgLook look)
{
  static FlgPalette palettes[FLG_N_LOOKS];
  static gsize ready[FLG_N_LOOKS];
  const Theme *theme = get_theme (look);

  if (g_once_init_enter (&ready[look]))
    {
      flg_palette_init (&palettes[look], look, theme->background, theme->text, theme->accent);
      g_once_init_leave (&ready[look], TRUE);
    }
  return &palettes[look];
}
