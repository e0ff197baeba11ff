/* What the window's menus share. */

#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* Keeps an underscore in @text from becoming a mnemonic. */
char *flg_menu_escape (const char *text);

/* @text is shown as it is, and may come from a profile. */
void flg_menu_append_choice (GMenu *menu, const char *text, const char *action, const char *target);

/* Gives @button its @model when it is first opened, as making the items slows the start. */
void flg_menu_defer (GtkMenuButton *button, GMenuModel *model);

/* Returns an item for each transform that takes @pattern. Showing nothing but the matches makes
 * sense only where there can be many. */
GMenuModel *flg_menu_new_transforms (const char *pattern, gboolean offers_show);

/* Selects what is at the point, and returns whether anything is. */
typedef gboolean (*FlgMenuPickFunc) (GtkWidget *widget, double x, double y);

/* Opens the selection's menu on a secondary click, a long press or the menu key. */
void flg_menu_attach (GtkWidget *widget, FlgMenuPickFunc pick);

G_END_DECLS
