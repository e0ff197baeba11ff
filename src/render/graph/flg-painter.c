#include "flg-painter.h"

#include <math.h>

#include "flg-label.h"
#include "flg-marks.h"
#include "flg-signature.h"

#define TEXT_PADDING 4
#define OPAQUE_PIXEL 0xff000000u

/* A name must have room for this many characters, unless all of it fits. */
#define MIN_CUT_CHARS 5
#define MIN_WHOLE_CHARS 2

/* In less room, the bare name says more than the start of a signature. */
#define MIN_SIGNATURE_CHARS 16

const char *const flg_labels_names[] = { "none", "name", "signature", NULL };

typedef struct
{
  cairo_t *cr;
  FlgPen *pen;
  const FlgScene *scene;
  const FlgViewport *viewport;
  const FlgBox *boxes;
  guint n_boxes;
} Painter;

static FlgRect
get_rect (const Painter *self, const FlgBox *box)
{
  return flg_layout_get_box_rect (self->scene->tree, self->viewport, box);
}

static FlgSwatch
get_swatch (const Painter *self, const FlgBox *box)
{
  const FlgMatches *matches = self->scene->matches;

  if (matches && flg_matches_any_between (matches, box->first, box->end))
    return FLG_SWATCH_MATCH;
  return flg_colors_get_swatch (self->scene->colors, box->node);
}

static const FlgInk *
get_ink (const Painter *self, FlgSwatch swatch)
{
  const FlgPalette *palette = self->pen->palette;
  gboolean is_faded = self->scene->matches && swatch != FLG_SWATCH_MATCH;

  return is_faded ? &palette->faded_inks[swatch] : &palette->inks[swatch];
}

/* Strips that touch are joined. */
static void
add_to_batch (GArray *batch, FlgRect rect)
{
  FlgRect *last = batch->len > 0 ? &g_array_index (batch, FlgRect, batch->len - 1) : NULL;

  if (last && last->y == rect.y && fabs (last->x + last->width - rect.x) < 1e-6)
    last->width += rect.width;
  else
    g_array_append_val (batch, rect);
}

/* One fill for each colour costs far less than one for each box. */
static void
fill_as_shapes (const Painter *self)
{
  GArray *batches[FLG_N_SWATCHES];

  for (FlgSwatch swatch = 0; swatch < FLG_N_SWATCHES; swatch++)
    batches[swatch] = g_array_new (FALSE, FALSE, sizeof (FlgRect));
  for (guint i = 0; i < self->n_boxes; i++)
    add_to_batch (batches[get_swatch (self, &self->boxes[i])], get_rect (self, &self->boxes[i]));

  for (FlgSwatch swatch = 0; swatch < FLG_N_SWATCHES; swatch++)
    {
      for (guint i = 0; i < batches[swatch]->len; i++)
        {
          const FlgRect *rect = &g_array_index (batches[swatch], FlgRect, i);

          cairo_rectangle (self->cr, rect->x, rect->y, rect->width, rect->height);
        }
      flg_set_source (self->cr, get_ink (self, swatch)->fill);
      cairo_fill (self->cr);
      g_array_unref (batches[swatch]);
    }
}

/* Fills the row that begins at @first, and returns the first box of the next. */
static guint
fill_row_as_pixels (const Painter *self, guint first)
{
  const FlgTree *tree = self->scene->tree;
  const FlgViewport *viewport = self->viewport;
  guint end_place = tree->depth_start[tree->depth[self->boxes[first].node] + 1], i;
  FlgRect rect = get_rect (self, &self->boxes[first]);
  cairo_surface_t *line = cairo_image_surface_create (
      CAIRO_FORMAT_ARGB32, (int) ceil (viewport->width * viewport->scale), 1);
  guint32 *pixels = (guint32 *) cairo_image_surface_get_data (line);

  for (i = first; i < self->n_boxes && self->boxes[i].first < end_place; i++)
    {
      const FlgBox *box = &self->boxes[i];
      guint32 pixel = OPAQUE_PIXEL | get_ink (self, get_swatch (self, box))->fill;

      for (int x = flg_layout_count_filled_columns (viewport, box); x-- > 0;)
        pixels[box->left + x] = pixel;
    }
  cairo_surface_mark_dirty (line);
  cairo_surface_set_device_scale (line, viewport->scale, viewport->scale);

  cairo_set_source_surface (self->cr, line, 0, rect.y);
  cairo_pattern_set_extend (cairo_get_source (self->cr), CAIRO_EXTEND_REPEAT);
  cairo_pattern_set_filter (cairo_get_source (self->cr), CAIRO_FILTER_NEAREST);
  cairo_rectangle (self->cr, 0, rect.y, viewport->width, rect.height);
  cairo_fill (self->cr);
  cairo_surface_destroy (line);
  return i;
}

/* A large tree has a box for almost every column, which is far quicker to fill by hand. */
static void
fill_boxes (const Painter *self)
{
  cairo_surface_t *target = cairo_get_target (self->cr);

  if (cairo_surface_get_type (target) != CAIRO_SURFACE_TYPE_IMAGE
      || self->viewport->width * self->viewport->scale > cairo_image_surface_get_width (target))
    fill_as_shapes (self);
  else
    for (guint first = 0; first < self->n_boxes;)
      first = fill_row_as_pixels (self, first);
}

/* Letters differ in width, so it folds further until Pango has nothing left to cut. */
static void
set_signature (const Painter *self, FlgId node, double room, gsize n_chars)
{
  const FlgTree *tree = self->scene->tree;
  g_autofree char *label = flg_label_dup (tree->profile, tree->frame[node], tree->level);

  for (; n_chars >= MIN_CUT_CHARS; n_chars -= 1 + n_chars / 8)
    {
      g_autofree char *folded = flg_signature_fold (label, n_chars);

      flg_pen_set_text (self->pen, folded, room);
      if (!flg_pen_is_cut (self->pen))
        return;
    }
}

/* Returns whether any text worth showing fits into @room. */
static gboolean
set_box_text (const Painter *self, FlgId node, double room)
{
  const FlgTree *tree = self->scene->tree;
  gsize n_chars = (gsize) MAX (0, room / self->pen->char_width);
  const char *name;

  if (self->scene->labels == FLG_LABELS_NONE || n_chars < MIN_WHOLE_CHARS)
    return FALSE;
  name = flg_label_get_short (tree->profile, tree->frame[node], tree->level);
  if (n_chars < MIN_CUT_CHARS)
    {
      if (g_utf8_strlen (name, -1) > MIN_CUT_CHARS)
        return FALSE;
      flg_pen_set_text (self->pen, name, room);
      return !flg_pen_is_cut (self->pen);
    }

  if (self->scene->labels == FLG_LABELS_SIGNATURE && n_chars >= MIN_SIGNATURE_CHARS)
    set_signature (self, node, room, n_chars);
  else
    flg_pen_set_text (self->pen, name, room);
  return TRUE;
}

static void
decorate_box (const Painter *self, const FlgBox *box)
{
  FlgRect rect = get_rect (self, box);
  FlgFlags marks = self->scene->tree->flags[box->node] & self->scene->colors->marked;
  FlgRgb color = get_ink (self, get_swatch (self, box))->text;
  double room = rect.width - TEXT_PADDING - MAX (flg_marks_measure (rect, marks), 1);
  double y = rect.y + (rect.height - self->pen->line_height) / 2;

  if (self->pen->palette->high_contrast)
    flg_paint_outline (self->cr, rect, 1, self->pen->palette->rule);
  flg_marks_paint (self->cr, rect, marks, color);
  if (set_box_text (self, box->node, room))
    flg_pen_show_text (self->pen, self->cr, rect.x + TEXT_PADDING,
                       flg_viewport_snap (self->viewport, y), color);
}

void
flg_paint_outline (cairo_t *cr, FlgRect rect, double thickness, FlgRgb color)
{
  cairo_rectangle (cr, rect.x, rect.y, rect.width, rect.height);
  if (rect.width > 2 * thickness)
    cairo_rectangle (cr, rect.x + rect.width - thickness, rect.y + thickness,
                     2 * thickness - rect.width, rect.height - 2 * thickness);
  flg_set_source (cr, color);
  cairo_fill (cr);
}

void
flg_paint_boxes (cairo_t *cr, FlgPen *pen, const FlgScene *scene, const FlgViewport *viewport)
{
  g_autoptr (GArray) boxes = flg_layout_list_boxes (scene->tree, viewport);
  Painter self = { cr, pen, scene, viewport, (const FlgBox *) boxes->data, boxes->len };

  cairo_save (cr);
  cairo_rectangle (cr, 0, 0, viewport->width, viewport->height);
  cairo_clip (cr);

  fill_boxes (&self);
  for (guint i = 0; i < self.n_boxes; i++)
    {
      const FlgBox *box = &self.boxes[i];

      if (box->right - box->left > TEXT_PADDING * viewport->scale)
        decorate_box (&self, box);
      if (scene->highlights && flg_matches_any_between (scene->highlights, box->first, box->end))
        flg_paint_outline (cr, get_rect (&self, box), pen->palette->high_contrast ? 2 : 1,
                           pen->palette->text);
    }
  cairo_restore (cr);
}
