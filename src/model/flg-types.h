/* The vocabulary that every layer shares. */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

typedef struct
{
  const char *data;
  gsize size;
} FlgSlice;

/* A row of some table. String 0 is the empty string, and stands for "the file does not say". */
typedef guint32 FlgId;
#define FLG_NONE G_MAXUINT32

/* Returns an array that holds FLG_NONE @n_ids times. */
FlgId *flg_ids_new (guint n_ids);

/* For a table that is used in no order. Every byte of it is @fill. */
gpointer flg_new_scattered (gsize n_items, gsize item_size, guint8 fill);

/* Returns the index of the first of the ascending @ids that is at least @id, or @n_ids. */
guint flg_ids_bisect (const FlgId *ids, guint n_ids, FlgId id);

/* g_strdup() as a GCopyFunc. */
gpointer flg_copy_text (gconstpointer text, gpointer unused);

/* Far above real use; they keep a hostile file from taking the machine down. */
#define FLG_MAX_NAME_LENGTH (1 << 20)
#define FLG_MAX_DEPTH 1000000
#define FLG_MAX_ROWS 100000000
#define FLG_MAX_METRICS 64

#define FLG_ERROR (flg_error_quark ())
GQuark flg_error_quark (void);

typedef enum
{
  FLG_ERROR_UNRECOGNIZED, /* not a profile, or a kind that cannot be read */
  FLG_ERROR_INVALID,      /* breaks the rules of its format */
  FLG_ERROR_TRUNCATED,
  FLG_ERROR_LIMIT,
  FLG_ERROR_USAGE, /* a wrong option, pattern or name; the CLI exits with 2 */
} FlgError;

/* What counts as one frame, finest first. */
typedef enum
{
  FLG_LEVEL_LINE,
  FLG_LEVEL_SPECIALIZATION,
  FLG_LEVEL_METHOD,
  FLG_LEVEL_FUNCTION,
  FLG_LEVEL_MODULE,
  FLG_N_LEVELS
} FlgLevel;

typedef enum
{
  FLG_FLAG_NOT_PRECOMPILABLE = 1 << 0,
  FLG_FLAG_CONST_PROP = 1 << 1,
  FLG_FLAG_STALE = 1 << 2,
  FLG_FLAG_DISPATCH = 1 << 3,
  FLG_FLAG_GC = 1 << 4,
  FLG_FLAG_NATIVE = 1 << 5, /* a C frame in a Julia profile */
  FLG_FLAG_INLINED = 1 << 6,
  FLG_FLAG_KERNEL = 1 << 7,
  FLG_FLAG_ROOT = 1 << 8,   /* Julia's ROOT, whose self time is all that is not inference */
  FLG_FLAG_THREAD = 1 << 9, /* made up, to be the root of one thread's stacks */
} FlgFlags;
#define FLG_N_FLAGS 10

typedef enum
{
  FLG_UNIT_COUNT,
  FLG_UNIT_NANOSECONDS,
  FLG_UNIT_BYTES,
} FlgUnit;

/* The words that options, reports and files use, indexed by value (flags: by bit), and ending in
 * NULL. They are never translated. */
extern const char *const flg_level_names[];
extern const char *const flg_flag_names[];
extern const char *const flg_unit_names[];

/* Returns the index of @word in @names, or -1. */
int flg_names_find (const char *const *names, const char *word);

/* Returns a translated description of one flag. */
const char *flg_flag_describe (FlgFlags flag);

G_END_DECLS
