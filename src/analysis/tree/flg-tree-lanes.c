/* The lanes of a tree in time order. Each is a run of nodes, and so a run of every depth. */

#include "flg-tree-private.h"

/* Of a lane's weight. */
#define TRUNK_SHARE 0.9

void
flg_tree_measure_lanes (FlgTree *self)
{
  g_autofree gint64 *weight_of_group = g_new0 (gint64, self->n_groups);

  for (guint i = 0; i < self->n_lanes; i++)
    {
      FlgTreeLane *lane = &self->lanes[i];

      for (FlgId node = lane->first; node < lane->end; node++)
        {
          lane->total += self->self[node];
          lane->n_depths = MAX (lane->n_depths, self->depth[node] + 1);
          weight_of_group[self->group[node]] += self->total[node];
        }
      for (FlgId node = lane->first; node < lane->end; node++)
        {
          gint64 *weight = &weight_of_group[self->group[node]];

          if (*weight > 0 && (double) *weight >= TRUNK_SHARE * (double) lane->total)
            lane->trunk = MAX (lane->trunk, self->depth[node]);
          *weight = 0;
        }
    }
}

FlgPlaces
flg_tree_get_row (const FlgTree *self, const FlgTreeLane *lane, guint depth)
{
  guint first = self->depth_start[depth], length = self->depth_start[depth + 1] - first;

  if (lane == NULL)
    return (FlgPlaces){ first, first + length };
  return (FlgPlaces){ first + flg_ids_bisect (self->by_depth + first, length, lane->first),
                      first + flg_ids_bisect (self->by_depth + first, length, lane->end) };
}

const FlgMetric *
flg_tree_get_axis_metric (const FlgTree *self)
{
  static const FlgMetric nanoseconds = { .unit = FLG_UNIT_NANOSECONDS };
  static const FlgMetric ticks = { .unit = FLG_UNIT_COUNT };

  if (self->clock == FLG_CLOCK_NONE)
    return self->metric;
  return self->clock == FLG_CLOCK_NANOSECONDS ? &nanoseconds : &ticks;
}

gboolean
flg_tree_has_lanes (const FlgTree *self)
{
  const FlgFilter *filter = &self->forest->filter;
  gboolean has_tasks = self->view->lanes == FLG_LANE_TASK;

  if (self->n_lanes != 1 || self->lanes[0].row == FLG_NONE)
    return self->n_lanes > 1;
  return (has_tasks ? self->profile->n_tasks : self->profile->n_threads) > 1
         && (filter->has_range || filter->threads != NULL || filter->tasks != NULL);
}

const FlgTreeLane *
flg_tree_find_lane (const FlgTree *self, FlgId node)
{
  guint low = 0, high = self->n_lanes;

  while (low < high)
    {
      guint middle = low + (high - low) / 2;

      if (self->lanes[middle].end > node)
        high = middle;
      else
        low = middle + 1;
    }
  return low < self->n_lanes ? &self->lanes[low] : NULL;
}

const FlgThread *
flg_tree_get_lane_thread (const FlgTree *self, const FlgTreeLane *lane)
{
  if (self->view->lanes == FLG_LANE_TASK || lane->row == FLG_NONE)
    return NULL;
  return &self->profile->threads[lane->row];
}

char *
flg_tree_dup_lane_id (const FlgTree *self, const FlgTreeLane *lane)
{
  const FlgThread *thread = flg_tree_get_lane_thread (self, lane);

  if (thread != NULL)
    return g_strdup (flg_profile_get_string (self->profile, thread->id));
  if (lane->row == FLG_NONE)
    return g_strdup ("");
  return g_strdup_printf ("%" G_GUINT64_FORMAT, self->profile->tasks[lane->row]);
}
