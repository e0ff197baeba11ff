/* The ids, limits and errors that every layer shares. */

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
  FLG_ERROR_USAGE,  /* a wrong option, pattern or name; the CLI exits with 2 */
  FLG_ERROR_FAILED, /* another program did not do its part */
} FlgError;

/* Sets @error in the FLG_ERROR domain, and returns FALSE. */
gboolean flg_fail (GError **error, FlgError code, const char *format, ...) G_GNUC_PRINTF (3, 4);

/* Call it before any thread starts. */
void flg_prepare_number_parsing (void);

/* Returns the index of @word in @names, or -1. */
int flg_names_find (const char *const *names, const char *word);

G_END_DECLS
