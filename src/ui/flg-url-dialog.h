/* Asks for a server and a kind of profile, and has its window open the result. */

#pragma once

#include "flg-window.h"

G_BEGIN_DECLS

#define FLG_TYPE_URL_DIALOG (flg_url_dialog_get_type ())
G_DECLARE_FINAL_TYPE (FlgUrlDialog, flg_url_dialog, FLG, URL_DIALOG, AdwWindow)

void flg_url_dialog_present (FlgWindow *window, GSettings *settings);

G_END_DECLS
