#include "flg-note-placement.h"

#include <math.h>

#include "flg-drawn-graph.h"

/* In logical pixels. */
#define CELL 4
#define REACH 480
#define CLEARANCE 6
#define MIN_LEADER 16
#define LEADER_INSET 8
#define NAME_WIDTH 180 /* of a wide box, the part that may hold text */

/* Costs are in pixels of leader: a note moves this much further to spare a cell. */
#define BOX_COST 1
#define TEXT_COST 12
#define SLANT_COST 0.5  /* for each pixel that a leader strays from the vertical or horizontal */
#define LEADER_FACTOR 2 /* for the cells that a leader runs through */
#define UNCLEAR_COST 400
#define CROSSED_LEADER_COST 200
#define HIDDEN_LEADER_COST 10000

/* The mean cost of its cells up to which a note counts as clear. */
#define MAX_CLEAR_COST 0.04

/* What it costs to cover each cell near a target. */
typedef struct
{
  double x, y;
  int n_columns, n_rows;
  guint8 *costs;
  int *sums; /* of all cells above and left of each corner */
} Grid;

static void
grid_clear (Grid *self)
{
  g_free (self->costs);
  g_free (self->sums);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Grid, grid_clear)

static int *
get_sum (const Grid *self, int column, int row)
{
  return &self->sums[row * (self->n_columns + 1) + column];
}

static void
raise_cost (Grid *self, FlgRect rect, guint8 cost)
{
  int left = MAX ((int) floor ((rect.x - self->x) / CELL), 0);
  int right = MIN ((int) ceil ((rect.x + rect.width - self->x) / CELL), self->n_columns);
  int top = MAX ((int) floor ((rect.y - self->y) / CELL), 0);
  int bottom = MIN ((int) ceil ((rect.y + rect.height - self->y) / CELL), self->n_rows);

  for (int row = top; rect.height > 0 && row < bottom; row++)
    for (int i = row * self->n_columns + left; i < row * self->n_columns + right; i++)
      self->costs[i] = MAX (self->costs[i], cost);
}

static Grid
make_grid (const FlgNotePlace *place, FlgRect area, const GArray *boxes, FlgRect text)
{
  const FlgRect *target = &place->target;
  double reach = REACH + place->rect.height;
  double right = MIN (target->x + target->width + REACH, area.x + area.width);
  double bottom = MIN (target->y + target->height + reach, area.y + area.height);
  Grid self = { floor (MAX (target->x - REACH, area.x)), floor (MAX (target->y - reach, area.y)) };

  self.n_columns = MAX ((int) ((right - self.x) / CELL), 1);
  self.n_rows = MAX ((int) ((bottom - self.y) / CELL), 1);
  self.costs = g_new0 (guint8, (gsize) self.n_columns * self.n_rows);
  self.sums = g_new0 (int, (gsize) (self.n_columns + 1) * (self.n_rows + 1));

  raise_cost (&self, text, TEXT_COST);
  for (guint i = 0; i < boxes->len; i++)
    {
      FlgRect box = g_array_index (boxes, FlgRect, i);

      raise_cost (&self, box, BOX_COST);
      box.width = MIN (box.width, NAME_WIDTH);
      if (box.width >= FLG_NAMED_BOX_WIDTH)
        raise_cost (&self, box, TEXT_COST);
    }

  for (int row = 0; row < self.n_rows; row++)
    for (int column = 0; column < self.n_columns; column++)
      *get_sum (&self, column + 1, row + 1) =
          self.costs[row * self.n_columns + column] + *get_sum (&self, column, row + 1)
          + *get_sum (&self, column + 1, row) - *get_sum (&self, column, row);
  return self;
}

static gboolean
are_near (FlgRect a, FlgRect b, double distance)
{
  return a.x < b.x + b.width + distance && b.x < a.x + a.width + distance
         && a.y < b.y + b.height + distance && b.y < a.y + a.height + distance;
}

static double
measure_turn (FlgPoint a, FlgPoint b, FlgPoint c)
{
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

static gboolean
crosses_line (const FlgNotePlace *place, FlgPoint a, FlgPoint b)
{
  return measure_turn (a, b, place->from) * measure_turn (a, b, place->to) < 0
         && measure_turn (place->from, place->to, a) * measure_turn (place->from, place->to, b) < 0;
}

/* A line that runs through a rectangle crosses one of its diagonals. */
static gboolean
crosses_rect (const FlgNotePlace *place, FlgRect rect)
{
  double left = rect.x - CELL, right = rect.x + rect.width + CELL;
  double top = rect.y - CELL, bottom = rect.y + rect.height + CELL;

  return crosses_line (place, (FlgPoint){ left, top }, (FlgPoint){ right, bottom })
         || crosses_line (place, (FlgPoint){ left, bottom }, (FlgPoint){ right, top });
}

/* The nearest value that keeps away from both ends of a side. */
static double
clamp_inside (double value, double start, double length)
{
  double inset = MIN (LEADER_INSET, length / 2);

  return CLAMP (value, start + inset, start + length - inset);
}

/* It ends on the edge of the frame, so that the name stays free. */
static void
aim_leader (FlgNotePlace *place)
{
  FlgRect note = place->rect, target = place->target;
  FlgPoint center = { note.x + note.width / 2, note.y + note.height / 2 };

  place->to = (FlgPoint){ clamp_inside (center.x, target.x, target.width),
                          clamp_inside (center.y, target.y, target.height) };
  if (note.y + note.height < target.y)
    place->to.y = target.y;
  else if (note.y > target.y + target.height)
    place->to.y = target.y + target.height;
  else
    place->to.x = note.x < target.x ? target.x : target.x + target.width;
  place->from = (FlgPoint){ clamp_inside (place->to.x, note.x, note.width),
                            clamp_inside (place->to.y, note.y, note.height) };
}

static double
rate_leader (const Grid *grid, const FlgNotePlace *place, double length)
{
  int n_steps = (int) (length / CELL), cost = 0;

  for (int step = 1; step < n_steps; step++)
    {
      double x = place->to.x + (place->from.x - place->to.x) * step / n_steps;
      double y = place->to.y + (place->from.y - place->to.y) * step / n_steps;
      int column = CLAMP ((int) ((x - grid->x) / CELL), 0, grid->n_columns - 1);
      int row = CLAMP ((int) ((y - grid->y) / CELL), 0, grid->n_rows - 1);

      cost += grid->costs[row * grid->n_columns + column];
    }
  return LEADER_FACTOR * cost;
}

static double
rate_neighbors (FlgNotePlace *place, const FlgNotePlace *places, guint n_places)
{
  double cost = 0;

  for (const FlgNotePlace *other = places; other < places + n_places; other++)
    {
      if (are_near (place->rect, other->target, CLEARANCE)
          || (other->is_placed && are_near (place->rect, other->rect, CLEARANCE)))
        return INFINITY;
      if (!other->is_placed)
        continue;
      if (crosses_rect (place, other->rect) || crosses_rect (other, place->rect))
        {
          cost += HIDDEN_LEADER_COST;
          place->is_clear = FALSE;
        }
      if (crosses_line (place, other->from, other->to))
        cost += CROSSED_LEADER_COST;
    }
  return cost;
}

/* Tries every cell of the grid for the note's corner. */
static FlgNotePlace
find_place (const Grid *grid, FlgNotePlace place, const FlgNotePlace *places, guint n_places)
{
  int width = (int) ceil (place.rect.width / CELL), height = (int) ceil (place.rect.height / CELL);
  FlgNotePlace best = place;
  double least = INFINITY;

  place.is_placed = TRUE;
  for (int row = 0; row + height <= grid->n_rows; row++)
    for (int column = 0; column + width <= grid->n_columns; column++)
      {
        int covered = *get_sum (grid, column + width, row + height)
                      - *get_sum (grid, column, row + height) - *get_sum (grid, column + width, row)
                      + *get_sum (grid, column, row);
        double dx, dy, cost;

        place.rect.x = grid->x + column * CELL;
        place.rect.y = grid->y + row * CELL;
        if (covered >= least || are_near (place.rect, place.target, MIN_LEADER))
          continue;

        aim_leader (&place);
        dx = fabs (place.to.x - place.from.x);
        dy = fabs (place.to.y - place.from.y);
        place.is_clear = covered <= MAX_CLEAR_COST * width * height;
        cost = covered + hypot (dx, dy) + SLANT_COST * MIN (dx, dy)
               + (place.is_clear ? 0 : UNCLEAR_COST);
        if (cost < least)
          cost += rate_neighbors (&place, places, n_places);
        if (cost < least)
          cost += rate_leader (grid, &place, hypot (dx, dy));
        if (cost < least)
          {
            least = cost;
            best = place;
          }
      }
  return best;
}

void
flg_note_places_find (FlgNotePlace *places, guint n_places, FlgRect area, const GArray *boxes,
                      FlgRect text)
{
  for (guint i = 0; i < n_places; i++)
    places[i].is_placed = places[i].is_clear = FALSE;
  for (guint i = 0; i < n_places; i++)
    {
      g_auto (Grid) grid = make_grid (&places[i], area, boxes, text);

      places[i] = find_place (&grid, places[i], places, n_places);
    }
}
