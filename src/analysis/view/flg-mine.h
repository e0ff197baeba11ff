/* Which frames are my code: what the user can edit, as against libraries and the system. */

#pragma once

#include <gio/gio.h>

#include "flg-view.h"

G_BEGIN_DECLS

/* The default. Returns a flag for each frame, and formats no label. */
guint8 *flg_mine_guess (const FlgProfile *profile);

/* The same under the rules of @view. It adds to @warnings if a pattern matches nothing. */
guint8 *flg_mine_find (const FlgProfile *profile, const FlgView *view, GPtrArray *warnings,
                       GCancellable *cancellable, GError **error);

/* Returns, for each trigger, the stack of its nearest caller that has a flag in @mine, or FLG_NONE.
 */
FlgId *flg_mine_find_callers (const FlgProfile *profile, const guint8 *mine);

/* Returns the names of the packages, or else files or functions, that hold my code. Those with the
 * most methods come first. */
GPtrArray *flg_mine_list_homes (const FlgProfile *profile, const guint8 *mine);

/* Returns a text that other recordings of the same project are likely to share, or NULL. */
char *flg_mine_dup_project (const FlgProfile *profile);

G_END_DECLS
