#include "flg-callers-callees.h"

static int
compare_calls (gconstpointer a, gconstpointer b)
{
  gint64 left = ABS (((const FlgCall *) a)->weight), right = ABS (((const FlgCall *) b)->weight);

  return (left < right) - (left > right);
}

static GArray *
list_calls (const FlgCallersCallees *self, FlgDirection direction)
{
  const FlgForest *forest = self->forest;
  const FlgKeys *keys = &forest->profile->keys[self->level];
  g_autofree FlgId *row_of_key = flg_ids_new (keys->n_keys);
  g_autofree FlgId *outer_end = g_new0 (FlgId, keys->n_keys);
  GArray *list = g_array_new (FALSE, FALSE, sizeof (FlgCall));

  for (FlgId node = 0; node < forest->n_nodes; node++)
    {
      FlgId parent = forest->parent[node];
      FlgId own, other, key;

      if (parent == FLG_NONE)
        continue;
      own = forest->frame[direction == FLG_CALLERS ? node : parent];
      other = forest->frame[direction == FLG_CALLERS ? parent : node];
      key = keys->of_frame[other];

      /* Inside an outer call between the same two, the weight has been counted. */
      if (keys->of_frame[own] != keys->of_frame[self->frame] || node < outer_end[key])
        continue;

      if (row_of_key[key] == FLG_NONE)
        {
          row_of_key[key] = list->len;
          g_array_append_vals (list, &(FlgCall){ other }, 1);
        }
      g_array_index (list, FlgCall, row_of_key[key]).weight += forest->total[node];
      outer_end[key] = forest->end[node];
    }
  g_array_sort (list, compare_calls);
  return list;
}

static void
weigh_frame (FlgCallersCallees *self)
{
  const FlgForest *forest = self->forest;
  const FlgId *keys = forest->profile->keys[self->level].of_frame;
  FlgId outer_end = 0;

  for (FlgId node = 0; node < forest->n_nodes; node++)
    {
      if (keys[forest->frame[node]] != keys[self->frame])
        continue;
      self->self += forest->self[node];
      if (node >= outer_end)
        {
          self->total += forest->total[node];
          outer_end = forest->end[node];
        }
    }
}

FlgCallersCallees *
flg_callers_callees_new (FlgForest *forest, FlgId frame, FlgLevel level)
{
  FlgCallersCallees *self = g_atomic_rc_box_new0 (FlgCallersCallees);

  *self = (FlgCallersCallees){ flg_forest_ref (forest), frame, level };
  weigh_frame (self);
  for (FlgDirection direction = 0; direction < FLG_N_DIRECTIONS; direction++)
    self->lists[direction] = list_calls (self, direction);
  return self;
}

FlgCallersCallees *
flg_callers_callees_ref (FlgCallersCallees *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
calls_clear (gpointer data)
{
  FlgCallersCallees *self = data;

  flg_forest_unref (self->forest);
  for (FlgDirection direction = 0; direction < FLG_N_DIRECTIONS; direction++)
    g_array_unref (self->lists[direction]);
}

void
flg_callers_callees_unref (FlgCallersCallees *self)
{
  g_atomic_rc_box_release_full (self, calls_clear);
}
