/* A list model over an array of row ids. An item exists only while GTK holds it; GTK's own sort
 * and filter models would create every one.
 *
 * An item stands for a position, and "rearranged" says that the rows behind the items are new.
 * Given new items, GTK would build the widgets of 200 rows again, which stalls the window. */

#pragma once

#include <gio/gio.h>

#include "flg-types.h"

G_BEGIN_DECLS

#define FLG_TYPE_ROW_ITEM (flg_row_item_get_type ())
G_DECLARE_FINAL_TYPE (FlgRowItem, flg_row_item, FLG, ROW_ITEM, GObject)

/* Gives FLG_NONE for NULL. */
FlgId flg_row_item_get_row (FlgRowItem *self);

#define FLG_TYPE_ROW_LIST (flg_row_list_get_type ())
G_DECLARE_FINAL_TYPE (FlgRowList, flg_row_list, FLG, ROW_LIST, GObject)

/* @rows holds FlgId, and may be NULL. */
void flg_row_list_set_rows (FlgRowList *self, GArray *rows, gboolean reversed);

/* The model then has only the first @limit rows as items. G_MAXUINT, the default, is no limit. */
void flg_row_list_set_limit (FlgRowList *self, guint limit);

/* These three reach past the limit. */
guint flg_row_list_count_rows (FlgRowList *self);
FlgId flg_row_list_get_row (FlgRowList *self, guint position); /* or FLG_NONE */

/* Returns the position of @row, or G_MAXUINT. */
guint flg_row_list_find (FlgRowList *self, FlgId row);

G_END_DECLS
