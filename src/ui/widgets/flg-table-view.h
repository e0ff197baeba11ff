/* A list of rows that are only ids, which stays smooth at a million of them.
 *
 * Signals:
 *   row-selected (guint), row-activated (guint)   by the user
 *   sort-changed                                  the owner then sorts, and sets the rows again
 */

#pragma once

#include <adwaita.h>

#include "flg-cell.h"

G_BEGIN_DECLS

#define FLG_TYPE_TABLE_VIEW (flg_table_view_get_type ())
G_DECLARE_FINAL_TYPE (FlgTableView, flg_table_view, FLG, TABLE_VIEW, AdwBin)

/* @specs must stay valid. */
void flg_table_view_add_columns (FlgTableView *self, const FlgColumnSpec *specs, guint n_specs,
                                 gpointer owner);

/* A column without a title, of widgets whose items are FlgRowItems. It takes @factory. */
void flg_table_view_add_widget_column (FlgTableView *self, GtkListItemFactory *factory);

/* A column that yields shows only while the names have room, or the rows are sorted by it. */
void flg_table_view_show_column (FlgTableView *self, int id, gboolean visible);
void flg_table_view_set_comparing (FlgTableView *self, gboolean is_comparing);

/* @text stands in place of the rows, should there be none. */
void flg_table_view_set_placeholder (FlgTableView *self, const char *text);

/* Says that a search is the reason, should there be no rows. */
void flg_table_view_set_searching (FlgTableView *self, gboolean is_searching);

/* For rows that are links. The selection then follows the pointer. */
void flg_table_view_activate_on_click (FlgTableView *self);

void flg_table_view_set_sort (FlgTableView *self, int id);
int flg_table_view_get_sort (FlgTableView *self);

/* Returns the rows from 0 to before @n_rows. */
GArray *flg_table_view_new_rows (guint n_rows);

/* Returns those of @rows that @keeps admits. It takes the reference to @rows. */
GArray *flg_table_view_filter_rows (GArray *rows, gboolean (*keeps) (FlgId row, gpointer data),
                                    gpointer data);

/* @rows holds FlgId, largest figures or first names first; the view reverses them if asked to. It
 * may be NULL. The view goes to the top, with nothing selected. */
void flg_table_view_set_rows (FlgTableView *self, GArray *rows);
guint flg_table_view_count_rows (FlgTableView *self);

/* As flg_table_view_set_rows(), but it keeps the scrolling, and the selection if it is listed. */
void flg_table_view_update_rows (FlgTableView *self, GArray *rows);

/* Has the cells ask for their content again, and keeps the selection and the scrolling. */
void flg_table_view_refresh (FlgTableView *self);

/* Selects @row, which may be FLG_NONE, and scrolls to it, without a signal. */
void flg_table_view_select (FlgTableView *self, FlgId row);
FlgId flg_table_view_get_selected (FlgTableView *self);
void flg_table_view_scroll_to_top (FlgTableView *self);

/* Selects @row as the user would, and the focus follows. FLG_NONE changes nothing. */
void flg_table_view_go_to (FlgTableView *self, FlgId row);

/* A list grows over a few frames. Scrolling waits for a frame that has its row, and until then no
 * row takes the focus. */
gboolean flg_table_view_is_settled (FlgTableView *self);

/* For rows whose selection selects a frame in the document. */
void flg_table_view_add_frame_menu (FlgTableView *self);

G_END_DECLS
