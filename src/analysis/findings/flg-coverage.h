/* How much of the compilation a precompile workload in each of my packages would cover, what it has
 * to call for that, and why the rest would stay. */

#pragma once

#include "flg-compilation.h"

G_BEGIN_DECLS

typedef enum
{
  FLG_COVER_WORKLOAD,
  FLG_COVER_INVALIDATED,  /* it had been compiled, and was thrown away */
  FLG_COVER_SCRIPT,       /* it is in Main, which has no cache */
  FLG_COVER_FOREIGN_TYPE, /* my package's code, for a type that the package does not know */
  FLG_COVER_LIBRARY,      /* no package of mine is among its callers */
  FLG_N_COVERS
} FlgCover;

extern const char *const flg_cover_names[];

/* A function through which other code enters my package. */
typedef struct
{
  FlgId frame;
  gint64 weight;
} FlgEntryPoint;

typedef struct
{
  const char *package;
  gint64 weight;
  GArray *entry_points; /* of FlgEntryPoint, heaviest first */
  GArray *stacks;       /* the outermost that it covers */
} FlgWorkload;

typedef struct
{
  gint64 weight;
  gboolean has_codegen;       /* otherwise the weights are of inference alone */
  gint64 parts[FLG_N_COVERS]; /* they add up to @weight */
  GArray *workloads;          /* of FlgWorkload */

  /* What moving the script into a package would cover, beyond those and the invalidations. */
  FlgWorkload script;

  /*< private >*/
  GStringChunk *names;
} FlgCoverage;

FlgCoverage *flg_coverage_new (const FlgCompilation *compilation);
void flg_coverage_free (FlgCoverage *self);

G_END_DECLS
