/* A cell of a FlgTableView. GTK binds some 200 rows at a time, so a cell asks for its text only
 * once it is on screen, and then knows how far to fold it. It draws the text itself, since making
 * a GtkInscription for each cell doubles the stall of a change of view.
 *
 * Signals:
 *   figure-measured (int)   during layout, with the width that its figure needs
 */

#pragma once

#include <gtk/gtk.h>

#include "flg-types.h"

G_BEGIN_DECLS

typedef enum
{
  FLG_EXPANDER_NONE,
  FLG_EXPANDER_CLOSED,
  FLG_EXPANDER_OPEN,
} FlgExpander;

/* The cell frees the strings. */
typedef struct
{
  char *text;
  char *note;         /* dimmed, after the text */
  double bar;         /* from -1 to 1 */
  gboolean is_change; /* the bar shows its sign */
  gboolean is_match;

  /* In the column of a tree. A click on the expander activates "tree.toggle" with the row. */
  guint depth;
  FlgExpander expander;
} FlgCellContent;

typedef struct
{
  const char *title; /* untranslated */
  void (*describe) (gpointer owner, FlgId row, int id, FlgCellContent *content);
  int id;        /* for @describe, and for sorting */
  guint n_chars; /* the least width of figures; 0 for names, which take the room that is left */
  gboolean is_sortable;
  gboolean is_tree;
  guint yields; /* above 0, it gives its room to the names where they lack it; the highest first */
  const char *compared_title; /* (nullable): untranslated, in place of @title while comparing */
} FlgColumnSpec;

#define FLG_TYPE_CELL (flg_cell_get_type ())
G_DECLARE_FINAL_TYPE (FlgCell, flg_cell, FLG, CELL, GtkWidget)

/* A screen reader says the title of @column, which the cell does not keep alive. */
GtkWidget *flg_cell_new (const FlgColumnSpec *spec, GtkColumnViewColumn *column, gpointer owner);
void flg_cell_set_row (FlgCell *self, FlgId row);
FlgId flg_cell_get_row (FlgCell *self);
gboolean flg_cell_cuts_figure (FlgCell *self);

/* The width of a cell of figures in the font of @widget. */
int flg_cell_measure_chars (GtkWidget *widget, guint n_chars);

G_END_DECLS
