/* A font and a palette: what every part of a picture is drawn with. */

#pragma once

#include <pango/pangocairo.h>

#include "flg-layout.h"
#include "flg-palette.h"

G_BEGIN_DECLS

typedef struct
{
  const FlgPalette *palette;
  int line_height, baseline; /* in logical pixels */
  int row_height;            /* of a graph whose boxes have this font */
  double char_width;         /* roughly */

  /*< private >*/
  PangoLayout *layout;       /* of the text last set, and one of the following */
  PangoLayout *ellipsizing;  /* for any text */
  GHashTable *whole_layouts; /* by their text */
} FlgPen;

/* The font is that of @context, @size times as large. */
FlgPen *flg_pen_new (PangoContext *context, double size, PangoWeight weight, FlgLook look);
void flg_pen_free (FlgPen *self);

/* As flg_pen_new(), with the context and the palette of @other. */
FlgPen *flg_pen_new_from (const FlgPen *other, double size, PangoWeight weight);

/* The height of each of @n_rows rows: the usual one, or more if @room is to spare. */
int flg_pen_fit_rows (const FlgPen *self, guint n_rows, double room);

/* Takes plain text of any length, as one line ellipsized to @max_width. Returns its width. */
double flg_pen_set_text (FlgPen *self, const char *text, double max_width);
gboolean flg_pen_is_cut (FlgPen *self);

/* As flg_pen_set_text(), but it returns 0, with nothing to show, unless all of @text fits. It is
 * far quicker for a text that it has seen lately, as most are from one frame to the next. */
double flg_pen_set_whole_text (FlgPen *self, const char *text, double max_width);

/* Returns at least one line. Each ends at a @separator, and has as much of @text as fits. */
GStrv flg_pen_wrap (FlgPen *self, const char *text, const char *separator, double max_width);

/* How many bytes of the text last set come before the ellipsis; G_MAXSIZE if it is whole. */
gsize flg_pen_count_shown (FlgPen *self);

/* Draws the text last set, with the top left of its line at the point. */
void flg_pen_show_text (FlgPen *self, cairo_t *cr, double x, double y, FlgRgb color);

/* Draws @lines (nullable) downwards from the top of @room, whose height does not matter. Returns
 * where the next would go. */
double flg_pen_show_lines (FlgPen *self, cairo_t *cr, GStrv lines, FlgRect room, FlgRgb color);

void flg_set_source (cairo_t *cr, FlgRgb color);
void flg_fill_rect (cairo_t *cr, FlgRect rect, FlgRgb color);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FlgPen, flg_pen_free)

G_END_DECLS
