/* The triggers of a profile beside those of its base, if it has one. It never changes. */

#pragma once

#include "flg-table.h"
#include "flg-triggers.h"

G_BEGIN_DECLS

typedef struct
{
  gint64 count, weight;
} FlgTriggerFigures;

typedef struct
{
  FlgId base_row;                  /* FLG_NONE for a line that is new */
  FlgTriggerFigures before, after; /* the base's weight is scaled */
} FlgTriggerChange;

typedef struct
{
  FlgTriggers *triggers;
  FlgTriggers *base; /* (nullable) */

  /* Those of @triggers under the same numbers, and then the lines that only the base has. */
  guint n_rows;
  FlgTriggerChange *rows;
} FlgTriggerChanges;

/* Whether the file says how often inference was entered, which may be never. */
gboolean flg_triggers_are_known (const FlgForest *forest);

FlgTriggerChanges *flg_trigger_changes_new (FlgForest *forest);
void flg_trigger_changes_free (FlgTriggerChanges *self);

/* Returns the triggers that have the line, the profile's own if they can, and makes @row theirs. */
const FlgTriggers *flg_trigger_changes_locate (const FlgTriggerChanges *self, FlgId *row);

/* @column is the total, the count, the change of either, or the total before. */
gint64 flg_trigger_changes_get (const FlgTriggerChanges *self, FlgId row, FlgColumn column);

/* Returns all rows (FlgId), the largest magnitude first. */
GArray *flg_trigger_changes_sort (const FlgTriggerChanges *self, FlgColumn column);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FlgTriggerChanges, flg_trigger_changes_free)

G_END_DECLS
