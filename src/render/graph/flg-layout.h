/* Where a tree's nodes lie on the screen. The work follows the pixels, not the nodes. */

#pragma once

#include "flg-tree.h"

G_BEGIN_DECLS

typedef struct
{
  double start, end;    /* the visible part of the tree's axis */
  double width, height; /* in logical pixels, like all that follows */
  double row_height;
  double scroll; /* how far the roots lie beyond their edge */
  double scale;  /* device pixels for each logical one */
  gboolean icicle;
  gboolean has_weight_axis; /* its ticks are weights, where they would be shares of the tree */
  const FlgTreeLane *lane;  /* the one that it shows, in a tree that has several */
} FlgViewport;

typedef struct
{
  double x, y, width, height;
} FlgRect;

/* One node, or a strip: all the nodes that fall into one column of pixels. */
typedef struct
{
  FlgId node;       /* of a strip, the one that stands for it */
  guint first, end; /* the nodes, in tree->by_depth */
  int left, right;  /* in device pixels, inside the viewport; at least one apart */
} FlgBox;

double flg_viewport_get_x (const FlgViewport *self, double position);
double flg_viewport_get_position (const FlgViewport *self, double x);
double flg_viewport_get_row_y (const FlgViewport *self, guint depth);

/* Rounds to a device pixel. */
double flg_viewport_snap (const FlgViewport *self, double length);

/* The shortest part of the axis that can fill a viewport. */
double flg_layout_get_min_span (const FlgTree *tree);

/* How many depths have a node between @start and @end. */
guint flg_layout_count_depths (const FlgTree *tree, double start, double end);
guint flg_layout_count_lane_depths (const FlgTree *tree, const FlgTreeLane *lane, double start,
                                    double end);

/* How many depths have a node that is more than a hairline when all of the tree is shown.
 * The tree has at most one lane. */
guint flg_layout_count_wide_depths (const FlgTree *tree);

/* @nodes has FlgIds. Those that are equally wide keep their order. */
void flg_layout_sort_widest_first (const FlgTree *tree, GArray *nodes);

/* Appends the FlgBoxes of one depth, from left to right. */
void flg_layout_add_row (const FlgTree *tree, const FlgViewport *viewport, guint depth,
                         GArray *boxes);

/* Returns the FlgBoxes of all visible rows. */
GArray *flg_layout_list_boxes (const FlgTree *tree, const FlgViewport *viewport);

/* Whether @box is wide enough to leave a gap before the next. */
gboolean flg_layout_has_gap (const FlgViewport *viewport, const FlgBox *box);

/* The width of flg_layout_get_box_rect(), in device pixels. */
int flg_layout_count_filled_columns (const FlgViewport *viewport, const FlgBox *box);

/* What to fill: the box without the gaps that part it from its neighbours. */
FlgRect flg_layout_get_box_rect (const FlgTree *tree, const FlgViewport *viewport,
                                 const FlgBox *box);

/* Returns FALSE if no part of @node is visible. */
gboolean flg_layout_get_node_rect (const FlgTree *tree, const FlgViewport *viewport, FlgId node,
                                   FlgRect *rect);

/* Returns the node drawn at a point, or FLG_NONE. */
FlgId flg_layout_pick (const FlgTree *tree, const FlgViewport *viewport, double x, double y);

G_END_DECLS
