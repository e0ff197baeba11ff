/* Finds which frames of two runs are the same code, although the source was edited or built
 * elsewhere in between. Nothing gets two partners, so what is distinct in a run stays distinct. */

#pragma once

#include "flg-profile.h"

G_BEGIN_DECLS

/* For each row of the base's tables, its partner among the profile's, or FLG_NONE. */
typedef struct
{
  FlgId *methods, *specializations;
  FlgId
      *lines; /* keys at FLG_LEVEL_LINE; only for those that flg_pairing_follows_method() denies */
} FlgPairing;

void flg_pairing_init (FlgPairing *self, const FlgProfile *profile, const FlgProfile *base);
void flg_pairing_clear (FlgPairing *self);

/* Whether the line of @frame can be counted from where its method is defined. */
gboolean flg_pairing_follows_method (const FlgProfile *profile, FlgId frame);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (FlgPairing, flg_pairing_clear)

G_END_DECLS
