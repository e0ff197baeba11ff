/* Text that quotes a profile, on its way into a label or a tooltip. A name can be a megabyte long,
 * and Pango's time for wrapping a word grows with the square of its length. */

#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* Folds long lines, breaks long words, and cuts off what is still too much. */
char *flg_prose_fit (const char *text);

/* A label that does not wrap gets one short line. */
void flg_prose_set_text (GtkLabel *label, const char *text);

/* For a label that wraps. The profile's text in @markup must have been through flg_prose_fit(). */
void flg_prose_set_markup (GtkLabel *label, const char *markup);

/* @text may be NULL. */
void flg_prose_set_tooltip (GtkWidget *widget, const char *text);

/* For a bin of wrapping labels in a horizontal box. The box asks for the width that suits its
 * height, which a label finds by wrapping its text over and over. Here the width ignores the
 * height. */
GtkLayoutManager *flg_prose_layout_new (void);

G_END_DECLS
