/* What a desktop expects of every window: its dialogs. */

#include "config.h"

#include <glib/gi18n.h>

#include "flg-compat.h"
#include "flg-help.h"
#include "flg-preferences.h"
#include "flg-shortcuts.h"
#include "flg-style.h"
#include "flg-window-private.h"

/* The window's accelerators still work under a dialog that lies inside it. */
void
flg_window_on_preferences (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  if (flg_compat_get_dialog (self) == NULL)
    flg_compat_show_page (self, flg_preferences_new (FLG_WINDOW (self)->settings));
}

void
flg_window_on_shortcuts (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  if (flg_compat_get_dialog (self) == NULL)
    flg_shortcuts_show (self);
}

void
flg_window_on_help (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  if (flg_compat_get_dialog (self) == NULL)
    flg_compat_show_page (self, flg_help_new ());
}

void
flg_window_on_about (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_autofree char *versions = g_strdup_printf (
      "Flameglass %s\nGLib %u.%u.%u\nGTK %u.%u.%u\nlibadwaita %u.%u.%u\n", PACKAGE_VERSION,
      glib_major_version, glib_minor_version, glib_micro_version, gtk_get_major_version (),
      gtk_get_minor_version (), gtk_get_micro_version (), adw_get_major_version (),
      adw_get_minor_version (), adw_get_micro_version ());

  flg_style_ensure_app_icon ();
  flg_compat_show_about (
      self, "title", _ ("About"), "application-name", g_get_application_name (), "application-icon",
      APP_ID, "version", PACKAGE_VERSION, "developer-name", _ ("The Flameglass authors"),
      "comments", _ ("See where the time went in a profile"), "license-type", GTK_LICENSE_MIT_X11,
      /* Translators: say here who or what made the translation. */
      "translator-credits", _ ("translator-credits"), "debug-info", versions, NULL);
}
