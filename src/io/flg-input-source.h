/* Where the bytes of an input come from, and who follows the reading. */

#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* Called in any thread, one at a time. @size is 0 where it is unknown, as for a pipe. */
typedef void (*FlgProgressFunc) (guint64 position, guint64 size, gpointer user_data);

typedef struct
{
  GInputStream *stream;
  guint64 size; /* 0 if unknown */
  FlgProgressFunc progress;
  gpointer user_data;
  GCancellable *cancellable;
  GFile *file;          /* what @stream reads, or NULL */
  gboolean wants_lines; /* source lines, even where they take long to find */
} FlgInputSource;

G_END_DECLS
