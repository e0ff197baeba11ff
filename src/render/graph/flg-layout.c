#include "flg-layout.h"

#include <math.h>

#include "flg-sort.h"

/* How many of a strip's nodes are tried in search of a wide one. */
#define STRIP_SAMPLES 4

/* A narrower box, in logical pixels, cannot spare a gap. */
#define MIN_WIDTH_FOR_GAP 3

/* A node is a hairline if more than this many of its width fit into the tree. */
#define MAX_WIDE_NODES 200

typedef struct
{
  const FlgTree *tree;
  double start, end, pixels_per_weight;
  int n_columns;
} Columns;

double
flg_viewport_get_x (const FlgViewport *self, double position)
{
  return (position - self->start) / (self->end - self->start) * self->width;
}

double
flg_viewport_get_position (const FlgViewport *self, double x)
{
  return self->start + x / self->width * (self->end - self->start);
}

double
flg_viewport_snap (const FlgViewport *self, double length)
{
  return round (length * self->scale) / self->scale;
}

double
flg_viewport_get_row_y (const FlgViewport *self, guint depth)
{
  double offset = depth * self->row_height - self->scroll;

  return flg_viewport_snap (self, self->icicle ? offset : self->height - offset - self->row_height);
}

double
flg_layout_get_min_span (const FlgTree *tree)
{
  /* Any closer, and a double could not tell one pixel from the next. */
  return MAX (1, ldexp ((double) tree->extent, -40));
}

static Columns
get_columns (const FlgTree *tree, const FlgViewport *viewport)
{
  int n_columns = (int) round (viewport->width * viewport->scale);

  return (Columns){ tree, viewport->start, viewport->end,
                    n_columns / (viewport->end - viewport->start), n_columns };
}

/* The end of the axis falls into the last column, where the nodes beside it can be seen. */
static inline int
get_column (const Columns *columns, gint64 position)
{
  double column = ((double) position - columns->start) * columns->pixels_per_weight;

  if ((double) position > columns->end)
    return columns->n_columns;
  return (int) CLAMP (column, 0, columns->n_columns - 1);
}

static inline int
get_right (const Columns *columns, guint place)
{
  return get_column (columns, columns->tree->intervals[place].end);
}

static inline gint64
get_width (const FlgTree *tree, guint place)
{
  return tree->intervals[place].end - tree->intervals[place].start;
}

/* Returns the first place after @first whose node ends right of @column, or @end. It gallops, as
 * most strips are short. */
static guint
skip_column (const Columns *columns, guint first, guint end, int column)
{
  guint step = 1;

  while (step < end - first && get_right (columns, first + step) <= column)
    {
      first += step;
      step *= 2;
    }
  for (step /= 2; step > 0; step /= 2)
    if (step < end - first && get_right (columns, first + step) <= column)
      first += step;
  return first + 1;
}

static FlgId
choose_representative (const FlgTree *tree, guint first, guint end)
{
  guint stride = (end - first + STRIP_SAMPLES - 1) / STRIP_SAMPLES;
  guint widest = first;

  for (guint place = first + stride; place < end; place += stride)
    if (get_width (tree, place) > get_width (tree, widest))
      widest = place;
  return tree->by_depth[widest];
}

static gboolean
starts_before (const FlgTree *tree, guint place, double position)
{
  return (double) tree->intervals[place].start < position;
}

/* The row from its first node that ends after @start. */
static FlgPlaces
find_visible (const FlgTree *tree, const FlgTreeLane *lane, guint depth, double start)
{
  FlgPlaces row = flg_tree_get_row (tree, lane, depth);

  return (FlgPlaces){ flg_tree_bisect_row (tree, row, (gint64) floor (start)), row.end };
}

guint
flg_layout_count_lane_depths (const FlgTree *tree, const FlgTreeLane *lane, double start,
                              double end)
{
  guint low = 0, high = lane != NULL ? lane->n_depths : tree->n_depths;

  /* Children lie inside their parents, so no row follows an empty one. */
  while (low < high)
    {
      guint depth = low + (high - low) / 2;
      FlgPlaces row = find_visible (tree, lane, depth, start);

      if (row.first < row.end && starts_before (tree, row.first, end))
        low = depth + 1;
      else
        high = depth;
    }
  return low;
}

guint
flg_layout_count_depths (const FlgTree *tree, double start, double end)
{
  guint most = 0;

  if (tree->n_lanes == 0)
    return flg_layout_count_lane_depths (tree, NULL, start, end);
  for (guint i = 0; i < tree->n_lanes; i++)
    if (tree->lanes[i].n_depths > most)
      {
        guint n_depths = flg_layout_count_lane_depths (tree, &tree->lanes[i], start, end);

        most = MAX (most, n_depths);
      }
  return most;
}

/* A wide node covers one of some evenly spaced positions, so only those are tried. */
static gboolean
has_wide_node (const FlgTree *tree, guint depth)
{
  gint64 least = tree->extent / MAX_WIDE_NODES + 1;

  for (int i = 0; i < MAX_WIDE_NODES; i++)
    {
      guint place = flg_tree_bisect (tree, depth, i * least);

      if (place < tree->depth_start[depth + 1] && get_width (tree, place) >= least)
        return TRUE;
    }
  return FALSE;
}

guint
flg_layout_count_wide_depths (const FlgTree *tree)
{
  guint low = 0, high = tree->n_depths;

  while (low < high)
    {
      guint depth = low + (high - low) / 2;

      if (has_wide_node (tree, depth))
        low = depth + 1;
      else
        high = depth;
    }
  return low;
}

void
flg_layout_add_row (const FlgTree *tree, const FlgViewport *viewport, guint depth, GArray *boxes)
{
  Columns columns = get_columns (tree, viewport);
  FlgPlaces row = find_visible (tree, viewport->lane, depth, viewport->start);
  guint place = row.first, end = row.end;
  int free_column = 0;

  while (place < end && free_column < columns.n_columns
         && starts_before (tree, place, viewport->end))
    {
      gint64 start = tree->intervals[place].start;
      FlgBox box = { tree->by_depth[place], place, place + 1 };

      if (get_width (tree, place) == 0)
        {
          place = MAX (place + 1, flg_tree_bisect_row (tree, row, start));
          continue;
        }

      box.left = MAX (get_column (&columns, start), free_column);
      box.right = get_right (&columns, place);
      if (box.right <= box.left + 1)
        {
          box.right = box.left + 1;
          box.end = skip_column (&columns, place, end, box.left);

          /* The last column also takes the node that runs out of the viewport from it. */
          if (box.right == columns.n_columns && box.end < end
              && starts_before (tree, box.end, viewport->end))
            box.end++;
          box.node = choose_representative (tree, box.first, box.end);
        }
      g_array_append_val (boxes, box);
      free_column = box.right;
      place = box.end;
    }
}

GArray *
flg_layout_list_boxes (const FlgTree *tree, const FlgViewport *viewport)
{
  GArray *boxes = g_array_new (FALSE, FALSE, sizeof (FlgBox));
  double first = floor (viewport->scroll / viewport->row_height);
  double end = ceil ((viewport->scroll + viewport->height) / viewport->row_height);

  for (guint depth = (guint) MAX (first, 0); depth < MIN (end, tree->n_depths); depth++)
    flg_layout_add_row (tree, viewport, depth, boxes);
  return boxes;
}

static int
get_gap (const FlgViewport *viewport)
{
  return MAX (1, (int) viewport->scale);
}

gboolean
flg_layout_has_gap (const FlgViewport *viewport, const FlgBox *box)
{
  return box->right - box->left >= MIN_WIDTH_FOR_GAP * viewport->scale;
}

int
flg_layout_count_filled_columns (const FlgViewport *viewport, const FlgBox *box)
{
  return box->right - box->left - (flg_layout_has_gap (viewport, box) ? get_gap (viewport) : 0);
}

FlgRect
flg_layout_get_box_rect (const FlgTree *tree, const FlgViewport *viewport, const FlgBox *box)
{
  return (FlgRect){
    .x = box->left / viewport->scale,
    .y = flg_viewport_get_row_y (viewport, tree->depth[box->node]),
    .width = flg_layout_count_filled_columns (viewport, box) / viewport->scale,
    .height =
        flg_viewport_snap (viewport, viewport->row_height) - get_gap (viewport) / viewport->scale,
  };
}

gboolean
flg_layout_get_node_rect (const FlgTree *tree, const FlgViewport *viewport, FlgId node,
                          FlgRect *rect)
{
  Columns columns = get_columns (tree, viewport);
  FlgBox box = { .node = node, .left = get_column (&columns, tree->start[node]) };

  box.right = MAX (get_column (&columns, tree->start[node] + tree->width[node]), box.left + 1);
  *rect = flg_layout_get_box_rect (tree, viewport, &box);
  return (double) tree->start[node] < viewport->end
         && (double) (tree->start[node] + tree->width[node]) > viewport->start
         && rect->y < viewport->height && rect->y + rect->height > 0;
}

FlgId
flg_layout_pick (const FlgTree *tree, const FlgViewport *viewport, double x, double y)
{
  double offset = viewport->scroll + (viewport->icicle ? y : viewport->height - y);
  double rows = offset / viewport->row_height;
  double depth = viewport->icicle ? floor (rows) : ceil (rows) - 1;
  double column = floor (x * viewport->scale);
  g_autoptr (GArray) boxes = NULL;

  if (y < 0 || y >= viewport->height || depth < 0 || depth >= tree->n_depths)
    return FLG_NONE;

  boxes = g_array_new (FALSE, FALSE, sizeof (FlgBox));
  flg_layout_add_row (tree, viewport, (guint) depth, boxes);
  for (guint i = 0; i < boxes->len; i++)
    {
      const FlgBox *box = &g_array_index (boxes, FlgBox, i);

      if (box->left <= column && column < box->right)
        return box->node;
    }
  return FLG_NONE;
}

static gint64
weigh_node (FlgId node, gconstpointer tree)
{
  return ((const FlgTree *) tree)->width[node];
}

void
flg_layout_sort_widest_first (const FlgTree *tree, GArray *nodes)
{
  flg_sort_by_weight ((FlgId *) nodes->data, nodes->len, weigh_node, tree);
}
