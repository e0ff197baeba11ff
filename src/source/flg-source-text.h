/* Reads a source file for display. */

#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

#define FLG_MAX_SOURCE_SIZE ((goffset) 4 * 1000 * 1000)

/* Returns UTF-8 in which only a line feed ends a line, and overlong lines are cut. It refuses all
 * but regular files of text. */
char *flg_source_text_read (const char *path, guint *n_lines, GCancellable *cancellable,
                            GError **error);

G_END_DECLS
