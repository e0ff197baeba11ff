/* Hashes of a name, with and without the parts that change from one build to the next. */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

typedef struct
{
  guint64 exact;
  guint64 unnumbered; /* without the numbers of closures and lines: `#3#4`, `func1`, `(a.py:12)` */
  guint64 bare;       /* without rustc's hashes too */
  gint64 number;      /* the sum of the numbers left out, which orders names that differ in them */
} FlgFingerprint;

/* Where @text holds @file, which may be empty, that is left out of every hash. */
FlgFingerprint flg_fingerprint_take (const char *text, const char *file);

/* Of @text without the modules before its names. */
guint64 flg_fingerprint_take_unqualified (const char *text);

/* Whether the texts differ only where one has a name with its module, and the other without. */
gboolean flg_fingerprint_modules_agree (const char *text, const char *other);

/* Of the last @n_parts of @path. */
guint64 flg_fingerprint_take_path (const char *path, guint n_parts);

guint64 flg_fingerprint_mix (guint64 hash, guint64 value);

G_END_DECLS
