/* Narrow gaps: in place of the time between two roots there is a thin break. */

#include "flg-tree-private.h"

/* As shares of the weight: the most that one break takes, and that all of them do. */
#define MAX_BREAK_SHARE 0.003
#define MAX_TOTAL_SHARE 0.06

void
flg_tree_insert_breaks (FlgTree *self)
{
  guint n_roots = 0;
  gint64 shift = 0;

  for (FlgId root = 0; root < self->n_nodes; root = self->end[root])
    n_roots++;
  /* Breaks would put lanes out of step. */
  if (n_roots < 2 || self->n_lanes > 1)
    return;

  self->break_width =
      (gint64) ((double) self->extent * MIN (MAX_BREAK_SHARE, MAX_TOTAL_SHARE / (n_roots - 1)));
  for (FlgId node = 1; node < self->n_nodes; node++)
    {
      if (self->parent[node] == FLG_NONE)
        shift += self->break_width;
      self->start[node] += shift;
    }
  self->extent += shift;
}

/* The number of breaks before the last root that begins at or before @value: a position, or with
 * @step set to the width of a break, a weight. */
static guint
count_breaks (const FlgTree *self, double value, gint64 step)
{
  guint low = 0, high = self->break_width > 0 ? self->depth_start[1] - 1 : 0;

  while (low < high)
    {
      guint middle = high - (high - low) / 2;

      if ((double) (self->intervals[middle].start - middle * step) <= value)
        low = middle;
      else
        high = middle - 1;
    }
  return low;
}

double
flg_tree_position_to_weight (const FlgTree *self, double position)
{
  guint n_breaks = count_breaks (self, position, 0);

  if (self->break_width > 0)
    position = MIN (position, (double) self->intervals[n_breaks].end);
  return position - (double) (n_breaks * self->break_width);
}

double
flg_tree_weight_to_position (const FlgTree *self, double weight)
{
  return weight + (double) (count_breaks (self, weight, self->break_width) * self->break_width);
}
