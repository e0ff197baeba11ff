#include "config.h"

#include "flg-page.h"

#include <glib/gi18n.h>
#include <string.h>

#include "flg-caption.h"
#include "flg-change-plot.h"
#include "flg-figure.h"
#include "flg-view-text.h"

#define FONT "Adwaita Sans, Cantarell, Sans 12px"
#define MARGIN 20
#define SPACING 12
#define SUBTITLE_SPACING 4

/* Of a given height, what the totals above a difference may take. */
#define MAX_CHANGE_SHARE 0.25

typedef struct
{
  char *text;
  FlgPen *pen;
  FlgRgb color;
  int y;
} HeadingLine;

struct _FlgPage
{
  const FlgFigureKind *kind;
  FlgFigure *figure;
  FlgPen *title_pen, *subtitle_pen, *caption_pen;
  char *title, *subtitle, *description;
  char *scope;           /* what the view leaves out, or NULL */
  GArray *heading;       /* HeadingLine */
  FlgChangePlot *change; /* NULL unless a graph shows a difference */
  int change_y, figure_y, height;
};

static const FlgFigureKind *const kinds[] = {
  [FLG_IMAGE_GRAPH] = &flg_figure_graph,
  [FLG_IMAGE_TABLE] = &flg_figure_table,
  [FLG_IMAGE_HISTOGRAM] = &flg_figure_histogram,
  [FLG_IMAGE_SCATTER] = &flg_figure_scatter,
  [FLG_IMAGE_PHASES] = &flg_figure_phases,
  [FLG_IMAGE_FINDINGS] = &flg_figure_findings,
  [FLG_IMAGE_BEFORE_AFTER] = &flg_figure_before_after,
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

static void
clear_line (gpointer line)
{
  g_free (((HeadingLine *) line)->text);
}

/* Lines end at a @separator, so that a narrow picture loses no text. */
static void
add_to_heading (FlgPage *self, FlgPen *pen, const char *text, const char *separator, FlgRgb color)
{
  g_auto (GStrv) lines = flg_pen_wrap (pen, text, separator, self->figure->width);

  for (char **line = lines; *line != NULL; line++)
    {
      g_array_append_vals (self->heading,
                           &(HeadingLine){ g_strdup (*line), pen, color, self->figure_y }, 1);
      self->figure_y += pen->line_height;
    }
}

static void
lay_out_heading (FlgPage *self)
{
  const FlgPalette *palette = self->title_pen->palette;
  gboolean has_phrases = strstr (self->title, FLG_CAPTION_SEPARATOR) != NULL;

  self->figure_y = MARGIN;
  if (*self->title)
    add_to_heading (self, self->title_pen, self->title, has_phrases ? FLG_CAPTION_SEPARATOR : " ",
                    palette->text);
  if (*self->subtitle)
    {
      add_to_heading (self, self->subtitle_pen, self->subtitle, " ", palette->text);
      self->figure_y += SUBTITLE_SPACING;
    }
  if (*self->title)
    add_to_heading (self, self->caption_pen, self->figure->caption, FLG_CAPTION_SEPARATOR,
                    palette->dim_text);
  if (*self->title && self->scope != NULL)
    add_to_heading (self, self->caption_pen, self->scope, FLG_CAPTION_SEPARATOR, palette->dim_text);
  if (self->heading->len > 0)
    self->figure_y += SPACING;
}

static gboolean
add_change (FlgPage *self, GCancellable *cancellable, GError **error)
{
  const FlgFigure *figure = self->figure;
  int wanted = figure->options->height, height;

  if (!*self->title || self->kind != &flg_figure_graph || figure->tree->comparison == NULL)
    return TRUE;
  self->change = flg_change_plot_new (figure->tree, figure->pen, figure->width, cancellable, error);
  if (self->change == NULL)
    return FALSE;

  height = flg_change_plot_get_height (self->change) + SPACING;
  self->change_y = self->figure_y;
  if (wanted > 0 && height > wanted * MAX_CHANGE_SHARE)
    g_clear_pointer (&self->change, flg_change_plot_free);
  else
    self->figure_y += height;
  return TRUE;
}

static gboolean
lay_out (FlgPage *self, GCancellable *cancellable, GError **error)
{
  FlgFigure *figure = self->figure;
  int wanted = figure->options->height;
  int room;

  lay_out_heading (self);
  if (!add_change (self, cancellable, error))
    return FALSE;
  room = wanted > 0 ? wanted - self->figure_y - MARGIN : G_MAXINT;
  self->height = self->figure_y + self->kind->fit (figure, room) + MARGIN;
  if (wanted > 0 && self->height > wanted)
    {
      g_set_error (error, FLG_ERROR, FLG_ERROR_USAGE,
                   _ ("A height of %d leaves no room for the graph; it needs at least %d"), wanted,
                   self->height);
      return FALSE;
    }
  self->height = MAX (self->height, wanted);
  return TRUE;
}

static char *
describe (const FlgPage *self)
{
  const FlgFigure *figure = self->figure;
  g_autoptr (GString) text = g_string_new (_ (self->kind->phrase));
  g_autoptr (GString) caption = g_string_new (figure->caption);
  g_autofree char *change = self->change != NULL ? flg_change_plot_describe (self->change) : NULL;

  if (self->scope != NULL)
    g_string_append_printf (caption, ". %s", self->scope);
  g_string_replace (caption, FLG_CAPTION_SEPARATOR, "; ", 0);
  if (*self->title)
    g_string_append_printf (text, ": %s", self->title);
  if (*self->subtitle)
    g_string_append_printf (text, ". %s", self->subtitle);
  if (g_str_has_suffix (text->str, "."))
    g_string_truncate (text, text->len - 1);
  g_string_append_printf (text, ". %s.", caption->str);
  if (change != NULL)
    g_string_append_printf (text, " %s", change);
  if (figure->finding != NULL)
    g_string_append_printf (text, " %s", figure->finding);
  return flg_caption_make_plain (text->str);
}

FlgPage *
flg_page_new (FlgTree *tree, const FlgImageOptions *options, const char *source_name,
              GCancellable *cancellable, GError **error)
{
  PangoContext *context = create_context ();
  FlgLook look = options->dark ? FLG_LOOK_DARK : FLG_LOOK_LIGHT;
  g_autoptr (FlgPage) self = g_new0 (FlgPage, 1);
  const char *usual_title;

  self->kind = kinds[options->picture];
  self->figure = g_malloc0 (self->kind->size);
  *self->figure = (FlgFigure){
    .tree = tree,
    .options = options,
    .pen = flg_pen_new (context, 1, PANGO_WEIGHT_NORMAL, look),
    .width = options->width - 2 * MARGIN,
    .source_name = source_name,
  };
  self->title_pen = flg_pen_new (context, 1.6, PANGO_WEIGHT_BOLD, look);
  self->subtitle_pen = flg_pen_new (context, 1.25, PANGO_WEIGHT_NORMAL, look);
  self->caption_pen = flg_pen_new (context, 1.1, PANGO_WEIGHT_NORMAL, look);
  g_object_unref (context);
  self->subtitle = flg_caption_make_plain (options->subtitle ? options->subtitle : "");
  self->heading = g_array_new (FALSE, FALSE, sizeof (HeadingLine));
  g_array_set_clear_func (self->heading, clear_line);

  /* The phases are those of the whole recording, whatever the view. */
  if (options->picture != FLG_IMAGE_PHASES)
    self->scope = flg_view_text_describe (tree->forest);

  if (!self->kind->prepare (self->figure, cancellable, error))
    return NULL;
  usual_title = self->figure->title != NULL ? self->figure->title : source_name;
  self->title = flg_caption_make_plain (options->title != NULL ? options->title : usual_title);
  if (!lay_out (self, cancellable, error))
    return NULL;
  self->description = describe (self);
  return g_steal_pointer (&self);
}

void
flg_page_free (FlgPage *self)
{
  g_clear_pointer (&self->change, flg_change_plot_free);
  self->kind->clear (self->figure);
  flg_pen_free (self->figure->pen);
  g_free (self->figure->caption);
  g_free (self->figure->finding);
  g_strfreev (self->figure->warnings);
  g_free (self->figure);
  flg_pen_free (self->title_pen);
  flg_pen_free (self->subtitle_pen);
  flg_pen_free (self->caption_pen);
  g_free (self->title);
  g_free (self->description);
  g_free (self->subtitle);
  g_free (self->scope);
  g_array_unref (self->heading);
  g_free (self);
}

int
flg_page_get_height (const FlgPage *self)
{
  return self->height;
}

const char *
flg_page_get_title (const FlgPage *self)
{
  return *self->title ? self->title : _ (self->kind->phrase);
}

const char *
flg_page_get_description (const FlgPage *self)
{
  return self->description;
}

guint
flg_page_count_cut_levels (const FlgPage *self)
{
  return self->figure->n_cut_levels;
}

GStrv
flg_page_dup_warnings (const FlgPage *self)
{
  return self->figure->warnings != NULL ? g_strdupv (self->figure->warnings) : g_new0 (char *, 1);
}

static void
paint_heading (FlgPage *self, cairo_t *cr)
{
  for (guint i = 0; i < self->heading->len; i++)
    {
      const HeadingLine *line = &g_array_index (self->heading, HeadingLine, i);

      flg_pen_set_text (line->pen, line->text, self->figure->width);
      flg_pen_show_text (line->pen, cr, MARGIN, line->y, line->color);
    }
}

void
flg_page_paint (FlgPage *self, cairo_t *cr)
{
  const FlgImageOptions *options = self->figure->options;

  if (!options->transparent)
    {
      flg_set_source (cr, self->title_pen->palette->background);
      cairo_paint (cr);
    }
  paint_heading (self, cr);
  if (self->change != NULL)
    flg_change_plot_paint (self->change, cr, MARGIN, self->change_y);

  cairo_save (cr);
  cairo_translate (cr, flg_figure_snap (self->figure, MARGIN),
                   flg_figure_snap (self->figure, self->figure_y));
  self->kind->paint (self->figure, cr);
  cairo_restore (cr);
}
