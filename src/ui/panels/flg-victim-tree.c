#include "config.h"

#include "flg-victim-tree.h"

#include <glib/gi18n.h>

#include "flg-cell.h"
#include "flg-compat.h"
#include "flg-label.h"
#include "flg-row-list.h"
#include "flg-weight.h"

/* GTK's model recurses on the depth of what is open. */
#define MAX_OPEN_DEPTH 200

enum
{
  COLUMN_TIME,
  COLUMN_VICTIMS,
  COLUMN_NAME,
  N_COLUMNS
};

struct _FlgVictimTree
{
  AdwBin parent_instance;

  GtkColumnView *view;
  GtkColumnViewColumn *columns[N_COLUMNS];
  GtkSingleSelection *selection;
  FlgInvalidations *invalidations;
  const FlgCause *cause;
  gboolean is_updating;
  guint scroll_tick;
};

G_DEFINE_FINAL_TYPE (FlgVictimTree, flg_victim_tree, ADW_TYPE_BIN)

static guint selected_signal, activated_signal;

static void
describe (gpointer owner, FlgId id, int column, FlgCellContent *content)
{
  FlgVictimTree *self = owner;
  const FlgProfile *profile = self->invalidations->profile;
  const FlgVictimNode *node = &self->invalidations->nodes[id];

  if (column == COLUMN_NAME)
    {
      content->text = flg_label_dup (profile, node->frame, FLG_LEVEL_SPECIALIZATION);
      content->note = node->role == FLG_ROLE_VICTIM
                          ? flg_label_dup_place (profile, node->frame, FLG_LEVEL_METHOD)
                          : NULL;
    }
  else if (column == COLUMN_VICTIMS)
    content->text = flg_weight_format_count (node->victims);
  else if (self->invalidations->time_metric != NULL)
    {
      content->text = flg_weight_format (self->invalidations->time_metric, node->time);
      content->bar = (double) node->time / (double) MAX (self->cause->time, 1);
    }
}

static const FlgColumnSpec specs[N_COLUMNS] = {
  { .title = N_ ("Time"), .describe = describe, .id = COLUMN_TIME, .n_chars = 7 },
  { .title = N_ ("Victims"), .describe = describe, .id = COLUMN_VICTIMS, .n_chars = 5 },
  { .title = N_ ("Calls and Their Callers"), .describe = describe, .id = COLUMN_NAME },
};

static FlgId
get_node (GtkTreeListRow *row)
{
  g_autoptr (FlgRowItem) item = row != NULL ? gtk_tree_list_row_get_item (row) : NULL;

  return flg_row_item_get_row (item);
}

static GListModel *
list_children (const FlgInvalidations *invalidations, FlgId node)
{
  const FlgVictimNode *nodes = invalidations->nodes;
  g_autoptr (GArray) children = g_array_new (FALSE, FALSE, sizeof (FlgId));
  FlgRowList *list = g_object_new (FLG_TYPE_ROW_LIST, NULL);

  for (FlgId child = node + 1; child < nodes[node].end; child = nodes[child].end)
    g_array_append_val (children, child);
  flg_row_list_set_rows (list, children, FALSE);
  return G_LIST_MODEL (list);
}

static GListModel *
open_row (gpointer item, gpointer data)
{
  const FlgInvalidations *invalidations = data;
  FlgId id = flg_row_item_get_row (item);
  const FlgVictimNode *node = &invalidations->nodes[id];

  return node->end > id + 1 && node->depth < MAX_OPEN_DEPTH ? list_children (invalidations, id)
                                                            : NULL;
}

/* Returns the position of @node, or else of its innermost ancestor that has a row. */
static guint
open_way (FlgVictimTree *self, FlgId node)
{
  GListModel *rows = G_LIST_MODEL (self->selection);
  guint found = GTK_INVALID_LIST_POSITION;

  for (guint position = 0; position < g_list_model_get_n_items (rows); position++)
    {
      g_autoptr (GtkTreeListRow) row = g_list_model_get_item (rows, position);
      FlgId id = get_node (row);

      if (id > node)
        break;
      if (node >= self->invalidations->nodes[id].end)
        continue;
      found = position;
      if (id != node)
        gtk_tree_list_row_set_expanded (row, TRUE);
    }
  return found;
}

/* A list that is scrolled before it has a height ends up drawing blank rows. */
static gboolean
scroll_once_sized (GtkWidget *widget, GdkFrameClock *clock, gpointer unused)
{
  FlgVictimTree *self = FLG_VICTIM_TREE (widget);
  guint position = gtk_single_selection_get_selected (self->selection);

  if (!gtk_widget_get_mapped (widget))
    position = GTK_INVALID_LIST_POSITION;
  else if (gtk_widget_get_height (GTK_WIDGET (self->view)) == 0)
    return G_SOURCE_CONTINUE;
  if (position != GTK_INVALID_LIST_POSITION)
    flg_compat_scroll_to_row (self->view, position);
  self->scroll_tick = 0;
  return G_SOURCE_REMOVE;
}

static void
scroll_to_selection (FlgVictimTree *self)
{
  if (self->scroll_tick == 0 && gtk_widget_get_mapped (GTK_WIDGET (self)))
    self->scroll_tick =
        gtk_widget_add_tick_callback (GTK_WIDGET (self), scroll_once_sized, NULL, NULL);
}

void
flg_victim_tree_select (FlgVictimTree *self, FlgId node)
{
  self->is_updating = TRUE;
  gtk_single_selection_set_selected (self->selection, node != FLG_NONE ? open_way (self, node)
                                                                       : GTK_INVALID_LIST_POSITION);
  self->is_updating = FALSE;
  scroll_to_selection (self);
}

FlgId
flg_victim_tree_get_selected (FlgVictimTree *self)
{
  return get_node (gtk_single_selection_get_selected_item (self->selection));
}

void
flg_victim_tree_set_cause (FlgVictimTree *self, FlgInvalidations *invalidations,
                           const FlgCause *cause)
{
  g_autoptr (GtkTreeListModel) model = NULL;

  if (cause == self->cause)
    return;

  /* The model keeps the invalidations alive. */
  gtk_single_selection_set_model (self->selection, NULL);
  self->invalidations = invalidations;
  self->cause = cause;
  if (cause == NULL)
    return;

  model = gtk_tree_list_model_new (list_children (invalidations, cause->node), FALSE, FALSE,
                                   open_row, flg_invalidations_ref (invalidations),
                                   (GDestroyNotify) flg_invalidations_unref);
  gtk_column_view_column_set_visible (self->columns[COLUMN_TIME],
                                      invalidations->time_metric != NULL);
  gtk_single_selection_set_model (self->selection, G_LIST_MODEL (model));
  if (cause->caller != FLG_NONE)
    open_way (self, cause->caller + 1);
}

static void
on_selection_changed (FlgVictimTree *self)
{
  FlgId node = flg_victim_tree_get_selected (self);

  if (!self->is_updating && node != FLG_NONE)
    g_signal_emit (self, selected_signal, 0, node);
}

static void
on_activate (FlgVictimTree *self)
{
  on_selection_changed (self);
  g_signal_emit (self, activated_signal, 0);
}

/* The focus rests on the row, and so never reaches the keys of its expander. */
static gboolean
on_key_pressed (FlgVictimTree *self, guint key)
{
  GtkTreeListRow *row = gtk_single_selection_get_selected_item (self->selection);

  if (row == NULL || (key != GDK_KEY_Left && key != GDK_KEY_Right))
    return FALSE;
  gtk_tree_list_row_set_expanded (row, key == GDK_KEY_Right);
  return TRUE;
}

static void
on_setup (GObject *factory, GtkListItem *item, FlgVictimTree *self)
{
  const FlgColumnSpec *spec = g_object_get_data (factory, "spec");
  GtkWidget *cell = flg_cell_new (spec, self->columns[spec->id], self);

  if (spec->id == COLUMN_NAME)
    {
      gtk_widget_set_hexpand (cell, TRUE);
      cell = g_object_new (GTK_TYPE_TREE_EXPANDER, "child", cell, "focusable", FALSE, NULL);
    }
  gtk_list_item_set_child (item, cell);
}

static void
show_row (GtkListItem *item, GtkTreeListRow *row)
{
  GtkWidget *cell = gtk_list_item_get_child (item);

  if (GTK_IS_TREE_EXPANDER (cell))
    {
      gtk_tree_expander_set_list_row (GTK_TREE_EXPANDER (cell), row);
      cell = gtk_tree_expander_get_child (GTK_TREE_EXPANDER (cell));
    }
  flg_cell_set_row (FLG_CELL (cell), get_node (row));
}

static void
on_bind (GObject *factory, GtkListItem *item)
{
  show_row (item, gtk_list_item_get_item (item));
}

static void
on_unbind (GObject *factory, GtkListItem *item)
{
  show_row (item, NULL);
}

static void
add_column (FlgVictimTree *self, const FlgColumnSpec *spec)
{
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();
  g_autoptr (GtkColumnViewColumn) column = gtk_column_view_column_new (_ (spec->title), factory);

  self->columns[spec->id] = column;
  g_object_set_data (G_OBJECT (factory), "spec", (gpointer) spec);
  g_signal_connect (factory, "setup", G_CALLBACK (on_setup), self);
  g_signal_connect (factory, "bind", G_CALLBACK (on_bind), NULL);
  g_signal_connect (factory, "unbind", G_CALLBACK (on_unbind), NULL);
  gtk_column_view_column_set_expand (column, spec->id == COLUMN_NAME);
  gtk_column_view_append_column (self->view, column);
  if (spec->id != COLUMN_NAME)
    flg_compat_align_last_title (self->view);
}

static void
flg_victim_tree_class_init (FlgVictimTreeClass *klass)
{
  GType type = G_TYPE_FROM_CLASS (klass);

  selected_signal = g_signal_new ("node-selected", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                  G_TYPE_NONE, 1, G_TYPE_UINT);
  activated_signal =
      g_signal_new ("node-activated", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
flg_victim_tree_init (FlgVictimTree *self)
{
  GtkEventController *keys = gtk_event_controller_key_new ();

  self->selection =
      g_object_new (GTK_TYPE_SINGLE_SELECTION, "autoselect", FALSE, "can-unselect", TRUE, NULL);
  self->view = GTK_COLUMN_VIEW (gtk_column_view_new (GTK_SELECTION_MODEL (self->selection)));
  gtk_column_view_set_reorderable (self->view, FALSE);
  gtk_widget_add_css_class (GTK_WIDGET (self->view), "data-table");
  gtk_widget_add_css_class (GTK_WIDGET (self->view), "victims");
  for (guint i = 0; i < N_COLUMNS; i++)
    add_column (self, &specs[i]);

  g_signal_connect_object (self->selection, "selection-changed", G_CALLBACK (on_selection_changed),
                           self, G_CONNECT_SWAPPED);
  g_signal_connect_swapped (self->view, "activate", G_CALLBACK (on_activate), self);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key_pressed), self);
  g_signal_connect_after (self, "map", G_CALLBACK (scroll_to_selection), NULL);
  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  gtk_widget_add_controller (GTK_WIDGET (self), keys);
  adw_bin_set_child (ADW_BIN (self),
                     g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", self->view, NULL));
}
