/* Which frames are my code: what the user can edit, as against libraries and the system. */

#pragma once

#include <gio/gio.h>

#include "flg-view.h"

G_BEGIN_DECLS

/* Both return a flag for each frame of @profile. */

/* Goes by paths, modules and the names of functions. It formats no label. */
guint8 *flg_mine_guess (const FlgProfile *profile);

/* Goes by the patterns of @view, and adds a line to @warnings for each that matches nothing. */
guint8 *flg_mine_find (const FlgProfile *profile, const FlgView *view, GPtrArray *warnings,
                       GCancellable *cancellable, GError **error);

G_END_DECLS
