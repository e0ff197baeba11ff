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

G_END_DECLS
