#include "flg-style.h"

#include <adwaita.h>

FlgLook
flg_style_get_look (void)
{
  AdwStyleManager *manager = adw_style_manager_get_default ();

  return (adw_style_manager_get_dark (manager) ? FLG_LOOK_DARK : FLG_LOOK_LIGHT)
         | (adw_style_manager_get_high_contrast (manager) ? FLG_LOOK_HIGH_CONTRAST : 0);
}

void
flg_style_watch (gpointer widget, GCallback restyle)
{
  AdwStyleManager *manager = adw_style_manager_get_default ();

  g_signal_connect_object (manager, "notify::dark", restyle, widget, G_CONNECT_SWAPPED);
  g_signal_connect_object (manager, "notify::high-contrast", restyle, widget, G_CONNECT_SWAPPED);
  g_signal_connect (widget, "notify::scale-factor", restyle, NULL);
}
