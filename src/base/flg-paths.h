/* Finds the installed data, even in a prefix that was moved or a build that was never installed. */

#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* @name is relative to the data folder. Returns NULL if there is no such file. */
char *flg_paths_find_data (const char *name);

/* Makes the program's own translations the default text domain. */
void flg_paths_bind_translations (void);

/* Whether @file is on disk, and so can be read again and without waiting, unlike a pipe or a URL.
 */
gboolean flg_paths_is_regular (GFile *file);

G_END_DECLS
