/* Shared by the files that make up FlgFlameGraph. */

#pragma once

#include "flg-flame-graph.h"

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
  double x, y;        /* where it began, in the viewport */
  double band_x;      /* the band's other edge */
  FlgViewport before; /* as it was then */
} FlgDrag;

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
  int legend_y, legend_height;
  GtkWidget *hscrollbar, *vscrollbar;
  GtkAdjustment *hadjustment, *vadjustment;
  gboolean updating_adjustments;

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
FlgScene flg_flame_graph_get_scene (FlgFlameGraph *self);
void flg_flame_graph_invalidate (FlgFlameGraph *self);
void flg_flame_graph_snapshot (GtkWidget *widget, GtkSnapshot *snapshot);

/* flg-flame-graph-viewport.c */
void flg_flame_graph_init_scrollbars (FlgFlameGraph *self);
void flg_flame_graph_size_allocate (GtkWidget *widget, int width, int height, int baseline);
gboolean flg_flame_graph_is_zoomed (FlgFlameGraph *self);
void flg_flame_graph_carry_zoom (FlgFlameGraph *self, const FlgTree *old_tree);
void flg_flame_graph_zoom_at (FlgFlameGraph *self, double factor, double x);

/* The one way to move the viewport. It keeps all three within bounds. */
void flg_flame_graph_move (FlgFlameGraph *self, double start, double span, double scroll);

/* In pixels: rightwards, and down the screen. */
void flg_flame_graph_move_from (FlgFlameGraph *self, const FlgViewport *from, double dx, double dy);

/* flg-flame-graph-pointer.c and flg-flame-graph-keys.c */
void flg_flame_graph_add_controllers (FlgFlameGraph *self);
void flg_flame_graph_add_bindings (GtkWidgetClass *widget_class);

G_END_DECLS
