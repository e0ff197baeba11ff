/* A profile as the simpler formats see it: stacks that differ at one level, and one metric. */

#pragma once

#include "flg-profile.h"

G_BEGIN_DECLS

typedef struct
{
  const FlgProfile *profile;
  const FlgMetric *metric;
  const gint64 *weights; /* of the profile's samples */

  guint n_paths;
  FlgStack *paths; /* whose frames are indices into @names */
  FlgId *path_of_stack;

  GArray *frames;   /* a frame of the profile for each name */
  GPtrArray *names; /* formatted once each */
  GArray *scratch;
} FlgCollapsedStacks;

void flg_collapsed_stacks_init (FlgCollapsedStacks *self, const FlgProfile *profile,
                                FlgLevel level);
void flg_collapsed_stacks_clear (FlgCollapsedStacks *self);

/* Returns the names (FlgId) along @path from its leaf to its root, valid until the next call. */
const GArray *flg_collapsed_stacks_walk (FlgCollapsedStacks *self, FlgId path);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (FlgCollapsedStacks, flg_collapsed_stacks_clear)

G_END_DECLS
