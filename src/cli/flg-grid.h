/* Aligned columns of text, which fit a terminal and are whole in a pipe. */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

typedef enum
{
  FLG_CELL_TEXT,
  FLG_CELL_NUMBER, /* aligned to the right */
  FLG_CELL_NAME,   /* folded to the room that is left; at most one column */
  FLG_CELL_PATH,   /* on a terminal only its last part, and nothing where room is short */
} FlgCellKind;

typedef struct _FlgGrid FlgGrid;

FlgGrid *flg_grid_new (void);
void flg_grid_free (FlgGrid *self);

/* Columns come before cells. Either all have a @heading or none has. */
void flg_grid_add_column (FlgGrid *self, FlgCellKind kind, const char *heading);

/* Cells come row by row. NULL is an empty cell. */
void flg_grid_add (FlgGrid *self, const char *text);
void flg_grid_take (FlgGrid *self, char *text);

void flg_grid_print (FlgGrid *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FlgGrid, flg_grid_free)

G_END_DECLS
