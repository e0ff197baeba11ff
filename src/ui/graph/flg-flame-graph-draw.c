/* FlgFlameGraph keeps its picture, and draws what follows the pointer over it. */

#include "config.h"

#include "flg-flame-graph-private.h"

#include <glib/gi18n.h>
#include <math.h>

#include "flg-axis.h"
#include "flg-hover-card.h"
#include "flg-legend.h"
#include "flg-paint-cache.h"
#include "flg-snapshot.h"
#include "flg-style.h"

/* Of the interface font. */
#define FONT_SIZE 0.85

/* A ring would hide the neighbours of a narrower box, so that is filled. */
#define MIN_RING_WIDTH 6

FlgPen *
flg_flame_graph_get_pen (FlgFlameGraph *self)
{
  if (!self->pen)
    {
      PangoContext *context = gtk_widget_get_pango_context (GTK_WIDGET (self));

      self->pen = flg_style_new_pen (GTK_WIDGET (self), FONT_SIZE);
      self->font_serial = pango_context_get_serial (context);
    }
  return self->pen;
}

void
flg_flame_graph_invalidate (FlgFlameGraph *self)
{
  g_clear_pointer (&self->picture, gsk_render_node_unref);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
paint_picture (GtkWidget *widget, cairo_t *cr, int width, int height)
{
  FlgFlameGraph *self = FLG_FLAME_GRAPH (widget);
  FlgPen *pen = flg_flame_graph_get_pen (self);
  FlgTally tally = { 0 };
  FlgScene scene = {
    .tree = self->tree,
    .colors = self->colors,
    .labels = self->labels,
    .matches = self->matches,
    .highlights = self->highlights,
    .selected = self->selected != FLG_NONE ? &self->selected : NULL,
    .tally = &tally,
  };

  flg_set_source (cr, pen->palette->background);
  cairo_paint (cr);
  if (!self->tree)
    return;
  if (flg_flame_graph_is_empty (self))
    {
      double used = flg_pen_set_text (
          pen, _ ("This view is empty. Remove a filter in the toolbar, or choose another metric."),
          width);

      flg_pen_show_text (pen, cr, round ((width - used) / 2),
                         round ((height - pen->line_height) / 2.0), pen->palette->dim_text);
      return;
    }

  cairo_translate (cr, self->origin.x, self->origin.y);
  flg_axis_paint (cr, pen, self->tree, &self->viewport, self->names_width);
  if (self->lanes != NULL)
    flg_paint_lanes (cr, pen, &scene, self->lanes, &self->viewport, self->names_width);
  else
    flg_paint_boxes (cr, pen, &scene, &self->viewport);
  cairo_translate (cr, -self->names_width, (double) self->legend_y - self->origin.y);
  flg_legend_paint (cr, pen, &scene, self->names_width + self->viewport.width);
}

/* A ring outside the box with a gap inside it, which shows against any fill. */
static void
snapshot_node_ring (FlgFlameGraph *self, GtkSnapshot *snapshot, FlgId node, float thickness)
{
  const FlgPalette *palette = self->pen->palette;
  graphene_rect_t bounds;
  FlgRect rect;

  if (node == FLG_NONE || !flg_flame_graph_get_node_rect (self, node, &rect))
    return;
  graphene_rect_init (&bounds, (float) rect.x, (float) rect.y, (float) rect.width,
                      (float) rect.height);
  if (rect.width < MIN_RING_WIDTH)
    {
      GdkRGBA fill = flg_rgba (palette->text, 1);

      gtk_snapshot_append_color (snapshot, &fill, &bounds);
      return;
    }
  if (thickness > 1)
    flg_snapshot_border (snapshot, &bounds, 0, 1, flg_rgba (palette->background, 1));
  graphene_rect_inset (&bounds, -thickness, -thickness);
  flg_snapshot_border (snapshot, &bounds, thickness, thickness, flg_rgba (palette->text, 1));
}

static void
snapshot_band (FlgFlameGraph *self, GtkSnapshot *snapshot)
{
  FlgRgb color = self->pen->palette->accent;
  GdkRGBA fill = flg_rgba (color, 0.25f);
  graphene_rect_t band =
      GRAPHENE_RECT_INIT (round (MIN (self->drag.x, self->drag.band_x)), 0,
                          round (fabs (self->drag.x - self->drag.band_x)), self->viewport.height);

  gtk_snapshot_append_color (snapshot, &fill, &band);
  flg_snapshot_border (snapshot, &band, 0, 1, flg_rgba (color, 1));
}

static void
snapshot_marks (FlgFlameGraph *self, GtkSnapshot *snapshot)
{
  graphene_rect_t clip = GRAPHENE_RECT_INIT (0, 0, self->viewport.width, self->viewport.height);

  graphene_rect_inset (&clip, -2, -2);
  gtk_snapshot_save (snapshot);
  gtk_snapshot_translate (snapshot, &self->origin);
  gtk_snapshot_push_clip (snapshot, &clip);
  snapshot_node_ring (self, snapshot, self->hovered, 1);
  snapshot_node_ring (self, snapshot, self->selected, 2);
  if (self->drag.kind == FLG_DRAG_BAND)
    snapshot_band (self, snapshot);
  gtk_snapshot_pop (snapshot);
  gtk_snapshot_restore (snapshot);
}

void
flg_flame_graph_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  FlgFlameGraph *self = FLG_FLAME_GRAPH (widget);
  const FlgPalette *palette = flg_flame_graph_get_pen (self)->palette;
  int width = gtk_widget_get_width (widget), height = gtk_widget_get_height (widget);

  if (width <= 0 || height <= 0)
    return;

  if (!self->picture)
    self->picture = flg_paint_cache_render (widget, paint_picture);
  gtk_snapshot_append_node (snapshot, self->picture);
  snapshot_marks (self, snapshot);
  gtk_widget_snapshot_child (widget, GTK_WIDGET (self->path), snapshot);
  gtk_widget_snapshot_child (widget, self->hscrollbar, snapshot);
  gtk_widget_snapshot_child (widget, self->vscrollbar, snapshot);
  flg_snapshot_focus (snapshot, widget, palette);

  if (self->hovered == FLG_NONE)
    return;
  if (!self->card)
    self->card = flg_hover_card_render (widget, palette, self->tree, self->hovered);
  flg_hover_card_snapshot (self->card, widget, snapshot, &self->pointer);
}
