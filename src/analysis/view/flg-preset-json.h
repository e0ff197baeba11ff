/* The text of a preset. It is stored user data: every version must stay readable. */

#pragma once

#include "flg-preset.h"

G_BEGIN_DECLS

/* Sets all of @self but its name and its path. */
gboolean flg_preset_parse (FlgPreset *self, GBytes *text, GError **error);

char *flg_preset_print (const char *title, const GArray *transforms);

G_END_DECLS
