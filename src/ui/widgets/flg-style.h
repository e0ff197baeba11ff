/* The desktop's style, for the widgets that draw themselves. */

#pragma once

#include <gtk/gtk.h>

#include "flg-pen.h"

G_BEGIN_DECLS

/* Once, at the start. */
void flg_style_load_sheet (void);

/* For a program that runs without having been installed. */
void flg_style_ensure_app_icon (void);

FlgLook flg_style_get_look (void);

/* With the colours of the desktop's style sheet. It changes in place when they do. */
const FlgPalette *flg_style_get_palette (GtkWidget *widget);

/* With that palette, and the font of @widget @size times as large. */
FlgPen *flg_style_new_pen (GtkWidget *widget, double size);

/* Calls @restyle with @widget whenever the look or its scale changes. */
void flg_style_watch (gpointer widget, GCallback restyle);

G_END_DECLS
