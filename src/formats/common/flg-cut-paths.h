/* Julia cuts a path on the left to fit its line, so one file has many spellings. */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* @paths maps strings to themselves. Afterwards, the likes of `…mo/sim.jl` and `@Base/…ray.jl` map
 * to the fullest of the other paths that they can stand for, unless that is in doubt. */
void flg_cut_paths_restore (GHashTable *paths);

G_END_DECLS
