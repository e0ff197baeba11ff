#include "flg-pen.h"

#include "flg-caption.h"

/* The narrowest letters, as a share of the usual width. */
#define NARROW_CHAR 0.4

#define MAX_ROW_GROWTH 2

/* A few screenfuls of boxes. */
#define MAX_WHOLE_LAYOUTS 2048

FlgPen *
flg_pen_new (PangoContext *context, double size, PangoWeight weight, FlgLook look)
{
  static const char sample[] = "getindex(::Vector{Float64}, ::Int64)";
  FlgPen *self = g_new0 (FlgPen, 1);
  PangoFontDescription *font =
      pango_font_description_copy (pango_context_get_font_description (context));
  int width;

  size *= pango_font_description_get_size (font);
  if (pango_font_description_get_size_is_absolute (font))
    pango_font_description_set_absolute_size (font, size);
  else
    pango_font_description_set_size (font, (int) size);
  pango_font_description_set_weight (font, weight);

  self->palette = flg_palette_get (look);
  self->whole_layouts = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, g_object_unref);
  self->layout = self->ellipsizing = pango_layout_new (context);
  pango_layout_set_font_description (self->layout, font);
  pango_layout_set_single_paragraph_mode (self->layout, TRUE);
  pango_layout_set_ellipsize (self->layout, PANGO_ELLIPSIZE_END);
  pango_layout_set_auto_dir (self->layout, FALSE);
  pango_font_description_free (font);

  pango_layout_set_text (self->layout, sample, -1);
  pango_layout_get_pixel_size (self->layout, &width, &self->line_height);
  self->baseline = PANGO_PIXELS (pango_layout_get_baseline (self->layout));
  self->char_width = MAX (1, (double) width / (sizeof sample - 1));
  self->row_height = self->line_height + 3;
  return self;
}

FlgPen *
flg_pen_new_from (const FlgPen *other, double size, PangoWeight weight)
{
  FlgPen *self =
      flg_pen_new (pango_layout_get_context (other->ellipsizing), size, weight, FLG_LOOK_LIGHT);

  self->palette = other->palette;
  return self;
}

void
flg_pen_free (FlgPen *self)
{
  g_hash_table_unref (self->whole_layouts);
  g_object_unref (self->ellipsizing);
  g_free (self);
}

int
flg_pen_fit_rows (const FlgPen *self, guint n_rows, double room)
{
  return (int) CLAMP (room / MAX (n_rows, 1), self->row_height, MAX_ROW_GROWTH * self->row_height);
}

/* Pango takes as long over text that it then leaves out, so it gets no more than could fit. */
static GString *
cut_text (const char *text, gsize max_chars)
{
  GString *line = g_string_new (NULL);

  for (; *text && max_chars > 0; text = g_utf8_next_char (text), max_chars--)
    {
      gunichar c = g_utf8_get_char (text);

      g_string_append_unichar (line, flg_caption_is_plain (c) ? c : ' ');
    }
  return *text ? g_string_append (line, "…") : line;
}

static gsize
count_most_chars (const FlgPen *self, double width)
{
  return (gsize) (MAX (width, 0) / (self->char_width * NARROW_CHAR));
}

double
flg_pen_set_text (FlgPen *self, const char *text, double max_width)
{
  double width = MAX (max_width, 1);
  g_autoptr (GString) line = cut_text (text, count_most_chars (self, width));
  int used;

  self->layout = self->ellipsizing;
  pango_layout_set_text (self->layout, line->str, (int) line->len);
  pango_layout_set_width (self->layout, pango_units_from_double (width));
  pango_layout_get_pixel_size (self->layout, &used, NULL);
  return used;
}

static PangoLayout *
get_whole_layout (FlgPen *self, const char *line)
{
  PangoLayout *layout = g_hash_table_lookup (self->whole_layouts, line);

  if (layout != NULL)
    return layout;
  if (g_hash_table_size (self->whole_layouts) == MAX_WHOLE_LAYOUTS)
    {
      self->layout = self->ellipsizing;
      g_hash_table_remove_all (self->whole_layouts);
    }
  layout = pango_layout_copy (self->ellipsizing);
  pango_layout_set_width (layout, -1);
  pango_layout_set_text (layout, line, -1);
  g_hash_table_insert (self->whole_layouts, (gpointer) pango_layout_get_text (layout), layout);
  return layout;
}

double
flg_pen_set_whole_text (FlgPen *self, const char *text, double max_width)
{
  gsize max_chars = count_most_chars (self, max_width);
  g_autoptr (GString) line = cut_text (text, max_chars);
  PangoLayout *layout;
  int used;

  if ((gsize) g_utf8_strlen (line->str, -1) > max_chars)
    return 0;
  layout = get_whole_layout (self, line->str);
  pango_layout_get_size (layout, &used, NULL);
  if (used > pango_units_from_double (max_width))
    return 0;
  self->layout = layout;
  return PANGO_PIXELS_CEIL (used);
}

gboolean
flg_pen_is_cut (FlgPen *self)
{
  return pango_layout_is_ellipsized (self->layout);
}

GStrv
flg_pen_wrap (FlgPen *self, const char *text, const char *separator, double max_width)
{
  g_auto (GStrv) parts = g_strsplit (text, separator, -1);
  g_autoptr (GStrvBuilder) lines = g_strv_builder_new ();
  g_autoptr (GString) line = g_string_new (parts[0]);

  for (guint i = 1; parts[0] != NULL && parts[i] != NULL; i++)
    {
      g_autofree char *longer = g_strconcat (line->str, separator, parts[i], NULL);

      flg_pen_set_text (self, longer, max_width);
      if (flg_pen_is_cut (self))
        g_strv_builder_add (lines, line->str);
      g_string_assign (line, flg_pen_is_cut (self) ? parts[i] : longer);
    }
  g_strv_builder_add (lines, line->str);
  return g_strv_builder_end (lines);
}

gsize
flg_pen_count_shown (FlgPen *self)
{
  for (GSList *link = pango_layout_get_line_readonly (self->layout, 0)->runs; link != NULL;
       link = link->next)
    {
      const PangoItem *item = ((PangoGlyphItem *) link->data)->item;

      if (item->analysis.flags & PANGO_ANALYSIS_FLAG_IS_ELLIPSIS)
        return item->offset;
    }
  return G_MAXSIZE;
}

void
flg_pen_show_text (FlgPen *self, cairo_t *cr, double x, double y, FlgRgb color)
{
  /* By the baseline, which a taller fallback font does not move. */
  flg_set_source (cr, color);
  cairo_move_to (cr, x, y + self->baseline);
  pango_cairo_show_layout_line (cr, pango_layout_get_line_readonly (self->layout, 0));
  cairo_new_path (cr);
}

double
flg_pen_show_lines (FlgPen *self, cairo_t *cr, GStrv lines, FlgRect room, FlgRgb color)
{
  for (; lines != NULL && *lines != NULL; lines++)
    {
      flg_pen_set_text (self, *lines, room.width);
      flg_pen_show_text (self, cr, room.x, room.y, color);
      room.y += self->line_height;
    }
  return room.y;
}

void
flg_set_source (cairo_t *cr, FlgRgb color)
{
  cairo_set_source_rgb (cr, (color >> 16) / 255.0, ((color >> 8) & 0xff) / 255.0,
                        (color & 0xff) / 255.0);
}

void
flg_fill_rect (cairo_t *cr, FlgRect rect, FlgRgb color)
{
  flg_set_source (cr, color);
  cairo_rectangle (cr, rect.x, rect.y, rect.width, rect.height);
  cairo_fill (cr);
}
