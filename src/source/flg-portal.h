/* The way out of a Flatpak sandbox, which hides the desktop's programs. */

#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

gboolean flg_portal_is_needed (void);

/* Has the desktop ask which program is to open @path. Returns before the user answers. */
gboolean flg_portal_open_file (const char *path, GError **error);

G_END_DECLS
