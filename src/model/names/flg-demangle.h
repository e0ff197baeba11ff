#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Demangles the C++ or Rust symbol that @name starts with, and keeps what follows it, such as
 * `@plt`. Returns NULL if there is none, if it is broken or absurdly large, or without libiberty.
 */
char *flg_demangle (const char *name);

G_END_DECLS
