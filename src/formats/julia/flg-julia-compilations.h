/* What Julia's logs of compiled code share: flat lists of signatures, written as tuple types. */

#pragma once

#include "flg-julia.h"

G_BEGIN_DECLS

/* Sets @call to `f(::A, ::B)` for `Tuple{typeof(f), A, B}`. Returns FALSE if @tuple is not one
 * whole tuple type. */
gboolean flg_julia_write_tuple_as_call (FlgSlice tuple, GString *call);

/* Returns the index of the metric. */
guint flg_julia_add_compile_metric (FlgBuilder *builder, const char *name, FlgUnit unit,
                                    FlgMetricKind kind);

gboolean flg_julia_add_compilation (FlgBuilder *builder, const char *call, const gint64 *weights,
                                    GError **error);

G_END_DECLS
