#include "flg-matches.h"

#include "flg-pattern.h"

/* Goes through the forest, which still knows the frames that the tree's grouping has merged. @ids
 * is one of its columns. */
static FlgMatches *
matches_new (FlgTree *tree, const FlgId *ids, const guint8 *is_wanted)
{
  const FlgForest *forest = tree->forest;
  FlgMatches *self = g_atomic_rc_box_new0 (FlgMatches);
  g_autofree guint8 *groups = g_new0 (guint8, tree->n_groups);
  FlgId outer_end = 0;
  guint n_places = 0;

  self->tree = g_object_ref (tree);
  for (FlgId node = 0; node < forest->n_nodes; node++)
    {
      if (!is_wanted[ids[node]])
        continue;
      groups[tree->group_of_forest_node[node]] = TRUE;
      if (node >= outer_end)
        {
          self->weight += forest->total[node];
          outer_end = forest->end[node];
        }
    }

  self->nodes = g_new (FlgId, tree->n_nodes);
  for (FlgId node = 0; node < tree->n_nodes; node++)
    if (groups[tree->group[node]])
      self->nodes[self->n_nodes++] = node;
  self->nodes = g_renew (FlgId, self->nodes, self->n_nodes);

  self->widest = FLG_NONE;
  for (guint i = 0; i < self->n_nodes; i++)
    if (self->widest == FLG_NONE || tree->width[self->nodes[i]] > tree->width[self->widest])
      self->widest = self->nodes[i];

  self->places = g_new (guint, self->n_nodes);
  for (guint place = 0; n_places < self->n_nodes; place++)
    if (groups[tree->group[tree->by_depth[place]]])
      self->places[n_places++] = place;
  return self;
}

FlgMatches *
flg_matches_new_for_pattern (FlgTree *tree, const char *pattern, GCancellable *cancellable,
                             GError **error)
{
  g_autofree guint8 *frames = flg_pattern_match (pattern, tree->profile, cancellable, error);

  return frames != NULL ? matches_new (tree, tree->forest->frame, frames) : NULL;
}

FlgMatches *
flg_matches_new_for_frame (FlgTree *tree, FlgId frame, FlgLevel level)
{
  const FlgId *keys = tree->profile->keys[level].of_frame;
  g_autofree guint8 *frames = g_new (guint8, tree->profile->n_frames);

  for (FlgId other = 0; other < tree->profile->n_frames; other++)
    frames[other] = keys[other] == keys[frame];
  return matches_new (tree, tree->forest->frame, frames);
}

FlgMatches *
flg_matches_new_for_frames (FlgTree *tree, const guint8 *is_wanted)
{
  return matches_new (tree, tree->forest->frame, is_wanted);
}

FlgMatches *
flg_matches_new_for_stacks (FlgTree *tree, const guint8 *is_wanted)
{
  return matches_new (tree, tree->forest->stack, is_wanted);
}

FlgMatches *
flg_matches_ref (FlgMatches *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
matches_clear (gpointer data)
{
  FlgMatches *self = data;

  g_object_unref (self->tree);
  g_free (self->nodes);
  g_free (self->places);
}

void
flg_matches_unref (FlgMatches *self)
{
  g_atomic_rc_box_release_full (self, matches_clear);
}

gboolean
flg_matches_any_between (const FlgMatches *self, guint first, guint end)
{
  guint index = flg_ids_bisect (self->places, self->n_nodes, first);

  return index < self->n_nodes && self->places[index] < end;
}

FlgId
flg_matches_get_widest (const FlgMatches *self)
{
  return self->widest;
}
