#include "flg-painter.h"

#include <math.h>

#include "flg-box-text.h"
#include "flg-marks.h"

#define TEXT_PADDING 3
#define MIN_CROWD_CHARS 16
#define LOOK_AHEAD 16
#define OPAQUE_PIXEL 0xff000000u

const char *const flg_labels_names[] = { "none", "name", "signature", NULL };

typedef struct
{
  cairo_t *cr;
  FlgPen *pen;
  const FlgScene *scene;
  const FlgViewport *viewport;
  const FlgBox *boxes;
  const FlgInk **inks; /* of each box */
  guint n_boxes;
} Painter;

static FlgRect
get_rect (const Painter *self, const FlgBox *box)
{
  return flg_layout_get_box_rect (self->scene->tree, self->viewport, box);
}

/* Whether any node of @box is @node, calls it or is called by it. */
static gboolean
is_on_stack_with (const FlgTree *tree, const FlgBox *box, FlgId node)
{
  const FlgId *nodes = tree->by_depth + box->first;
  guint n_nodes = box->end - box->first;
  guint next = flg_ids_bisect (nodes, n_nodes, node);

  return (next < n_nodes && nodes[next] < tree->end[node])
         || (next > 0 && node < tree->end[nodes[next - 1]]);
}

static const FlgInk *
choose_ink (const Painter *self, const FlgBox *box)
{
  const FlgScene *scene = self->scene;
  const FlgPalette *palette = self->pen->palette;
  FlgSwatch swatch = flg_colors_get_swatch (scene->colors, box->node);
  gboolean is_quiet = flg_colors_is_quiet (scene->colors, box->node);

  if (scene->tally != NULL)
    {
      (is_quiet ? scene->tally->quiet : scene->tally->strong)[swatch] += box->right - box->left;
      scene->tally->flags |= scene->tree->flags[box->node];
    }

  if (scene->matches != NULL && flg_matches_any_between (scene->matches, box->first, box->end))
    return &palette->inks[FLG_SWATCH_MATCH];

  /* What is picked out must show even if it is thin and would be quiet, or grey. */
  if (scene->highlights != NULL
      && flg_matches_any_between (scene->highlights, box->first, box->end))
    return &palette->inks[FLG_SWATCH_SELECTED];
  if (scene->matches != NULL || scene->highlights != NULL
      || (scene->selected != NULL && !is_on_stack_with (scene->tree, box, *scene->selected)))
    return &palette->faded_inks[swatch];
  return is_quiet ? &palette->quiet_inks[swatch] : &palette->inks[swatch];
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
  g_autoptr (GHashTable) batches =
      g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_array_unref);
  g_autoptr (GPtrArray) inks = g_ptr_array_new ();

  for (guint i = 0; i < self->n_boxes; i++)
    {
      gpointer ink = (gpointer) self->inks[i];

      if (!g_hash_table_contains (batches, ink))
        {
          g_hash_table_insert (batches, ink, g_array_new (FALSE, FALSE, sizeof (FlgRect)));
          g_ptr_array_add (inks, ink);
        }
      add_to_batch (g_hash_table_lookup (batches, ink), get_rect (self, &self->boxes[i]));
    }

  for (guint i = 0; i < inks->len; i++)
    {
      const FlgInk *ink = inks->pdata[i];
      GArray *batch = g_hash_table_lookup (batches, ink);

      for (guint j = 0; j < batch->len; j++)
        {
          const FlgRect *rect = &g_array_index (batch, FlgRect, j);

          cairo_rectangle (self->cr, rect->x, rect->y, rect->width, rect->height);
        }
      flg_set_source (self->cr, ink->fill);
      cairo_fill (self->cr);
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
      guint32 pixel = OPAQUE_PIXEL | self->inks[i]->fill;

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

static FlgRect
get_text_room (const Painter *self, FlgRect rect)
{
  return (FlgRect){
    .x = rect.x + TEXT_PADDING,
    .y = flg_viewport_snap (self->viewport, rect.y + (rect.height - self->pen->line_height) / 2),
    .width = rect.width - TEXT_PADDING - 1,
  };
}

static void
decorate_box (const Painter *self, const FlgBox *box, const FlgInk *ink)
{
  FlgRect rect = get_rect (self, box);
  FlgFlags marks = self->scene->tree->flags[box->node] & self->scene->colors->marked;
  FlgRect room = get_text_room (self, rect);
  double marks_width = marks != 0 ? flg_marks_measure (rect, marks) + TEXT_PADDING : 0;

  if (self->pen->palette->high_contrast)
    flg_paint_outline (self->cr, rect, 1, self->pen->palette->rule);
  if (!flg_box_text_paint (self->cr, self->pen, self->scene, box->node, room, marks_width, ink))
    return;
  flg_marks_paint (self->cr, rect, marks, ink->dim_text);
  if (self->scene->tally != NULL)
    self->scene->tally->marks |= marks;
}

/* Whether box @index is thin, and neither a gap nor a colour parts it from the thin one before. */
static gboolean
blends_in (const Painter *self, guint index)
{
  const FlgBox *box = &self->boxes[index], *previous = box - 1;

  return self->inks[index] == self->inks[index - 1] && box->left == previous->right
         && !flg_layout_has_gap (self->viewport, previous)
         && !flg_layout_has_gap (self->viewport, box);
}

/* Thin boxes that blend into one bar are a crowd, which gets a name if it has just one. */
static void
name_crowd (const Painter *self, guint first, guint end)
{
  const FlgTree *tree = self->scene->tree;
  FlgLevel level = MAX (tree->level, FLG_LEVEL_FUNCTION);
  const FlgId *keys = tree->profile->keys[level].of_frame;
  FlgBox crowd = self->boxes[first];

  crowd.right = self->boxes[end - 1].right;
  if (crowd.right - crowd.left < MIN_CROWD_CHARS * self->pen->char_width * self->viewport->scale
      || tree->depth[self->boxes[end - 1].node] != tree->depth[crowd.node])
    return;
  for (guint i = first + 1; i < end; i++)
    if (keys[tree->frame[self->boxes[i].node]] != keys[tree->frame[crowd.node]])
      return;
  flg_box_text_paint_crowd (self->cr, self->pen, tree, crowd.node, level,
                            get_text_room (self, get_rect (self, &crowd)), self->inks[first]);
}

static void
name_crowds (const Painter *self)
{
  for (guint first = 0, end = 1; first < self->n_boxes; first = end++)
    {
      while (end < self->n_boxes && blends_in (self, end))
        end++;
      if (end - first > 1)
        name_crowd (self, first, end);
    }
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
  g_autofree const FlgInk **inks = g_new (const FlgInk *, boxes->len);
  Painter self = { cr, pen, scene, viewport, (const FlgBox *) boxes->data, inks, boxes->len };

  for (guint i = 0; i < self.n_boxes; i++)
    {
      /* The nodes of a row lie far apart in a large tree. */
      if (i + LOOK_AHEAD < self.n_boxes)
        __builtin_prefetch (&scene->tree->frame[self.boxes[i + LOOK_AHEAD].node]);
      inks[i] = choose_ink (&self, &self.boxes[i]);
    }

  cairo_save (cr);
  cairo_rectangle (cr, 0, 0, viewport->width, viewport->height);
  cairo_clip (cr);

  fill_boxes (&self);
  for (guint i = 0; i < self.n_boxes; i++)
    if (self.boxes[i].right - self.boxes[i].left > (TEXT_PADDING + 1) * viewport->scale)
      decorate_box (&self, &self.boxes[i], inks[i]);
  if (scene->labels != FLG_LABELS_NONE)
    name_crowds (&self);
  cairo_restore (cr);
}
