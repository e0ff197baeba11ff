/* Entrances into inference, grouped by the line that caused them. It never changes. */

#pragma once

#include "flg-forest.h"

G_BEGIN_DECLS

/* A chain of callers is cut here; what is further out explains nothing. */
#define FLG_MAX_CALLERS 64

typedef struct
{
  FlgTrigger heaviest; /* of its entrances; the caller is FLG_NONE at top level */
  guint count;
  gint64 weight;
} FlgTriggerRow;

typedef struct
{
  FlgForest *forest;
  guint n_entrances;
  guint n_rows;
  FlgTriggerRow *rows; /* heaviest first */
  FlgId *row_of_stack; /* the row whose inference a stack is part of, or FLG_NONE */
} FlgTriggers;

FlgTriggers *flg_triggers_new (FlgForest *forest);
void flg_triggers_free (FlgTriggers *self);

/* Returns a flag for each stack of the profile: whether it is an entrance of @row. */
guint8 *flg_triggers_mark_entrances (const FlgTriggers *self, FlgId row);

/* Both return the frames (FlgId) from the calling line outwards. Where the forest has only my code,
 * so do they, unless none of them is mine. */
GArray *flg_triggers_list_chain (const FlgForest *forest, FlgId caller);
GArray *flg_triggers_list_callers (const FlgTriggers *self, FlgId row);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FlgTriggers, flg_triggers_free)

G_END_DECLS
