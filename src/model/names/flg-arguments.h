/* Takes a signature apart. */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Returns the callee of a Julia signature, and then its argument types. Of a template or a generic
 * it returns an empty string, and then the arguments of all its type lists. From @max_arguments on,
 * the arguments of a Julia signature stay together as one. */
GPtrArray *flg_arguments_split (const char *signature, guint max_arguments);

G_END_DECLS
