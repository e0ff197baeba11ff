/* The specializations behind a set of frames, such as one method's. */

#pragma once

#include "flg-table.h"

G_BEGIN_DECLS

typedef struct
{
  FlgId specialization;
  const FlgRow *row; /* NULL where the file lists the signature without timing it */
  gint64 outer;      /* its total, less what ran inside another frame of the set */
  gboolean is_new;   /* while comparing: the base does not have it */
} FlgSignature;

typedef struct
{
  GArray *list; /* of FlgSignature, heaviest first */
  gint64 self, total;

  /* While comparing. The weights are scaled. */
  GArray *gone; /* of FlgSignature: what only the base has; NULL without a base */
  guint n_base_signatures;
  gint64 base_self, base_total;
  gint64 count_change;
} FlgSignatures;

/* Returns a FlgSignatures for each of @n_sets. @set_of_frame is FLG_NONE for a frame in none, and
 * the same for all frames of a specialization. @table is by specialization, and must outlive the
 * result. */
GArray *flg_signatures_group (const FlgTable *table, const FlgId *set_of_frame, guint n_sets);

/* Goes through the list, and on through the signatures that are gone. */
guint flg_signatures_count_compared (const FlgSignatures *self);
const FlgSignature *flg_signatures_get_compared (const FlgSignatures *self, guint index);

/* Returns all of those indices (FlgId), the largest magnitude first. @table is the one that @self
 * was grouped from. */
GArray *flg_signatures_sort (const FlgSignatures *self, const FlgTable *table, FlgColumn column);

/* These return a set_of_frame with the one set 0: what equals @frame at @level; and every method of
 * which a frame matches @pattern. */
FlgId *flg_signatures_choose (const FlgProfile *profile, FlgId frame, FlgLevel level);
FlgId *flg_signatures_match (const FlgProfile *profile, const char *pattern,
                             GCancellable *cancellable, GError **error);

G_END_DECLS
