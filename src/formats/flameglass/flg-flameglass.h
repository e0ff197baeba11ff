/* The tables of a .flameglass file, as its reader and its writer both know them. The format is
 * specified in docs/flameglass-format.md. */

#pragma once

#include "flg-profile.h"

G_BEGIN_DECLS

#define FLG_FLAMEGLASS_VERSION 1

/* A table refers only to itself and to those before it. */
typedef enum
{
  FLG_FLAMEGLASS_STRINGS, /* a plain list, without columns */
  FLG_FLAMEGLASS_TERMS,
  FLG_FLAMEGLASS_FUNCTIONS,
  FLG_FLAMEGLASS_METHODS,
  FLG_FLAMEGLASS_SPECIALIZATIONS,
  FLG_FLAMEGLASS_FRAMES,
  FLG_FLAMEGLASS_STACKS,
  FLG_FLAMEGLASS_THREADS,
  FLG_FLAMEGLASS_TASKS,
  FLG_FLAMEGLASS_LABELS,
  FLG_FLAMEGLASS_TRIGGERS,
  FLG_FLAMEGLASS_INVALIDATIONS,
  FLG_FLAMEGLASS_RECOMPILATIONS,
  FLG_FLAMEGLASS_SAMPLES,
  FLG_FLAMEGLASS_N_TABLES
} FlgFlameglassTable;

typedef enum
{
  FLG_FLAMEGLASS_NUMBER,   /* from 0 to a maximum */
  FLG_FLAMEGLASS_BITS,     /* of which those above a maximum are not known yet */
  FLG_FLAMEGLASS_SIGNED,   /* a weight or a time */
  FLG_FLAMEGLASS_ROW,      /* of a target table */
  FLG_FLAMEGLASS_NULLABLE, /* the same, or -1 */
} FlgFlameglassType;

typedef struct
{
  const char *name;
  FlgFlameglassType type;
  FlgFlameglassTable target;
  guint32 maximum;
  gboolean required;
  gboolean nested; /* a list of lists; it is its table's last column */
} FlgFlameglassColumn;

#define FLG_FLAMEGLASS_MAX_COLUMNS 7

/* A table's columns end at one without a name. The first is required, and never nested. */
extern const FlgFlameglassColumn flg_flameglass_columns[FLG_FLAMEGLASS_N_TABLES]
                                                       [FLG_FLAMEGLASS_MAX_COLUMNS + 1];

/* These end in NULL. Traits are indexed by bit. */
extern const char *const flg_flameglass_table_names[];
extern const char *const flg_flameglass_clock_names[];
extern const char *const flg_flameglass_trait_names[];

/* The value of each row in a column that is left out. */
static inline gint64
flg_flameglass_column_get_default (const FlgFlameglassColumn *self)
{
  return self->type == FLG_FLAMEGLASS_NULLABLE ? -1 : 0;
}

G_END_DECLS
