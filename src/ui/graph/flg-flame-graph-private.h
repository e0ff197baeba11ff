/* Shared by the files that make up FlgFlameGraph. */

#pragma once

#include "flg-flame-graph.h"
#include "flg-lane-painter.h"
#include "flg-zoom-path.h"

G_BEGIN_DECLS

typedef enum
{
  FLG_DRAG_NONE,
  FLG_DRAG_PRESSED, /* a click, unless the pointer moves on */
  FLG_DRAG_PAN,
  FLG_DRAG_BAND,
} FlgDragKind;

typedef struct
{
  FlgDragKind kind;
  double x, y;          /* where it began, in the viewport */
  double band_x;        /* the band's other edge */
  gboolean picks_range; /* it began on the axis of a clock */
  FlgViewport before;   /* as it was then */
} FlgDrag;

/* A place in the history of zooming. */
typedef struct
{
  double start, end, scroll;
  FlgId node; /* that was zoomed to, or FLG_NONE */
} FlgZoomStop;

struct _FlgFlameGraph
{
  GtkWidget parent_instance;

  FlgTree *tree; /* may be NULL */
  FlgColors *colors;
  FlgMatches *matches, *highlights;
  FlgColorMode color_mode;
  FlgLabels labels;
  FlgId selected, hovered;

  FlgViewport viewport;
  graphene_point_t origin; /* of the viewport, in the widget */
  int legend_y;
  GtkWidget *hscrollbar, *vscrollbar;
  GtkAdjustment *hadjustment, *vadjustment;
  gboolean updating_adjustments;

  FlgId zoomed_node;
  FlgZoomPath *path;
  GArray *earlier_stops, *later_stops;
  gboolean zooms_gradually; /* the last change of zoom was a step of the wheel or the like */

  gboolean icicle;      /* as asked for; lanes always hang from the top */
  FlgLaneLayout *lanes; /* NULL unless the tree has them */
  int names_width;
  gboolean are_lanes_in_use; /* so they no longer follow the height */

  gboolean has_pointer;
  graphene_point_t pointer; /* in the widget */
  FlgDrag drag;
  double pinch_scale;

  /* Made when they are needed, and dropped when they are out of date. */
  FlgPen *pen;
  guint font_serial;
  GskRenderNode *picture, *card;
};

static inline gboolean
flg_flame_graph_is_empty (FlgFlameGraph *self)
{
  return !self->tree || self->tree->extent == 0;
}

/* flg-flame-graph.c */
void flg_flame_graph_update_hovered (FlgFlameGraph *self);

/* flg-flame-graph-draw.c */
FlgPen *flg_flame_graph_get_pen (FlgFlameGraph *self);
void flg_flame_graph_invalidate (FlgFlameGraph *self);
void flg_flame_graph_snapshot (GtkWidget *widget, GtkSnapshot *snapshot);

/* flg-flame-graph-history.c. A zoom that the user can go back from; gradual ones that follow each
 * other count as one. */
void flg_flame_graph_visit (FlgFlameGraph *self, FlgZoomStop stop, gboolean is_gradual);
void flg_flame_graph_forget_nodes (FlgFlameGraph *self);
void flg_flame_graph_forget_stops (FlgFlameGraph *self);

/* flg-flame-graph-path.c */
void flg_flame_graph_init_path (FlgFlameGraph *self);
void flg_flame_graph_set_zoomed_node (FlgFlameGraph *self, FlgId node);
void flg_flame_graph_update_zoomed_node (FlgFlameGraph *self);

/* While it is zoomed, this takes the room for the path out of the rows' @top and @height. */
void flg_flame_graph_place_path (FlgFlameGraph *self, int x, int width, int *top, int *height);

/* flg-flame-graph-lanes.c. Points are in the viewport. */
void flg_flame_graph_init_lanes (FlgFlameGraph *self);
void flg_flame_graph_add_lane_bindings (GtkWidgetClass *widget_class);
void flg_flame_graph_update_lanes (FlgFlameGraph *self);
void flg_flame_graph_fit_lanes (FlgFlameGraph *self, double old_height);
gboolean flg_flame_graph_get_node_rect (FlgFlameGraph *self, FlgId node, FlgRect *rect);
FlgId flg_flame_graph_find_node (FlgFlameGraph *self, double x, double y);
gboolean flg_flame_graph_is_on_clock (FlgFlameGraph *self, double x, double y);
const char *flg_flame_graph_choose_cursor (FlgFlameGraph *self);

/* Returns whether the click was for a lane itself, and not for its boxes. */
gboolean flg_flame_graph_click_lanes (FlgFlameGraph *self, double x, double y);

/* Returns the scroll that shows @node. */
double flg_flame_graph_unfold_to (FlgFlameGraph *self, FlgId node);

/* Returns the node at which a walk through a lane begins. */
FlgId flg_flame_graph_enter_lane (FlgFlameGraph *self, guint state);

/* flg-flame-graph-viewport.c */
void flg_flame_graph_init_scrollbars (FlgFlameGraph *self);
void flg_flame_graph_size_allocate (GtkWidget *widget, int width, int height, int baseline);
gboolean flg_flame_graph_is_zoomed (FlgFlameGraph *self);
void flg_flame_graph_carry_zoom (FlgFlameGraph *self, const FlgTree *old_tree, FlgId node);
void flg_flame_graph_zoom_at (FlgFlameGraph *self, double factor, double x);

/* The one way to move the viewport. It keeps all three within bounds. */
void flg_flame_graph_move (FlgFlameGraph *self, double start, double span, double scroll);

/* In pixels: rightwards, and down the screen. */
void flg_flame_graph_move_from (FlgFlameGraph *self, const FlgViewport *from, double dx, double dy);

/* flg-flame-graph-pointer.c and flg-flame-graph-keys.c */
void flg_flame_graph_add_controllers (FlgFlameGraph *self);
void flg_flame_graph_add_bindings (GtkWidgetClass *widget_class);

/* Returns the widest node of @row that is in view, or else a near one. */
FlgId flg_flame_graph_find_widest (FlgFlameGraph *self, FlgPlaces row);

G_END_DECLS
