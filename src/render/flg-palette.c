#include "flg-palette.h"

#include <math.h>

#define BLACK 0x000000
#define WHITE 0xffffff

/* What WCAG asks of small text. */
#define MIN_CONTRAST 4.5

typedef struct
{
  FlgRgb background, text, dim_text, rule, grid, card, accent, alert;
  FlgRgb hues[FLG_HUE_NEUTRAL + 1];
  FlgRgb ramp[FLG_N_RAMP_STEPS];
  FlgRgb changes[2 * FLG_N_CHANGE_STEPS + 1]; /* blue to amber, which few readers confuse */
  FlgRgb red, match;
} Theme;

static const Theme light_theme = {
  .background = WHITE,
  .text = 0x1c1b22,
  .dim_text = 0x5e5c64,
  .rule = 0xb4b3b8,
  .grid = 0xf0f0f2,
  .card = WHITE,
  .accent = 0x1c71d8,
  .alert = 0xd12f3b,
  .hues = { 0x78aeed, 0xf9ae54, 0x54bfa5, 0xf7e37c, 0x9ce8ff, 0x8674d6, 0x688a3c, 0xb57f9f,
            0xd6d5d4 },
  .ramp = { 0xe4e5e9, 0xfbeaa5, 0x9bd8b8, 0x51a7d1, 0x27509b },
  .changes = { 0x2f6fc0, 0x78aeed, 0xbfd9f7, 0xe4e5e9, 0xfde3b0, 0xf9bb5c, 0xdf8a0c },
  .red = 0xd12f3b,
  .match = 0x7a2fc2,
};

static const Theme dark_theme = {
  .background = 0x1e1e1e,
  .text = 0xf6f5f4,
  .dim_text = 0xb4b3b8,
  .rule = 0x66656b,
  .grid = 0x2a2a2c,
  .card = 0x303034,
  .accent = 0x78aeed,
  .alert = 0xff6b63,
  .hues = { 0x629be0, 0xe59c45, 0x43ab92, 0xe3cf6b, 0x90cfe3, 0x6353b8, 0x527329, 0xa66a92,
            0x4d4e56 },
  .ramp = { 0x3b3c42, 0x2f4f86, 0x3f9cc4, 0x8bd0ab, 0xf7e58c },
  .changes = { 0x8fc1f7, 0x4a86cc, 0x34527a, 0x3b3c42, 0x6e5626, 0xb9832a, 0xf9bb5c },
  .red = 0xc42935,
  .match = 0xe9b8ff,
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

/* The text is black or white, with up to @softness of the fill in it while it stays legible. */
static FlgInk
make_ink (FlgRgb fill, double softness)
{
  FlgRgb pure = get_contrast (fill, BLACK) > get_contrast (fill, WHITE) ? BLACK : WHITE;

  while (softness > 0 && get_contrast (fill, mix (pure, fill, softness)) < MIN_CONTRAST)
    softness = MAX (0, softness - 0.02);
  return (FlgInk){ fill, mix (pure, fill, softness) };
}

static FlgRgb
get_fill (const Theme *theme, FlgSwatch swatch)
{
  if (swatch == FLG_SWATCH_MATCH)
    return theme->match;
  if (swatch == FLG_SWATCH_RED)
    return theme->red;
  if (swatch >= FLG_SWATCH_CHANGE)
    return theme->changes[swatch - FLG_SWATCH_CHANGE];
  if (swatch >= FLG_SWATCH_RAMP)
    return theme->ramp[swatch - FLG_SWATCH_RAMP];
  return mix (theme->hues[swatch / FLG_N_TINTS], WHITE,
              (swatch % FLG_N_TINTS) * (theme == &dark_theme ? 0.05 : 0.1));
}

static void
init_palette (FlgPalette *self, FlgLook look)
{
  const Theme *theme = look & FLG_LOOK_DARK ? &dark_theme : &light_theme;

  *self = (FlgPalette){ theme->background, theme->text, theme->dim_text, theme->rule,
                        theme->grid,       theme->card, theme->accent,   theme->alert };
  self->high_contrast = (look & FLG_LOOK_HIGH_CONTRAST) != 0;
  if (self->high_contrast)
    {
      self->text = self->dim_text = look & FLG_LOOK_DARK ? WHITE : BLACK;
      self->rule = theme->dim_text;
      self->grid = mix (theme->grid, theme->rule, 0.4);
    }

  for (FlgSwatch swatch = 0; swatch < FLG_N_SWATCHES; swatch++)
    {
      FlgRgb fill = get_fill (theme, swatch);

      self->inks[swatch] = make_ink (fill, self->high_contrast ? 0 : 0.08);
      self->faded_inks[swatch] =
          make_ink (mix (fill, theme->background, 0.64), self->high_contrast ? 0 : 0.4);
    }
}

const FlgPalette *
flg_palette_get (FlgLook look)
{
  static FlgPalette palettes[FLG_N_LOOKS];
  static gsize ready;

  if (g_once_init_enter (&ready))
    {
      for (FlgLook each = 0; each < FLG_N_LOOKS; each++)
        init_palette (&palettes[each], each);
      g_once_init_leave (&ready, TRUE);
    }
  return &palettes[look];
}
