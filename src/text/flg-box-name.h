/* What a box calls its frame. It uses stored names, and so formats no signature. */

#pragma once

#include "flg-profile.h"

G_BEGIN_DECLS

typedef struct
{
  char *brief;
  char *full; /* for a box with room to spare; NULL if there is no more to say */
} FlgBoxName;

FlgBoxName flg_box_name_make (const FlgProfile *profile, FlgId frame, FlgLevel level);
void flg_box_name_clear (FlgBoxName *self);

/* In clang's traces a function is a kind of work, and each specialization is the header, template
 * or symbol that it was done on. Returns that, or NULL for any other frame. */
const char *flg_box_name_get_detail (const FlgProfile *profile, FlgId frame);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (FlgBoxName, flg_box_name_clear)

G_END_DECLS
