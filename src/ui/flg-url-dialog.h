/* Asks for a server and a kind of profile, and hands on the URL to open. */

#pragma once

#include <adwaita.h>

#include "flg-compat.h"

G_BEGIN_DECLS

#define FLG_TYPE_URL_DIALOG (flg_url_dialog_get_type ())
G_DECLARE_FINAL_TYPE (FlgUrlDialog, flg_url_dialog, FLG, URL_DIALOG, AdwWindow)

void flg_url_dialog_present (GtkWindow *parent, GSettings *settings, FlgFileChosenFunc chosen);

G_END_DECLS
