/* The tables of a Gecko or a processed Firefox profile. Keys come in any order and a table may
 * serve all threads, so nothing is looked up until the whole file is read. */

#pragma once

#include "flg-json-fields.h"
#include "flg-samply-symbols.h"

G_BEGIN_DECLS

/* A cell is its number times this, which makes nanoseconds of milliseconds. What is too large or
 * no number is G_MAXINT64. */
#define FLG_FIREFOX_ONE 1000000
#define FLG_FIREFOX_NULL G_MININT64

typedef enum
{
  FLG_FIREFOX_SAMPLE_STACK,
  FLG_FIREFOX_SAMPLE_TIME,
  FLG_FIREFOX_SAMPLE_TIME_DELTA,
  FLG_FIREFOX_SAMPLE_WEIGHT,
  FLG_FIREFOX_SAMPLE_CPU_DELTA,
  FLG_FIREFOX_STACK_FRAME,
  FLG_FIREFOX_STACK_PREFIX,
  FLG_FIREFOX_STACK_PREFIX_OFFSET,
  FLG_FIREFOX_FRAME_LOCATION,
  FLG_FIREFOX_FRAME_FUNC,
  FLG_FIREFOX_FRAME_LINE,
  FLG_FIREFOX_FRAME_INLINE_DEPTH,
  FLG_FIREFOX_FRAME_ADDRESS,
  FLG_FIREFOX_FUNC_NAME,
  FLG_FIREFOX_FUNC_FILE,
  FLG_FIREFOX_FUNC_SOURCE,
  FLG_FIREFOX_FUNC_LINE,
  FLG_FIREFOX_FUNC_RESOURCE,
  FLG_FIREFOX_RESOURCE_NAME,
  FLG_FIREFOX_RESOURCE_TYPE,
  FLG_FIREFOX_RESOURCE_LIB,
  FLG_FIREFOX_SOURCE_FILE,
  FLG_FIREFOX_N_COLUMNS
} FlgFirefoxColumn;

typedef enum
{
  FLG_FIREFOX_WEIGHT_SAMPLES,
  FLG_FIREFOX_WEIGHT_MILLISECONDS,
  FLG_FIREFOX_WEIGHT_BYTES,
} FlgFirefoxWeight;

typedef struct
{
  gint64 interval, start_time; /* in nanoseconds; 0 if not given */
  gint64 processed_version;    /* 0 for a Gecko profile */
} FlgFirefoxProcess;

/* One thread, or what all of them share. What the file lacks is NULL. */
typedef struct
{
  const FlgFirefoxProcess *process;
  const char *id, *name, *process_id, *process_name;
  FlgFirefoxWeight weight;
  GPtrArray *strings;
  GArray *columns[FLG_FIREFOX_N_COLUMNS];
} FlgFirefoxTables;

typedef struct
{
  const char *debug_name, *breakpad_id; /* may be NULL */
} FlgFirefoxLibrary;

typedef struct
{
  GStringChunk *texts;
  GPtrArray *processes; /* the outermost first */
  GPtrArray *threads;
  FlgFirefoxTables *shared;
  GArray *libraries;
  FlgSamplySymbols *symbols;                    /* from another file, or NULL */
  gboolean is_from_firefox;                     /* and not from samply or a converter */
  guint64 n_markers, n_counters, n_allocations; /* which are not read */
} FlgFirefoxFile;

gboolean flg_firefox_file_sniff (const FlgHead *head);

/* Faults are left in @json. */
FlgFirefoxFile *flg_firefox_file_read (FlgJson *json);
void flg_firefox_file_free (FlgFirefoxFile *self);

/* Replaces an interval that is only a placeholder with the one that the samples show, or with 0 if
 * no clock took them. Either gets a warning. */
void flg_firefox_correct_interval (FlgFirefoxFile *self, FlgBuilder *builder);

/* The key of @column in the file. */
const char *flg_firefox_column_get_name (FlgFirefoxColumn column);

static inline guint
flg_firefox_count_rows (const FlgFirefoxTables *tables, FlgFirefoxColumn column)
{
  return tables->columns[column] != NULL ? tables->columns[column]->len : 0;
}

static inline gint64
flg_firefox_get_cell (const FlgFirefoxTables *tables, FlgFirefoxColumn column, guint row)
{
  return row < flg_firefox_count_rows (tables, column)
             ? g_array_index (tables->columns[column], gint64, row)
             : FLG_FIREFOX_NULL;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FlgFirefoxFile, flg_firefox_file_free)

G_END_DECLS
