/* Each lane is a graph of its own, in a part of the viewport. */

#include "flg-lane-layout.h"

guint
flg_lane_layout_bisect (const FlgLaneLayout *self, double y)
{
  guint low = 0, high = self->lines->len;

  while (low < high)
    {
      guint middle = low + (high - low) / 2;
      const FlgLaneLine *line = flg_lane_layout_get_line (self, middle);

      if (line->y + line->height > y)
        high = middle;
      else
        low = middle + 1;
    }
  return low;
}

FlgViewport
flg_lane_layout_get_viewport (const FlgLaneLayout *self, const FlgViewport *viewport,
                              const FlgLaneLine *line, double *top)
{
  double rows_y = line->y + line->rows_offset - viewport->scroll;
  FlgViewport part = *viewport;

  *top = MAX (rows_y, 0);
  part.lane = self->states[line->index].lane;
  part.icicle = TRUE;
  part.row_height = self->row_height;
  part.scroll = line->first_depth * self->row_height + *top - rows_y;
  part.height = MIN (rows_y + line->n_rows * self->row_height, viewport->height) - *top;
  return part;
}

const FlgLaneLine *
flg_lane_layout_pick_line (const FlgLaneLayout *self, const FlgViewport *viewport, double y)
{
  guint line = flg_lane_layout_bisect (self, viewport->scroll + y);

  if (y < 0 || y >= viewport->height || line == self->lines->len)
    return NULL;
  return flg_lane_layout_get_line (self, line);
}

FlgId
flg_lane_layout_pick (const FlgLaneLayout *self, const FlgViewport *viewport, double x, double y)
{
  const FlgLaneLine *line = flg_lane_layout_pick_line (self, viewport, y);
  FlgViewport part;
  double top;

  if (line == NULL || line->kind != FLG_LINE_LANE)
    return FLG_NONE;
  part = flg_lane_layout_get_viewport (self, viewport, line, &top);
  return flg_layout_pick (self->tree, &part, x, y - top);
}

gboolean
flg_lane_layout_get_node_rect (const FlgLaneLayout *self, const FlgViewport *viewport, FlgId node,
                               FlgRect *rect)
{
  guint line = self->states[flg_lane_layout_find_state (self, node)].line;
  FlgViewport part;
  double top;

  if (line == FLG_NONE)
    return FALSE;
  part = flg_lane_layout_get_viewport (self, viewport, flg_lane_layout_get_line (self, line), &top);
  if (part.height <= 0 || !flg_layout_get_node_rect (self->tree, &part, node, rect))
    return FALSE;
  rect->y += top;
  return TRUE;
}
