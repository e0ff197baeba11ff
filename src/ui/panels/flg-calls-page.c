/* The callers and callees of the selection, as two lists through which one can walk. */

#include "config.h"

#include <glib/gi18n.h>

#include "flg-callers-callees.h"
#include "flg-content.h"
#include "flg-job.h"
#include "flg-label.h"
#include "flg-panels.h"
#include "flg-signature.h"
#include "flg-table-view.h"
#include "flg-weight.h"

#define FLG_TYPE_CALLS_PAGE (flg_calls_page_get_type ())
G_DECLARE_FINAL_TYPE (FlgCallsPage, flg_calls_page, FLG, CALLS_PAGE, FlgPane)

#define MAX_HEADING_CHARS 70

#define COLUMN_SHARE FLG_N_COLUMNS

typedef struct
{
  FlgCallsPage *page;
  FlgDirection direction;
} List;

struct _FlgCallsPage
{
  FlgPane parent_instance;

  GtkStack *stack;
  GtkLabel *name, *figures;
  FlgTableView *callers, *callees;
  List lists[FLG_N_DIRECTIONS];

  FlgJob job;
  FlgCallersCallees *calls;
  GArray *trail; /* the FlgSelections that were walked away from, without their matches */
  gboolean is_walking;
};

G_DEFINE_FINAL_TYPE (FlgCallsPage, flg_calls_page, FLG_TYPE_PANE)

static const FlgCall *
get_call (const List *list, FlgId row)
{
  return &g_array_index (list->page->calls->lists[list->direction], FlgCall, row);
}

static void
describe (gpointer list, FlgId row, int column, FlgCellContent *content)
{
  const FlgCallersCallees *calls = ((List *) list)->page->calls;
  const FlgMetric *metric = calls->forest->metric;
  const FlgCall *call = get_call (list, row), *first = get_call (list, 0);

  if (column == FLG_COLUMN_NAME)
    {
      flg_content_set_frame (calls->forest->profile, call->frame, calls->level, content);
      if (calls->forest->base != NULL)
        flg_content_note_presence (call->is_in_base, call->is_in_profile, content);
    }
  else if (column == COLUMN_SHARE)
    {
      content->text = flg_weight_format_share (call->weight, calls->total);
      content->bar = calls->total != 0 ? (double) call->weight / (double) calls->total : 0;
    }
  else if (column == FLG_COLUMN_TOTAL_CHANGE)
    flg_content_set_figure (metric, column, call->weight - call->base_weight,
                            first->weight - first->base_weight, content);
  else
    flg_content_set_figure (
        metric, column, column == FLG_COLUMN_TOTAL ? call->weight : call->base_weight, 0, content);
}

static const FlgColumnSpec figure_columns[] = {
  { N_ ("Before"), describe, FLG_COLUMN_TOTAL_BEFORE, FLG_WEIGHT_CHARS, .yields = 2 },
  { N_ ("Total"), describe, FLG_COLUMN_TOTAL, FLG_WEIGHT_CHARS, .yields = 1,
    .compared_title = N_ ("After") },
  { N_ ("Share"), describe, COLUMN_SHARE, FLG_SHARE_CHARS },
  { N_ ("Δ Total"), describe, FLG_COLUMN_TOTAL_CHANGE, FLG_CHANGE_CHARS },
};

static const FlgColumnSpec name_columns[] = {
  [FLG_CALLERS] = { N_ ("Caller"), describe, FLG_COLUMN_NAME },
  [FLG_CALLEES] = { N_ ("Callee"), describe, FLG_COLUMN_NAME },
};

static FlgTableView *
get_view (FlgCallsPage *self, FlgDirection direction)
{
  return direction == FLG_CALLERS ? self->callers : self->callees;
}

static char *
describe_weights (const FlgCallersCallees *calls)
{
  const FlgMetric *metric = calls->forest->metric;
  g_autofree char *own = flg_weight_format (metric, calls->self);
  g_autofree char *total = flg_weight_format (metric, calls->total);
  g_autofree char *own_change = flg_weight_format_change (metric, calls->self - calls->base_self);
  g_autofree char *change = flg_weight_format_change (metric, calls->total - calls->base_total);

  if (calls->forest->base != NULL)
    /* Translators: weights and their changes, as in "Self 20 ms (+2 ms), total 1.2 s (-5 ms)". */
    return g_strdup_printf (_ ("Self %s (%s), total %s (%s)"), own, own_change, total, change);
  /* Translators: two weights, as in "Self 20 ms, total 1.2 s". */
  return g_strdup_printf (_ ("Self %s, total %s"), own, total);
}

static void
show_heading (FlgCallsPage *self, const FlgCallersCallees *calls)
{
  g_autofree char *name = flg_label_dup (calls->forest->profile, calls->frame, calls->level);
  g_autofree char *folded = flg_signature_shorten (name, MAX_HEADING_CHARS);
  g_autofree char *figures = describe_weights (calls);

  gtk_label_set_text (self->name, folded);
  gtk_label_set_text (self->figures, figures);
}

static void
show_columns (FlgTableView *view, gboolean is_comparing)
{
  flg_table_view_set_comparing (view, is_comparing);
  flg_table_view_show_column (view, FLG_COLUMN_TOTAL_BEFORE, is_comparing);
  flg_table_view_show_column (view, COLUMN_SHARE, !is_comparing);
  flg_table_view_show_column (view, FLG_COLUMN_TOTAL_CHANGE, is_comparing);
}

static void
show_calls (FlgCallsPage *self, FlgCallersCallees *calls)
{
  g_clear_pointer (&self->calls, flg_callers_callees_unref);
  self->calls = calls != NULL ? flg_callers_callees_ref (calls) : NULL;

  for (FlgDirection direction = 0; direction < FLG_N_DIRECTIONS; direction++)
    {
      g_autoptr (GArray) rows =
          flg_table_view_new_rows (calls != NULL ? calls->lists[direction]->len : 0);

      if (calls != NULL)
        show_columns (get_view (self, direction), calls->forest->base != NULL);
      flg_table_view_set_rows (get_view (self, direction), rows);
    }
  if (calls != NULL)
    show_heading (self, calls);
  gtk_stack_set_visible_child_name (self->stack, calls != NULL ? "lists" : "unselected");
}

typedef struct
{
  FlgForest *forest;
  FlgId frame;
  FlgLevel level;
} Request;

static void
request_free (gpointer data)
{
  flg_forest_unref (((Request *) data)->forest);
  g_free (data);
}

static gpointer
find_calls (gpointer data, GCancellable *cancellable, GError **error)
{
  const Request *request = data;

  return flg_callers_callees_new (request->forest, request->frame, request->level);
}

static void
on_found (gpointer self, gpointer request, gpointer calls, const GError *error)
{
  show_calls (self, calls);
}

static void
update (FlgCallsPage *self)
{
  static const FlgJobKind kind = { find_calls, on_found, request_free,
                                   (GDestroyNotify) flg_callers_callees_unref };
  const FlgSelection *selection = flg_document_get_selection (flg_pane_get_document (self));
  Request *request;

  flg_job_cancel (&self->job);
  if (selection->frame == FLG_NONE || !gtk_widget_get_mapped (GTK_WIDGET (self)))
    {
      show_calls (self, NULL);
      return;
    }

  request = g_new (Request, 1);
  *request = (Request){ flg_forest_ref (flg_pane_get_tree (self)->forest), selection->frame,
                        selection->level };
  flg_job_start (&self->job, &kind, self, request);
}

static void
flg_calls_page_selection_changed (FlgPane *pane, const FlgSelection *selection)
{
  FlgCallsPage *self = FLG_CALLS_PAGE (pane);

  if (!self->is_walking)
    g_array_set_size (self->trail, 0);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "calls.back", self->trail->len > 0);
  update (self);
}

static void
walk_to (FlgCallsPage *self, FlgSelection target)
{
  self->is_walking = TRUE;
  if (target.node != FLG_NONE)
    flg_document_select_node (flg_pane_get_document (self), target.node);
  else
    flg_document_select_row (flg_pane_get_document (self), target.frame, target.level);
  self->is_walking = FALSE;
}

static void
on_row_activated (List *list, FlgId row)
{
  FlgCallsPage *self = list->page;
  FlgSelection current = *flg_document_get_selection (flg_pane_get_document (self));

  /* The rows are still those of another selection, or even of another profile. */
  if (flg_job_is_running (&self->job))
    return;

  current.matches = NULL;
  g_array_append_val (self->trail, current);
  walk_to (self, (FlgSelection){ get_call (list, row)->frame, self->calls->level, FLG_NONE });
}

static void
go_back (GtkWidget *widget, const char *action, GVariant *parameter)
{
  FlgCallsPage *self = FLG_CALLS_PAGE (widget);
  FlgSelection previous = g_array_index (self->trail, FlgSelection, self->trail->len - 1);

  g_array_set_size (self->trail, self->trail->len - 1);
  walk_to (self, previous);
}

static void
flg_calls_page_map (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (flg_calls_page_parent_class)->map (widget);

  update (FLG_CALLS_PAGE (widget));
}

static void
flg_calls_page_dispose (GObject *object)
{
  FlgCallsPage *self = FLG_CALLS_PAGE (object);

  flg_job_cancel (&self->job);

  G_OBJECT_CLASS (flg_calls_page_parent_class)->dispose (object);

  g_clear_pointer (&self->calls, flg_callers_callees_unref);
  g_clear_pointer (&self->trail, g_array_unref);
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
flg_calls_page_describe_state (FlgPane *pane, JsonObject *state)
{
  add_calls (state, "callers", FLG_CALLS_PAGE (pane)->calls, FLG_CALLERS);
  add_calls (state, "callees", FLG_CALLS_PAGE (pane)->calls, FLG_CALLEES);
  json_object_set_string_member (state, "calls_heading",
                                 gtk_label_get_text (FLG_CALLS_PAGE (pane)->figures));
}

static void
flg_calls_page_class_init (FlgCallsPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = flg_calls_page_dispose;
  widget_class->map = flg_calls_page_map;
  FLG_PANE_CLASS (klass)->describe_state = flg_calls_page_describe_state;
  FLG_PANE_CLASS (klass)->selection_changed = flg_calls_page_selection_changed;

  gtk_widget_class_install_action (widget_class, "calls.back", NULL, go_back);

  g_type_ensure (FLG_TYPE_TABLE_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/flameglass/Flameglass/flg-calls-page.ui");
  gtk_widget_class_bind_template_child (widget_class, FlgCallsPage, callees);
  gtk_widget_class_bind_template_child (widget_class, FlgCallsPage, callers);
  gtk_widget_class_bind_template_child (widget_class, FlgCallsPage, figures);
  gtk_widget_class_bind_template_child (widget_class, FlgCallsPage, name);
  gtk_widget_class_bind_template_child (widget_class, FlgCallsPage, stack);
}

static void
flg_calls_page_init (FlgCallsPage *self)
{
  self->trail = g_array_new (FALSE, FALSE, sizeof (FlgSelection));
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "calls.back", FALSE);

  for (FlgDirection direction = 0; direction < FLG_N_DIRECTIONS; direction++)
    {
      FlgTableView *view = get_view (self, direction);
      List *list = &self->lists[direction];

      *list = (List){ self, direction };
      flg_table_view_add_columns (view, figure_columns, G_N_ELEMENTS (figure_columns), list);
      flg_table_view_add_columns (view, &name_columns[direction], 1, list);
      flg_table_view_activate_on_click (view);
      g_signal_connect_swapped (view, "row-activated", G_CALLBACK (on_row_activated), list);
    }
}

static GtkWidget *
create (FlgDocument *document, GSettings *settings)
{
  return g_object_new (FLG_TYPE_CALLS_PAGE, "name", "calls_page", "document", document, NULL);
}

const FlgPanel flg_panel_calls = {
  .name = "calls",
  .title = N_ ("Callers and Callees"),
  .icon_name = "view-dual-symbolic",
  .create = create,
};
