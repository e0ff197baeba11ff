#include "config.h"

#include "flg-page.h"

#include <glib/gi18n.h>

#include "flg-axis.h"
#include "flg-caption.h"
#include "flg-legend.h"
#include "flg-zoom.h"

#define FONT "Adwaita Sans, Cantarell, Sans 12px"
#define MARGIN 20
#define SPACING 12
#define CUT_MARK_HEIGHT 8

/* A fitted height takes in a row that covers this share of what the first row does. Thin boxes
 * count only in the first rows, so that a deep haze of them does not fill the picture. */
#define MIN_ROW_COVERAGE 0.025
#define MIN_BOX_WIDTH 6
#define ROWS_WITH_THIN_BOXES 24
#define MAX_FITTED_ROWS 100

/* So few rows are not worth a cut. */
#define SPARE_ROWS 4

struct _FlgPage
{
  const FlgImageOptions *options;
  FlgColors *colors;
  FlgMatches *matches;
  FlgPen *pen, *title_pen, *subtitle_pen;
  char *title, *subtitle;

  FlgScene scene;
  FlgViewport viewport;
  guint n_rows, n_cut_rows;
  int cut_y, graph_y, legend_y, height;
};

/* Its settings are its own, so that the desktop's do not change the picture. */
static PangoContext *
create_context (void)
{
  PangoContext *context = pango_font_map_create_context (pango_cairo_font_map_get_default ());
  PangoFontDescription *font = pango_font_description_from_string (FONT);
  cairo_font_options_t *options = cairo_font_options_create ();

  cairo_font_options_set_antialias (options, CAIRO_ANTIALIAS_GRAY);
  cairo_font_options_set_hint_style (options, CAIRO_HINT_STYLE_SLIGHT);
  cairo_font_options_set_hint_metrics (options, CAIRO_HINT_METRICS_OFF);
  pango_cairo_context_set_font_options (context, options);
  pango_context_set_font_description (context, font);
  cairo_font_options_destroy (options);
  pango_font_description_free (font);
  return context;
}

/* How many pixels the boxes that count cover. The scale must not change the answer. */
static int
measure_row (const FlgPage *self, guint row)
{
  g_autoptr (GArray) boxes = g_array_new (FALSE, FALSE, sizeof (FlgBox));
  FlgViewport viewport = self->viewport;
  int covered = 0;

  viewport.scale = 1;
  flg_layout_add_row (self->scene.tree, &viewport, self->options->skip_levels + row, boxes);
  for (guint i = 0; i < boxes->len; i++)
    {
      const FlgBox *box = &g_array_index (boxes, FlgBox, i);

      if (row < ROWS_WITH_THIN_BOXES || box->right - box->left >= MIN_BOX_WIDTH)
        covered += box->right - box->left;
    }
  return covered;
}

/* A few thin spikes must not leave the picture mostly empty. */
static guint
fit_rows (const FlgPage *self, guint n_available)
{
  double least = n_available > 0 ? MIN_ROW_COVERAGE * measure_row (self, 0) : 0;
  guint n_rows = self->options->min_levels;

  while (n_rows < MIN (n_available, MAX_FITTED_ROWS) && measure_row (self, n_rows) >= least)
    n_rows++;
  return n_rows + SPARE_ROWS >= n_available ? n_available : n_rows;
}

static int
measure_cut (const FlgPage *self)
{
  return self->n_cut_rows > 0 ? CUT_MARK_HEIGHT + self->pen->line_height : 0;
}

/* Stacks the parts from top to bottom around a graph of the viewport's height. */
static void
place_parts (FlgPage *self)
{
  gboolean icicle = self->options->icicle;
  int axis = flg_axis_measure (self->pen), cut = measure_cut (self);
  int y = MARGIN;

  if (*self->title)
    y += self->title_pen->line_height + self->subtitle_pen->line_height + SPACING;
  self->graph_y = y + (icicle ? axis : cut);
  self->cut_y = icicle ? self->graph_y + (int) self->viewport.height : y;
  self->legend_y = y + axis + cut + (int) self->viewport.height + SPACING;
  self->height =
      self->legend_y + flg_legend_measure (self->pen, &self->scene, self->viewport.width) + MARGIN;
}

static void
set_rows (FlgPage *self, guint n_rows, guint n_available)
{
  self->n_rows = n_rows;
  self->n_cut_rows = n_available - n_rows;
  self->viewport.height = MAX (n_rows, 1) * self->viewport.row_height;
  place_parts (self);
}

static gboolean
fill_height (FlgPage *self, guint n_available, GError **error)
{
  int height = self->options->height;

  set_rows (self, n_available, n_available);
  if (self->height <= height)
    {
      self->viewport.height += height - self->height;
      place_parts (self);
      return TRUE;
    }

  set_rows (self, MIN (1, n_available), n_available);
  if (self->height > height)
    {
      g_set_error (error, FLG_ERROR, FLG_ERROR_USAGE,
                   _ ("A height of %d leaves no room for the graph; it needs at least %d"), height,
                   self->height);
      return FALSE;
    }
  set_rows (self, 1 + (height - self->height) / self->pen->row_height, n_available);
  self->height = height;
  return TRUE;
}

static gboolean
lay_out (FlgPage *self, GError **error)
{
  const FlgImageOptions *options = self->options;
  const FlgTree *tree = self->scene.tree;
  FlgViewport *viewport = &self->viewport;
  guint n_depths, n_skipped = options->skip_levels;

  *viewport = (FlgViewport){
    .end = (double) MAX (tree->extent, 1),
    .width = options->width - 2 * MARGIN,
    .row_height = self->pen->row_height,
    .scroll = (double) n_skipped * self->pen->row_height,
    .scale = options->scale,
    .icicle = options->icicle,
  };
  if (options->zoom
      && !flg_zoom_parse (options->zoom, tree, &viewport->start, &viewport->end, error))
    return FALSE;

  n_depths = flg_layout_count_depths (tree, viewport->start, viewport->end);
  if (n_skipped > 0 && n_skipped >= n_depths)
    {
      g_set_error (error, FLG_ERROR, FLG_ERROR_USAGE,
                   _ ("No level is left to draw: the graph’s depth is %u"), n_depths);
      return FALSE;
    }

  if (options->height > 0)
    return fill_height (self, n_depths - n_skipped, error);
  set_rows (self, fit_rows (self, n_depths - n_skipped), n_depths - n_skipped);
  return TRUE;
}

FlgPage *
flg_page_new (FlgTree *tree, const FlgImageOptions *options, const char *source_name,
              GCancellable *cancellable, GError **error)
{
  PangoContext *context = create_context ();
  g_autoptr (FlgPage) self = g_new0 (FlgPage, 1);

  self->options = options;
  self->pen = flg_pen_new (context, 1, PANGO_WEIGHT_NORMAL, options->dark);
  self->title_pen = flg_pen_new (context, 1.6, PANGO_WEIGHT_BOLD, options->dark);
  self->subtitle_pen = flg_pen_new (context, 1.1, PANGO_WEIGHT_NORMAL, options->dark);
  g_object_unref (context);
  self->title = g_utf8_make_valid (options->title ? options->title : source_name, -1);
  self->colors = flg_colors_new (tree, options->color);

  if (options->matches && options->matches->tree == tree)
    self->matches = flg_matches_ref (options->matches);
  else if (options->highlight)
    {
      self->matches = flg_matches_new_for_pattern (tree, options->highlight, cancellable, error);
      if (!self->matches)
        return NULL;
    }

  self->scene = (FlgScene){ tree, self->colors, options->labels, self->matches };
  if (!lay_out (self, error))
    return NULL;
  self->subtitle = flg_caption_describe (&self->scene, &self->viewport);
  return g_steal_pointer (&self);
}

void
flg_page_free (FlgPage *self)
{
  g_clear_pointer (&self->matches, flg_matches_unref);
  flg_colors_free (self->colors);
  flg_pen_free (self->pen);
  flg_pen_free (self->title_pen);
  flg_pen_free (self->subtitle_pen);
  g_free (self->title);
  g_free (self->subtitle);
  g_free (self);
}

int
flg_page_get_height (const FlgPage *self)
{
  return self->height;
}

guint
flg_page_count_cut_levels (const FlgPage *self)
{
  return self->n_cut_rows;
}

static void
paint_heading (FlgPage *self, cairo_t *cr)
{
  const FlgPalette *palette = self->pen->palette;

  flg_pen_set_text (self->title_pen, self->title, self->viewport.width);
  flg_pen_show_text (self->title_pen, cr, 0, 0, palette->text);
  flg_pen_set_text (self->subtitle_pen, self->subtitle, self->viewport.width);
  flg_pen_show_text (self->subtitle_pen, cr, 0, self->title_pen->line_height, palette->dim_text);
}

/* Dots go on from every stack that the cut ends, and a note says how far. */
static void
paint_cut (FlgPage *self, cairo_t *cr)
{
  const FlgViewport *viewport = &self->viewport;
  FlgPen *pen = self->pen;
  FlgRgb color = pen->palette->dim_text;
  g_autoptr (GArray) boxes = g_array_new (FALSE, FALSE, sizeof (FlgBox));
  g_autofree char *note =
      g_strdup_printf (ngettext ("Dotted stacks go on for %u more level",
                                 "Dotted stacks go on for up to %u more levels", self->n_cut_rows),
                       self->n_cut_rows);
  double marks_y = viewport->icicle ? 1 : pen->line_height + 1;
  int free_x = 0;
  double note_width = flg_pen_set_text (pen, note, viewport->width);

  flg_pen_show_text (pen, cr, viewport->width - note_width, viewport->icicle ? CUT_MARK_HEIGHT : 0,
                     color);
  flg_layout_add_row (self->scene.tree, viewport, self->options->skip_levels + self->n_rows, boxes);
  for (guint i = 0; i < boxes->len; i++)
    {
      const FlgBox *box = &g_array_index (boxes, FlgBox, i);

      free_x = MAX (free_x, (int) (box->left / viewport->scale));
      for (; free_x < box->right / viewport->scale; free_x += 3)
        for (int y = 0; y < CUT_MARK_HEIGHT - 2; y += 2)
          flg_fill_rect (cr, (FlgRect){ free_x, marks_y + y, 1, 1 }, color);
    }
}

static void
paint_graph (FlgPage *self, cairo_t *cr)
{
  if (self->scene.tree->extent == 0)
    {
      flg_pen_set_text (self->pen, _ ("Nothing in this view has any weight"), self->viewport.width);
      flg_pen_show_text (self->pen, cr, 0, 0, self->pen->palette->text);
      return;
    }
  flg_axis_paint (cr, self->pen, self->scene.tree->metric, &self->viewport);
  flg_paint_boxes (cr, self->pen, &self->scene, &self->viewport);
}

static void
paint_legend (FlgPage *self, cairo_t *cr)
{
  flg_legend_paint (cr, self->pen, &self->scene, self->viewport.width);
}

static void
paint_part (FlgPage *self, cairo_t *cr, int y, void (*paint) (FlgPage *, cairo_t *))
{
  cairo_save (cr);
  cairo_translate (cr, flg_viewport_snap (&self->viewport, MARGIN),
                   flg_viewport_snap (&self->viewport, y));
  paint (self, cr);
  cairo_restore (cr);
}

void
flg_page_paint (FlgPage *self, cairo_t *cr)
{
  if (!self->options->transparent)
    {
      flg_set_source (cr, self->pen->palette->background);
      cairo_paint (cr);
    }
  if (*self->title)
    paint_part (self, cr, MARGIN, paint_heading);
  if (self->n_cut_rows > 0)
    paint_part (self, cr, self->cut_y, paint_cut);
  paint_part (self, cr, self->graph_y, paint_graph);
  if (self->scene.tree->extent > 0)
    paint_part (self, cr, self->legend_y, paint_legend);
}
