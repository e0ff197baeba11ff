/* A FlgTable of the document as a sortable list, linked to the selection both ways. */

#pragma once

#include "flg-pane.h"
#include "flg-table-view.h"

G_BEGIN_DECLS

#define FLG_TYPE_FRAME_TABLE (flg_frame_table_get_type ())
G_DECLARE_FINAL_TYPE (FlgFrameTable, flg_frame_table, FLG, FRAME_TABLE, FlgPane)

/* With the property "by-specializations" it lists methods and their number of specializations;
 * otherwise, the document's main table. A search leaves only the frames that match. */

G_END_DECLS
