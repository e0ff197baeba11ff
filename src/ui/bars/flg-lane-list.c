#include "config.h"

#include "flg-lane-list.h"

#include <glib/gi18n.h>

#include "flg-job.h"
#include "flg-row-list.h"
#include "flg-table-view.h"
#include "flg-weight.h"

struct _FlgLaneList
{
  FlgPane parent_instance;

  FlgLaneKind kind;
  FlgTableView *table;
  char *search;
  FlgJob job;
  gboolean is_updating, wants_sorting;

  /* NULL until the first job ends. */
  FlgLanes *lanes;
  guint8 *chosen;
};

G_DEFINE_FINAL_TYPE (FlgLaneList, flg_lane_list, FLG_TYPE_PANE)

typedef struct
{
  FlgForest *forest;
  FlgLaneKind kind;
  char *search; /* NULL to leave the rows as they are */
  FlgLanesSort sort;
  GArray *rows; /* from the worker */
} Request;

static void
request_free (gpointer data)
{
  Request *request = data;

  flg_forest_unref (request->forest);
  g_free (request->search);
  g_clear_pointer (&request->rows, g_array_unref);
  g_free (request);
}

static void
describe (gpointer owner, FlgId row, int id, FlgCellContent *content)
{
  const FlgLanes *lanes = FLG_LANE_LIST (owner)->lanes;
  const FlgLane *lane = &lanes->lanes[row];

  if (id == FLG_LANES_BY_ID)
    {
      content->text = flg_lanes_dup_id (lanes, row);
      content->note = g_strdup (flg_lanes_get_name (lanes, row));
    }
  else if (id == FLG_LANES_BY_WEIGHT)
    {
      content->text = flg_weight_format (lanes->metric, lane->weight);
      content->bar = lanes->largest > 0 ? (double) lane->weight / (double) lanes->largest : 0;
    }
  else if (lane->awake + lane->asleep != 0)
    content->text = flg_weight_format_share (lane->awake, lane->awake + lane->asleep);
  else
    content->text = g_strdup ("–");
}

static const FlgColumnSpec name_columns[FLG_N_LANE_KINDS] = {
  { N_ ("Thread"), describe, FLG_LANES_BY_ID, 0, TRUE },
  { N_ ("Task"), describe, FLG_LANES_BY_ID, 0, TRUE },
  { N_ ("Label"), describe, FLG_LANES_BY_ID, 0, TRUE },
};

static const FlgColumnSpec figure_columns[] = {
  { N_ ("Weight"), describe, FLG_LANES_BY_WEIGHT, 10, TRUE },
  { N_ ("Awake"), describe, FLG_LANES_BY_AWAKE, 6, TRUE },
};

/* Among @root and all that is inside it. */
static GPtrArray *
find_widgets (gpointer root, GType type)
{
  g_autoptr (GPtrArray) all = g_ptr_array_new ();
  GPtrArray *found = g_ptr_array_new ();

  g_ptr_array_add (all, root);
  for (guint i = 0; i < all->len; i++)
    {
      if (G_TYPE_CHECK_INSTANCE_TYPE (all->pdata[i], type))
        g_ptr_array_add (found, all->pdata[i]);
      for (GtkWidget *child = gtk_widget_get_first_child (all->pdata[i]); child != NULL;
           child = gtk_widget_get_next_sibling (child))
        g_ptr_array_add (all, child);
    }
  return found;
}

static GtkListItem *
get_item (gpointer button)
{
  return g_object_get_data (button, "item");
}

/* Of a row's button; FLG_NONE while it is in no row. */
static FlgId
get_lane (gpointer button)
{
  return flg_row_item_get_row (gtk_list_item_get_item (get_item (button)));
}

static void
update_check (FlgLaneList *self, GtkCheckButton *check)
{
  FlgId lane = get_lane (check);

  self->is_updating = TRUE;
  gtk_check_button_set_active (check, lane != FLG_NONE && self->chosen[lane]);
  self->is_updating = FALSE;
}

static void
read_choice (FlgLaneList *self)
{
  g_autoptr (FlgView) view = flg_document_copy_view (flg_pane_get_document (self));

  g_free (self->chosen);
  self->chosen = flg_lanes_read_choice (self->lanes, view);
}

static void
update_checks (FlgLaneList *self)
{
  g_autoptr (GPtrArray) checks = find_widgets (self->table, GTK_TYPE_CHECK_BUTTON);

  for (guint i = 0; i < checks->len; i++)
    update_check (self, checks->pdata[i]);
}

/* In place, since new rows would lose the scroll position and the focus. */
static void
update_figures (FlgLaneList *self)
{
  g_autoptr (GPtrArray) cells = find_widgets (self->table, FLG_TYPE_CELL);

  for (guint i = 0; i < cells->len; i++)
    flg_cell_set_row (cells->pdata[i], flg_cell_get_row (cells->pdata[i]));
}

static void
show_rows (FlgLaneList *self, GArray *rows)
{
  flg_table_view_set_rows (self->table, rows);
  self->wants_sorting = FALSE;
}

static void
apply_choice (FlgLaneList *self)
{
  g_autoptr (FlgView) view = flg_document_copy_view (flg_pane_get_document (self));

  flg_lanes_write_choice (self->lanes, self->chosen, view);
  flg_document_set_view (flg_pane_get_document (self), view);
  read_choice (self);
  update_checks (self);
}

static void
choose (FlgLaneList *self, const FlgId *lanes, guint n_lanes)
{
  if (self->lanes == NULL)
    return;
  memset (self->chosen, FALSE, self->lanes->n_lanes);
  for (guint i = 0; i < n_lanes; i++)
    self->chosen[lanes[i]] = TRUE;
  apply_choice (self);
}

static void
choose_only (FlgLaneList *self, FlgId lane)
{
  choose (self, &lane, 1);
}

void
flg_lane_list_choose_all (FlgLaneList *self)
{
  choose (self, NULL, 0);
}

void
flg_lane_list_choose_found (FlgLaneList *self)
{
  g_autoptr (GArray) found = NULL;

  if (self->lanes == NULL || *self->search == '\0')
    {
      flg_lane_list_choose_all (self);
      return;
    }

  /* The rows may not have caught up with the typing. */
  found = flg_lanes_list (self->lanes, self->search, FLG_LANES_BY_ID);
  if (found->len > 0)
    choose (self, &g_array_index (found, FlgId, 0), found->len);
  else
    gtk_widget_error_bell (GTK_WIDGET (self));
}

static void
on_toggled (FlgLaneList *self, GtkCheckButton *check)
{
  if (self->is_updating)
    return;
  self->chosen[get_lane (check)] = gtk_check_button_get_active (check);
  apply_choice (self);
}

static void
on_only_clicked (FlgLaneList *self, GtkButton *button)
{
  choose_only (self, get_lane (button));
}

/* Until its rows are in their places, the table holds the focus for the first of them. */
static gboolean
toggle_focused (GtkWidget *widget, GVariant *argument, gpointer unused)
{
  GtkWidget *focus = gtk_root_get_focus (gtk_widget_get_root (widget));
  g_autoptr (GPtrArray) checks = find_widgets (focus, GTK_TYPE_CHECK_BUTTON);

  for (guint i = 0; i < checks->len; i++)
    if (!FLG_IS_TABLE_VIEW (focus) || gtk_list_item_get_position (get_item (checks->pdata[i])) == 0)
      return gtk_widget_activate (checks->pdata[i]);
  return FALSE;
}

/* The keys work on the row, so its buttons take no focus. */
static void
add_button (GtkListItem *item, GtkWidget *button)
{
  g_object_set_data (G_OBJECT (button), "item", item);
  gtk_widget_set_can_focus (button, FALSE);
  gtk_list_item_set_child (item, button);
}

static void
setup_check (FlgLaneList *self, GtkListItem *item)
{
  GtkWidget *check = gtk_check_button_new ();

  gtk_accessible_update_property (GTK_ACCESSIBLE (check), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Chosen"), -1);
  g_signal_connect_swapped (check, "toggled", G_CALLBACK (on_toggled), self);
  add_button (item, check);
}

static void
bind_check (FlgLaneList *self, GtkListItem *item)
{
  update_check (self, GTK_CHECK_BUTTON (gtk_list_item_get_child (item)));
}

static void
setup_only (FlgLaneList *self, GtkListItem *item)
{
  /* Translators: a button that chooses just one thread, task or label. */
  GtkWidget *button = gtk_button_new_with_label (_ ("Only"));

  gtk_widget_add_css_class (button, "chip");
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (on_only_clicked), self);
  add_button (item, button);
}

static gpointer
weigh_lanes (gpointer input, GCancellable *cancellable, GError **error)
{
  Request *request = input;
  FlgLanes *lanes = flg_lanes_new_for_choosing (request->forest, request->kind, cancellable, error);

  if (lanes != NULL && request->search != NULL)
    request->rows = flg_lanes_list (lanes, request->search, request->sort);
  return lanes;
}

static void
on_weighed (gpointer owner, gpointer input, gpointer result, const GError *error)
{
  FlgLaneList *self = owner;
  const Request *request = input;

  if (result == NULL)
    return;

  g_clear_pointer (&self->lanes, flg_lanes_unref);
  self->lanes = flg_lanes_ref (result);
  read_choice (self);
  if (request->rows != NULL)
    show_rows (self, request->rows);
  else
    update_figures (self);
  update_checks (self);
}

static void
refresh (FlgLaneList *self)
{
  static const FlgJobKind kind = { weigh_lanes, on_weighed, request_free,
                                   (GDestroyNotify) flg_lanes_unref };
  Request *request;

  if (!gtk_widget_get_mapped (GTK_WIDGET (self)))
    {
      flg_job_cancel (&self->job);
      return;
    }

  request = g_new0 (Request, 1);
  request->forest = flg_forest_ref (flg_pane_get_tree (self)->forest);
  request->kind = self->kind;
  request->search = self->wants_sorting ? g_strdup (self->search) : NULL;
  request->sort = flg_table_view_get_sort (self->table);
  flg_job_start (&self->job, &kind, self, request);
}

/* A choice alone does not sort again, so that no row moves from under the pointer. */
static void
sort (FlgLaneList *self)
{
  self->wants_sorting = TRUE;
  refresh (self);
}

void
flg_lane_list_search (FlgLaneList *self, const char *text)
{
  g_free (self->search);
  self->search = g_strdup (text);
  sort (self);
}

void
flg_lane_list_focus_first (FlgLaneList *self)
{
  /* The next key is meant for the rows of the search, and may come before the worker ends. */
  if (self->wants_sorting && self->lanes != NULL)
    {
      g_autoptr (GArray) rows =
          flg_lanes_list (self->lanes, self->search, flg_table_view_get_sort (self->table));

      show_rows (self, rows);
      update_checks (self);
      refresh (self);
    }
  gtk_widget_child_focus (GTK_WIDGET (self->table), GTK_DIR_TAB_FORWARD);
}

guint
flg_lane_list_count_rows (FlgLaneList *self)
{
  return flg_table_view_count_rows (self->table);
}

static void
flg_lane_list_tree_changed (FlgPane *pane, FlgTree *tree)
{
  FlgLaneList *self = FLG_LANE_LIST (pane);

  if (self->lanes != NULL && self->lanes->profile != tree->profile)
    {
      flg_table_view_set_rows (self->table, NULL);
      g_clear_pointer (&self->lanes, flg_lanes_unref);
      self->wants_sorting = TRUE;
    }
  flg_table_view_show_column (self->table, FLG_LANES_BY_AWAKE, tree->profile->samples.idle != NULL);
  refresh (self);
}

static void
flg_lane_list_dispose (GObject *object)
{
  FlgLaneList *self = FLG_LANE_LIST (object);

  flg_job_cancel (&self->job);

  G_OBJECT_CLASS (flg_lane_list_parent_class)->dispose (object);

  g_clear_pointer (&self->lanes, flg_lanes_unref);
  g_clear_pointer (&self->chosen, g_free);
  g_clear_pointer (&self->search, g_free);
}

static void
flg_lane_list_class_init (FlgLaneListClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = flg_lane_list_dispose;
  FLG_PANE_CLASS (klass)->tree_changed = flg_lane_list_tree_changed;
}

static void
flg_lane_list_init (FlgLaneList *self)
{
  GtkEventController *keys = gtk_shortcut_controller_new ();

  self->search = g_strdup ("");
  self->table = g_object_new (FLG_TYPE_TABLE_VIEW, NULL);
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->table));
  g_signal_connect_swapped (self->table, "sort-changed", G_CALLBACK (sort), self);
  g_signal_connect_swapped (self->table, "row-activated", G_CALLBACK (choose_only), self);
  g_signal_connect_after (self, "map", G_CALLBACK (sort), NULL);

  /* Before the row, to which Space means "select". */
  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  gtk_shortcut_controller_add_shortcut (
      GTK_SHORTCUT_CONTROLLER (keys),
      gtk_shortcut_new (gtk_keyval_trigger_new (GDK_KEY_space, 0),
                        gtk_callback_action_new (toggle_focused, NULL, NULL)));
  gtk_widget_add_controller (GTK_WIDGET (self), keys);
}

GtkWidget *
flg_lane_list_new (FlgDocument *document, FlgLaneKind kind)
{
  FlgLaneList *self = g_object_new (FLG_TYPE_LANE_LIST, "document", document, NULL);
  GtkListItemFactory *checks = gtk_signal_list_item_factory_new ();
  GtkListItemFactory *buttons = gtk_signal_list_item_factory_new ();

  g_signal_connect_swapped (checks, "setup", G_CALLBACK (setup_check), self);
  g_signal_connect_swapped (checks, "bind", G_CALLBACK (bind_check), self);
  g_signal_connect_swapped (buttons, "setup", G_CALLBACK (setup_only), self);

  self->kind = kind;
  flg_table_view_add_widget_column (self->table, checks);
  flg_table_view_add_columns (self->table, &name_columns[kind], 1, self);
  flg_table_view_add_columns (self->table, figure_columns, G_N_ELEMENTS (figure_columns), self);
  flg_table_view_add_widget_column (self->table, buttons);
  flg_table_view_set_sort (self->table, FLG_LANES_BY_WEIGHT);
  return GTK_WIDGET (self);
}
