/* The tables of a .flameglass file, as its reader and its writer both know them. The format is
 * specified in docs/flameglass-format.md. */

#pragma once

#include "flg-profile.h"

G_BEGIN_DECLS

#define FLG_NATIVE_VERSION 1

/* A table refers only to itself and to those before it. */
typedef enum
{
  FLG_NATIVE_STRINGS, /* a plain list, without columns */
  FLG_NATIVE_TERMS,
  FLG_NATIVE_FUNCTIONS,
  FLG_NATIVE_METHODS,
  FLG_NATIVE_SPECIALIZATIONS,
  FLG_NATIVE_FRAMES,
  FLG_NATIVE_STACKS,
  FLG_NATIVE_THREADS,
  FLG_NATIVE_TASKS,
  FLG_NATIVE_LABELS,
  FLG_NATIVE_TRIGGERS,
  FLG_NATIVE_SAMPLES,
  FLG_NATIVE_N_TABLES
} FlgNativeTable;

typedef enum
{
  FLG_NATIVE_NUMBER,   /* from 0 to a maximum */
  FLG_NATIVE_SIGNED,   /* a weight or a time */
  FLG_NATIVE_ROW,      /* of a target table */
  FLG_NATIVE_NULLABLE, /* the same, or -1 */
} FlgNativeType;

typedef struct
{
  const char *name;
  FlgNativeType type;
  FlgNativeTable target;
  guint32 maximum;
  gboolean required;
  gboolean nested; /* a list of lists; it is its table's last column */
} FlgNativeColumn;

#define FLG_NATIVE_MAX_COLUMNS 7

/* A table's columns end at one without a name. The first is required, and never nested. */
extern const FlgNativeColumn flg_native_columns[FLG_NATIVE_N_TABLES][FLG_NATIVE_MAX_COLUMNS + 1];

/* These end in NULL. Traits are indexed by bit. */
extern const char *const flg_native_table_names[];
extern const char *const flg_native_clock_names[];
extern const char *const flg_native_trait_names[];

/* The value of each row in a column that is left out. */
static inline gint64
flg_native_column_get_default (const FlgNativeColumn *self)
{
  return self->type == FLG_NATIVE_NULLABLE ? -1 : 0;
}

G_END_DECLS
