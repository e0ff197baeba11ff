/* Finds, on this machine, the source files that a profile names.
 *
 * Mappings are a GVariant of type a(ss), newest first: the start of a recorded path, and the local
 * path that takes its place. Relative paths start with `.`. */

#pragma once

#include <gio/gio.h>

#include "flg-profile.h"

G_BEGIN_DECLS

/* Returns the absolute path of a regular file, or fails with G_IO_ERROR_NOT_FOUND. @folder, which
 * holds the profile, may be NULL. It waits for the disk. */
char *flg_finder_find (const FlgProfile *profile, const char *recorded, GVariant *mappings,
                       const char *folder, GError **error);

/* Returns floating mappings that lead from @recorded to @chosen, and from its neighbours to theirs.
 */
GVariant *flg_finder_add_mapping (GVariant *mappings, const char *recorded, const char *chosen);

G_END_DECLS
