/* Describes the window as JSON in the state of an action, where D-Bus clients can read it. A drawn
 * graph is opaque from outside, and this lets tests wait on what it shows. */

#include "config.h"

#include <json-glib/json-glib.h>

#include "flg-compat.h"
#include "flg-label.h"
#include "flg-lane-chooser.h"
#include "flg-table-view.h"
#include "flg-view-options.h"
#include "flg-window-private.h"

/* From stored names only: a label formatted here would spoil the count. */
static void
add_frame (JsonObject *state, const char *name, const FlgTree *tree, FlgId frame)
{
  json_object_set_string_member (
      state, name,
      frame != FLG_NONE ? flg_label_get_short (tree->profile, frame, tree->level) : NULL);
}

static void
add_numbers (JsonObject *state, const char *name, const double *numbers, guint n_numbers)
{
  JsonArray *array = json_array_new ();

  for (guint i = 0; i < n_numbers; i++)
    json_array_add_double_element (array, numbers[i]);
  json_object_set_array_member (state, name, array);
}

static void
add_panes (JsonObject *state, GtkWidget *window)
{
  g_autoptr (GPtrArray) pending = g_ptr_array_new ();

  g_ptr_array_add (pending, window);
  for (guint i = 0; i < pending->len; i++)
    {
      GtkWidget *widget = g_ptr_array_index (pending, i);

      if (FLG_IS_PANE (widget) && FLG_PANE_GET_CLASS (widget)->describe_state != NULL)
        FLG_PANE_GET_CLASS (widget)->describe_state (FLG_PANE (widget), state);
      for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
           child = gtk_widget_get_next_sibling (child))
        g_ptr_array_add (pending, child);
    }
}

/* Returns its name, or else its id in a template, or NULL. */
static const char *
get_id (GtkWidget *widget)
{
  const char *name = gtk_widget_get_name (widget);

  return g_str_equal (name, G_OBJECT_TYPE_NAME (widget))
             ? gtk_buildable_get_buildable_id (GTK_BUILDABLE (widget))
             : name;
}

/* A switcher has a tab for each page of its stack, in their order. */
static void
name_tabs (GtkWidget *switcher, GtkStack *stack)
{
  g_autoptr (GListModel) pages = G_LIST_MODEL (gtk_stack_get_pages (stack));
  guint i = 0;

  for (GtkWidget *tab = gtk_widget_get_first_child (switcher); tab != NULL;
       tab = gtk_widget_get_next_sibling (tab))
    {
      g_autoptr (GObject) page = g_list_model_get_item (pages, i++);
      g_autofree char *name =
          g_strconcat (gtk_stack_page_get_name (GTK_STACK_PAGE (page)), "_tab", NULL);

      gtk_widget_set_name (tab, name);
    }
}

static void
note_longest_word (JsonObject *state, const char *text)
{
  gint64 longest = json_object_get_int_member_with_default (state, "longest_word", 0);
  g_auto (GStrv) words = g_strsplit_set (text != NULL ? text : "", " \n", -1);

  for (guint i = 0; words[i] != NULL; i++)
    longest = MAX (longest, g_utf8_strlen (words[i], -1));
  json_object_set_int_member (state, "longest_word", longest);
}

/* Every widget on screen that has an id. */
static void
add_widgets (JsonObject *state, GtkWidget *window)
{
  JsonObject *widgets = json_object_new ();
  g_autoptr (GPtrArray) pending = g_ptr_array_new ();
  double left, top;

  json_object_set_boolean_member (state, "cuts_figure", FALSE);
  gtk_native_get_surface_transform (GTK_NATIVE (window), &left, &top);
  g_ptr_array_add (pending, window);
  for (guint i = 0; i < pending->len; i++)
    {
      GtkWidget *widget = g_ptr_array_index (pending, i);
      const char *id = get_id (widget);
      graphene_rect_t box;

      if (id != NULL && id[0] != '_' && !json_object_has_member (widgets, id)
          && gtk_widget_compute_bounds (widget, window, &box))
        {
          /* Before its first layout, a widget has the bounds of its padding, in the wrong place. */
          double width = gtk_widget_get_width (widget) > 0 ? box.size.width : 0;

          add_numbers (
              widgets, id,
              (double[]){ left + box.origin.x, top + box.origin.y, width, box.size.height }, 4);
        }

      note_longest_word (state, gtk_widget_get_tooltip_text (widget));
      if (GTK_IS_LABEL (widget))
        note_longest_word (state, gtk_label_get_text (GTK_LABEL (widget)));
      if (FLG_IS_CELL (widget) && flg_cell_cuts_figure (FLG_CELL (widget)))
        json_object_set_boolean_member (state, "cuts_figure", TRUE);
      if (FLG_IS_LANE_CHOOSER (widget))
        json_object_set_int_member (state, "lanes",
                                    flg_lane_chooser_count_rows (FLG_LANE_CHOOSER (widget)));
      if (FLG_IS_TABLE_VIEW (widget) && !flg_table_view_is_settled (FLG_TABLE_VIEW (widget)))
        json_object_set_boolean_member (state, "busy", TRUE);

      for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
           child = gtk_widget_get_next_sibling (child))
        if (gtk_widget_get_mapped (child))
          g_ptr_array_add (pending, child);
    }
  json_object_set_object_member (state, "widgets", widgets);
}

static gboolean
shows_menu (GtkWidget *window)
{
  GtkWidget *focus = gtk_root_get_focus (gtk_widget_get_root (window));
  GtkWidget *popover = focus != NULL ? gtk_widget_get_ancestor (focus, GTK_TYPE_POPOVER) : NULL;

  return popover != NULL && gtk_widget_get_mapped (popover);
}

static void
add_dialog (JsonObject *state, GtkWindow *window)
{
  GtkWidget *dialog = flg_compat_get_dialog (window);
  g_autofree char *title = NULL;

  if (dialog != NULL)
    g_object_get (dialog, "title", &title, NULL);
  json_object_set_string_member (state, "dialog", title);
  json_object_set_boolean_member (state, "dialog_is_window", GTK_IS_WINDOW (dialog));
  json_object_set_boolean_member (state, "menu",
                                  shows_menu (dialog != NULL ? dialog : GTK_WIDGET (window)));
}

static void
add_profile (JsonObject *state, FlgWindow *self, const FlgTree *tree)
{
  const FlgSelection *selection = flg_document_get_selection (self->document);
  const FlgMatches *matches = flg_search_bar_get_matches (self->search_bar);
  g_autofree char *file = g_file_get_parse_name (flg_document_get_file (self->document));
  g_auto (GStrv) options = flg_view_options_print (tree->view);
  g_autofree char *view = g_strjoinv (" ", options);
  g_autofree char *path = flg_flame_graph_dup_path (self->graph);
  double zoom[2];
  FlgId hovered;

  g_object_get (self->graph, "hovered", &hovered, "zoom-start", &zoom[0], "zoom-end", &zoom[1],
                NULL);

  json_object_set_string_member (state, "file", file);
  json_object_set_string_member (state, "subtitle", adw_window_title_get_subtitle (self->title));
  json_object_set_string_member (state, "view", view);
  json_object_set_string_member (state, "base", tree->profile->base_name);
  if (tree->forest->base != NULL)
    json_object_set_int_member (state, "base_total",
                                flg_forest_scale_base (tree->forest, tree->forest->base->weight));
  json_object_set_string_member (state, "group", flg_level_names[tree->level]);
  json_object_set_string_member (state, "order", flg_order_names[tree->view->order]);
  json_object_set_string_member (state, "threads", tree->view->threads);
  json_object_set_string_member (state, "tasks", tree->view->tasks);
  json_object_set_string_member (state, "range", tree->view->range);
  add_frame (state, "hovered", tree, hovered != FLG_NONE ? tree->frame[hovered] : FLG_NONE);
  add_frame (state, "selected", tree, selection->frame);
  add_numbers (state, "zoom", zoom, G_N_ELEMENTS (zoom));
  json_object_set_string_member (state, "zoom_path", path);
  json_object_set_int_member (state, "nodes", tree->n_nodes);
  json_object_set_int_member (state, "total", tree->forest->weight);
  json_object_set_int_member (state, "extent", tree->extent);
  json_object_set_int_member (state, "origin", tree->origin);
  flg_flame_graph_describe_lanes (self->graph, state);
  json_object_set_int_member (state, "labels_formatted", flg_label_count_formatted (tree->profile));
  json_object_set_int_member (state, "highlights",
                              selection->matches != NULL ? selection->matches->n_nodes : 0);
  if (matches != NULL)
    json_object_set_int_member (state, "matches", matches->n_nodes);
}

/* A dialog may have a window of its own, and so a clock of its own. */
static GdkFrameClock *
get_frame_clock (GtkWindow *window)
{
  GtkWidget *dialog = flg_compat_get_dialog (window);

  return gtk_widget_get_frame_clock (dialog != NULL ? dialog : GTK_WIDGET (window));
}

void
flg_window_on_request_frame (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  GdkFrameClock *clock = get_frame_clock (window);

  if (clock != NULL)
    gdk_frame_clock_request_phase (clock, GDK_FRAME_CLOCK_PHASE_LAYOUT);
}

void
flg_window_on_refresh_state (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  FlgWindow *self = data;
  FlgTree *tree = flg_document_get_tree (self->document);
  g_autoptr (JsonObject) state = json_object_new ();
  g_autoptr (JsonNode) root = json_node_init_object (json_node_alloc (), state);
  GAction *published = g_action_map_lookup_action (G_ACTION_MAP (self), "state");
  GdkFrameClock *clock = get_frame_clock (GTK_WINDOW (self));

  json_object_set_int_member (state, "frames_drawn",
                              clock != NULL ? gdk_frame_clock_get_frame_counter (clock) : 0);
  json_object_set_string_member (state, "page", gtk_stack_get_visible_child_name (self->pages));
  json_object_set_string_member (state, "panel", gtk_stack_get_visible_child_name (self->panels));
  json_object_set_string_member (state, "detail",
                                 gtk_stack_get_visible_child_name (self->detail_pages));
  json_object_set_string_member (state, "file", NULL);
  json_object_set_string_member (state, "matches", NULL);
  json_object_set_boolean_member (state, "busy",
                                  flg_job_any_running () || self->details_source != 0
                                      || (gtk_widget_get_mapped (GTK_WIDGET (self->graph))
                                          && !gtk_widget_get_visible (GTK_WIDGET (self->panels)))
                                      || flg_document_get_writing_file (self->document) != NULL
                                      || g_main_context_pending (NULL));
  add_panes (state, GTK_WIDGET (self));
  add_dialog (state, GTK_WINDOW (self));
  name_tabs (self->panel_tabs, self->panels);
  name_tabs (self->detail_tabs, self->detail_pages);
  add_widgets (state, GTK_WIDGET (self));
  if (tree != NULL)
    add_profile (state, self, tree);

  g_simple_action_set_state (G_SIMPLE_ACTION (published),
                             g_variant_new_take_string (json_to_string (root, FALSE)));
}
