/* The specializations behind one row of a table. */

#pragma once

#include "flg-table.h"

G_BEGIN_DECLS

typedef struct
{
  FlgId specialization;
  const FlgRow *row; /* NULL where the file lists the signature without timing it */
} FlgSignature;

/* Returns the FlgSignature of everything that equals @frame at @level, heaviest first. @table is by
 * specialization, and must outlive the result. */
GArray *flg_signatures_list (const FlgTable *table, FlgId frame, FlgLevel level);

G_END_DECLS
