/* The painter's colours on a GtkSnapshot. */

#pragma once

#include <gtk/gtk.h>

#include "flg-palette.h"

G_BEGIN_DECLS

static inline GdkRGBA
flg_rgba (FlgRgb color, float alpha)
{
  return (GdkRGBA){ (float) (color >> 16) / 255, (float) ((color >> 8) & 0xff) / 255,
                    (float) (color & 0xff) / 255, alpha };
}

/* Along the inside of @bounds. */
static inline void
flg_snapshot_border (GtkSnapshot *snapshot, const graphene_rect_t *bounds, float radius,
                     float thickness, GdkRGBA color)
{
  GskRoundedRect outline;

  gtk_snapshot_append_border (snapshot, gsk_rounded_rect_init_from_rect (&outline, bounds, radius),
                              (float[]){ thickness, thickness, thickness, thickness },
                              (GdkRGBA[]){ color, color, color, color });
}

/* Frames a part of a band, given in shares of its width, and fades the rest. */
static inline void
flg_snapshot_part (GtkSnapshot *snapshot, const FlgPalette *palette, double from, double to,
                   int width, int height)
{
  static const int border = 2;
  GdkRGBA veil = flg_rgba (palette->background, 0.6f);
  int left = MIN ((int) (from * width), width - 2 * border);
  int right = MAX ((int) (to * width), left + 2 * border);

  gtk_snapshot_append_color (snapshot, &veil, &GRAPHENE_RECT_INIT (0, 0, left, height));
  gtk_snapshot_append_color (snapshot, &veil,
                             &GRAPHENE_RECT_INIT (right, 0, width - right, height));
  flg_snapshot_border (snapshot, &GRAPHENE_RECT_INIT (left, 0, right - left, height), border,
                       border, flg_rgba (palette->accent, 1));
}

/* The focus ring of a widget that draws over its whole area. */
static inline void
flg_snapshot_focus (GtkSnapshot *snapshot, GtkWidget *widget, const FlgPalette *palette)
{
  int width = gtk_widget_get_width (widget), height = gtk_widget_get_height (widget);

  if (gtk_widget_has_visible_focus (widget))
    flg_snapshot_border (snapshot, &GRAPHENE_RECT_INIT (1, 1, width - 2, height - 2), 6, 2,
                         flg_rgba (palette->accent, palette->high_contrast ? 1 : 0.7f));
}

G_END_DECLS
