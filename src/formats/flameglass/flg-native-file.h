/* A .flameglass file as it was scanned. Members come in any order, so the tables are checked and
 * built only once all are there. */

#pragma once

#include "flg-format.h"
#include "flg-native.h"

G_BEGIN_DECLS

typedef struct
{
  GArray *values; /* gint64; NULL if the column is left out */
  GArray *ends;   /* guint: where each list of a nested column ends */
  guint64 offset; /* in the input */
} FlgNativeValues;

typedef struct
{
  FlgInput *input;
  FlgBuilder *builder;
  FlgClock clock;
  guint n_metrics;
  GArray *ids[FLG_NATIVE_N_TABLES]; /* what the builder calls each row */
  FlgNativeValues columns[FLG_NATIVE_N_TABLES][FLG_NATIVE_MAX_COLUMNS];
} FlgNativeFile;

/* Checks all tables but the strings, and gives them to the builder. */
gboolean flg_native_file_build (FlgNativeFile *self, GError **error);

G_END_DECLS
