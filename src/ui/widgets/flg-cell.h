/* A cell of a FlgTableView. GTK binds some 200 rows at a time, so a cell asks for its text only
 * once it is on screen, and then knows how far to fold it. It draws the text itself, since making
 * a GtkInscription for each cell doubles the stall of a change of view. */

#pragma once

#include <gtk/gtk.h>

#include "flg-types.h"

G_BEGIN_DECLS

/* The cell frees the strings. */
typedef struct
{
  char *text;
  char *note; /* dimmed, after the text */
  double bar; /* from 0 to 1 */
} FlgCellContent;

typedef struct
{
  const char *title; /* untranslated */
  void (*describe) (gpointer owner, FlgId row, int id, FlgCellContent *content);
  int id;        /* for @describe, and for sorting */
  guint n_chars; /* the width of figures; 0 for names, which take the room that is left */
  gboolean is_sortable;
} FlgColumnSpec;

#define FLG_TYPE_CELL (flg_cell_get_type ())
G_DECLARE_FINAL_TYPE (FlgCell, flg_cell, FLG, CELL, GtkWidget)

GtkWidget *flg_cell_new (const FlgColumnSpec *spec, gpointer owner);
void flg_cell_set_row (FlgCell *self, FlgId row);
FlgId flg_cell_get_row (FlgCell *self);

G_END_DECLS
