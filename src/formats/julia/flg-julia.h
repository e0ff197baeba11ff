/* What holds for Julia profiles in any format. */

#pragma once

#include "flg-builder.h"
#include "flg-name.h"

G_BEGIN_DECLS

/* The stand-in for samples that had only C frames, where the file leaves those out. */
#define FLG_NAME_NO_JULIA_FRAMES "[no Julia frames]"

/* Returns the package that the source file at @path belongs to, or NULL. */
char *flg_julia_find_module (const char *path);

/* Describes the definition behind @name, and leaves the parts of @name in @parts. */
FlgMethod flg_julia_describe_method (FlgBuilder *builder, FlgName *parts, const char *name,
                                     const char *path, guint line);

/* Returns the specialization. @line is that of the definition, or 0. */
FlgId flg_julia_add_symbol (FlgBuilder *builder, const char *name, const char *path, guint line);

/* Whether @name is the root of an inference profile. */
gboolean flg_julia_is_root (const char *name);

/* Gives @builder the metric, clock and traits of an inference profile. */
void flg_julia_begin_inference (FlgBuilder *builder);

/* Whether a flame graph with this root is one of allocations, and the metric for such a graph. */
gboolean flg_julia_is_allocation_root (const char *name, const char *path);
void flg_julia_begin_allocation_graph (FlgBuilder *builder);

/* For an inference profile that went through SnoopCompile on Julia 1.12. */
void flg_julia_distrust_times (FlgBuilder *builder);

G_END_DECLS
