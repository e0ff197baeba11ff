/* The list of all keys. */

#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

void flg_shortcuts_show (GtkWindow *parent);

G_END_DECLS
