/* Plots each method's run time and inference time. It is visible only for files that have both. */

#include "config.h"

#include <glib/gi18n.h>

#include "flg-facts.h"
#include "flg-hover-card.h"
#include "flg-job.h"
#include "flg-label.h"
#include "flg-paint-cache.h"
#include "flg-panels.h"
#include "flg-scatter.h"
#include "flg-snapshot.h"
#include "flg-style.h"

#define FLG_TYPE_SCATTER_PANEL (flg_scatter_panel_get_type ())
G_DECLARE_FINAL_TYPE (FlgScatterPanel, flg_scatter_panel, FLG, SCATTER_PANEL, FlgPane)

/* Of the interface font. */
#define FONT_SIZE 0.85
#define MIN_HEIGHT 220

struct _FlgScatterPanel
{
  FlgPane parent_instance;

  FlgJob job;
  FlgRunVsInference *costs;
  gboolean reveals_next; /* the selection that comes with the next tree */

  /* Made when they are first needed, for this size and font. */
  FlgPen *pen;
  FlgScatter *scatter;
  GskRenderNode *picture;
  int width, height;
  guint font_serial;

  FlgId hovered; /* the row that has the card, by the pointer or the keys */
  GskRenderNode *card;
  graphene_point_t pointer;
};

G_DEFINE_FINAL_TYPE (FlgScatterPanel, flg_scatter_panel, FLG_TYPE_PANE)

static void
set_hovered (FlgScatterPanel *self, FlgId row)
{
  if (row == self->hovered)
    return;
  self->hovered = row;
  g_clear_pointer (&self->card, gsk_render_node_unref);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
forget_layout (FlgScatterPanel *self)
{
  set_hovered (self, FLG_NONE);
  g_clear_pointer (&self->picture, gsk_render_node_unref);
  g_clear_pointer (&self->scatter, flg_scatter_free);
  g_clear_pointer (&self->pen, flg_pen_free);
}

static void
restyle (FlgScatterPanel *self)
{
  forget_layout (self);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static const FlgSearch *
get_search (FlgScatterPanel *self)
{
  return flg_pane_get_search (self, self->costs->profile);
}

static gboolean
has_dot (FlgScatterPanel *self, FlgId row)
{
  return get_search (self) == NULL
         || flg_search_finds_method (get_search (self), self->costs->rows[row].frame);
}

/* Returns FALSE while there is nothing to lay out. */
static gboolean
ensure_layout (FlgScatterPanel *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  PangoContext *context = gtk_widget_get_pango_context (widget);
  int width = gtk_widget_get_width (widget), height = gtk_widget_get_height (widget);

  if (self->costs == NULL || width <= 0 || height <= 0)
    return FALSE;
  if (self->scatter != NULL && width == self->width && height == self->height
      && pango_context_get_serial (context) == self->font_serial)
    return TRUE;

  forget_layout (self);
  self->width = width;
  self->height = height;
  self->font_serial = pango_context_get_serial (context);
  self->pen = flg_style_new_pen (GTK_WIDGET (self), FONT_SIZE);
  self->scatter = flg_scatter_new (self->costs, self->pen, width, height);
  if (get_search (self) != NULL)
    flg_scatter_keep_matches (self->scatter, get_search (self));
  return TRUE;
}

static const FlgSelection *
get_selection (FlgScatterPanel *self)
{
  return flg_document_get_selection (flg_pane_get_document (self));
}

static FlgId
get_selected_row (FlgScatterPanel *self)
{
  FlgId frame = get_selection (self)->frame;

  return self->costs != NULL && frame != FLG_NONE
             ? flg_run_vs_inference_find_frame (self->costs, frame)
             : FLG_NONE;
}

static void
select_row (FlgScatterPanel *self, FlgId row)
{
  flg_document_select_row (flg_pane_get_document (self),
                           row != FLG_NONE ? self->costs->rows[row].frame : FLG_NONE,
                           FLG_LEVEL_METHOD);
}

/* A method that the graph lacks is in the other recording, so the graph changes to that first. */
static void
reveal_selection (FlgScatterPanel *self)
{
  FlgDocument *document = flg_pane_get_document (self);
  const FlgTable *methods = flg_document_get_table (document, FLG_LEVEL_METHOD);
  FlgId row = get_selected_row (self);
  g_autoptr (FlgView) view = NULL;
  FlgTimeKind phase;

  if (row == FLG_NONE || flg_table_find_frame (methods, self->costs->rows[row].frame) != FLG_NONE)
    {
      flg_document_reveal_selection (document);
      return;
    }

  phase = self->costs->rows[row].self[FLG_TIME_RUN] > 0 ? FLG_TIME_RUN : FLG_TIME_INFERENCE;
  view = flg_document_copy_view (document);
  g_free (view->metric);
  view->metric =
      g_strdup (flg_profile_get_string (self->costs->profile, self->costs->metrics[phase]->name));
  flg_document_set_view (document, view);
  self->reveals_next = TRUE;
}

static void
update_description (FlgScatterPanel *self)
{
  FlgId row = get_selected_row (self);
  g_autoptr (GString) text = g_string_new (NULL);

  if (row != FLG_NONE)
    {
      g_autoptr (GArray) facts = flg_facts_list_cost (self->costs, &self->costs->rows[row]);

      g_string_append (text, flg_label_get_short (self->costs->profile,
                                                  self->costs->rows[row].frame, FLG_LEVEL_METHOD));
      for (guint i = 0; i < facts->len; i++)
        g_string_append_printf (text, "\n%s: %s", g_array_index (facts, FlgFact, i).title,
                                g_array_index (facts, FlgFact, i).value);
    }
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  text->str, -1);
}

static void
set_costs (FlgScatterPanel *self, FlgRunVsInference *costs)
{
  restyle (self);
  g_clear_pointer (&self->costs, flg_run_vs_inference_unref);
  self->costs = costs != NULL ? flg_run_vs_inference_ref (costs) : NULL;
  update_description (self);
}

static gpointer
compute_costs (gpointer input, GCancellable *cancellable, GError **error)
{
  FlgTree *tree = input;

  return flg_run_vs_inference_new (tree->profile, tree->view, cancellable, error);
}

static void
on_computed (gpointer owner, gpointer input, gpointer result, const GError *error)
{
  set_costs (owner, result);
  if (error != NULL)
    g_signal_emit_by_name (flg_pane_get_document (owner), "failed", error->message);
}

static const FlgJobKind costs_kind = { compute_costs, on_computed, g_object_unref,
                                       (GDestroyNotify) flg_run_vs_inference_unref };

/* Two more forests are worth making only for a page that is on screen. */
static void
refresh (FlgScatterPanel *self)
{
  FlgTree *tree = flg_pane_get_tree (self);

  if (gtk_widget_get_mapped (GTK_WIDGET (self)) && tree != NULL
      && flg_run_vs_inference_is_known (tree->profile))
    flg_job_start (&self->job, &costs_kind, self, g_object_ref (tree));
}

static void
flg_scatter_panel_tree_changed (FlgPane *pane, FlgTree *tree)
{
  FlgScatterPanel *self = FLG_SCATTER_PANEL (pane);

  flg_job_cancel (&self->job);
  if (self->costs != NULL
      && (self->costs->profile != tree->profile || !gtk_widget_get_mapped (GTK_WIDGET (self))))
    set_costs (self, NULL);
  refresh (self);
}

static void
flg_scatter_panel_selection_changed (FlgPane *pane, const FlgSelection *selection)
{
  FlgScatterPanel *self = FLG_SCATTER_PANEL (pane);

  update_description (self);
  gtk_widget_queue_draw (GTK_WIDGET (self));
  if (self->reveals_next && selection->frame != FLG_NONE)
    flg_document_reveal_selection (flg_pane_get_document (self));
  self->reveals_next = FALSE;
}

static void
flg_scatter_panel_search_changed (FlgPane *pane)
{
  restyle (FLG_SCATTER_PANEL (pane));
}

static void
flg_scatter_panel_map (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (flg_scatter_panel_parent_class)->map (widget);

  if (FLG_SCATTER_PANEL (widget)->costs == NULL)
    refresh (FLG_SCATTER_PANEL (widget));
}

static void
paint_picture (GtkWidget *widget, cairo_t *cr, int width, int height)
{
  FlgScatterPanel *self = FLG_SCATTER_PANEL (widget);

  flg_set_source (cr, self->pen->palette->background);
  cairo_paint (cr);
  flg_scatter_paint (self->scatter, cr);
}

/* A selected function or module stands for all of its methods. */
static void
snapshot_marks (FlgScatterPanel *self, GtkSnapshot *snapshot)
{
  const FlgSelection *selection = get_selection (self);
  const FlgId *keys = self->costs->profile->keys[MAX (selection->level, FLG_LEVEL_METHOD)].of_frame;
  cairo_t *cr =
      gtk_snapshot_append_cairo (snapshot, &GRAPHENE_RECT_INIT (0, 0, self->width, self->height));

  if (self->hovered != FLG_NONE)
    flg_scatter_paint_mark (self->scatter, cr, self->hovered, 1);
  if (selection->frame != FLG_NONE)
    for (FlgId row = self->costs->n_rows; row-- > 0;)
      if (keys[self->costs->rows[row].frame] == keys[selection->frame])
        flg_scatter_paint_mark (self->scatter, cr, row, 2);
  cairo_destroy (cr);
}

static void
snapshot_card (FlgScatterPanel *self, GtkSnapshot *snapshot)
{
  FlgPoint dot = flg_scatter_locate (self->scatter, self->hovered);

  if (self->card == NULL)
    {
      const FlgMethodTimes *cost = &self->costs->rows[self->hovered];
      g_autofree char *label = flg_label_dup (self->costs->profile, cost->frame, FLG_LEVEL_METHOD);
      g_autoptr (GArray) facts = flg_facts_list_cost (self->costs, cost);

      self->card =
          flg_hover_card_render_facts (GTK_WIDGET (self), self->pen->palette, label, facts);
    }
  flg_hover_card_snapshot (self->card, GTK_WIDGET (self), snapshot,
                           &GRAPHENE_POINT_INIT (dot.x, dot.y));
}

static void
flg_scatter_panel_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  FlgScatterPanel *self = FLG_SCATTER_PANEL (widget);

  if (!ensure_layout (self))
    return;
  if (self->picture == NULL)
    self->picture = flg_paint_cache_render (widget, paint_picture);
  gtk_snapshot_append_node (snapshot, self->picture);
  snapshot_marks (self, snapshot);
  flg_snapshot_focus (snapshot, widget, self->pen->palette);
  if (self->hovered != FLG_NONE)
    snapshot_card (self, snapshot);
}

static FlgId
pick (FlgScatterPanel *self, double x, double y)
{
  return ensure_layout (self) ? flg_scatter_pick (self->scatter, x, y) : FLG_NONE;
}

/* A pointer that has not moved leaves the card where the keys put it. */
static void
on_motion (FlgScatterPanel *self, double x, double y)
{
  if (graphene_point_equal (&self->pointer, &GRAPHENE_POINT_INIT (x, y)))
    return;
  self->pointer = GRAPHENE_POINT_INIT (x, y);
  set_hovered (self, pick (self, x, y));
}

static void
on_leave (FlgScatterPanel *self)
{
  self->pointer = GRAPHENE_POINT_INIT (-1, -1);
  set_hovered (self, FLG_NONE);
}

static void
on_pressed (FlgScatterPanel *self, int n_presses, double x, double y)
{
  gtk_widget_grab_focus (GTK_WIDGET (self));
  select_row (self, pick (self, x, y));
  if (n_presses == 2)
    reveal_selection (self);
}

static void
on_step (GtkWidget *widget, const char *action, GVariant *parameter)
{
  FlgScatterPanel *self = FLG_SCATTER_PANEL (widget);
  FlgId row = get_selected_row (self);
  gboolean is_first = row == FLG_NONE;
  int phase, direction;

  if (!ensure_layout (self) || self->costs->n_rows == 0)
    return;
  g_variant_get (parameter, "(ii)", &phase, &direction);
  row = is_first ? 0 : flg_run_vs_inference_step (self->costs, row, phase, direction);
  while (row != FLG_NONE && !has_dot (self, row))
    row = is_first ? (row + 1 < self->costs->n_rows ? row + 1 : FLG_NONE)
                   : flg_run_vs_inference_step (self->costs, row, phase, direction);
  if (row == FLG_NONE)
    {
      gtk_widget_error_bell (widget);
      return;
    }
  select_row (self, row);
  set_hovered (self, row);
}

static void
on_reveal (GtkWidget *widget, const char *action, GVariant *parameter)
{
  reveal_selection (FLG_SCATTER_PANEL (widget));
}

static void
flg_scatter_panel_dispose (GObject *object)
{
  FlgScatterPanel *self = FLG_SCATTER_PANEL (object);

  flg_job_cancel (&self->job);
  forget_layout (self);
  g_clear_pointer (&self->costs, flg_run_vs_inference_unref);

  G_OBJECT_CLASS (flg_scatter_panel_parent_class)->dispose (object);
}

static void
bind_step (GtkWidgetClass *widget_class, guint key, FlgTimeKind phase, int direction)
{
  gtk_widget_class_add_binding_action (widget_class, key, 0, "scatter.step", "(ii)", phase,
                                       direction);
}

static void
flg_scatter_panel_class_init (FlgScatterPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = flg_scatter_panel_dispose;
  widget_class->map = flg_scatter_panel_map;
  widget_class->snapshot = flg_scatter_panel_snapshot;
  FLG_PANE_CLASS (klass)->search_changed = flg_scatter_panel_search_changed;
  FLG_PANE_CLASS (klass)->tree_changed = flg_scatter_panel_tree_changed;
  FLG_PANE_CLASS (klass)->selection_changed = flg_scatter_panel_selection_changed;

  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
  gtk_widget_class_install_action (widget_class, "scatter.step", "(ii)", on_step);
  gtk_widget_class_install_action (widget_class, "scatter.reveal", NULL, on_reveal);
  bind_step (widget_class, GDK_KEY_Left, FLG_TIME_RUN, -1);
  bind_step (widget_class, GDK_KEY_Right, FLG_TIME_RUN, 1);
  bind_step (widget_class, GDK_KEY_Down, FLG_TIME_INFERENCE, -1);
  bind_step (widget_class, GDK_KEY_Up, FLG_TIME_INFERENCE, 1);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Return, 0, "scatter.reveal", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_KP_Enter, 0, "scatter.reveal", NULL);
}

static void
add_controller (FlgScatterPanel *self, gpointer controller, const char *signal, GCallback handler)
{
  g_signal_connect_swapped (controller, signal, handler, self);
  gtk_widget_add_controller (GTK_WIDGET (self), controller);
}

static void
flg_scatter_panel_init (FlgScatterPanel *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  GtkEventController *motion = gtk_event_controller_motion_new ();

  self->hovered = FLG_NONE;
  gtk_widget_set_focusable (widget, TRUE);
  gtk_widget_set_size_request (widget, -1, MIN_HEIGHT);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Run time and inference time of each method"), -1);

  g_signal_connect_swapped (motion, "enter", G_CALLBACK (on_motion), self);
  g_signal_connect_swapped (motion, "motion", G_CALLBACK (on_motion), self);
  add_controller (self, motion, "leave", G_CALLBACK (on_leave));
  add_controller (self, gtk_event_controller_focus_new (), "leave", G_CALLBACK (on_leave));
  add_controller (self, gtk_gesture_click_new (), "pressed", G_CALLBACK (on_pressed));

  g_signal_connect (self, "state-flags-changed", G_CALLBACK (gtk_widget_queue_draw), NULL);
  flg_style_watch (self, G_CALLBACK (restyle));
}

static gboolean
has_both_times (const FlgTree *tree)
{
  return flg_run_vs_inference_is_known (tree->profile);
}

static GtkWidget *
create (FlgDocument *document, GSettings *settings)
{
  return g_object_new (FLG_TYPE_SCATTER_PANEL, "name", "scatter", "document", document, NULL);
}

const FlgPanel flg_panel_scatter = {
  .name = "scatter",
  .title = N_ ("Run Time"),
  .icon_name = "media-playback-start-symbolic",
  .create = create,
  .has_content = has_both_times,
};
