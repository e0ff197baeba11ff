/* The specializations behind a set of frames, such as one method's. */

#pragma once

#include "flg-table.h"

G_BEGIN_DECLS

typedef struct
{
  FlgId specialization;
  const FlgRow *row; /* NULL where the file lists the signature without timing it */
  gint64 outer;      /* its total, less what ran inside another frame of the set */
} FlgSignature;

typedef struct
{
  GArray *list; /* of FlgSignature, heaviest first */
  gint64 self, total;
} FlgSignatures;

/* Returns a FlgSignatures for each of @n_sets. @set_of_frame is FLG_NONE for a frame in none, and
 * the same for all frames of a specialization. @table is by specialization, and must outlive the
 * result. */
GArray *flg_signatures_group (const FlgTable *table, const FlgId *set_of_frame, guint n_sets);

/* These return a set_of_frame with the one set 0: what equals @frame at @level; and every method of
 * which a frame matches @pattern. */
FlgId *flg_signatures_choose (const FlgProfile *profile, FlgId frame, FlgLevel level);
FlgId *flg_signatures_match (const FlgProfile *profile, const char *pattern,
                             GCancellable *cancellable, GError **error);

G_END_DECLS
