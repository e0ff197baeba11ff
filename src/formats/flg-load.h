/* Reads a profile of any known format. */

#pragma once

#include "flg-input-source.h"
#include "flg-profile.h"

G_BEGIN_DECLS

typedef enum
{
  FLG_LOAD_DEFAULT = 0,
  FLG_LOAD_LINES = 1 << 0, /* find source lines even where that takes long, as in perf.data */
} FlgLoadFlags;

/* Blocks. An error reads "NAME: PLACE: CAUSE", and is valid UTF-8. @progress may be NULL.
 * @file may be an http or https address. A local file that changes meanwhile is read again, and
 * gets a warning. */
FlgProfile *flg_load_file (GFile *file, FlgProgressFunc progress, gpointer user_data,
                           GCancellable *cancellable, GError **error);
FlgProfile *flg_load_stream (GInputStream *stream, const char *name, guint64 size,
                             FlgProgressFunc progress, gpointer user_data,
                             GCancellable *cancellable, GError **error);

FlgProfile *flg_load_file_full (GFile *file, FlgLoadFlags flags, FlgProgressFunc progress,
                                gpointer user_data, GCancellable *cancellable, GError **error);
FlgProfile *flg_load_stream_full (GInputStream *stream, const char *name, guint64 size,
                                  FlgLoadFlags flags, FlgProgressFunc progress, gpointer user_data,
                                  GCancellable *cancellable, GError **error);

G_END_DECLS
