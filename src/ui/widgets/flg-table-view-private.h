#pragma once

#include "flg-row-list.h"
#include "flg-table-view.h"

G_BEGIN_DECLS

typedef struct
{
  FlgTableView *view;
  const FlgColumnSpec *spec;
  GtkColumnViewColumn *widget;
  gboolean is_wanted;
  int widest_figure;     /* of those that have been on screen */
  gboolean has_new_rows; /* so that figure is gone */
} FlgTableColumn;

struct _FlgTableView
{
  AdwBin parent_instance;

  GtkColumnView *column_view;
  GtkLabel *placeholder;
  GtkSingleSelection *selection;
  FlgRowList *list;
  GPtrArray *columns;
  gpointer owner;

  const FlgTableColumn *sorted;
  gboolean reversed;
  gboolean is_updating;
  guint selected_position; /* which GTK may not have an item for yet */
  guint wanted_position, scroll_tick, grow_tick, fit_idle;
};

/* flg-table-view-columns.c */
void flg_table_view_init_columns (FlgTableView *self, GtkScrolledWindow *scroller);
void flg_table_view_add_sort_keys (GtkWidgetClass *klass);

G_END_DECLS
