/* Names for screen readers, where GTK gives a button none or a wrong one. */

#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* From now on, names the buttons of every window and popover when it appears. */
void flg_button_names_install (void);

G_END_DECLS
