#include "config.h"

#include "flg-table-view-private.h"

#include <glib/gi18n.h>

#include "flg-compat.h"
#include "flg-menu.h"

/* GTK keeps widgets for about this many rows, however few are in sight. Making them all at once
 * would stall the window, so a list gets them a few at a time. */
#define MAX_ROW_WIDGETS 200
#define ROWS_PER_FRAME 20

G_DEFINE_FINAL_TYPE (FlgTableView, flg_table_view, ADW_TYPE_BIN)

enum
{
  ROW_SELECTED,
  ROW_ACTIVATED,
  N_SIGNALS
};

static guint signals[N_SIGNALS];

FlgId
flg_table_view_get_selected (FlgTableView *self)
{
  return flg_row_list_get_row (self->list, self->selected_position);
}

static void
announce_selected (FlgTableView *self)
{
  if (flg_table_view_get_selected (self) != FLG_NONE)
    g_signal_emit (self, signals[ROW_SELECTED], 0, flg_table_view_get_selected (self));
}

static void
on_selection_changed (FlgTableView *self)
{
  if (self->is_updating)
    return;
  self->selected_position = gtk_single_selection_get_selected (self->selection);
  announce_selected (self);
}

static void
select_position (FlgTableView *self, guint position)
{
  self->selected_position = position;
  self->is_updating = TRUE;
  gtk_single_selection_set_selected (self->selection, position);
  self->is_updating = FALSE;
}

static guint
count_items (FlgTableView *self)
{
  return g_list_model_get_n_items (G_LIST_MODEL (self->list));
}

static void
limit_items (FlgTableView *self, guint limit)
{
  flg_row_list_set_limit (self->list, limit < MAX_ROW_WIDGETS ? limit : G_MAXUINT);
}

static gboolean
grow (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  FlgTableView *self = FLG_TABLE_VIEW (widget);

  limit_items (self, count_items (self) + ROWS_PER_FRAME);
  select_position (self, self->selected_position);
  if (count_items (self) < flg_table_view_count_rows (self))
    return G_SOURCE_CONTINUE;
  self->grow_tick = 0;
  return G_SOURCE_REMOVE;
}

/* A list that never shows can do without widgets. */
static void
start_growing (FlgTableView *self)
{
  if (self->grow_tick == 0 && gtk_widget_get_mapped (GTK_WIDGET (self))
      && count_items (self) < flg_table_view_count_rows (self))
    self->grow_tick = gtk_widget_add_tick_callback (GTK_WIDGET (self), grow, NULL, NULL);
}

static void
on_activate (FlgTableView *self, guint position)
{
  FlgId row = flg_row_list_get_row (self->list, position);

  g_signal_emit (self, signals[ROW_SELECTED], 0, row);
  g_signal_emit (self, signals[ROW_ACTIVATED], 0, row);
}

static void
update_placeholder (FlgTableView *self)
{
  gtk_widget_set_visible (GTK_WIDGET (self->placeholder), flg_table_view_count_rows (self) == 0);
}

void
flg_table_view_set_placeholder (FlgTableView *self, const char *text)
{
  gtk_label_set_text (self->placeholder, text);
}

void
flg_table_view_set_searching (FlgTableView *self, gboolean is_searching)
{
  flg_table_view_set_placeholder (
      self, is_searching ? _ ("Nothing here matches. Change the search, or close it.") : "");
}

void
flg_table_view_refresh (FlgTableView *self)
{
  g_signal_emit_by_name (self->list, "rearranged");
}

void
flg_table_view_activate_on_click (FlgTableView *self)
{
  gtk_column_view_set_single_click_activate (self->column_view, TRUE);
}

static gboolean
holds_focus (FlgTableView *self)
{
  GtkRoot *root = gtk_widget_get_root (GTK_WIDGET (self));
  GtkWidget *focus = root != NULL ? gtk_root_get_focus (root) : NULL;

  return focus != NULL
         && (focus == GTK_WIDGET (self) || gtk_widget_is_ancestor (focus, GTK_WIDGET (self)));
}

/* The whole list is one stop for Tab. The arrow keys move within it. */
static gboolean
flg_table_view_focus (GtkWidget *widget, GtkDirectionType direction)
{
  FlgTableView *self = FLG_TABLE_VIEW (widget);

  if (gtk_widget_is_focus (widget) && (direction == GTK_DIR_UP || direction == GTK_DIR_DOWN))
    return flg_compat_focus_row (self->column_view);
  return !holds_focus (self) && gtk_widget_grab_focus (widget);
}

gboolean
flg_table_view_is_settled (FlgTableView *self)
{
  return self->scroll_tick == 0 && self->grow_tick == 0;
}

/* The view itself keeps the focus while it has no rows, or they are not yet in their places. */
static gboolean
park_focus (FlgTableView *self)
{
  return GTK_WIDGET_CLASS (g_type_class_peek (GTK_TYPE_WIDGET))->grab_focus (GTK_WIDGET (self));
}

static gboolean
flg_table_view_grab_focus (GtkWidget *widget)
{
  FlgTableView *self = FLG_TABLE_VIEW (widget);

  return (self->scroll_tick == 0 && flg_compat_focus_row (self->column_view)) || park_focus (self);
}

/* While the focus is parked, the key is meant for the row that is about to get it. */
static gboolean
activate_awaited_row (GtkWidget *widget, GVariant *arguments, gpointer unused)
{
  FlgTableView *self = FLG_TABLE_VIEW (widget);
  guint selected = self->selected_position;

  if (!gtk_widget_is_focus (widget) || flg_table_view_count_rows (self) == 0)
    return FALSE;
  on_activate (self, selected != GTK_INVALID_LIST_POSITION ? selected : 0);
  return TRUE;
}

static gboolean
pass_focus_to_row (gpointer self)
{
  if (gtk_widget_is_focus (self))
    gtk_widget_grab_focus (self);
  return G_SOURCE_REMOVE;
}

/* A list that is scrolled before it has a height ends up drawing blank rows. */
static gboolean
can_scroll (FlgTableView *self)
{
  gboolean awaits_item = self->wanted_position >= count_items (self)
                         && self->wanted_position < flg_table_view_count_rows (self);

  return gtk_widget_get_height (GTK_WIDGET (self->column_view)) > 0 && !awaits_item;
}

static gboolean
scroll_when_able (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  FlgTableView *self = FLG_TABLE_VIEW (widget);

  if (gtk_widget_get_mapped (widget) && !can_scroll (self))
    return G_SOURCE_CONTINUE;

  self->scroll_tick = 0;
  if (!gtk_widget_get_mapped (widget))
    return G_SOURCE_REMOVE;
  if (self->wanted_position < flg_table_view_count_rows (self))
    flg_compat_scroll_to_row (self->column_view, self->wanted_position);
  self->wanted_position = GTK_INVALID_LIST_POSITION;

  /* After this frame's layout, and before any key that is waiting. */
  g_idle_add_full (G_PRIORITY_HIGH, pass_focus_to_row, g_object_ref (self), g_object_unref);
  return G_SOURCE_REMOVE;
}

static void
scroll_to (FlgTableView *self, guint position)
{
  self->wanted_position = position;
  if (self->scroll_tick == 0 && gtk_widget_get_mapped (GTK_WIDGET (self)))
    self->scroll_tick =
        gtk_widget_add_tick_callback (GTK_WIDGET (self), scroll_when_able, NULL, NULL);
}

static void
flg_table_view_map (GtkWidget *widget)
{
  FlgTableView *self = FLG_TABLE_VIEW (widget);

  GTK_WIDGET_CLASS (flg_table_view_parent_class)->map (widget);

  start_growing (self);
  scroll_to (self, self->wanted_position);
}

GArray *
flg_table_view_new_rows (guint n_rows)
{
  GArray *rows = g_array_sized_new (FALSE, FALSE, sizeof (FlgId), n_rows);

  for (FlgId row = 0; row < n_rows; row++)
    g_array_append_val (rows, row);
  return rows;
}

GArray *
flg_table_view_filter_rows (GArray *rows, gboolean (*keeps) (FlgId row, gpointer data),
                            gpointer data)
{
  GArray *kept = g_array_new (FALSE, FALSE, sizeof (FlgId));

  for (guint i = 0; i < rows->len; i++)
    if (keeps (g_array_index (rows, FlgId, i), data))
      g_array_append_val (kept, g_array_index (rows, FlgId, i));
  g_array_unref (rows);
  return kept;
}

static void
replace_rows (FlgTableView *self, GArray *rows, FlgId selected, guint limit)
{
  self->is_updating = TRUE;
  limit_items (self, limit);
  flg_row_list_set_rows (self->list, rows, self->reversed);
  self->is_updating = FALSE;
  select_position (self, flg_row_list_find (self->list, selected));
  start_growing (self);
  update_placeholder (self);
}

void
flg_table_view_set_rows (FlgTableView *self, GArray *rows)
{
  /* The row that has the focus is about to become another. */
  if (holds_focus (self))
    park_focus (self);
  replace_rows (self, rows, FLG_NONE, count_items (self));
  scroll_to (self, 0);
}

void
flg_table_view_update_rows (FlgTableView *self, GArray *rows)
{
  /* The focus stays on its row, and the next key may move it to a new one before any frame. */
  replace_rows (self, rows, flg_table_view_get_selected (self),
                count_items (self) + ROWS_PER_FRAME);
}

guint
flg_table_view_count_rows (FlgTableView *self)
{
  return flg_row_list_count_rows (self->list);
}

void
flg_table_view_select (FlgTableView *self, FlgId row)
{
  if (row == flg_table_view_get_selected (self))
    return;

  select_position (self, flg_row_list_find (self->list, row));
  scroll_to (self, self->selected_position);
}

void
flg_table_view_go_to (FlgTableView *self, FlgId row)
{
  if (row == FLG_NONE || row == flg_table_view_get_selected (self))
    return;
  if (holds_focus (self))
    park_focus (self);
  flg_table_view_select (self, row);
  announce_selected (self);
}

void
flg_table_view_scroll_to_top (FlgTableView *self)
{
  scroll_to (self, 0);
}

/* GTK reports a new order as it drops the sorted column, when the owner is half gone. */
static void
flg_table_view_dispose (GObject *object)
{
  FLG_TABLE_VIEW (object)->is_updating = TRUE;

  G_OBJECT_CLASS (flg_table_view_parent_class)->dispose (object);

  g_clear_handle_id (&FLG_TABLE_VIEW (object)->fit_idle, g_source_remove);
}

static gboolean
select_at (GtkWidget *widget, double x, double y)
{
  FlgTableView *self = FLG_TABLE_VIEW (widget);
  GtkWidget *target = gtk_widget_pick (widget, x, y, GTK_PICK_DEFAULT);
  GtkWidget *cell = target != NULL ? gtk_widget_get_ancestor (target, FLG_TYPE_CELL) : NULL;

  /* The point may be in the padding around a cell. */
  if (cell == NULL && target != NULL && FLG_IS_CELL (gtk_widget_get_first_child (target)))
    cell = gtk_widget_get_first_child (target);
  if (cell == NULL)
    return FALSE;

  flg_table_view_select (self, flg_cell_get_row (FLG_CELL (cell)));
  announce_selected (self);
  return TRUE;
}

void
flg_table_view_add_frame_menu (FlgTableView *self)
{
  flg_menu_attach (GTK_WIDGET (self), select_at);
}

static void
flg_table_view_finalize (GObject *object)
{
  FlgTableView *self = FLG_TABLE_VIEW (object);

  g_ptr_array_unref (self->columns);
  g_object_unref (self->selection);

  G_OBJECT_CLASS (flg_table_view_parent_class)->finalize (object);
}

static void
flg_table_view_class_init (FlgTableViewClass *klass)
{
  GType type = G_TYPE_FROM_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = flg_table_view_dispose;
  G_OBJECT_CLASS (klass)->finalize = flg_table_view_finalize;
  GTK_WIDGET_CLASS (klass)->focus = flg_table_view_focus;
  GTK_WIDGET_CLASS (klass)->grab_focus = flg_table_view_grab_focus;
  GTK_WIDGET_CLASS (klass)->map = flg_table_view_map;
  gtk_widget_class_add_binding (GTK_WIDGET_CLASS (klass), GDK_KEY_Return, 0, activate_awaited_row,
                                NULL);
  gtk_widget_class_add_binding (GTK_WIDGET_CLASS (klass), GDK_KEY_KP_Enter, 0, activate_awaited_row,
                                NULL);
  flg_table_view_add_sort_keys (GTK_WIDGET_CLASS (klass));

  signals[ROW_SELECTED] = g_signal_new ("row-selected", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                        NULL, G_TYPE_NONE, 1, G_TYPE_UINT);
  signals[ROW_ACTIVATED] = g_signal_new ("row-activated", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                         NULL, G_TYPE_NONE, 1, G_TYPE_UINT);
  g_signal_new ("sort-changed", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
flg_table_view_init (FlgTableView *self)
{
  GtkWidget *scroller = gtk_scrolled_window_new ();
  GtkWidget *overlay = gtk_overlay_new ();

  self->selected_position = self->wanted_position = GTK_INVALID_LIST_POSITION;
  gtk_widget_set_focusable (GTK_WIDGET (self), TRUE);
  self->list = g_object_new (FLG_TYPE_ROW_LIST, NULL);
  self->selection = gtk_single_selection_new (G_LIST_MODEL (self->list));
  gtk_single_selection_set_autoselect (self->selection, FALSE);
  gtk_single_selection_set_can_unselect (self->selection, TRUE);
  self->column_view =
      GTK_COLUMN_VIEW (gtk_column_view_new (g_object_ref (GTK_SELECTION_MODEL (self->selection))));
  gtk_column_view_set_reorderable (self->column_view, FALSE);
  gtk_widget_add_css_class (GTK_WIDGET (self->column_view), "data-table");

  g_signal_connect_object (self->selection, "selection-changed", G_CALLBACK (on_selection_changed),
                           self, G_CONNECT_SWAPPED);
  g_signal_connect_swapped (self->column_view, "activate", G_CALLBACK (on_activate), self);

  gtk_scrolled_window_set_child (GTK_SCROLLED_WINDOW (scroller), GTK_WIDGET (self->column_view));
  flg_table_view_init_columns (self, GTK_SCROLLED_WINDOW (scroller));

  self->placeholder = g_object_new (GTK_TYPE_LABEL, "visible", FALSE, "can-target", FALSE, "wrap",
                                    TRUE, "justify", GTK_JUSTIFY_CENTER, "css-classes",
                                    (const char *[]){ "dim-label", "placeholder", NULL }, NULL);
  gtk_overlay_set_child (GTK_OVERLAY (overlay), scroller);
  gtk_overlay_add_overlay (GTK_OVERLAY (overlay), GTK_WIDGET (self->placeholder));
  adw_bin_set_child (ADW_BIN (self), overlay);
}
