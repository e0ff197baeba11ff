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
  FLG_N_COLUMNS
} FlgColumn;

/* The words of --sort, which has no `name`. */
extern const char *const flg_column_names[];

typedef struct
{
  FlgId frame; /* with the table's level, it gives the label and the place */
  guint16 flags;
  gint64 self;
  gint64 total;            /* a recursive frame counts once for each stack */
  guint64 count;           /* see has_counts */
  guint32 specializations; /* distinct signatures, at least 1; see has_specializations */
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
} FlgTable;

gint64 flg_row_get (const FlgRow *self, FlgColumn column);

FlgTable *flg_table_new (FlgForest *forest, FlgLevel level);
FlgTable *flg_table_ref (FlgTable *self);
void flg_table_unref (FlgTable *self);

/* Returns the indices (FlgId) of all rows: the largest magnitude first, or names from A to Z. */
GArray *flg_table_sort (const FlgTable *self, FlgColumn column);

static inline FlgId
flg_table_find_frame (const FlgTable *self, FlgId frame)
{
  return self->row_of_key[self->forest->profile->keys[self->level].of_frame[frame]];
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FlgTable, flg_table_unref)

G_END_DECLS
