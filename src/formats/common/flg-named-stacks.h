/* Samples whose stacks are lists of names. They wait here until there are enough names to look up
 * together, which is several times as fast. */

#pragma once

#include "flg-format.h"

G_BEGIN_DECLS

#define FLG_NAMED_STACKS_MAX_WEIGHTS 2

typedef struct _FlgNamedStacks FlgNamedStacks;

FlgNamedStacks *flg_named_stacks_new (FlgInput *input, FlgBuilder *builder);
void flg_named_stacks_free (FlgNamedStacks *self);

/* Adds a frame to the sample that is being read. */
void flg_named_stacks_push (FlgNamedStacks *self, FlgSlice name);

/* Its stack is the first @n_shared frames of the previous one, and then those that were pushed. */
gboolean flg_named_stacks_end_sample (FlgNamedStacks *self, guint n_shared,
                                      const gint64 weights[FLG_NAMED_STACKS_MAX_WEIGHTS],
                                      GError **error);

/* Gives the builder all that waits. An error is placed at the line of its sample. */
gboolean flg_named_stacks_flush (FlgNamedStacks *self, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FlgNamedStacks, flg_named_stacks_free)

G_END_DECLS
