/* What is known of where libraries lie and of what they are called, in each language. */

#pragma once

#include "flg-types.h"

G_BEGIN_DECLS

typedef enum
{
  FLG_ORIGIN_UNKNOWN,
  FLG_ORIGIN_LIBRARY,
  FLG_ORIGIN_MINE,
} FlgOrigin;

/* Each takes an empty text for one that the profile does not give. */

/* Judges a source file, or an object file, by where it lies. */
FlgOrigin flg_origin_of_path (const char *path);

/* Judges a module, a namespace or an object file by its name. @path only tells the language. */
FlgOrigin flg_origin_of_module (const char *module, const char *path, gboolean is_julia);

/* Judges a function of which nothing else is known. */
FlgOrigin flg_origin_of_function (const char *name);

/* Returns the package that holds a method: the one in whose folder @path lies, or else the one that
 * @module is part of, or else NULL. */
char *flg_find_package (const char *module, const char *path);

G_END_DECLS
