/* How the window shares its room among the panes, and keeps that for the next window. The graph
 * comes first: the others open when they have something to say, and shrink before it does. */

#include "flg-flow-layout.h"
#include "flg-window-private.h"

/* Under this width, the side panels open only on request. */
#define NARROW_WIDTH 900

/* The details push the flames up, which must not happen between the clicks of a double click. */
#define DETAILS_DELAY_MS 400

static int
measure_end (GtkPaned *paned)
{
  GtkOrientation orientation = gtk_orientable_get_orientation (GTK_ORIENTABLE (paned));
  int least;

  gtk_widget_measure (gtk_paned_get_end_child (paned), orientation,
                      gtk_widget_get_size (GTK_WIDGET (paned), !orientation), &least, NULL, NULL,
                      NULL);
  return least;
}

static int
fit_end (const FlgDivider *divider, GtkPaned *paned)
{
  int whole = gtk_widget_get_size (GTK_WIDGET (paned),
                                   gtk_orientable_get_orientation (GTK_ORIENTABLE (paned)));

  if (divider->is_chosen)
    return MIN (divider->size, whole - divider->graph_size);
  return MAX ((int) (whole * divider->usual_share), divider->useful_size);
}

/* A paned counts from its start, so the size of its end can be set only once it has a size itself.
 * A move that comes without new limits is the user's. */
static void
on_paned_changed (GtkPaned *paned, GParamSpec *pspec, FlgDivider *divider)
{
  int least, most;

  g_object_get (paned, "min-position", &least, "max-position", &most, NULL);
  if (least != divider->least || most != divider->most)
    {
      divider->least = least;
      divider->most = most;
      divider->position =
          CLAMP (most + measure_end (paned) - fit_end (divider, paned), least, most);
      gtk_paned_set_position (paned, divider->position);
    }
  else if (CLAMP (gtk_paned_get_position (paned), least, most) != divider->position)
    {
      divider->position = CLAMP (gtk_paned_get_position (paned), least, most);
      divider->size = most + measure_end (paned) - divider->position;
      divider->is_chosen = TRUE;
    }
}

static void
init_divider (FlgWindow *self, FlgDivider *divider, GtkPaned *paned)
{
  g_autoptr (GVariant) chosen = g_settings_get_user_value (self->settings, divider->key);

  divider->size = g_settings_get_int (self->settings, divider->key);
  divider->is_chosen = chosen != NULL;
  g_object_connect (paned, "signal::notify::position", on_paned_changed, divider,
                    "signal::notify::min-position", on_paned_changed, divider,
                    "signal::notify::max-position", on_paned_changed, divider, NULL);
}

static void
save_divider (FlgWindow *self, const FlgDivider *divider)
{
  if (divider->is_chosen)
    g_settings_set_int (self->settings, divider->key, divider->size);
}

/* Each window keeps its own choice, and a new one starts as the last was set. */
static void
on_sidebar_toggled (FlgWindow *self)
{
  if (self->is_narrow || self->wants_sidebar == gtk_widget_get_visible (self->sidebar))
    return;
  self->wants_sidebar = !self->wants_sidebar;
  g_settings_set_boolean (self->settings, "sidebar", self->wants_sidebar);
}

/* In a narrow window the title needs their room, and the path of a zoom leads back too. */
static void
update_history_buttons (FlgWindow *self)
{
  gtk_widget_set_visible (self->history_buttons,
                          flg_document_get_tree (self->document) != NULL && !self->is_narrow);
}

static void
follow_width (FlgWindow *self, int width)
{
  if (self->is_narrow == (width < NARROW_WIDTH))
    return;
  self->is_narrow = !self->is_narrow;
  gtk_widget_set_visible (self->sidebar, self->wants_sidebar && !self->is_narrow);
  update_history_buttons (self);
}

static void
on_surface_resized (FlgWindow *self, GParamSpec *pspec, GdkSurface *surface)
{
  if (gtk_widget_get_mapped (GTK_WIDGET (self)))
    follow_width (self, gdk_surface_get_width (surface));
}

/* The window's own "default-width" stands still while it is tiled. */
static void
on_realize (FlgWindow *self)
{
  g_signal_connect_object (gtk_native_get_surface (GTK_NATIVE (self)), "notify::width",
                           G_CALLBACK (on_surface_resized), self, G_CONNECT_SWAPPED);
}

static void
show_details (FlgWindow *self, gboolean is_shown)
{
  g_clear_handle_id (&self->details_source, g_source_remove);
  if (!is_shown && gtk_widget_get_state_flags (self->details) & GTK_STATE_FLAG_FOCUS_WITHIN)
    gtk_widget_grab_focus (gtk_stack_get_visible_child (self->stage));
  gtk_widget_set_visible (self->details, is_shown);
}

static gboolean
needs_details (FlgWindow *self)
{
  return self->wants_details && flg_document_get_selection (self->document)->frame != FLG_NONE;
}

static gboolean
update_details (gpointer data)
{
  FlgWindow *self = data;

  self->details_source = 0;
  show_details (self, needs_details (self));
  return G_SOURCE_REMOVE;
}

static void
on_selection_changed (FlgWindow *self)
{
  gboolean is_selected = flg_document_get_selection (self->document)->frame != FLG_NONE;
  gboolean is_pointed_at =
      gtk_widget_get_state_flags (GTK_WIDGET (self->graph)) & GTK_STATE_FLAG_PRELIGHT;

  g_clear_handle_id (&self->details_source, g_source_remove);
  if (gtk_widget_get_visible (self->details) ? is_selected : !needs_details (self))
    return;
  if (is_pointed_at)
    self->details_source = g_timeout_add (DETAILS_DELAY_MS, update_details, self);
  else
    show_details (self, needs_details (self));
}

void
flg_window_on_details (GSimpleAction *action, GVariant *value, gpointer data)
{
  FlgWindow *self = data;

  self->wants_details = g_variant_get_boolean (value);
  g_simple_action_set_state (action, value);
  g_settings_set_value (self->settings, "details", value);
  show_details (self, self->wants_details);
}

void
flg_window_on_close_details (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  show_details (self, FALSE);
}

void
flg_window_show_page (FlgWindow *self, GtkWidget *page)
{
  GtkStack *stack = GTK_STACK (gtk_widget_get_parent (page));

  gtk_stack_set_visible_child (stack, page);
  if (stack == self->detail_pages)
    show_details (self, TRUE);
  else
    gtk_widget_set_visible (self->sidebar, TRUE);
}

static gboolean
fill_sidebar (GtkWidget *graph, GdkFrameClock *clock, gpointer self)
{
  /* A tick comes before its frame's layout, so a graph that has a size has been drawn. */
  if (gtk_widget_get_width (graph) == 0)
    return G_SOURCE_CONTINUE;
  gtk_widget_set_visible (GTK_WIDGET (FLG_WINDOW (self)->panels), TRUE);
  return G_SOURCE_REMOVE;
}

/* GTK makes the rows of a list by the hundred, and the first graph does not wait for that. */
static void
on_graph_mapped (FlgWindow *self)
{
  gtk_widget_add_tick_callback (GTK_WIDGET (self->graph), fill_sidebar, self, NULL);
}

void
flg_window_init_layout (FlgWindow *self)
{
  self->sidebar_divider = (FlgDivider){
    .key = "sidebar-width", .usual_share = 0.295, .useful_size = 340, .graph_size = 360
  };
  self->details_divider = (FlgDivider){
    .key = "details-height", .usual_share = 0.24, .useful_size = 100, .graph_size = 120
  };
  init_divider (self, &self->sidebar_divider, self->columns);
  init_divider (self, &self->details_divider, self->rows);
  /* It is empty in the first frame, and a paned hides for good a child that asks for no room. */
  gtk_widget_set_size_request (self->sidebar, 1, -1);
  gtk_widget_set_layout_manager (self->panel_tabs, flg_flow_layout_new ());

  self->wants_sidebar = g_settings_get_boolean (self->settings, "sidebar");
  gtk_widget_set_visible (self->sidebar, self->wants_sidebar);
  if (!g_settings_get_boolean (self->settings, "window-maximized"))
    follow_width (self, g_settings_get_int (self->settings, "window-width"));
  g_signal_connect_swapped (self->sidebar, "notify::visible", G_CALLBACK (on_sidebar_toggled),
                            self);
  g_signal_connect_swapped (self->document, "tree-changed", G_CALLBACK (update_history_buttons),
                            self);
  g_signal_connect_swapped (self->graph, "map", G_CALLBACK (on_graph_mapped), self);
  g_signal_connect (self, "realize", G_CALLBACK (on_realize), NULL);

  self->wants_details = g_settings_get_boolean (self->settings, "details");
  g_simple_action_set_state (
      G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self), "details")),
      g_variant_new_boolean (self->wants_details));
  g_signal_connect_swapped (self->document, "selection-changed", G_CALLBACK (on_selection_changed),
                            self);
}

void
flg_window_save_layout (FlgWindow *self)
{
  int width, height;

  gtk_window_get_default_size (GTK_WINDOW (self), &width, &height);
  g_settings_set_int (self->settings, "window-width", width);
  g_settings_set_int (self->settings, "window-height", height);
  g_settings_set_boolean (self->settings, "window-maximized",
                          gtk_window_is_maximized (GTK_WINDOW (self)));
  save_divider (self, &self->sidebar_divider);
  save_divider (self, &self->details_divider);
}
