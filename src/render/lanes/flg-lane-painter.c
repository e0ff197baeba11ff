#include "config.h"

#include "flg-lane-painter.h"

#include <glib/gi18n.h>
#include <math.h>

#include "flg-caption.h"
#include "flg-lane-text.h"
#include "flg-weight.h"

/* The room for names, and for an id and a total beside each. */
#define MIN_NAMES_CHARS 24
#define MAX_NAMES_CHARS 44
#define N_MEASURED_NAMES 24
#define FIGURES_CHARS 18
#define MAX_NAMES_SHARE 0.3

/* In pixels. */
#define ARROW_ROOM 16
#define ARROW_SIZE 4
#define INDENT 8
#define SPACING 8
#define TEXT_TOP 2
#define BAR_INSET 6
#define MARK_HEIGHT 3

/* A lane with fewer rows has no room to say which levels it shows. */
#define LEVELS_ROW 1

typedef struct
{
  cairo_t *cr;
  FlgPen *pen;
  const FlgScene *scene;
  const FlgLaneLayout *layout;
  const FlgViewport *viewport;
  double left; /* of the names */
} Painter;

int
flg_lane_painter_measure_names (FlgPen *pen, FlgLaneLayout *layout, int width)
{
  double most = MAX_NAMES_CHARS * pen->char_width, needed = MIN_NAMES_CHARS * pen->char_width;

  /* Only by the busiest, so that unfolding moves no box. */
  for (guint i = 0; layout->names_chars == 0 && i < layout->tree->n_lanes; i++)
    if (layout->states[i].rank < N_MEASURED_NAMES)
      {
        g_autofree char *name = flg_lane_text_name (layout->tree, layout->states[i].lane);
        double used = flg_pen_set_text (pen, name, most) + FIGURES_CHARS * pen->char_width;

        needed = MAX (needed, INDENT + ARROW_ROOM + used + SPACING);
      }
  if (layout->names_chars == 0)
    layout->names_chars = MIN (needed, most) / pen->char_width;
  return (int) MIN (layout->names_chars * pen->char_width, MAX_NAMES_SHARE * width);
}

static double
get_indent (const FlgLaneLayout *layout, const FlgLaneLine *line)
{
  gboolean is_inner = line->kind == FLG_LINE_LANE || line->kind == FLG_LINE_MORE_LANES;

  return is_inner && layout->processes->len > 1 ? INDENT : 0;
}

/* Whether unfolding leaves some of its levels out, or would. */
static gboolean
has_more_levels (const FlgLaneLayout *layout, const FlgLaneLine *line)
{
  guint n_depths = layout->states[line->index].lane->n_depths;

  return line->n_rows > LEVELS_ROW && MIN (line->n_rows, (guint) layout->usual_levels) < n_depths;
}

/* The name stays in view for as long as its lane does. */
static double
get_name_y (const FlgLaneLayout *layout, const FlgViewport *viewport, const FlgLaneLine *line)
{
  double y = line->y - viewport->scroll;
  double block = (line->n_rows > LEVELS_ROW ? LEVELS_ROW + 1 : 1) * layout->row_height;

  return TEXT_TOP + MAX (y, MIN (0, y + line->height - block - 2 * TEXT_TOP));
}

FlgLanePart
flg_lane_painter_pick (const FlgLaneLayout *layout, const FlgViewport *viewport, int names_width,
                       const FlgLaneLine *line, double x, double y)
{
  double row = floor ((y - get_name_y (layout, viewport, line)) / layout->row_height);

  if (x >= viewport->width)
    return FLG_LANE_PART_NONE;
  if (line->kind != FLG_LINE_LANE || x < get_indent (layout, line) + ARROW_ROOM - names_width)
    return FLG_LANE_PART_FOLD;
  if (x >= 0)
    return line->n_rows == 0 ? FLG_LANE_PART_FOLD : FLG_LANE_PART_NONE;
  if (row == LEVELS_ROW && has_more_levels (layout, line))
    return FLG_LANE_PART_LEVELS;
  return row <= 0 || line->n_rows <= LEVELS_ROW ? FLG_LANE_PART_NAME : FLG_LANE_PART_NONE;
}

static void
paint_arrow (const Painter *self, double x, double y, gboolean is_open)
{
  cairo_t *cr = self->cr;

  cairo_save (cr);
  cairo_translate (cr, x + ARROW_ROOM / 2.0 - 1, y + floor (self->layout->row_height / 2));
  cairo_rotate (cr, is_open ? G_PI_2 : 0);
  cairo_move_to (cr, -ARROW_SIZE / 2.0, -ARROW_SIZE);
  cairo_line_to (cr, ARROW_SIZE / 2.0, 0);
  cairo_line_to (cr, -ARROW_SIZE / 2.0, ARROW_SIZE);
  cairo_set_line_width (cr, 1.5);
  flg_set_source (cr, self->pen->palette->dim_text);
  cairo_stroke (cr);
  cairo_restore (cr);
}

static void
show_text (const Painter *self, double x, double y, FlgRgb color)
{
  y += floor ((self->layout->row_height - self->pen->line_height) / 2);
  flg_pen_show_text (self->pen, self->cr, round (x), y, color);
}

/* Returns where the next text may begin. */
static double
paint_text (const Painter *self, const char *text, double x, double right, double y, FlgRgb color)
{
  double width = flg_pen_set_text (self->pen, text, right - x);

  show_text (self, x, y, color);
  return x + width + SPACING;
}

static gboolean
has_matches (const Painter *self, const FlgTreeLane *lane)
{
  const FlgMatches *matches = self->scene->matches;
  guint index = flg_ids_bisect (matches->nodes, matches->n_nodes, lane->first);

  return index < matches->n_nodes && matches->nodes[index] < lane->end;
}

/* Of the lanes that have no line of their own, and for which @line stands. */
static guint
count_matching_lanes (const Painter *self, const FlgLaneLine *line)
{
  const FlgLaneLayout *layout = self->layout;
  const FlgLaneProcess *process = flg_lane_layout_get_process (layout, line->index);
  guint end = line->kind == FLG_LINE_MORE_PROCESSES ? layout->tree->n_lanes : process->end;
  guint count = 0;

  for (guint i = process->first; self->scene->matches != NULL && i < end; i++)
    count += layout->states[i].line == FLG_NONE && has_matches (self, layout->states[i].lane);
  return count;
}

/* A process, or what is gathered. It has the whole width for its words. */
static void
paint_summary (const Painter *self, const FlgLaneLine *line)
{
  const FlgLaneLayout *layout = self->layout;
  const FlgPalette *palette = self->pen->palette;
  const FlgLaneProcess *process = flg_lane_layout_get_process (layout, line->index);
  gboolean is_process = line->kind == FLG_LINE_PROCESS;
  gboolean is_open = is_process && flg_lane_layout_is_open (layout, line->index);
  double x = self->left + get_indent (layout, line), right = self->viewport->width;
  double y = get_name_y (layout, self->viewport, line);
  guint n_matching = is_open ? 0 : count_matching_lanes (self, line);
  g_autofree char *total = flg_weight_format (layout->tree->metric, line->total);
  g_autofree char *count = is_process ? flg_lane_text_count (layout->tree, line->n_lanes)
                                      : flg_lane_text_count_more (layout->tree, line->n_lanes);
  g_autofree char *figures = g_strjoin (FLG_CAPTION_SEPARATOR, count, total, NULL);
  g_autofree char *name = NULL, *matching = NULL;

  flg_fill_rect (self->cr, (FlgRect){ self->left, y - TEXT_TOP, right - self->left, line->height },
                 is_process ? palette->grid : palette->background);
  if (!self->layout->is_picture)
    paint_arrow (self, x, y, is_open);
  x += ARROW_ROOM;
  if (is_process)
    name = flg_lane_text_name_process (layout->tree, process->id, process->name);
  else if (line->kind == FLG_LINE_MORE_PROCESSES)
    name = g_strdup (_ ("Other processes"));
  if (name != NULL)
    x = paint_text (self, name, x, right, y, palette->text);
  x = paint_text (self, figures, x, right, y, palette->dim_text);
  if (n_matching == 0)
    return;
  /* Translators: %u is a number of threads or tasks */
  matching =
      g_strdup_printf (ngettext ("%u has matches", "%u have matches", n_matching), n_matching);
  paint_text (self, matching, x, right, y, palette->accent);
}

static void
paint_name (const Painter *self, const FlgLaneLine *line)
{
  const FlgLaneLayout *layout = self->layout;
  const FlgPalette *palette = self->pen->palette;
  const FlgTreeLane *lane = layout->states[line->index].lane;
  const FlgThread *thread = flg_tree_get_lane_thread (layout->tree, lane);
  double left = self->left + get_indent (layout, line) + ARROW_ROOM, x, right;
  double y = get_name_y (layout, self->viewport, line);
  g_autofree char *name = flg_lane_text_name (layout->tree, lane);
  g_autofree char *total = flg_weight_format (layout->tree->metric, lane->total);
  g_autofree char *levels = NULL;

  if (!layout->is_picture)
    paint_arrow (self, left - ARROW_ROOM, y, line->n_rows > 0);
  right = -SPACING - flg_pen_set_text (self->pen, total, -left / 2);
  show_text (self, right, y, palette->dim_text);
  right -= SPACING;
  x = paint_text (self, name, left, right, y, palette->text);

  /* The threads of a pool share a name. */
  if (thread != NULL && thread->name != 0 && x < right)
    {
      flg_pen_set_text (self->pen, flg_profile_get_string (layout->tree->profile, thread->id),
                        right - x);
      if (!flg_pen_is_cut (self->pen))
        show_text (self, x, y, palette->dim_text);
    }

  if (!has_more_levels (layout, line))
    return;
  levels = g_strdup_printf (_ ("Levels %u–%u of %u"), line->first_depth + 1,
                            line->first_depth + line->n_rows, lane->n_depths);
  paint_text (self, levels, left, -SPACING, y + LEVELS_ROW * layout->row_height, palette->accent);
}

/* Marks where the lane has any node at @depth. */
static void
paint_presence (const Painter *self, const FlgViewport *part, guint depth, double y, double height,
                FlgRgb color)
{
  g_autoptr (GArray) boxes = g_array_new (FALSE, FALSE, sizeof (FlgBox));

  flg_layout_add_row (self->layout->tree, part, depth, boxes);
  for (guint i = 0; i < boxes->len; i++)
    {
      int left = g_array_index (boxes, FlgBox, i).left,
          right = g_array_index (boxes, FlgBox, i).right;

      while (i + 1 < boxes->len && g_array_index (boxes, FlgBox, i + 1).left == right)
        right = g_array_index (boxes, FlgBox, ++i).right;
      cairo_rectangle (self->cr, left / part->scale, y, (right - left) / part->scale, height);
    }
  flg_set_source (self->cr, color);
  cairo_fill (self->cr);
}

/* Returns the first of @nodes, from @low on, that starts at @position or later. */
static guint
bisect_starts (const FlgTree *tree, const FlgId *nodes, guint low, guint high, double position)
{
  while (low < high)
    {
      guint middle = low + (high - low) / 2;

      if ((double) tree->start[nodes[middle]] >= position)
        high = middle;
      else
        low = middle + 1;
    }
  return low;
}

/* Returns the position at which the mark ends. */
static double
add_mark (const Painter *self, FlgId node, double y, double height)
{
  const FlgTree *tree = self->layout->tree;
  const FlgViewport *viewport = self->viewport;
  double left = MAX (floor (flg_viewport_get_x (viewport, (double) tree->start[node])), 0);
  double right = flg_viewport_get_x (viewport, (double) (tree->start[node] + tree->width[node]));

  right = MIN (MAX (floor (right), left + 1), viewport->width);
  cairo_rectangle (self->cr, left, y, right - left, height);
  return flg_viewport_get_position (viewport, right);
}

/* Marks when the lane is in a match, at any depth. Within a lane, later nodes start no earlier. */
static void
paint_matches (const Painter *self, const FlgMatches *matches, const FlgTreeLane *lane, double y,
               double height)
{
  const FlgTree *tree = self->layout->tree;
  const FlgViewport *viewport = self->viewport;
  guint first = flg_ids_bisect (matches->nodes, matches->n_nodes, lane->first);
  guint end = flg_ids_bisect (matches->nodes, matches->n_nodes, lane->end);
  guint index = bisect_starts (tree, matches->nodes, first, end, viewport->start);

  /* Only the last match before the viewport, or one of its callers, can reach into it. */
  for (FlgId node = index > first ? matches->nodes[index - 1] : FLG_NONE; node != FLG_NONE;
       node = tree->parent[node])
    if ((double) (tree->start[node] + tree->width[node]) > viewport->start
        && matches->nodes[flg_ids_bisect (matches->nodes, matches->n_nodes, node)] == node)
      add_mark (self, node, y, height);

  while (index < end && (double) tree->start[matches->nodes[index]] < viewport->end)
    {
      double reached = add_mark (self, matches->nodes[index], y, height);
      guint next = bisect_starts (tree, matches->nodes, index + 1, end, reached);

      /* The last that it skips may be a long one. */
      index = next > index + 1 ? next - 1 : next;
    }
  flg_set_source (self->cr, self->pen->palette->accent);
  cairo_fill (self->cr);
}

/* The levels that are left out leave a trace: a bar for all of them, or a thin one at each end. */
static void
paint_lane (const Painter *self, const FlgLaneLine *line)
{
  const FlgPalette *palette = self->pen->palette;
  const FlgMatches *matches =
      self->scene->matches != NULL ? self->scene->matches : self->scene->highlights;
  double top, y = line->y - self->viewport->scroll;
  FlgViewport part = flg_lane_layout_get_viewport (self->layout, self->viewport, line, &top);
  guint end_depth = line->first_depth + line->n_rows;
  double mark_y = line->n_rows == 0 ? y + BAR_INSET : y + line->height - MARK_HEIGHT;
  double mark_height = line->n_rows == 0 ? line->height - 2 * BAR_INSET : MARK_HEIGHT - 1;

  if (line->first_depth > 0)
    paint_presence (self, &part, 0, y + TEXT_TOP, MARK_HEIGHT, palette->rule);
  if (end_depth < part.lane->n_depths)
    paint_presence (self, &part, end_depth, mark_y, mark_height, palette->rule);
  if (matches != NULL && line->n_rows < part.lane->n_depths)
    paint_matches (self, matches, part.lane, mark_y, mark_height);
  paint_name (self, line);
  if (part.height <= 0)
    return;

  cairo_save (self->cr);
  cairo_translate (self->cr, 0, flg_viewport_snap (&part, top));
  flg_paint_boxes (self->cr, self->pen, self->scene, &part);
  cairo_restore (self->cr);
}

void
flg_paint_lanes (cairo_t *cr, FlgPen *pen, const FlgScene *scene, const FlgLaneLayout *layout,
                 const FlgViewport *viewport, int names_width)
{
  Painter self = { cr, pen, scene, layout, viewport, -names_width };
  double width = names_width + viewport->width;

  cairo_save (cr);
  cairo_rectangle (cr, self.left, 0, width, viewport->height);
  cairo_clip (cr);
  for (guint i = flg_lane_layout_bisect (layout, viewport->scroll); i < layout->lines->len; i++)
    {
      const FlgLaneLine *line = flg_lane_layout_get_line (layout, i);
      double y = line->y - viewport->scroll;

      if (y >= viewport->height)
        break;
      (line->kind == FLG_LINE_LANE ? paint_lane : paint_summary) (&self, line);
      flg_fill_rect (cr, (FlgRect){ self.left, y + line->height - 1, width, 1 },
                     pen->palette->high_contrast ? pen->palette->rule : pen->palette->grid);
    }
  cairo_restore (cr);
}
