/* Julia prints the constant arguments of an inference among the types of its signature. */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Splits `f(::T, 3::Int64)` into `f(::T, ::Int64)` and `3::Int64`. A name that cannot be split
 * for sure becomes the signature as it is. */
void flg_julia_split_constants (const char *name, GString *signature, GString *constants);

G_END_DECLS
