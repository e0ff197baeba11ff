#include "flg-scatter-private.h"

#include <math.h>

#include "flg-axis.h"
#include "flg-label.h"

#define LANE_GAP 4
#define PADDING 12 /* between the ends of a scale and the edges of the plot */
#define PICK_DISTANCE 10

#define EMPTY_SCALE_START 1000000
#define MAX_EXPONENT 18 /* that a weight can hold */

#define N_COSTLIEST_NAMES 8
#define MAX_NAME_CHARS 22
#define NAME_SPACING 10

double
flg_log_scale_place (const FlgLogScale *self, double exponent)
{
  return self->start
         + (self->end - self->start) * (exponent - self->low) / (self->high - self->low);
}

char *
flg_scatter_format_tick (const FlgScatter *self, FlgTimeKind phase, int exponent)
{
  double value = pow (10, exponent);

  return flg_axis_format_tick (self->costs->metrics[phase], llround (value), llround (value),
                               value);
}

const char *
flg_scatter_get_name (const FlgScatter *self, FlgId row)
{
  return flg_label_get_short (self->costs->profile, self->costs->rows[row].frame, FLG_LEVEL_METHOD);
}

/* It spans a power of ten or more, so that it has two ticks. */
static FlgLogScale
fit_scale (const FlgRunVsInference *costs, FlgTimeKind phase)
{
  gint64 least = G_MAXINT64, most = 0;
  double low, high;

  for (const FlgMethodTimes *cost = costs->rows; cost < costs->rows + costs->n_rows; cost++)
    if (cost->self[phase] > 0)
      {
        least = MIN (least, cost->self[phase]);
        most = MAX (most, cost->self[phase]);
      }
  if (most == 0)
    least = most = EMPTY_SCALE_START;

  low = MIN (floor (log10 ((double) least)), MAX_EXPONENT - 1);
  high = log10 ((double) most);

  /* A tick that is nearly reached is worth the room. */
  return (FlgLogScale){ low, MAX (high, CLAMP (round (high), low + 1, MAX_EXPONENT)) };
}

static double
measure_ticks (const FlgScatter *self, FlgTimeKind phase)
{
  double width = 0;

  for (int exponent = (int) self->scales[phase].low; exponent <= self->scales[phase].high;
       exponent++)
    {
      g_autofree char *label = flg_scatter_format_tick (self, phase, exponent);
      double used = flg_pen_set_text (self->pen, label, self->width);

      width = MAX (width, used);
    }
  return width;
}

static void
divide_room (FlgScatter *self)
{
  const double margin = FLG_SCATTER_MARGIN, least = FLG_SCATTER_LANE + LANE_GAP + 3 * PADDING;
  FlgLogScale *across = &self->scales[FLG_TIME_RUN], *up = &self->scales[FLG_TIME_INFERENCE];
  FlgRect *frame = &self->frame, *plot = &self->plot;
  double line = self->pen->line_height + FLG_SCATTER_GAP;
  double legend =
      flg_scatter_paint_legend (NULL, self->pen, (FlgPoint){ 0, 0 }, self->width - 2 * margin);
  double below = FLG_SCATTER_TICK + 2 * line + FLG_SCATTER_GAP;

  frame->x = margin + measure_ticks (self, FLG_TIME_INFERENCE) + FLG_SCATTER_GAP + FLG_SCATTER_TICK;
  frame->y = margin + line;
  frame->width = MAX (least, self->width - margin - frame->x);
  frame->height = MAX (least, self->height - margin - legend - below - frame->y);
  self->legend_y = frame->y + frame->height + below;
  *plot = (FlgRect){ frame->x + FLG_SCATTER_LANE + LANE_GAP, frame->y,
                     frame->width - FLG_SCATTER_LANE - LANE_GAP,
                     frame->height - FLG_SCATTER_LANE - LANE_GAP };

  across->zero = frame->x + FLG_SCATTER_LANE / 2.0;
  across->start = plot->x + PADDING;
  across->end = plot->x + plot->width - PADDING;
  up->zero = frame->y + frame->height - FLG_SCATTER_LANE / 2.0;
  up->start = plot->y + plot->height - PADDING;
  up->end = plot->y + PADDING;
}

/* In the middle of a pixel, as the lines of the grid are. */
static double
place_cost (const FlgScatter *self, FlgId row, FlgTimeKind phase)
{
  const FlgLogScale *scale = &self->scales[phase];
  gint64 time = self->costs->rows[row].self[phase];

  return floor (time > 0 ? flg_log_scale_place (scale, log10 ((double) time)) : scale->zero) + 0.5;
}

/* What is rare lies on top: many specializations, and then dispatch. */
static int
compare_prominence (gconstpointer a, gconstpointer b, gpointer data)
{
  const FlgMethodTimes *rows = data;
  const FlgMethodTimes *left = &rows[*(const FlgId *) a], *right = &rows[*(const FlgId *) b];

  if (left->specializations != right->specializations)
    return left->specializations > right->specializations ? -1 : 1;
  return (right->dispatch > 0) - (left->dispatch > 0);
}

static gboolean
is_kept (const FlgScatter *self, const FlgSearch *search, FlgId row)
{
  return search == NULL || flg_search_finds_method (search, self->costs->rows[row].frame);
}

/* Most methods crowd into a lane, where few of them can be seen. */
static void
place_dots (FlgScatter *self, const FlgSearch *search)
{
  g_autoptr (GHashTable) taken = g_hash_table_new (NULL, NULL);
  guint n_shown = 0;

  for (FlgId row = 0; row < self->costs->n_rows; row++)
    {
      self->points[row] = (FlgPoint){ place_cost (self, row, FLG_TIME_RUN),
                                      place_cost (self, row, FLG_TIME_INFERENCE) };
      if (is_kept (self, search, row))
        g_array_append_val (self->shown, row);
    }
  g_array_sort_with_data (self->shown, compare_prominence, self->costs->rows);

  for (guint i = 0; i < self->shown->len; i++)
    {
      FlgId row = g_array_index (self->shown, FlgId, i);
      guint pixel = (guint) self->points[row].x << 16 | (guint) self->points[row].y;

      if (g_hash_table_add (taken, GUINT_TO_POINTER (pixel)))
        g_array_index (self->shown, FlgId, n_shown++) = row;
    }
  g_array_set_size (self->shown, n_shown);
}

static gboolean
overlap (FlgRect a, FlgRect b)
{
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

static gboolean
is_free (const FlgScatter *self, FlgRect rect)
{
  const FlgRect *frame = &self->frame;
  FlgRect spaced = { rect.x - NAME_SPACING, rect.y, rect.width + 2 * NAME_SPACING, rect.height };

  if (rect.x < frame->x || rect.x + rect.width > frame->x + frame->width || rect.y < frame->y
      || rect.y + rect.height > frame->y + frame->height)
    return FALSE;

  for (guint i = 0; i < self->names->len; i++)
    if (overlap (spaced, g_array_index (self->names, FlgScatterName, i).rect))
      return FALSE;
  for (guint i = 0; i < self->shown->len; i++)
    {
      FlgId row = g_array_index (self->shown, FlgId, i);
      FlgPoint point = self->points[row];
      double reach = self->costs->rows[row].dispatch > 0 ? FLG_DOT_REACH : FLG_DOT_RADIUS;

      if (overlap (rect, (FlgRect){ point.x - reach, point.y - reach, 2 * reach, 2 * reach }))
        return FALSE;
    }
  return TRUE;
}

/* A name beside a dot that another one covers would seem to be the other's. */
static void
place_name (FlgScatter *self, FlgId row)
{
  const double reach = FLG_DOT_REACH + 5, height = self->pen->line_height;
  FlgPoint point = self->points[row];
  double width = flg_pen_set_text (self->pen, flg_scatter_get_name (self, row),
                                   MAX_NAME_CHARS * self->pen->char_width);
  const FlgPoint offsets[] = {
    { reach, -height / 2 },
    { -reach - width, -height / 2 },
    { -width / 2, -FLG_DOT_REACH - height },
    { -width / 2, FLG_DOT_REACH },
  };

  if (flg_scatter_pick (self, point.x, point.y) != row)
    return;
  for (guint i = 0; i < G_N_ELEMENTS (offsets); i++)
    {
      FlgScatterName name = {
        row, { round (point.x + offsets[i].x), round (point.y + offsets[i].y), width, height }
      };

      if (is_free (self, name.rect))
        {
          g_array_append_val (self->names, name);
          return;
        }
    }
}

/* The costliest methods, and the one with most specializations. */
static void
place_names (FlgScatter *self, const FlgSearch *search)
{
  FlgId row = 0;

  for (guint n_tried = 0; row < self->costs->n_rows && n_tried < N_COSTLIEST_NAMES; row++)
    if (is_kept (self, search, row))
      {
        place_name (self, row);
        n_tried++;
      }
  if (self->shown->len > 0 && g_array_index (self->shown, FlgId, 0) >= row)
    place_name (self, g_array_index (self->shown, FlgId, 0));
}

FlgScatter *
flg_scatter_new (const FlgRunVsInference *costs, FlgPen *pen, int width, int height)
{
  FlgScatter *self = g_new (FlgScatter, 1);

  *self = (FlgScatter){
    .costs = costs,
    .pen = pen,
    .width = width,
    .height = height,
    .scales = { fit_scale (costs, FLG_TIME_RUN), fit_scale (costs, FLG_TIME_INFERENCE) },
    .points = g_new0 (FlgPoint, costs->n_rows),
    .shown = g_array_new (FALSE, FALSE, sizeof (FlgId)),
    .names = g_array_new (FALSE, FALSE, sizeof (FlgScatterName)),
  };
  divide_room (self);
  place_dots (self, NULL);
  place_names (self, NULL);
  return self;
}

void
flg_scatter_keep_matches (FlgScatter *self, const FlgSearch *search)
{
  g_array_set_size (self->shown, 0);
  g_array_set_size (self->names, 0);
  place_dots (self, search);
  place_names (self, search);
}

void
flg_scatter_free (FlgScatter *self)
{
  g_free (self->points);
  g_array_unref (self->shown);
  g_array_unref (self->names);
  g_free (self);
}

FlgPoint
flg_scatter_locate (const FlgScatter *self, FlgId row)
{
  return self->points[row];
}

FlgId
flg_scatter_pick (const FlgScatter *self, double x, double y)
{
  double least = PICK_DISTANCE;
  FlgId nearest = FLG_NONE;

  for (guint i = 0; i < self->shown->len; i++)
    {
      FlgId row = g_array_index (self->shown, FlgId, i);
      double distance = hypot (self->points[row].x - x, self->points[row].y - y);

      if (distance < least)
        {
          least = distance;
          nearest = row;
        }
    }
  return nearest;
}
