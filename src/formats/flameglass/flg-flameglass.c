#include "flg-flameglass.h"

#define NUMBER(limit) .type = FLG_FLAMEGLASS_NUMBER, .maximum = (limit)
#define BITS(count) .type = FLG_FLAMEGLASS_BITS, .maximum = (1 << (count)) - 1
#define SIGNED .type = FLG_FLAMEGLASS_SIGNED
#define ROW(table) .type = FLG_FLAMEGLASS_ROW, .target = FLG_FLAMEGLASS_##table
#define NULLABLE(table) .type = FLG_FLAMEGLASS_NULLABLE, .target = FLG_FLAMEGLASS_##table
#define REQUIRED .required = TRUE
#define NESTED .required = TRUE, .nested = TRUE

/* The reader and the writer pass a row as its values in this order. */
const FlgFlameglassColumn flg_flameglass_columns[FLG_FLAMEGLASS_N_TABLES][FLG_FLAMEGLASS_MAX_COLUMNS + 1] = {
  [FLG_FLAMEGLASS_TERMS] = {
    { "kind", NUMBER (FLG_N_TERM_KINDS - 1), REQUIRED },
    { "head", ROW (STRINGS), REQUIRED },
    { "children", ROW (TERMS), NESTED },
  },
  [FLG_FLAMEGLASS_FUNCTIONS] = {
    { "name", ROW (STRINGS), REQUIRED },
    { "short_name", ROW (STRINGS) },
  },
  [FLG_FLAMEGLASS_METHODS] = {
    { "function", ROW (FUNCTIONS), REQUIRED },
    { "module", ROW (STRINGS) },
    { "file", ROW (STRINGS) },
    { "line", NUMBER (G_MAXUINT32) },
    { "arguments", ROW (STRINGS) },
  },
  [FLG_FLAMEGLASS_SPECIALIZATIONS] = {
    { "method", ROW (METHODS), REQUIRED },
    { "name", ROW (STRINGS) },
    { "term", NULLABLE (TERMS) },
    { "has_signature", NUMBER (1) },
  },
  [FLG_FLAMEGLASS_FRAMES] = {
    { "specialization", ROW (SPECIALIZATIONS), REQUIRED },
    { "file", ROW (STRINGS) },
    { "line", NUMBER (G_MAXUINT32) },
    { "flags", BITS (FLG_N_FLAGS) },
    { "constants", ROW (STRINGS) },
  },
  [FLG_FLAMEGLASS_STACKS] = {
    { "parent", NULLABLE (STACKS), REQUIRED },
    { "frame", ROW (FRAMES), REQUIRED },
    { "calls", NUMBER (G_MAXUINT32) },
  },
  [FLG_FLAMEGLASS_THREADS] = {
    { "id", ROW (STRINGS), REQUIRED },
    { "name", ROW (STRINGS) },
    { "process", ROW (STRINGS) },
    { "process_name", ROW (STRINGS) },
  },
  [FLG_FLAMEGLASS_TASKS] = {
    { "id", ROW (STRINGS), REQUIRED },
  },
  [FLG_FLAMEGLASS_LABELS] = {
    { "previous", NULLABLE (LABELS), REQUIRED },
    { "key", ROW (STRINGS), REQUIRED },
    { "value", ROW (STRINGS), REQUIRED },
  },
  [FLG_FLAMEGLASS_TRIGGERS] = {
    { "call", ROW (STACKS), REQUIRED },
    { "caller", NULLABLE (STACKS) },
  },
  [FLG_FLAMEGLASS_INVALIDATIONS] = {
    { "cause", ROW (STACKS), REQUIRED },
    { "reason", ROW (STRINGS) },
  },
  [FLG_FLAMEGLASS_RECOMPILATIONS] = {
    { "call", ROW (STACKS), REQUIRED },
    { "victim", ROW (STACKS), REQUIRED },
  },
  [FLG_FLAMEGLASS_SAMPLES] = {
    { "stack", ROW (STACKS), REQUIRED },
    { "time", SIGNED },
    { "thread", NULLABLE (THREADS) },
    { "task", NULLABLE (TASKS) },
    { "labels", NULLABLE (LABELS) },
    { "idle", NUMBER (1) },
    { "weights", SIGNED, NESTED },
  },
};

const char *const flg_flameglass_table_names[] = {
  "strings",  "terms",         "functions",      "methods", "specializations",
  "frames",   "stacks",        "threads",        "tasks",   "labels",
  "triggers", "invalidations", "recompilations", "samples", NULL,
};

const char *const flg_flameglass_clock_names[] = { "none", "order", "ticks", "nanoseconds", NULL };

const char *const flg_flameglass_trait_names[] = { "untimed-signatures", "estimated-tree",
                                                   "wrong-times", NULL };
