#include "flg-search.h"

#include "flg-pattern.h"

G_DEFINE_BOXED_TYPE (FlgSearch, flg_search, flg_search_ref, flg_search_unref)

static void
mark_keys (FlgSearch *self, const FlgForest *forest)
{
  for (FlgId node = 0; node < forest->n_nodes; node++)
    for (FlgLevel level = 0; self->frames[forest->frame[node]] && level < FLG_N_LEVELS; level++)
      {
        FlgId key = forest->profile->keys[level].of_frame[forest->frame[node]];

        self->n_keys[level] += !self->keys[level][key];
        self->keys[level][key] = TRUE;
      }
}

FlgSearch *
flg_search_new (FlgTree *tree, const char *pattern, GCancellable *cancellable, GError **error)
{
  guint8 *frames = flg_pattern_match (pattern, tree->profile, cancellable, error);
  FlgSearch *self;

  if (frames == NULL)
    return NULL;

  self = g_atomic_rc_box_new (FlgSearch);
  *self = (FlgSearch){ g_strdup (pattern), flg_matches_new_for_frames (tree, frames), frames };
  for (FlgLevel level = 0; level < FLG_N_LEVELS; level++)
    self->keys[level] = g_new0 (guint8, tree->profile->keys[level].n_keys);
  mark_keys (self, tree->forest);
  if (tree->forest->base != NULL)
    mark_keys (self, tree->forest->base);
  return self;
}

FlgSearch *
flg_search_ref (FlgSearch *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
search_clear (gpointer data)
{
  FlgSearch *self = data;

  g_free (self->pattern);
  flg_matches_unref (self->matches);
  g_free (self->frames);
  for (FlgLevel level = 0; level < FLG_N_LEVELS; level++)
    g_free (self->keys[level]);
}

void
flg_search_unref (FlgSearch *self)
{
  g_atomic_rc_box_release_full (self, search_clear);
}
