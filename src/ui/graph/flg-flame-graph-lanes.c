/* The lanes of a timeline in FlgFlameGraph: folding, picking and walking among them. */

#include "config.h"

#include <glib/gi18n.h>
#include <math.h>

#include "flg-flame-graph-private.h"
#include "flg-lane-text.h"
#include "flg-signature.h"

#define MAX_NAME_CHARS 200

/* Rows left in view beside a node that is scrolled to. */
#define CONTEXT_ROWS 2

void
flg_flame_graph_update_lanes (FlgFlameGraph *self)
{
  g_autoptr (FlgLaneLayout) old = g_steal_pointer (&self->lanes);

  if (!flg_flame_graph_is_empty (self) && flg_tree_has_lanes (self->tree))
    {
      self->lanes = flg_lane_layout_new (self->tree, old);
      flg_lane_layout_fit (self->lanes, self->viewport.row_height, self->viewport.height);
    }
  self->are_lanes_in_use = FALSE;
  self->viewport.icicle = self->icicle || self->lanes != NULL;
}

gboolean
flg_flame_graph_get_node_rect (FlgFlameGraph *self, FlgId node, FlgRect *rect)
{
  if (self->lanes != NULL)
    return flg_lane_layout_get_node_rect (self->lanes, &self->viewport, node, rect);
  return flg_layout_get_node_rect (self->tree, &self->viewport, node, rect);
}

FlgId
flg_flame_graph_find_node (FlgFlameGraph *self, double x, double y)
{
  if (self->lanes != NULL)
    return flg_lane_layout_pick (self->lanes, &self->viewport, x, y);
  return flg_layout_pick (self->tree, &self->viewport, x, y);
}

static void
follow_layout (FlgFlameGraph *self)
{
  self->are_lanes_in_use = TRUE;
  flg_flame_graph_invalidate (self);
  gtk_widget_queue_allocate (GTK_WIDGET (self));
  flg_flame_graph_update_hovered (self);
}

static double
get_scroll_to_show (FlgFlameGraph *self, double y)
{
  const FlgViewport *viewport = &self->viewport;
  double context =
      CLAMP ((viewport->height - viewport->row_height) / 2, 0, CONTEXT_ROWS * viewport->row_height);

  return MIN (MAX (viewport->scroll, y + viewport->row_height + context - viewport->height),
              y - context);
}

void
flg_flame_graph_fit_lanes (FlgFlameGraph *self, double old_height)
{
  FlgViewport *viewport = &self->viewport, before = *viewport;
  FlgRect rect;

  if (self->lanes == NULL)
    return;

  /* Selecting and zooming take some of the height, which must move no box under the pointer. */
  self->are_lanes_in_use |= self->selected != FLG_NONE || flg_flame_graph_is_zoomed (self);
  if (self->lanes->row_height != viewport->row_height
      || (!self->are_lanes_in_use && viewport->height != old_height))
    flg_lane_layout_fit (self->lanes, viewport->row_height, viewport->height);

  /* Nor may the details cover the selection that opened them. */
  before.height = old_height;
  if (self->selected != FLG_NONE && viewport->height < old_height
      && flg_lane_layout_get_node_rect (self->lanes, &before, self->selected, &rect)
      && rect.y + rect.height > viewport->height)
    viewport->scroll = round (get_scroll_to_show (self, viewport->scroll + rect.y));
}

double
flg_flame_graph_unfold_to (FlgFlameGraph *self, FlgId node)
{
  double y = flg_lane_layout_reveal (self->lanes, node);

  follow_layout (self);
  return get_scroll_to_show (self, y);
}

/* A tall lane that shrinks may have begun far above the viewport. */
static void
keep_in_view (FlgFlameGraph *self, double y)
{
  follow_layout (self);
  flg_flame_graph_move_from (self, &self->viewport, 0, MIN (y - self->viewport.scroll, 0));
}

static void
toggle (FlgFlameGraph *self, FlgLaneLine line)
{
  flg_lane_layout_toggle (self->lanes, line);
  keep_in_view (self, line.y);
}

static void
toggle_levels (FlgFlameGraph *self, FlgLaneLine line)
{
  gboolean is_whole = line.n_rows == self->lanes->states[line.index].lane->n_depths;

  flg_lane_layout_set_levels (self->lanes, line.index,
                              is_whole ? self->lanes->usual_levels : FLG_LANE_WHOLE);
  keep_in_view (self, is_whole ? line.y : self->viewport.scroll);
}

static gboolean
is_picked (const FlgTree *tree)
{
  const FlgFilter *filter = &tree->forest->filter;

  return tree->n_lanes == 1
         && (tree->view->lanes == FLG_LANE_TASK ? filter->tasks : filter->threads) != NULL;
}

static void
pick (FlgFlameGraph *self, const FlgTreeLane *lane)
{
  g_autofree char *id = !is_picked (self->tree) ? flg_tree_dup_lane_id (self->tree, lane) : NULL;

  if (lane->row == FLG_NONE)
    gtk_widget_error_bell (GTK_WIDGET (self));
  else
    g_signal_emit_by_name (self, "lane-picked", id);
}

static FlgLanePart
find_part (FlgFlameGraph *self, double x, double y, const FlgLaneLine **line)
{
  *line = self->lanes != NULL ? flg_lane_layout_pick_line (self->lanes, &self->viewport, y) : NULL;
  if (*line == NULL)
    return FLG_LANE_PART_NONE;
  return flg_lane_painter_pick (self->lanes, &self->viewport, self->names_width, *line, x, y);
}

gboolean
flg_flame_graph_click_lanes (FlgFlameGraph *self, double x, double y)
{
  const FlgLaneLine *line;
  FlgLanePart part = find_part (self, x, y, &line);

  if (part == FLG_LANE_PART_FOLD)
    toggle (self, *line);
  else if (part == FLG_LANE_PART_LEVELS)
    toggle_levels (self, *line);
  else if (part == FLG_LANE_PART_NAME)
    pick (self, self->lanes->states[line->index].lane);
  return part != FLG_LANE_PART_NONE;
}

gboolean
flg_flame_graph_is_on_clock (FlgFlameGraph *self, double x, double y)
{
  const FlgViewport *viewport = &self->viewport;

  return !flg_flame_graph_is_empty (self) && self->tree->clock != FLG_CLOCK_NONE && x >= 0
         && x <= viewport->width
         && (viewport->icicle ? y < 0
                              : y >= viewport->height && y + self->origin.y < self->legend_y);
}

const char *
flg_flame_graph_choose_cursor (FlgFlameGraph *self)
{
  double x = self->pointer.x - self->origin.x, y = self->pointer.y - self->origin.y;
  const FlgLaneLine *line;

  if (flg_flame_graph_is_on_clock (self, x, y))
    return "crosshair";
  return find_part (self, x, y, &line) != FLG_LANE_PART_NONE ? "pointer" : NULL;
}

static const char *
describe_click (FlgFlameGraph *self, const FlgLaneLine *line, FlgLanePart part)
{
  const FlgTreeLane *lane = self->lanes->states[line->index].lane;

  if (part == FLG_LANE_PART_FOLD)
    return line->n_rows > 0 ? _ ("Click to fold this lane") : _ ("Click to unfold this lane");
  if (part == FLG_LANE_PART_LEVELS)
    return line->n_rows < lane->n_depths ? _ ("Click to show all levels")
                                         : _ ("Click to show fewer levels");
  if (lane->row == FLG_NONE)
    return NULL;
  return !is_picked (self->tree) ? _ ("Click to look at this lane alone")
                                 : _ ("Click to look at all lanes again");
}

static gboolean
on_query_tooltip (FlgFlameGraph *self, int widget_x, int widget_y, gboolean by_keyboard,
                  GtkTooltip *tooltip)
{
  double x = (double) widget_x - self->origin.x, y = (double) widget_y - self->origin.y;
  const FlgLaneLine *line;
  FlgLanePart part = find_part (self, x, y, &line);
  g_autofree char *name = NULL, *short_name = NULL, *text = NULL;

  if (by_keyboard || self->drag.kind != FLG_DRAG_NONE)
    return FALSE;
  if (flg_flame_graph_is_on_clock (self, x, y))
    {
      gtk_tooltip_set_text (tooltip, _ ("Drag along the axis to pick a range"));
      return TRUE;
    }
  if (part == FLG_LANE_PART_NONE || line->kind != FLG_LINE_LANE)
    return FALSE;

  name = flg_lane_text_describe (self->tree, self->lanes->states[line->index].lane);
  short_name = flg_signature_fold (name, MAX_NAME_CHARS);
  text = g_strjoin ("\n", short_name, describe_click (self, line, part), NULL);
  gtk_tooltip_set_text (tooltip, text);
  return TRUE;
}

void
flg_flame_graph_init_lanes (FlgFlameGraph *self)
{
  gtk_widget_set_has_tooltip (GTK_WIDGET (self), TRUE);
  g_signal_connect (self, "query-tooltip", G_CALLBACK (on_query_tooltip), NULL);
}

FlgId
flg_flame_graph_enter_lane (FlgFlameGraph *self, guint index)
{
  const FlgLaneLayout *lanes = self->lanes;
  const FlgLaneState *state = &lanes->states[index];
  guint depth =
      state->line != FLG_NONE ? flg_lane_layout_get_line (lanes, state->line)->first_depth : 0;

  return flg_flame_graph_find_widest (self, flg_tree_get_row (self->tree, state->lane, depth));
}

static gboolean
step_to_lane (GtkWidget *widget, GVariant *direction, gpointer unused)
{
  FlgFlameGraph *self = FLG_FLAME_GRAPH (widget);
  guint index = 0;
  FlgId node;

  if (self->lanes == NULL)
    return FALSE;
  if (self->selected != FLG_NONE)
    index =
        flg_lane_layout_find_state (self->lanes, self->selected) + g_variant_get_int32 (direction);
  if (index >= self->tree->n_lanes)
    {
      gtk_widget_error_bell (widget);
      return TRUE;
    }

  if (self->lanes->states[index].n_levels <= FLG_LANE_FOLDED)
    flg_lane_layout_set_levels (self->lanes, index, self->lanes->usual_levels);
  node = flg_flame_graph_enter_lane (self, index);
  flg_flame_graph_scroll_to (self, node);
  flg_flame_graph_set_selected (self, node);
  return TRUE;
}

static gboolean
fold_selected (GtkWidget *widget, GVariant *argument, gpointer unused)
{
  FlgFlameGraph *self = FLG_FLAME_GRAPH (widget);
  guint line;

  if (self->lanes == NULL || self->selected == FLG_NONE)
    return FALSE;
  line = self->lanes->states[flg_lane_layout_find_state (self->lanes, self->selected)].line;
  if (line != FLG_NONE)
    toggle (self, *flg_lane_layout_get_line (self->lanes, line));
  else
    flg_flame_graph_scroll_to (self, self->selected);
  return TRUE;
}

static gboolean
pick_selected (GtkWidget *widget, GVariant *argument, gpointer unused)
{
  FlgFlameGraph *self = FLG_FLAME_GRAPH (widget);

  if (self->lanes == NULL)
    return FALSE;
  pick (self, self->selected != FLG_NONE ? flg_tree_find_lane (self->tree, self->selected)
                                         : self->lanes->states[0].lane);
  return TRUE;
}

void
flg_flame_graph_add_lane_bindings (GtkWidgetClass *klass)
{
  gtk_widget_class_add_binding (klass, GDK_KEY_Up, GDK_CONTROL_MASK, step_to_lane, "i", -1);
  gtk_widget_class_add_binding (klass, GDK_KEY_Down, GDK_CONTROL_MASK, step_to_lane, "i", 1);
  gtk_widget_class_add_binding (klass, GDK_KEY_space, 0, fold_selected, NULL);
  gtk_widget_class_add_binding (klass, GDK_KEY_Return, GDK_SHIFT_MASK, pick_selected, NULL);
}

static JsonObject *
describe_line (FlgFlameGraph *self, const FlgLaneLine *line)
{
  static const char *const kinds[] = { "process", "lane", "more-lanes", "more-processes" };
  JsonObject *object = json_object_new ();
  g_autofree char *name =
      line->kind == FLG_LINE_LANE
          ? flg_lane_text_name (self->tree, self->lanes->states[line->index].lane)
          : NULL;

  json_object_set_string_member (object, "kind", kinds[line->kind]);
  json_object_set_string_member (object, "name", name);
  json_object_set_int_member (object, "count", line->n_lanes);
  json_object_set_int_member (object, "total", line->total);
  json_object_set_int_member (object, "levels", line->n_rows);
  json_object_set_double_member (object, "y",
                                 self->origin.y + line->y + line->rows_offset
                                     + self->viewport.row_height / 2 - self->viewport.scroll);
  return object;
}

void
flg_flame_graph_describe_lanes (FlgFlameGraph *self, JsonObject *state)
{
  JsonArray *lines = json_array_new ();

  for (guint i = 0; self->lanes != NULL && i < self->lanes->lines->len; i++)
    json_array_add_object_element (lines,
                                   describe_line (self, flg_lane_layout_get_line (self->lanes, i)));
  json_object_set_array_member (state, "lane_lines", lines);
  json_object_set_double_member (state, "axis_left", self->origin.x);
  json_object_set_double_member (state, "axis_width", self->viewport.width);
}
