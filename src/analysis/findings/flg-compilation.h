/* What each call cost to compile: its inference and its code generation together, whichever metric
 * a view shows. */

#pragma once

#include "flg-forest.h"

G_BEGIN_DECLS

typedef struct
{
  FlgForest *forest; /* of inference */
  const FlgProfile *profile;
  const guint8 *is_mine; /* by frame */
  gint64 weight;
  gboolean has_codegen; /* otherwise the weights are of inference alone */

  /* By stack. Code generation that Julia times only for a whole entrance is spread over its calls
   * like their inference, so these are estimates. */
  gint64 *self, *total;
  FlgId *callers; /* of an entrance: the stack that ends in its calling line, or FLG_NONE */
} FlgCompilation;

/* Whether the profile has the inference time of each signature. */
gboolean flg_compilation_is_known (const FlgProfile *profile);

/* Counts the stacks that the view of @shown keeps. */
FlgCompilation *flg_compilation_new (FlgForest *shown, GCancellable *cancellable, GError **error);
void flg_compilation_free (FlgCompilation *self);

/* Whether Julia's runtime asked for this call, and not the inference of a caller. */
gboolean flg_compilation_is_entrance (const FlgCompilation *self, FlgId stack);

static inline FlgFlags
flg_compilation_get_flags (const FlgCompilation *self, FlgId stack)
{
  return self->profile->frames[self->profile->stacks[stack].frame].flags;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FlgCompilation, flg_compilation_free)

G_END_DECLS
