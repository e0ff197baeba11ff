/* A .flameglass file as it was scanned. Members come in any order, so the tables are checked and
 * built only once all are there. */

#pragma once

#include "flg-flameglass.h"
#include "flg-format.h"
#include "flg-json.h"

G_BEGIN_DECLS

typedef struct
{
  GArray *values; /* gint64; NULL if the column is left out */
  GArray *ends;   /* guint: where each list of a nested column ends */
  guint64 offset; /* in the input */
} FlgFlameglassValues;

typedef struct
{
  FlgInput *input;
  FlgBuilder *builder;
  FlgClock clock;
  guint n_metrics;
  guint64 unknown_flags;
  GArray *ids[FLG_FLAMEGLASS_N_TABLES]; /* what the builder calls each row */
  FlgFlameglassValues columns[FLG_FLAMEGLASS_N_TABLES][FLG_FLAMEGLASS_MAX_COLUMNS];
} FlgFlameglassFile;

/* Checks all tables but the strings, and gives them to the builder. */
gboolean flg_flameglass_file_build (FlgFlameglassFile *self, GError **error);

/* @place is the path in the JSON up to @name. */
typedef void (*FlgFlameglassUnknownFunc) (gpointer data, const char *place, FlgSlice name);

FlgWait flg_flameglass_read_wait (FlgJson *json, FlgFlameglassUnknownFunc note_unknown,
                                  gpointer data);

G_END_DECLS
