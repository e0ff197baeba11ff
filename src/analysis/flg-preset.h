/* Named lists of transforms: those that come with the program, and the user's own. */

#pragma once

#include "flg-view.h"

G_BEGIN_DECLS

/* Returns the preset's FlgTransforms, none of which is a preset. It may be called from any thread.
 * An unknown name is FLG_ERROR_USAGE, and the message lists the known ones. */
GArray *flg_preset_load_transforms (const char *name, GError **error);

G_END_DECLS
