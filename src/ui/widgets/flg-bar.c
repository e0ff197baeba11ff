#include "flg-bar.h"

#include <math.h>

/* They show on either theme. The last two are the hues of a graph of differences. */
static const GdkRGBA weight_color = { 0.21f, 0.52f, 0.89f, 0.75f };
static const GdkRGBA rise_color = { 0.93f, 0.53f, 0.04f, 1 };
static const GdkRGBA fall_color = { 0.21f, 0.52f, 0.89f, 1 };
static const GdkRGBA zero_color = { 0.5f, 0.5f, 0.5f, 0.7f };

void
flg_bar_snapshot (GtkSnapshot *snapshot, double share, gboolean is_change, int width, int y)
{
  int origin = is_change ? width / 2 : width;
  int length = (int) lround (origin * MIN (fabs (share), 1));
  gboolean is_rise = is_change && share > 0;
  const GdkRGBA *color = is_rise ? &rise_color : is_change ? &fall_color : &weight_color;

  /* A shorter one would look like a speck of dirt. */
  if (length < FLG_BAR_THICKNESS)
    return;
  gtk_snapshot_append_color (
      snapshot, color,
      &GRAPHENE_RECT_INIT (is_rise ? origin + 1 : origin - length, y, length, FLG_BAR_THICKNESS));
  if (is_change)
    gtk_snapshot_append_color (snapshot, &zero_color,
                               &GRAPHENE_RECT_INIT (origin, y - 1, 1, FLG_BAR_THICKNESS + 2));
}
