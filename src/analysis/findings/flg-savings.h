/* What @nospecialize would save on each method. It compares terms, and so formats no signature. */

#pragma once

#include "flg-compilation.h"
#include "flg-hot-spots.h"

G_BEGIN_DECLS

typedef enum
{
  FLG_VERDICT_NONE,               /* no two signatures differ in just one argument */
  FLG_VERDICT_NOT_MINE,           /* the user cannot edit it */
  FLG_VERDICT_ALWAYS_SPECIALIZED, /* it has type parameters, or Julia wrote it */
  FLG_VERDICT_CALLERS_KNOW, /* the types, so their inference would go on inferring it for each */
  FLG_VERDICT_IN_CALLEES,   /* which would still be compiled for each type */
  FLG_VERDICT_SAVES,
} FlgVerdict;

typedef struct
{
  FlgVerdict verdict;
  FlgId frame;     /* any of the method's */
  guint position;  /* of the argument, from 1 */
  guint n_types;   /* that the argument has */
  guint n_removed; /* specializations */
  gint64 weight;   /* of inference and code generation; 0 unless it saves */
  gboolean is_hot; /* at run time, so that dynamic calls in it would be felt */
} FlgSaving;

/* Returns a FlgSaving for each key at the level of methods. @hot_spots may be NULL. */
FlgSaving *flg_savings_estimate (const FlgCompilation *compilation, const FlgHotSpots *hot_spots);

G_END_DECLS
