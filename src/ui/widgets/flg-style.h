/* The desktop's style, for the widgets that draw themselves. */

#pragma once

#include <gtk/gtk.h>

#include "flg-palette.h"

G_BEGIN_DECLS

FlgLook flg_style_get_look (void);

/* Calls @restyle with @widget whenever the look or its scale changes. */
void flg_style_watch (gpointer widget, GCallback restyle);

G_END_DECLS
