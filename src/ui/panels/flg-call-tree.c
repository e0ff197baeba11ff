#include "config.h"

#include "flg-call-tree.h"

#include <glib/gi18n.h>

#include "flg-call-paths.h"
#include "flg-content.h"
#include "flg-job.h"
#include "flg-label.h"
#include "flg-table-view.h"
#include "flg-weight.h"

#define COLUMN_SHARE FLG_N_COLUMNS

/* At first the heaviest path is open while it holds half of the weight, and fits on a screen. */
#define FIRST_OPEN_DEPTH 12

struct _FlgCallTree
{
  FlgPane parent_instance;

  GtkToggleButton *bottom_up_button;
  FlgTableView *call_tree_rows;

  FlgJob job, open_job;
  FlgCallPaths *paths;    /* lags behind the document while the job runs */
  gboolean is_selecting;  /* the document's selection is being set from a row */
  gboolean missed_change; /* of the selection, while hidden */
};

G_DEFINE_FINAL_TYPE (FlgCallTree, flg_call_tree, FLG_TYPE_PANE)

static void
describe_name (gpointer owner, FlgId row, int column, FlgCellContent *content)
{
  const FlgCallPaths *paths = FLG_CALL_TREE (owner)->paths;
  const FlgCallPath *path = flg_call_paths_get (paths, row);
  const FlgProfile *profile = paths->forest->profile;
  const FlgSearch *search = flg_pane_get_search (owner, profile);

  flg_content_set_frame (profile, path->frame, paths->level, content);
  if (paths->forest->base != NULL)
    flg_content_note_presence (path->is_in_base, path->is_in_profile, content);
  content->is_match = search != NULL && flg_search_finds (search, path->frame, paths->level);
  content->depth = path->depth;
  if (path->has_children)
    content->expander = path->is_open ? FLG_EXPANDER_OPEN : FLG_EXPANDER_CLOSED;
}

static void
describe (gpointer owner, FlgId row, int column, FlgCellContent *content)
{
  const FlgCallPaths *paths = FLG_CALL_TREE (owner)->paths;
  const FlgForest *forest = paths->forest;
  gint64 largest = forest->base == NULL || flg_column_is_change (column) ? paths->largest : 0;

  if (column == COLUMN_SHARE)
    content->text =
        flg_weight_format_share (flg_call_paths_get (paths, row)->own.total, forest->weight);
  else
    flg_content_set_figure (forest->metric, column, flg_call_paths_get_figure (paths, row, column),
                            largest, content);
}

static const FlgColumnSpec columns[] = {
  { N_ ("Before"), describe, FLG_COLUMN_TOTAL_BEFORE, FLG_WEIGHT_CHARS, .yields = 1 },
  { N_ ("Total"), describe, FLG_COLUMN_TOTAL, FLG_WEIGHT_CHARS, .compared_title = N_ ("After") },
  { N_ ("%"), describe, COLUMN_SHARE, FLG_SHARE_CHARS },
  { N_ ("Self"), describe, FLG_COLUMN_SELF, FLG_WEIGHT_CHARS },
  { N_ ("Δ Total"), describe, FLG_COLUMN_TOTAL_CHANGE, FLG_CHANGE_CHARS },
  { N_ ("Δ Self"), describe, FLG_COLUMN_SELF_CHANGE, FLG_CHANGE_CHARS, .yields = 2 },
  { N_ ("Name"), describe_name, FLG_COLUMN_NAME, .is_tree = TRUE },
};

static void
show_columns (FlgCallTree *self)
{
  FlgTableView *view = self->call_tree_rows;
  gboolean is_comparing = self->paths->forest->base != NULL, has_self = !self->paths->is_bottom_up;

  flg_table_view_set_comparing (view, is_comparing);
  flg_table_view_show_column (view, FLG_COLUMN_TOTAL_BEFORE, is_comparing);
  flg_table_view_show_column (view, COLUMN_SHARE, !is_comparing);
  flg_table_view_show_column (view, FLG_COLUMN_SELF, has_self && !is_comparing);
  flg_table_view_show_column (view, FLG_COLUMN_TOTAL_CHANGE, is_comparing);
  flg_table_view_show_column (view, FLG_COLUMN_SELF_CHANGE, has_self && is_comparing);
}

/* A tree in another order has the same paths, so the rows that are open can stay so. */
static gboolean
is_current (FlgCallTree *self)
{
  const FlgTree *tree = flg_pane_get_tree (self);
  const FlgCallPaths *paths = self->paths;

  return paths != NULL && paths->forest->profile == tree->profile && paths->level == tree->level
         && paths->is_bottom_up == gtk_toggle_button_get_active (self->bottom_up_button)
         && flg_forest_views_agree (paths->forest->view, tree->view);
}

static void
list_rows (FlgCallTree *self)
{
  g_autoptr (GArray) rows = flg_call_paths_list (self->paths);

  /* Its copy of the paths would undo this change. */
  flg_job_cancel (&self->open_job);
  flg_table_view_update_rows (self->call_tree_rows, rows);
}

static void
flg_call_tree_selection_changed (FlgPane *pane, const FlgSelection *selection)
{
  FlgCallTree *self = FLG_CALL_TREE (pane);
  FlgId row = FLG_NONE;
  gboolean is_own = self->is_selecting
                    || (selection->origin == self
                        && flg_table_view_get_selected (self->call_tree_rows) != FLG_NONE);

  self->missed_change = !gtk_widget_get_mapped (GTK_WIDGET (self));
  if (self->missed_change || is_own || !is_current (self))
    return;

  if (selection->node != FLG_NONE)
    row = flg_call_paths_reveal_node (self->paths, flg_pane_get_tree (self), selection->node);
  else if (selection->frame != FLG_NONE)
    row = flg_call_paths_reveal_frame (self->paths, selection->frame, selection->level);
  list_rows (self);
  flg_table_view_select (self->call_tree_rows, row);
}

static void
follow_selection (FlgCallTree *self)
{
  flg_call_tree_selection_changed (FLG_PANE (self),
                                   flg_document_get_selection (flg_pane_get_document (self)));
}

typedef struct
{
  FlgForest *forest;
  gboolean is_bottom_up;
} Request;

static void
request_free (gpointer data)
{
  flg_forest_unref (((Request *) data)->forest);
  g_free (data);
}

static gpointer
find_paths (gpointer data, GCancellable *cancellable, GError **error)
{
  const Request *request = data;
  FlgForest *forest = request->forest;
  FlgCallPaths *paths = flg_call_paths_new (forest, forest->view->level, request->is_bottom_up);
  FlgId row = request->is_bottom_up ? FLG_NONE : flg_call_paths_get_first (paths, FLG_NONE);

  while (row != FLG_NONE && flg_call_paths_get (paths, row)->depth < FIRST_OPEN_DEPTH
         && flg_call_paths_get (paths, row)->own.total >= forest->weight / 2)
    {
      flg_call_paths_set_open (paths, row, TRUE);
      row = flg_call_paths_get_first (paths, row);
    }
  return paths;
}

static void
show_paths (FlgCallTree *self, FlgCallPaths *paths)
{
  g_autoptr (GArray) rows = paths != NULL ? flg_call_paths_list (paths) : NULL;

  flg_job_cancel (&self->open_job);
  flg_job_discard (self->paths, (GDestroyNotify) flg_call_paths_unref);
  self->paths = paths != NULL ? flg_call_paths_ref (paths) : NULL;
  flg_table_view_set_rows (self->call_tree_rows, rows);
  flg_table_view_set_placeholder (
      self->call_tree_rows,
      paths != NULL
          ? _ ("This view is empty. Remove a filter in the toolbar, or choose another metric.")
          : "");
  if (self->paths != NULL)
    show_columns (self);
}

static void
on_found (gpointer self, gpointer request, gpointer paths, const GError *error)
{
  show_paths (self, paths);
  follow_selection (self);
}

static void
update (FlgCallTree *self)
{
  static const FlgJobKind kind = { find_paths, on_found, request_free,
                                   (GDestroyNotify) flg_call_paths_unref };
  FlgTree *tree = flg_pane_get_tree (self);
  Request *request;

  flg_job_cancel (&self->job);
  if (tree == NULL || is_current (self))
    return;
  if (!gtk_widget_get_mapped (GTK_WIDGET (self)))
    {
      show_paths (self, NULL);
      return;
    }

  request = g_new (Request, 1);
  *request = (Request){ flg_forest_ref (tree->forest),
                        gtk_toggle_button_get_active (self->bottom_up_button) };
  flg_job_start (&self->job, &kind, self, request);
}

static void
flg_call_tree_tree_changed (FlgPane *pane, FlgTree *tree)
{
  update (FLG_CALL_TREE (pane));
}

static void
flg_call_tree_search_changed (FlgPane *pane)
{
  flg_table_view_refresh (FLG_CALL_TREE (pane)->call_tree_rows);
}

/* Where the graph has no box for the path, the selection is its frame, wherever that occurs. */
static void
on_row_selected (FlgCallTree *self, FlgId row)
{
  const FlgCallPath *path;

  if (!is_current (self))
    return;

  path = flg_call_paths_get (self->paths, row);
  self->is_selecting = TRUE;
  if (self->paths->is_bottom_up || flg_pane_get_tree (self)->view->invert || !path->is_in_profile)
    flg_document_select_row (flg_pane_get_document (self), path->frame, self->paths->level);
  else
    flg_document_select_stacks (flg_pane_get_document (self),
                                flg_call_paths_mark_stacks (self->paths, row), self);
  self->is_selecting = FALSE;
}

typedef struct
{
  FlgCallPaths *paths; /* a copy, as the cells go on reading the others */
  FlgId row;
} Opening;

static void
opening_free (gpointer data)
{
  flg_call_paths_unref (((Opening *) data)->paths);
  g_free (data);
}

static gpointer
open_row (gpointer data, GCancellable *cancellable, GError **error)
{
  const Opening *opening = data;

  flg_call_paths_set_open (opening->paths, opening->row, TRUE);
  return flg_call_paths_list (opening->paths);
}

static void
on_opened (gpointer owner, gpointer opening, gpointer rows, const GError *error)
{
  FlgCallTree *self = owner;

  flg_job_discard (self->paths, (GDestroyNotify) flg_call_paths_unref);
  self->paths = flg_call_paths_ref (((Opening *) opening)->paths);
  flg_table_view_update_rows (self->call_tree_rows, rows);
}

static void
start_opening (FlgCallTree *self, FlgId row)
{
  static const FlgJobKind kind = { open_row, on_opened, opening_free,
                                   (GDestroyNotify) g_array_unref };
  Opening *opening = g_new (Opening, 1);

  *opening = (Opening){ flg_call_paths_copy (self->paths), row };
  flg_job_start (&self->open_job, &kind, self, opening);
}

static void
toggle (FlgCallTree *self, FlgId row)
{
  FlgId selected = flg_table_view_get_selected (self->call_tree_rows);

  if (flg_call_paths_is_slow_to_open (self->paths, row))
    {
      start_opening (self, row);
      return;
    }
  flg_call_paths_set_open (self->paths, row, !flg_call_paths_get (self->paths, row)->is_open);
  list_rows (self);
  if (selected != flg_table_view_get_selected (self->call_tree_rows))
    flg_table_view_go_to (self->call_tree_rows, row);
}

static void
on_toggle (GtkWidget *widget, const char *action, GVariant *parameter)
{
  toggle (FLG_CALL_TREE (widget), g_variant_get_uint32 (parameter));
}

/* Opens or closes the selected row, and if that is done already, goes on in that direction. */
static void
on_step (GtkWidget *widget, const char *action, GVariant *parameter)
{
  FlgCallTree *self = FLG_CALL_TREE (widget);
  gboolean opens = g_str_equal (action, "tree.open");
  FlgId row = flg_table_view_get_selected (self->call_tree_rows);
  const FlgCallPath *path = row != FLG_NONE ? flg_call_paths_get (self->paths, row) : NULL;

  if (self->paths == NULL)
    return;
  if (path != NULL && path->has_children && path->is_open != opens)
    toggle (self, row);
  else
    flg_table_view_go_to (self->call_tree_rows, opens || path == NULL
                                                    ? flg_call_paths_get_first (self->paths, row)
                                                    : path->parent);
}

static void
on_open_heaviest (GtkWidget *widget, const char *action, GVariant *parameter)
{
  FlgCallTree *self = FLG_CALL_TREE (widget);
  FlgId last;

  if (self->paths == NULL)
    return;
  last = flg_call_paths_open_heaviest (self->paths,
                                       flg_table_view_get_selected (self->call_tree_rows));
  list_rows (self);
  gtk_widget_grab_focus (widget);
  flg_table_view_go_to (self->call_tree_rows, last);
}

static gboolean
flg_call_tree_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (FLG_CALL_TREE (widget)->call_tree_rows));
}

static void
flg_call_tree_map (GtkWidget *widget)
{
  FlgCallTree *self = FLG_CALL_TREE (widget);

  GTK_WIDGET_CLASS (flg_call_tree_parent_class)->map (widget);

  update (self);
  if (self->missed_change)
    follow_selection (self);
}

static void
flg_call_tree_dispose (GObject *object)
{
  FlgCallTree *self = FLG_CALL_TREE (object);

  flg_job_cancel (&self->job);
  flg_job_cancel (&self->open_job);

  G_OBJECT_CLASS (flg_call_tree_parent_class)->dispose (object);

  g_clear_pointer (&self->paths, flg_call_paths_unref);
}

static void
flg_call_tree_describe_state (FlgPane *pane, JsonObject *state)
{
  FlgCallTree *self = FLG_CALL_TREE (pane);
  JsonArray *names = json_array_new ();
  FlgId selected = flg_table_view_get_selected (self->call_tree_rows);

  for (FlgId row = selected; row != FLG_NONE; row = flg_call_paths_get (self->paths, row)->parent)
    json_array_add_string_element (
        names,
        flg_label_get_short (self->paths->forest->profile,
                             flg_call_paths_get (self->paths, row)->frame, self->paths->level));
  json_object_set_array_member (state, "call_tree_path", names);
  json_object_set_int_member (state, "call_tree_rows",
                              flg_table_view_count_rows (self->call_tree_rows));
}

static void
flg_call_tree_class_init (FlgCallTreeClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = flg_call_tree_dispose;
  widget_class->grab_focus = flg_call_tree_grab_focus;
  widget_class->map = flg_call_tree_map;
  FLG_PANE_CLASS (klass)->describe_state = flg_call_tree_describe_state;
  FLG_PANE_CLASS (klass)->search_changed = flg_call_tree_search_changed;
  FLG_PANE_CLASS (klass)->selection_changed = flg_call_tree_selection_changed;
  FLG_PANE_CLASS (klass)->tree_changed = flg_call_tree_tree_changed;

  gtk_widget_class_install_action (widget_class, "tree.close", NULL, on_step);
  gtk_widget_class_install_action (widget_class, "tree.open", NULL, on_step);
  gtk_widget_class_install_action (widget_class, "tree.open-heaviest", NULL, on_open_heaviest);
  gtk_widget_class_install_action (widget_class, "tree.toggle", "u", on_toggle);

  g_type_ensure (FLG_TYPE_TABLE_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/flameglass/Flameglass/flg-call-tree.ui");
  gtk_widget_class_bind_template_child (widget_class, FlgCallTree, bottom_up_button);
  gtk_widget_class_bind_template_child (widget_class, FlgCallTree, call_tree_rows);
  gtk_widget_class_bind_template_callback (widget_class, on_row_selected);
  gtk_widget_class_bind_template_callback (widget_class, toggle);
  gtk_widget_class_bind_template_callback (widget_class, update);
}

static void
flg_call_tree_init (FlgCallTree *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  flg_table_view_add_columns (self->call_tree_rows, columns, G_N_ELEMENTS (columns), self);
  flg_table_view_add_frame_menu (self->call_tree_rows);
}
