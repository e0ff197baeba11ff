/* Keeps what a painter drew, so that a widget need not draw it again for each frame. */

#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

typedef void (*FlgPaintFunc) (GtkWidget *widget, cairo_t *cr, int width, int height);

/* Returns a picture of the size and scale of @widget. @paint works in logical pixels. */
GskRenderNode *flg_paint_cache_render (GtkWidget *widget, FlgPaintFunc paint);

G_END_DECLS
