/* Draws a sheet with rules between its lines. */

#pragma once

#include "flg-pen.h"
#include "flg-sheet.h"

G_BEGIN_DECLS

#define FLG_SHEET_MAX_COLUMNS 8

typedef struct
{
  const FlgSheet *sheet;
  double width;
  int line_height, text_y;              /* @text_y is from the top of a line */
  double starts[FLG_SHEET_MAX_COLUMNS]; /* of the text in each column */
  double widths[FLG_SHEET_MAX_COLUMNS];
  double end; /* of the last column, with the room that parts it from what follows */
} FlgSheetPlot;

/* Numbers are never cut, and texts share what they leave. The first column begins at @indent. Fails
 * with FLG_ERROR_USAGE if no room is left for that one. @sheet outlives @self. */
gboolean flg_sheet_plot_lay_out (FlgSheetPlot *self, FlgPen *pen, const FlgSheet *sheet,
                                 double indent, double width, GError **error);

int flg_sheet_plot_get_height (const FlgSheetPlot *self);
void flg_sheet_plot_paint (const FlgSheetPlot *self, cairo_t *cr, FlgPen *pen);

G_END_DECLS
