/* Opens the settings, even where the desktop does not know our schema. */

#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* Returns NULL if the schema is nowhere to be found. */
GSettings *flg_settings_open (void);

G_END_DECLS
