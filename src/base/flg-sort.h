/* Sorting by weight, in time that is linear in the number of rows. */

#pragma once

#include "flg-types.h"

G_BEGIN_DECLS

typedef gint64 (*FlgWeighFunc) (FlgId id, gconstpointer data);

/* Puts the largest magnitude first. Ids that tie keep their order, so whatever is to break ties is
 * sorted first. */
void flg_sort_by_weight (FlgId *ids, guint n_ids, FlgWeighFunc weigh, gconstpointer data);

G_END_DECLS
