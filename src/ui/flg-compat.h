/* What differs between the oldest and the newest GTK and libadwaita that are supported. */

#pragma once

#include <adwaita.h>

G_BEGIN_DECLS

void flg_compat_get_color (GtkWidget *widget, GdkRGBA *color);
void flg_compat_scroll_to_row (GtkColumnView *view, guint position);

/* Not called if the user cancels, or if @parent is gone by then. */
typedef void (*FlgFileChosenFunc) (GtkWindow *parent, GFile *file);

/* Saves if @name is given, and else opens. @folder may be NULL. */
void flg_compat_choose_file (GtkWindow *parent, const char *title, GFile *folder, const char *name,
                             FlgFileChosenFunc chosen);

/* Not called if the user cancels, or if @owner is gone by then. */
typedef void (*FlgNameGivenFunc) (GtkWidget *owner, const char *name);

/* Asks for a name to save something under. */
void flg_compat_ask_name (GtkWidget *owner, const char *heading, const char *body,
                          FlgNameGivenFunc given);

G_END_DECLS
