/* Writes a profile to a file. A new writer defines a FlgWriter and joins the table in flg-save.c.
 */

#pragma once

#include "flg-output.h"
#include "flg-profile.h"

G_BEGIN_DECLS

typedef enum
{
  FLG_WRITES_FRACTIONS = 1 << 0,
  FLG_WRITES_NEGATIVES = 1 << 1,
  FLG_WRITES_GZIP = 1 << 2, /* whatever the file is called */
} FlgWriterFlags;

typedef struct
{
  const char *name;   /* for --to */
  const char *suffix; /* in lower case; `.gz` may follow it */
  void (*write) (const FlgProfile *profile, FlgOutput *output);
  FlgWriterFlags flags;
} FlgWriter;

/* All but the .flameglass writer write the default metric alone. */
extern const FlgWriter flg_writer_folded;
extern const FlgWriter flg_writer_flameglass;
extern const FlgWriter flg_writer_pprof;
extern const FlgWriter flg_writer_speedscope;

/* Ends in NULL. */
extern const FlgWriter *const flg_writers[];

/* These return NULL if there is none. */
const FlgWriter *flg_writer_find_by_name (const char *name);
const FlgWriter *flg_writer_find_by_suffix (const char *path);

/* For people. */
char *flg_writer_list_suffixes (void);

/* Blocks, and replaces @file atomically. It is gzipped if its name ends in `.gz`. */
gboolean flg_save_file (const FlgProfile *profile, const FlgWriter *writer, GFile *file,
                        GCancellable *cancellable, GError **error);

G_END_DECLS
