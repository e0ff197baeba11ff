#include "flg-callers-callees.h"

static int
compare_calls (gconstpointer a, gconstpointer b)
{
  const FlgCall *first = a, *second = b;
  gint64 left = ABS (first->weight - first->base_weight);
  gint64 right = ABS (second->weight - second->base_weight);

  return (left < right) - (left > right);
}

/* @forest is that of the profile, or of its base. */
static void
add_calls (const FlgCallersCallees *self, const FlgForest *forest, FlgDirection direction,
           FlgId *row_of_key)
{
  const FlgKeys *keys = &forest->profile->keys[self->level];
  g_autofree FlgId *outer_end = g_new0 (FlgId, keys->n_keys);
  GArray *list = self->lists[direction];
  gboolean is_base = forest != self->forest;

  for (FlgId node = 0; node < forest->n_nodes; node++)
    {
      FlgId parent = forest->parent[node];
      FlgId own, other, key;
      FlgCall *call;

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
      call = &g_array_index (list, FlgCall, row_of_key[key]);
      *(is_base ? &call->base_weight : &call->weight) += forest->total[node];
      *(is_base ? &call->is_in_base : &call->is_in_profile) = TRUE;
      outer_end[key] = forest->end[node];
    }
}

static void
list_calls (FlgCallersCallees *self, FlgDirection direction)
{
  const FlgForest *forest = self->forest;
  g_autofree FlgId *row_of_key = flg_ids_new (forest->profile->keys[self->level].n_keys);
  GArray *list = g_array_new (FALSE, FALSE, sizeof (FlgCall));

  self->lists[direction] = list;
  add_calls (self, forest, direction, row_of_key);
  if (forest->base != NULL)
    add_calls (self, forest->base, direction, row_of_key);
  for (guint i = 0; forest->base != NULL && i < list->len; i++)
    {
      FlgCall *call = &g_array_index (list, FlgCall, i);

      call->base_weight = flg_forest_scale_base (forest, call->base_weight);
    }
  g_array_sort (list, compare_calls);
}

static void
weigh_frame (const FlgCallersCallees *self, const FlgForest *forest, gint64 *own, gint64 *total)
{
  const FlgId *keys = forest->profile->keys[self->level].of_frame;
  FlgId outer_end = 0;

  for (FlgId node = 0; node < forest->n_nodes; node++)
    {
      if (keys[forest->frame[node]] != keys[self->frame])
        continue;
      *own += forest->self[node];
      if (node >= outer_end)
        {
          *total += forest->total[node];
          outer_end = forest->end[node];
        }
    }
}

FlgCallersCallees *
flg_callers_callees_new (FlgForest *forest, FlgId frame, FlgLevel level)
{
  FlgCallersCallees *self = g_atomic_rc_box_new0 (FlgCallersCallees);

  *self = (FlgCallersCallees){ flg_forest_ref (forest), frame, level };
  weigh_frame (self, forest, &self->self, &self->total);
  if (forest->base != NULL)
    {
      weigh_frame (self, forest->base, &self->base_self, &self->base_total);
      self->base_self = flg_forest_scale_base (forest, self->base_self);
      self->base_total = flg_forest_scale_base (forest, self->base_total);
    }
  for (FlgDirection direction = 0; direction < FLG_N_DIRECTIONS; direction++)
    list_calls (self, direction);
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
