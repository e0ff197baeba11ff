/* Specializations that were invalidated after their inference. */

#pragma once

#include "flg-profile.h"

G_BEGIN_DECLS

/* Returns one of @frames (FlgId) for each stale specialization among them. */
GArray *flg_stale_list (const FlgProfile *profile, const FlgId *frames, guint n_frames);

/* Names the first few of them, without formatting a label. */
void flg_stale_warn (const FlgProfile *profile, const FlgId *frames, guint n_frames,
                     GPtrArray *warnings);

G_END_DECLS
