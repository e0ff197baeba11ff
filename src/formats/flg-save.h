/* Writes a profile to a file. A new writer defines a FlgWriter and joins the table in flg-save.c.
 */

#pragma once

#include "flg-output.h"
#include "flg-profile.h"

G_BEGIN_DECLS

typedef struct
{
  const char *name;   /* for --to */
  const char *suffix; /* in lower case; `.gz` may follow it */
  void (*write) (const FlgProfile *profile, FlgOutput *output);
} FlgWriter;

extern const FlgWriter flg_writer_native;

/* Ends in NULL. */
extern const FlgWriter *const flg_writers[];

/* These return NULL if there is none. */
const FlgWriter *flg_writer_find_by_name (const char *name);
const FlgWriter *flg_writer_find_by_suffix (const char *path);

/* Blocks, and replaces @file atomically. It is gzipped if its name ends in `.gz`. */
gboolean flg_save_file (const FlgProfile *profile, const FlgWriter *writer, GFile *file,
                        GCancellable *cancellable, GError **error);

G_END_DECLS
