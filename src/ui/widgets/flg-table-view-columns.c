/* The columns of a table: which of them fit, and which one sorts the rows. */

#include "config.h"

#include <glib/gi18n.h>

#include "flg-compat.h"
#include "flg-table-view-private.h"

#define ROOMY_NAME_CHARS 24

/* As in the style sheet, on both sides together, with the theme's border. */
#define CELL_PADDING 7

/* GTK 4.8 cannot be asked which column is sorted. So each column's sorter only says who it is, and
 * the sign that comes out of the view's sorter gives the direction. */
static int
identify_column (gconstpointer a, gconstpointer b, gpointer data)
{
  const FlgTableColumn *column = data;

  column->view->sorted = column;
  return GTK_ORDERING_SMALLER;
}

static gboolean
holds_figures (const FlgTableColumn *column)
{
  return column->spec->n_chars > 0;
}

static void
on_sorter_changed (FlgTableView *self, GtkSorterChange change, GtkSorter *sorter)
{
  const FlgTableColumn *previous = self->sorted;
  gboolean is_descending = gtk_sorter_compare (sorter, self, self->list) == GTK_ORDERING_LARGER;

  if (self->is_updating)
    return;

  /* GTK starts every column ascending, but of figures one wants the largest. */
  if (self->sorted != previous)
    flg_table_view_set_sort (self, self->sorted->spec->id);
  else
    self->reversed = is_descending != holds_figures (self->sorted);
  g_signal_emit_by_name (self, "sort-changed");
}

static void
update_cell (GtkListItem *item)
{
  GtkWidget *cell = gtk_list_item_get_child (item);

  if (cell != NULL)
    flg_cell_set_row (FLG_CELL (cell), flg_row_item_get_row (gtk_list_item_get_item (item)));
}

static void queue_fit (FlgTableView *self);

/* Counts are exact, so no width suits them all, and a figure that is cut would mislead. */
static void
on_figure_measured (FlgTableColumn *column, int width)
{
  if (width > column->widest_figure || column->has_new_rows)
    {
      column->widest_figure = width;
      column->has_new_rows = FALSE;
      queue_fit (column->view);
    }
}

static void
on_rearranged (FlgTableColumn *column)
{
  column->has_new_rows = TRUE;
}

static void
on_setup (FlgTableColumn *column, GtkListItem *item)
{
  GtkWidget *cell = flg_cell_new (column->spec, column->widget, column->view->owner);

  gtk_list_item_set_child (item, cell);
  g_signal_connect_swapped (cell, "figure-measured", G_CALLBACK (on_figure_measured), column);
  g_signal_connect_object (column->view->list, "rearranged", G_CALLBACK (update_cell), item,
                           G_CONNECT_SWAPPED);
}

static void
on_bind (GtkListItemFactory *factory, GtkListItem *item)
{
  update_cell (item);
}

static void
add_column (FlgTableView *self, const FlgColumnSpec *spec)
{
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();
  g_autoptr (GtkColumnViewColumn) widget = gtk_column_view_column_new (_ (spec->title), factory);
  FlgTableColumn *column = g_new (FlgTableColumn, 1);

  *column = (FlgTableColumn){ self, spec, widget, TRUE };
  g_ptr_array_add (self->columns, column);
  g_signal_connect_swapped (factory, "setup", G_CALLBACK (on_setup), column);
  g_signal_connect (factory, "bind", G_CALLBACK (on_bind), NULL);
  g_signal_connect_swapped (self->list, "rearranged", G_CALLBACK (on_rearranged), column);

  if (spec->is_sortable)
    {
      g_autoptr (GtkSorter) sorter =
          GTK_SORTER (gtk_custom_sorter_new (identify_column, column, NULL));

      gtk_column_view_column_set_sorter (widget, sorter);
    }
  gtk_column_view_column_set_expand (widget, spec->n_chars == 0);
  gtk_column_view_append_column (self->column_view, widget);
  if (holds_figures (column))
    flg_compat_align_last_title (self->column_view);
}

void
flg_table_view_add_columns (FlgTableView *self, const FlgColumnSpec *specs, guint n_specs,
                            gpointer owner)
{
  self->owner = owner;
  for (guint i = 0; i < n_specs; i++)
    add_column (self, &specs[i]);
}

void
flg_table_view_add_widget_column (FlgTableView *self, GtkListItemFactory *factory)
{
  g_autoptr (GtkColumnViewColumn) column = gtk_column_view_column_new (NULL, factory);

  gtk_column_view_append_column (self->column_view, column);
}

static FlgTableColumn *
find_column (FlgTableView *self, int id)
{
  for (guint i = 0; i < self->columns->len; i++)
    {
      FlgTableColumn *column = g_ptr_array_index (self->columns, i);

      if (column->spec->id == id)
        return column;
    }
  g_return_val_if_reached (g_ptr_array_index (self->columns, 0));
}

/* Returns the room that it takes. */
static int
size_column (const FlgTableColumn *column)
{
  int usual =
      flg_cell_measure_chars (GTK_WIDGET (column->view->column_view),
                              holds_figures (column) ? column->spec->n_chars : ROOMY_NAME_CHARS);
  int width = MAX (usual, column->widest_figure) + CELL_PADDING;

  gtk_column_view_column_set_fixed_width (column->widget,
                                          column->widest_figure > usual ? width : -1);
  return width;
}

static guint
get_rank (const FlgTableColumn *column)
{
  return column != column->view->sorted ? column->spec->yields : 0;
}

static void
fit_columns (FlgTableView *self)
{
  int room = gtk_widget_get_width (GTK_WIDGET (self));

  for (guint rank = 0, n_done = 0; n_done < self->columns->len; rank++)
    for (guint i = 0; i < self->columns->len; i++)
      {
        const FlgTableColumn *column = g_ptr_array_index (self->columns, i);

        if (get_rank (column) != rank)
          continue;
        n_done++;
        if (column->is_wanted)
          room -= size_column (column);
        gtk_column_view_column_set_visible (column->widget,
                                            column->is_wanted && (rank == 0 || room >= 0));
      }
}

static gboolean
fit_when_idle (gpointer self)
{
  FLG_TABLE_VIEW (self)->fit_idle = 0;
  fit_columns (self);
  return G_SOURCE_REMOVE;
}

/* A new width comes during layout, when columns must not change. */
static void
queue_fit (FlgTableView *self)
{
  if (self->fit_idle == 0)
    self->fit_idle = g_idle_add_full (G_PRIORITY_HIGH, fit_when_idle, self, NULL);
}

void
flg_table_view_show_column (FlgTableView *self, int id, gboolean visible)
{
  FlgTableColumn *column = find_column (self, id);

  /* Fitting at once would show and hide the others as their neighbours change one by one. */
  column->is_wanted = visible;
  if (!visible || get_rank (column) == 0)
    gtk_column_view_column_set_visible (column->widget, visible);
  queue_fit (self);
}

void
flg_table_view_set_comparing (FlgTableView *self, gboolean is_comparing)
{
  for (guint i = 0; i < self->columns->len; i++)
    {
      const FlgTableColumn *column = g_ptr_array_index (self->columns, i);

      if (column->spec->compared_title != NULL)
        gtk_column_view_column_set_title (
            column->widget, _ (is_comparing ? column->spec->compared_title : column->spec->title));
    }
}

void
flg_table_view_set_sort (FlgTableView *self, int id)
{
  const FlgTableColumn *column = find_column (self, id);

  self->is_updating = TRUE;
  /* GTK 4.8 leaves the old column's arrow behind unless it is cleared first. */
  gtk_column_view_sort_by_column (self->column_view, NULL, GTK_SORT_ASCENDING);
  gtk_column_view_sort_by_column (self->column_view, column->widget,
                                  holds_figures (column) ? GTK_SORT_DESCENDING
                                                         : GTK_SORT_ASCENDING);
  self->reversed = FALSE;
  self->is_updating = FALSE;
  queue_fit (self);
}

int
flg_table_view_get_sort (FlgTableView *self)
{
  return self->sorted->spec->id;
}

/* Sorts as a click on the next title would. GTK 4.8 gives the titles no focus. */
static gboolean
sort_by_next (GtkWidget *widget, GVariant *arguments, gpointer unused)
{
  FlgTableView *self = FLG_TABLE_VIEW (widget);
  const FlgTableColumn *column;
  guint index;

  if (!g_ptr_array_find (self->columns, self->sorted, &index))
    return FALSE;
  do
    column = g_ptr_array_index (self->columns, ++index % self->columns->len);
  while (column != self->sorted && !(column->spec->is_sortable && column->is_wanted));

  flg_table_view_set_sort (self, column->spec->id);
  g_signal_emit_by_name (self, "sort-changed");
  return TRUE;
}

static gboolean
reverse_sort (GtkWidget *widget, GVariant *arguments, gpointer unused)
{
  FlgTableView *self = FLG_TABLE_VIEW (widget);

  if (self->sorted == NULL)
    return FALSE;
  gtk_column_view_sort_by_column (
      self->column_view, self->sorted->widget,
      holds_figures (self->sorted) == self->reversed ? GTK_SORT_DESCENDING : GTK_SORT_ASCENDING);
  return TRUE;
}

void
flg_table_view_add_sort_keys (GtkWidgetClass *klass)
{
  gtk_widget_class_add_binding (klass, GDK_KEY_s, 0, sort_by_next, NULL);
  gtk_widget_class_add_binding (klass, GDK_KEY_s, GDK_SHIFT_MASK, reverse_sort, NULL);
}

void
flg_table_view_init_columns (FlgTableView *self, GtkScrolledWindow *scroller)
{
  self->columns = g_ptr_array_new_with_free_func (g_free);
  g_signal_connect_object (gtk_column_view_get_sorter (self->column_view), "changed",
                           G_CALLBACK (on_sorter_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (gtk_scrolled_window_get_hadjustment (scroller), "notify::page-size",
                           G_CALLBACK (queue_fit), self, G_CONNECT_SWAPPED);
}
