/* Reads a file while GTK starts and the window is made, which take a fifth of a second. */

#pragma once

#include "flg-load.h"

G_BEGIN_DECLS

/* Does nothing unless @file is a regular one. The work stays with this very object, and ends with
 * it. */
void flg_preload_start (GFile *file);

/* As flg_load_file(), but the first call takes over the work that @file has, if any. Neither
 * @progress nor @cancellable may be NULL. */
FlgProfile *flg_preload_finish (GFile *file, FlgProgressFunc progress, gpointer user_data,
                                GCancellable *cancellable, GError **error);

G_END_DECLS
