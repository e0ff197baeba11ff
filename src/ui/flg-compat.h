/* What differs between the oldest and the newest GTK and libadwaita that are supported. */

#pragma once

#include <adwaita.h>

G_BEGIN_DECLS

void flg_compat_get_color (GtkWidget *widget, GdkRGBA *color);
gboolean flg_compat_look_up_color (GtkWidget *widget, const char *name, GdkRGBA *color);
void flg_compat_scroll_to_row (GtkColumnView *view, guint position);

typedef struct
{
  const char *title;
  const char *keys; /* accelerators, with spaces between; NULL makes this a heading */
} FlgShortcut;

/* The dialog over @window, inside it or as a window of its own, or NULL. It has a "title". */
GtkWidget *flg_compat_get_dialog (GtkWindow *window);

/* Takes the properties of AdwAboutDialog. */
void flg_compat_show_about (GtkWindow *parent, const char *first_property,
                            ...) G_GNUC_NULL_TERMINATED;

/* In a dialog with the page's title. */
void flg_compat_show_page (GtkWindow *parent, AdwPreferencesPage *page);

/* The first of @shortcuts is a heading. */
void flg_compat_show_shortcuts (GtkWindow *parent, const FlgShortcut *shortcuts, guint n_shortcuts);

/* Focuses the selected row, or else the first in sight. */
gboolean flg_compat_focus_row (GtkColumnView *view);

/* Puts the last column's title at its far end, above its figures. */
void flg_compat_align_last_title (GtkColumnView *view);

/* For screen readers: gives the toggle inside @drop_down, which has the focus, the name of the
 * label whose mnemonic widget @drop_down is. A .ui file cannot reach that toggle. */
void flg_compat_name_drop_down (GtkDropDown *drop_down);

/* Not called if the user cancels, or if @parent is gone by then. */
typedef void (*FlgFileChosenFunc) (GtkWindow *parent, GFile *file);

/* Saves if @name is given, and else opens. @folder may be NULL. */
void flg_compat_choose_file (GtkWindow *parent, const char *title, GFile *folder, const char *name,
                             FlgFileChosenFunc chosen);

/* Not called if the user cancels, or if @parent is gone by then. */
typedef void (*FlgLaunchFailedFunc) (GtkWindow *parent, const char *message);

/* Opens @file in its usual program, or with @in_folder shows it in the file manager. */
void flg_compat_launch (GtkWindow *parent, GFile *file, gboolean in_folder,
                        FlgLaunchFailedFunc failed);

/* Not called if the user cancels, or if @owner is gone by then. */
typedef void (*FlgNameGivenFunc) (GtkWidget *owner, const char *name);

/* Asks for a name to save something under. */
void flg_compat_ask_name (GtkWidget *owner, const char *heading, const char *body,
                          FlgNameGivenFunc given);

G_END_DECLS
