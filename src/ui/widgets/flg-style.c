#include "config.h"

#include "flg-style.h"

#include <math.h>
#include <string.h>

#include "flg-compat.h"

void
flg_style_load_sheet (void)
{
  g_autoptr (GtkCssProvider) provider = gtk_css_provider_new ();

  gtk_css_provider_load_from_resource (provider, "/org/flameglass/Flameglass/style.css");
  gtk_style_context_add_provider_for_display (gdk_display_get_default (),
                                              GTK_STYLE_PROVIDER (provider),
                                              GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
}

void
flg_style_ensure_app_icon (void)
{
  GtkIconTheme *theme = gtk_icon_theme_get_for_display (gdk_display_get_default ());

  if (!gtk_icon_theme_has_icon (theme, APP_ID))
    gtk_icon_theme_add_resource_path (theme, "/org/flameglass/Flameglass/icons");
}

FlgLook
flg_style_get_look (void)
{
  AdwStyleManager *manager = adw_style_manager_get_default ();

  return (adw_style_manager_get_dark (manager) ? FLG_LOOK_DARK : FLG_LOOK_LIGHT)
         | (adw_style_manager_get_high_contrast (manager) ? FLG_LOOK_HIGH_CONTRAST : 0);
}

/* As it shows on @ground. */
static FlgRgb
look_up_color (GtkWidget *widget, const char *name, FlgRgb ground, FlgRgb fallback)
{
  GdkRGBA color;
  FlgRgb rgb = 0;

  if (!flg_compat_look_up_color (widget, name, &color))
    return fallback;
  for (int i = 0, shift = 16; shift >= 0; i++, shift -= 8)
    {
      float channel = (float[]){ color.red, color.green, color.blue }[i];

      rgb |= (FlgRgb) lroundf (255 * CLAMP (channel, 0, 1) * color.alpha
                               + (float) ((ground >> shift) & 0xff) * (1 - color.alpha))
             << shift;
    }
  return rgb;
}

const FlgPalette *
flg_style_get_palette (GtkWidget *widget)
{
  static FlgPalette palette;
  static guint32 made_of[4];
  FlgLook look = flg_style_get_look ();
  const FlgPalette *usual = flg_palette_get (look);
  FlgRgb ground = look_up_color (widget, "view_bg_color", usual->background, usual->background);
  FlgRgb text = look_up_color (widget, "view_fg_color", ground, usual->text);
  FlgRgb accent = look_up_color (widget, "accent_color", ground, usual->accent);
  const guint32 wanted[] = { look, ground, text, accent };

  if (memcmp (made_of, wanted, sizeof wanted) != 0)
    flg_palette_init (&palette, look, ground, text, accent);
  memcpy (made_of, wanted, sizeof wanted);
  return &palette;
}

FlgPen *
flg_style_new_pen (GtkWidget *widget, double size)
{
  FlgPen *pen = flg_pen_new (gtk_widget_get_pango_context (widget), size, PANGO_WEIGHT_NORMAL,
                             flg_style_get_look ());

  pen->palette = flg_style_get_palette (widget);
  return pen;
}

void
flg_style_watch (gpointer widget, GCallback restyle)
{
  AdwStyleManager *manager = adw_style_manager_get_default ();

  /* Any property, as only newer versions have the accent colour. */
  g_signal_connect_object (manager, "notify", restyle, widget, G_CONNECT_SWAPPED);
  g_signal_connect (widget, "notify::scale-factor", restyle, NULL);
}
