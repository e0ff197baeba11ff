/* Describes the window as JSON in the state of an action, where D-Bus clients can read it. A drawn
 * graph is opaque from outside, and this lets tests wait on what it shows. */

#include "config.h"

#include <json-glib/json-glib.h>

#include "flg-compat.h"
#include "flg-label.h"
#include "flg-lane-chooser.h"
#include "flg-source-page.h"
#include "flg-table-view.h"
#include "flg-view-options.h"
#include "flg-window-private.h"

static void
add_text (JsonObject *state, const char *name, const char *text)
{
  if (text != NULL)
    json_object_set_string_member (state, name, text);
  else
    json_object_set_null_member (state, name);
}

/* From stored names only: a label formatted here would spoil the count. */
static void
add_frame (JsonObject *state, const char *name, const FlgTree *tree, FlgId frame)
{
  add_text (state, name,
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

/* Every widget on screen that has an id in a template. */
static void
add_widgets (JsonObject *state, GtkWidget *window)
{
  JsonObject *widgets = json_object_new ();
  g_autoptr (GPtrArray) pending = g_ptr_array_new ();
  double left, top;

  gtk_native_get_surface_transform (GTK_NATIVE (window), &left, &top);
  g_ptr_array_add (pending, window);
  for (guint i = 0; i < pending->len; i++)
    {
      GtkWidget *widget = g_ptr_array_index (pending, i);
      const char *id = gtk_buildable_get_buildable_id (GTK_BUILDABLE (widget));
      graphene_rect_t box;

      if (id != NULL && id[0] != '_' && !json_object_has_member (widgets, id)
          && gtk_widget_compute_bounds (widget, window, &box))
        add_numbers (
            widgets, id,
            (double[]){ left + box.origin.x, top + box.origin.y, box.size.width, box.size.height },
            4);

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
  add_text (state, "dialog", title);
  json_object_set_boolean_member (state, "dialog_is_window", GTK_IS_WINDOW (dialog));
  json_object_set_boolean_member (state, "menu",
                                  shows_menu (dialog != NULL ? dialog : GTK_WIDGET (window)));
}

static void
add_calls (JsonObject *state, const char *name, const FlgCallersCallees *calls,
           FlgDirection direction)
{
  JsonObject *weights = json_object_new ();

  for (guint i = 0; calls != NULL && i < calls->lists[direction]->len; i++)
    {
      const FlgCall *call = &g_array_index (calls->lists[direction], FlgCall, i);

      json_object_set_int_member (
          weights, flg_label_get_short (calls->forest->profile, call->frame, calls->level),
          call->weight);
    }
  json_object_set_object_member (state, name, weights);
}

static void
add_details (JsonObject *state, FlgWindow *self)
{
  const FlgSourceFile *source = NULL;

#if HAVE_GTKSOURCEVIEW
  source = flg_source_page_get_source (FLG_SOURCE_PAGE (self->source_page));
  json_object_set_boolean_member (state, "source_line_shows",
                                  flg_source_page_shows_line (FLG_SOURCE_PAGE (self->source_page)));
#endif
  add_text (state, "detail", gtk_stack_get_visible_child_name (self->detail_pages));
  add_calls (state, "callers", flg_calls_page_get_calls (self->calls_page), FLG_CALLERS);
  add_calls (state, "callees", flg_calls_page_get_calls (self->calls_page), FLG_CALLEES);
  add_text (state, "source", source != NULL ? source->path : NULL);
  json_object_set_int_member (state, "source_line", source != NULL ? source->line : 0);
}

static void
add_profile (JsonObject *state, FlgWindow *self, const FlgTree *tree)
{
  const FlgSelection *selection = flg_document_get_selection (self->document);
  const FlgMatches *matches = flg_search_bar_get_matches (self->search_bar);
  const FlgRow *row = flg_frame_table_get_selected (
      gtk_widget_get_mapped (GTK_WIDGET (self->specializations)) ? self->specializations
                                                                 : self->methods);
  g_autofree char *file = g_file_get_parse_name (flg_document_get_file (self->document));
  const FlgSpecializationReport *report =
      flg_specialization_panel_get_report (self->specialization_panel);
  const FlgArgument *varying =
      report != NULL ? flg_specialization_report_get_most_varied (report) : NULL;
  g_autofree char *trigger = flg_triggers_panel_dup_selected (self->triggers);
  g_auto (GStrv) options = flg_view_options_print (tree->view);
  g_autofree char *view = g_strjoinv (" ", options);
  double zoom[2];
  FlgId hovered;

  g_object_get (self->graph, "hovered", &hovered, "zoom-start", &zoom[0], "zoom-end", &zoom[1],
                NULL);

  add_text (state, "file", file);
  add_text (state, "subtitle", adw_window_title_get_subtitle (self->title));
  add_text (state, "view", view);
  add_text (state, "base", tree->profile->base_name);
  if (tree->forest->base != NULL)
    json_object_set_int_member (state, "base_total",
                                flg_forest_scale_base (tree->forest, tree->forest->base->weight));
  add_text (state, "group", flg_level_names[tree->level]);
  add_text (state, "order", flg_order_names[tree->view->order]);
  add_text (state, "threads", tree->view->threads);
  add_text (state, "tasks", tree->view->tasks);
  add_text (state, "range", tree->view->range);
  add_frame (state, "hovered", tree, hovered != FLG_NONE ? tree->frame[hovered] : FLG_NONE);
  add_frame (state, "selected", tree, selection->frame);
  add_frame (state, "selected_row", tree, row != NULL ? row->frame : FLG_NONE);
  add_numbers (state, "zoom", zoom, G_N_ELEMENTS (zoom));
  json_object_set_int_member (state, "nodes", tree->n_nodes);
  json_object_set_int_member (state, "total", tree->forest->weight);
  json_object_set_int_member (state, "extent", tree->extent);
  json_object_set_int_member (state, "labels_formatted", flg_label_count_formatted (tree->profile));
  json_object_set_int_member (state, "signatures",
                              report != NULL ? report->signatures.list->len : 0);
  json_object_set_int_member (state, "varying", varying != NULL ? (gint64) varying->position : -1);
  add_text (state, "trigger", trigger);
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

static void
on_request_frame (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  GdkFrameClock *clock = get_frame_clock (window);

  if (clock != NULL)
    gdk_frame_clock_request_phase (clock, GDK_FRAME_CLOCK_PHASE_LAYOUT);
}

static void
on_refresh (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  FlgWindow *self = data;
  FlgTree *tree = flg_document_get_tree (self->document);
  g_autoptr (JsonObject) state = json_object_new ();
  g_autoptr (JsonNode) root = json_node_init_object (json_node_alloc (), state);
  GAction *published = g_action_map_lookup_action (G_ACTION_MAP (self), "state");
  GdkFrameClock *clock = get_frame_clock (GTK_WINDOW (self));

  json_object_set_int_member (state, "frames_drawn",
                              clock != NULL ? gdk_frame_clock_get_frame_counter (clock) : 0);
  add_text (state, "page", gtk_stack_get_visible_child_name (self->pages));
  add_text (state, "panel", gtk_stack_get_visible_child_name (self->panels));
  add_text (state, "error", self->last_error);
  add_text (state, "file", NULL);
  add_text (state, "matches", NULL);
  json_object_set_boolean_member (state, "busy",
                                  flg_job_any_running () || g_main_context_pending (NULL));
  add_details (state, self);
  add_dialog (state, GTK_WINDOW (self));
  add_widgets (state, GTK_WIDGET (self));
  if (tree != NULL)
    add_profile (state, self, tree);

  g_simple_action_set_state (G_SIMPLE_ACTION (published),
                             g_variant_new_take_string (json_to_string (root, FALSE)));
}

void
flg_window_init_state (FlgWindow *self)
{
  static const GActionEntry entries[] = {
    { "refresh-state", on_refresh },
    { "request-frame", on_request_frame },
    { "state", NULL, NULL, "'{}'" },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);
}
