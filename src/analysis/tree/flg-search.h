/* What a pattern finds in a view, for the graph and for the tables alike. It never changes. */

#pragma once

#include "flg-matches.h"

G_BEGIN_DECLS

typedef struct
{
  char *pattern;
  FlgMatches *matches;
  guint8 *frames; /* a flag for each frame of the profile, in the view or not */

  /* At each level, the rows of a table that hold a match, those of the base included. */
  guint n_keys[FLG_N_LEVELS];

  /*< private >*/
  guint8 *keys[FLG_N_LEVELS];
} FlgSearch;

#define FLG_TYPE_SEARCH (flg_search_get_type ())
GType flg_search_get_type (void);

FlgSearch *flg_search_new (FlgTree *tree, const char *pattern, GCancellable *cancellable,
                           GError **error);
FlgSearch *flg_search_ref (FlgSearch *self);
void flg_search_unref (FlgSearch *self);

/* Whether the view has a match that equals @frame at @level. */
static inline gboolean
flg_search_finds (const FlgSearch *self, FlgId frame, FlgLevel level)
{
  return self->keys[level][self->matches->tree->profile->keys[level].of_frame[frame]];
}

/* For a @frame that stands for its method, and may be of another metric than the view's. */
static inline gboolean
flg_search_finds_method (const FlgSearch *self, FlgId frame)
{
  return self->frames[frame] || flg_search_finds (self, frame, FLG_LEVEL_METHOD);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FlgSearch, flg_search_unref)

G_END_DECLS
