/* Weights added up by frame, wherever in the tree it occurs. It never changes. */

#pragma once

#include "flg-forest.h"

G_BEGIN_DECLS

typedef enum
{
  FLG_COLUMN_SELF,
  FLG_COLUMN_TOTAL,
  FLG_COLUMN_COUNT,
  FLG_COLUMN_SPECIALIZATIONS,
  FLG_COLUMN_NAME, /* by the stored function name, so that no label is formatted */

  /* The first four, less the base. */
  FLG_COLUMN_SELF_CHANGE,
  FLG_COLUMN_TOTAL_CHANGE,
  FLG_COLUMN_COUNT_CHANGE,
  FLG_COLUMN_SPECIALIZATIONS_CHANGE,

  /* The first four, in the base. */
  FLG_COLUMN_SELF_BEFORE,
  FLG_COLUMN_TOTAL_BEFORE,
  FLG_COLUMN_COUNT_BEFORE,
  FLG_COLUMN_SPECIALIZATIONS_BEFORE,
  FLG_N_COLUMNS
} FlgColumn;

static inline gboolean
flg_column_is_change (FlgColumn column)
{
  return column >= FLG_COLUMN_SELF_CHANGE && column < FLG_COLUMN_SELF_BEFORE;
}

/* Returns the column whose change or earlier value @column holds, or else @column itself. */
static inline FlgColumn
flg_column_get_figure (FlgColumn column)
{
  if (column >= FLG_COLUMN_SELF_BEFORE)
    return column - FLG_COLUMN_SELF_BEFORE;
  return flg_column_is_change (column) ? column - FLG_COLUMN_SELF_CHANGE : column;
}

/* The words of --sort, which has no `name`. */
extern const char *const flg_column_names[];

typedef struct
{
  FlgId frame; /* with the table's level, it gives the label and the place */
  guint16 flags;
  gint64 self;
  gint64 total;            /* a recursive frame counts once for each stack */
  guint64 count;           /* see has_counts */
  guint32 specializations; /* distinct signatures; see has_specializations */
} FlgRow;

typedef struct
{
  FlgForest *forest;
  FlgLevel level;
  gboolean has_counts, has_specializations;
  guint n_rows;
  FlgRow *rows;
  gint64 largest[FLG_N_COLUMNS]; /* magnitudes */
  FlgId *row_of_key;             /* FLG_NONE for a key that is not in the view */

  /* While comparing, @rows goes on with an empty row for each key that only the base has. */
  guint n_vanished;
  FlgRow *base_rows; /* beside all of those, and scaled; NULL without a base */
  FlgId *compared_row_of_key;
} FlgTable;

gint64 flg_row_get (const FlgRow *self, FlgColumn column);

/* As flg_row_get(), and for the columns of a comparison too. */
gint64 flg_table_get (const FlgTable *self, FlgId row, FlgColumn column);

FlgTable *flg_table_new (FlgForest *forest, FlgLevel level);

/* The same, for a worker: it can be cancelled, and fails if memory is short. */
FlgTable *flg_table_try_new (FlgForest *forest, FlgLevel level, GCancellable *cancellable,
                             GError **error);

/* Returns @other's rows as a table of @forest, or NULL unless the forests share their nodes. */
FlgTable *flg_table_new_from (const FlgTable *other, FlgForest *forest);

/* A table of only some frames: @is_wanted has a flag for each frame of the profile. */
FlgTable *flg_table_new_for_frames (FlgForest *forest, FlgLevel level, const guint8 *is_wanted);

FlgTable *flg_table_ref (FlgTable *self);
void flg_table_unref (FlgTable *self);

/* Returns the indices (FlgId) of all rows, the vanished included: the largest magnitude first, or
 * names from A to Z. */
GArray *flg_table_sort (const FlgTable *self, FlgColumn column);

static inline FlgId
flg_table_find_frame (const FlgTable *self, FlgId frame)
{
  return self->row_of_key[self->forest->profile->keys[self->level].of_frame[frame]];
}

/* As flg_table_find_frame(), but it finds a vanished row too. */
static inline FlgId
flg_table_find_compared (const FlgTable *self, FlgId frame)
{
  const FlgId *rows = self->base_rows != NULL ? self->compared_row_of_key : self->row_of_key;

  return rows[self->forest->profile->keys[self->level].of_frame[frame]];
}

static inline gboolean
flg_table_is_in_base (const FlgTable *self, FlgId row)
{
  return self->base_rows[row].frame != FLG_NONE;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FlgTable, flg_table_unref)

G_END_DECLS
