/* The readers of the pprof profiles that Julia's PProf.jl writes. */

#pragma once

#include "flg-pprof-file.h"

G_BEGIN_DECLS

/* Whether PProf.jl wrote the file. */
gboolean flg_pprof_is_julia (const FlgPprofFile *file);
gboolean flg_pprof_is_allocation_graph (const FlgPprofFile *file);
gboolean flg_pprof_is_inference (const FlgPprofFile *file);

gboolean flg_pprof_build_julia (const FlgPprofFile *file, FlgBuilder *builder, GError **error);
gboolean flg_pprof_build_inference (const FlgPprofFile *file, FlgBuilder *builder, GError **error);

/* A function of a Julia profile, without PProf.jl's escapes and placeholders. */
char *flg_pprof_dup_julia_name (const FlgPprofFile *file, const FlgPprofFunction *function);
const char *flg_pprof_get_julia_path (const FlgPprofFile *file, const FlgPprofFunction *function);

G_END_DECLS
