/* Lays children side by side, and in several rows of about equal length where they do not fit. */

#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

GtkLayoutManager *flg_wrap_layout_new (void);

G_END_DECLS
