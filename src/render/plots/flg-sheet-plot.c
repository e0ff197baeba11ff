#include "config.h"

#include "flg-sheet-plot.h"

#include <glib/gi18n.h>
#include <math.h>

#define LINE_PADDING 4
#define COLUMN_SPACING 18
#define MIN_TEXT_WIDTH 60

static double
measure_column (const FlgSheetPlot *self, FlgPen *pen, guint column)
{
  double widest = 0;

  for (guint line = 0; line < flg_sheet_count_lines (self->sheet); line++)
    widest = fmax (widest,
                   flg_pen_set_text (pen, flg_sheet_get (self->sheet, line, column), self->width));
  return widest + 1;
}

/* Cuts the widest text first, so that short ones stay whole. Returns what is still lacking. */
static int
shrink_texts (FlgSheetPlot *self, int excess)
{
  for (; excess > 0; excess--)
    {
      guint widest = 0;

      for (guint column = 1; column < self->sheet->n_columns; column++)
        if (!flg_sheet_is_number (self->sheet, column)
            && self->widths[column] > self->widths[widest])
          widest = column;
      if (self->widths[widest] <= MIN_TEXT_WIDTH)
        break;
      self->widths[widest]--;
    }
  return excess;
}

gboolean
flg_sheet_plot_lay_out (FlgSheetPlot *self, FlgPen *pen, const FlgSheet *sheet, double indent,
                        double width, GError **error)
{
  double excess = indent - COLUMN_SPACING - width;
  int n_lacking;

  g_return_val_if_fail (sheet->n_columns <= FLG_SHEET_MAX_COLUMNS, FALSE);

  *self = (FlgSheetPlot){ sheet, width, pen->line_height + 2 * LINE_PADDING, LINE_PADDING,
                          .end = indent };
  for (guint column = 0; column < sheet->n_columns; column++)
    {
      self->widths[column] = measure_column (self, pen, column);
      excess += self->widths[column] + COLUMN_SPACING;
    }

  n_lacking = shrink_texts (self, (int) ceil (excess));
  for (guint column = 0; column < sheet->n_columns; column++)
    {
      self->starts[column] = self->end;
      self->end += self->widths[column] + COLUMN_SPACING;
    }
  return n_lacking <= 0
         || flg_fail (error, FLG_ERROR_USAGE, _ ("The table needs a picture %d pixels wider"),
                      n_lacking);
}

int
flg_sheet_plot_get_height (const FlgSheetPlot *self)
{
  return (int) flg_sheet_count_lines (self->sheet) * self->line_height;
}

void
flg_sheet_plot_paint (const FlgSheetPlot *self, cairo_t *cr, FlgPen *pen)
{
  const FlgPalette *palette = pen->palette;

  for (guint line = 0; line < flg_sheet_count_lines (self->sheet); line++)
    {
      double y = (double) line * self->line_height;

      for (guint column = 0; column < self->sheet->n_columns; column++)
        {
          gboolean is_number = flg_sheet_is_number (self->sheet, column);
          double room = self->widths[column];
          double used = flg_pen_set_text (pen, flg_sheet_get (self->sheet, line, column), room);

          flg_pen_show_text (
              pen, cr, self->starts[column] + (is_number ? room - used : 0), y + self->text_y,
              line > 0 && (is_number || column == 0) ? palette->text : palette->dim_text);
        }
      flg_fill_rect (cr, (FlgRect){ 0, y + self->line_height - 1, self->width, 1 },
                     line == 0 ? palette->rule : palette->grid);
    }
}
