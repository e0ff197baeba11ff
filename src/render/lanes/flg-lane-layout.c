#include "flg-lane-layout.h"

/* Shares of the busiest lane's weight, below which a lane starts gathered, or gets no share of
 * the height. */
#define LISTED_SHARE 0.01
#define UNFOLDED_SHARE 0.05

/* So few lanes are all listed, and no more than so many are. */
#define FEW_LANES 8
#define MAX_LISTED 24
#define MAX_LISTED_IN_PROCESS 4
#define MAX_CLOSED_PROCESSES 3

/* Unfolded lanes share the height, but for some rows that show that the list goes on. */
#define MAX_SHARING 4
#define SPARE_ROWS 4
#define MIN_LEVELS 6

/* In pixels. */
#define PADDING 2
#define TRUNK_HEIGHT 5

static FlgId
get_process_id (const FlgLaneLayout *self, const FlgLaneState *state)
{
  const FlgThread *thread = flg_tree_get_lane_thread (self->tree, state->lane);

  return thread != NULL ? thread->process : 0;
}

static int
compare_totals (gint64 a, gint64 b)
{
  return (ABS (a) < ABS (b)) - (ABS (a) > ABS (b));
}

static int
compare_lanes (gconstpointer a, gconstpointer b)
{
  return compare_totals (((const FlgLaneState *) a)->lane->total,
                         ((const FlgLaneState *) b)->lane->total);
}

static int
compare_processes_of_lanes (gconstpointer a, gconstpointer b, gpointer totals)
{
  guint x = ((const FlgLaneState *) a)->process, y = ((const FlgLaneState *) b)->process;
  int order = compare_totals (((gint64 *) totals)[x], ((gint64 *) totals)[y]);

  return order != 0 ? order : (x > y) - (x < y);
}

/* Both sorts are stable. */
static void
sort_lanes (FlgLaneLayout *self)
{
  const FlgTree *tree = self->tree;
  g_autoptr (GHashTable) numbers = g_hash_table_new (NULL, NULL);
  g_autofree gint64 *totals = g_new0 (gint64, tree->n_lanes + 1);
  GArray *states = g_array_new (FALSE, FALSE, sizeof (FlgLaneState));

  for (guint i = 0; i < tree->n_lanes; i++)
    g_array_append_vals (states, &(FlgLaneState){ &tree->lanes[i] }, 1);
  g_array_sort (states, compare_lanes);

  for (guint i = 0; i < states->len; i++)
    {
      FlgLaneState *state = &g_array_index (states, FlgLaneState, i);
      gpointer id = GUINT_TO_POINTER (get_process_id (self, state));

      if (!g_hash_table_contains (numbers, id))
        g_hash_table_insert (numbers, id, GUINT_TO_POINTER (g_hash_table_size (numbers)));
      state->rank = i;
      state->process = GPOINTER_TO_UINT (g_hash_table_lookup (numbers, id));
      totals[state->process] += state->lane->total;
    }
  g_array_sort_with_data (states, compare_processes_of_lanes, totals);
  self->states = (FlgLaneState *) g_array_free (states, FALSE);
}

static void
list_processes (FlgLaneLayout *self)
{
  FlgLaneProcess *process = NULL;

  for (guint i = 0; i < self->tree->n_lanes; i++)
    {
      FlgLaneState *state = &self->states[i];
      const FlgThread *thread = flg_tree_get_lane_thread (self->tree, state->lane);
      FlgId id = get_process_id (self, state);

      if (process == NULL || process->id != id)
        {
          g_array_append_vals (self->processes, &(FlgLaneProcess){ id, .first = i }, 1);
          process = &g_array_index (self->processes, FlgLaneProcess, self->processes->len - 1);
        }
      if (thread != NULL && process->name == 0)
        process->name = thread->process_name;
      process->end = i + 1;
      process->total += state->lane->total;
      state->process = self->processes->len - 1;
      self->state_of_lane[state->lane - self->tree->lanes] = i;
    }
}

/* The lanes of both trees rise by row. A lane on its own starts whole. */
static void
carry_over (FlgLaneLayout *self, const FlgLaneLayout *previous)
{
  const FlgTree *tree = self->tree, *old = previous->tree;

  if (old->profile != tree->profile || old->view->lanes != tree->view->lanes || tree->n_lanes == 1)
    return;
  for (guint i = 0, j = 0; i < tree->n_lanes && j < old->n_lanes;)
    if (tree->lanes[i].row < old->lanes[j].row)
      i++;
    else if (tree->lanes[i].row > old->lanes[j].row)
      j++;
    else
      {
        FlgLaneState *state = &self->states[self->state_of_lane[i++]];
        const FlgLaneState *before = &previous->states[previous->state_of_lane[j++]];

        state->n_levels = before->n_levels;
        state->is_set = before->is_set;
      }
}

FlgLaneLayout *
flg_lane_layout_new (const FlgTree *tree, const FlgLaneLayout *previous)
{
  FlgLaneLayout *self = g_new0 (FlgLaneLayout, 1);

  self->tree = tree;
  self->processes = g_array_new (FALSE, FALSE, sizeof (FlgLaneProcess));
  self->lines = g_array_new (FALSE, FALSE, sizeof (FlgLaneLine));
  self->state_of_lane = g_new (guint, tree->n_lanes);
  sort_lanes (self);
  list_processes (self);
  if (previous != NULL)
    carry_over (self, previous);
  return self;
}

void
flg_lane_layout_free (FlgLaneLayout *self)
{
  g_array_unref (self->processes);
  g_array_unref (self->lines);
  g_free (self->state_of_lane);
  g_free (self->states);
  g_free (self);
}

static void
add_line (FlgLaneLayout *self, FlgLaneLine line)
{
  line.y = self->height;
  line.height = line.rows_offset + MAX (line.n_rows, 1) * self->row_height + 2 * PADDING;
  line.rows_offset += PADDING;
  self->height += line.height;
  g_array_append_val (self->lines, line);
}

/* A lane that cannot show all its levels spends none on those that are the same throughout. */
static void
add_lane_line (FlgLaneLayout *self, guint index)
{
  FlgLaneState *state = &self->states[index];
  const FlgTreeLane *lane = state->lane;
  FlgLaneLine line = { FLG_LINE_LANE, index, .n_lanes = 1, .total = lane->total };
  guint n_skipped = MIN (self->skip_levels, lane->n_depths);

  line.n_rows = MIN ((guint) state->n_levels, lane->n_depths - n_skipped);
  if (line.n_rows > 0)
    line.first_depth = CLAMP (lane->trunk, n_skipped, lane->n_depths - line.n_rows);
  line.rows_offset = line.first_depth > 0 ? TRUNK_HEIGHT : 0;
  state->line = self->lines->len;
  add_line (self, line);
}

static void
add_process_lines (FlgLaneLayout *self, guint index)
{
  const FlgLaneProcess *process = flg_lane_layout_get_process (self, index);
  FlgLaneLine more = { FLG_LINE_MORE_LANES, index };
  gboolean has_heading = self->processes->len > 1;

  if (has_heading)
    add_line (self,
              (FlgLaneLine){ FLG_LINE_PROCESS, index, .n_lanes = process->end - process->first,
                             .total = process->total });
  for (guint i = process->first; i < process->end; i++)
    if (self->states[i].n_levels != FLG_LANE_GATHERED)
      add_lane_line (self, i);
    else
      {
        more.n_lanes++;
        more.total += self->states[i].lane->total;
      }
  if (more.n_lanes > 0 && (!has_heading || flg_lane_layout_is_open (self, index)))
    add_line (self, more);
}

static void
place_lines (FlgLaneLayout *self)
{
  guint n_processes = self->processes->len, n_listed = n_processes;
  FlgLaneLine more = { FLG_LINE_MORE_PROCESSES };

  while (n_listed > 0 && !flg_lane_layout_is_open (self, n_listed - 1))
    n_listed--;
  n_listed += MAX_CLOSED_PROCESSES;
  if (self->lists_all_processes || n_listed + 1 >= n_processes)
    n_listed = n_processes;

  g_array_set_size (self->lines, 0);
  self->height = 0;
  for (guint i = 0; i < self->tree->n_lanes; i++)
    self->states[i].line = FLG_NONE;
  for (guint i = 0; i < n_listed; i++)
    add_process_lines (self, i);

  for (guint i = more.index = n_listed; i < n_processes; i++)
    {
      const FlgLaneProcess *process = flg_lane_layout_get_process (self, i);

      more.n_lanes += process->end - process->first;
      more.total += process->total;
    }
  if (more.n_lanes > 0)
    add_line (self, more);
}

static gboolean
has_share (const FlgLaneState *state, const FlgLaneState *busiest, double share)
{
  return (double) ABS (state->lane->total) >= share * (double) ABS (busiest->lane->total);
}

static gboolean
starts_listed (const FlgLaneLayout *self, const FlgLaneState *state, const FlgLaneState *busiest)
{
  guint place =
      (guint) (state - self->states) - flg_lane_layout_get_process (self, state->process)->first;

  return self->tree->n_lanes <= FEW_LANES
         || (state->rank < MAX_LISTED && has_share (state, busiest, LISTED_SHARE)
             && (self->processes->len == 1 || place < MAX_LISTED_IN_PROCESS));
}

void
flg_lane_layout_fit (FlgLaneLayout *self, double row_height, double height)
{
  guint n_lanes = self->tree->n_lanes, n_ranked = MIN (n_lanes, MAX_LISTED);
  guint ranked[MAX_LISTED] = { 0 };
  const FlgLaneState *busiest;
  int n_free = (int) (height / row_height) - (int) MIN (n_lanes, SPARE_ROWS), n_sharing = 1;

  for (guint i = 0; i < n_lanes; i++)
    if (self->states[i].rank < n_ranked)
      ranked[self->states[i].rank] = i;
  busiest = &self->states[ranked[0]];
  while (n_sharing < (int) MIN (n_lanes, MAX_SHARING)
         && has_share (&self->states[ranked[n_sharing]], busiest, UNFOLDED_SHARE))
    n_sharing++;
  self->row_height = row_height;
  self->usual_levels = MAX (n_free / n_sharing, (int) MAX (self->min_levels, MIN_LEVELS));

  for (FlgLaneState *state = self->states; state < self->states + n_lanes; state++)
    if (!state->is_set)
      state->n_levels = starts_listed (self, state, busiest) ? FLG_LANE_FOLDED : FLG_LANE_GATHERED;
  for (guint rank = 0; rank < n_ranked; rank++)
    {
      FlgLaneState *state = &self->states[ranked[rank]];
      int n_rows = MIN (self->usual_levels, (int) state->lane->n_depths);

      if (!starts_listed (self, state, busiest)
          || (rank > 0 && MIN (n_rows, MIN_LEVELS / 2) > n_free))
        continue;
      if (!state->is_set && n_lanes == 1)
        state->n_levels = FLG_LANE_WHOLE;
      else if (!state->is_set)
        state->n_levels = rank > 0 ? MIN (self->usual_levels, n_free) : self->usual_levels;
      n_free -= n_rows;
    }
  place_lines (self);
}

void
flg_lane_layout_shrink (FlgLaneLayout *self, double height)
{
  double heading = self->processes->len > 1 ? self->row_height + 2 * PADDING : 0;
  int n_rows = (int) MAX ((height - heading - TRUNK_HEIGHT - 2 * PADDING) / self->row_height, 1);

  for (guint i = 0; i < self->tree->n_lanes; i++)
    self->states[i].n_levels = MIN (self->states[i].n_levels, n_rows);
  place_lines (self);
}

guint
flg_lane_layout_find_state (const FlgLaneLayout *self, FlgId node)
{
  return self->state_of_lane[flg_tree_find_lane (self->tree, node) - self->tree->lanes];
}

gboolean
flg_lane_layout_is_open (const FlgLaneLayout *self, guint index)
{
  const FlgLaneProcess *process = flg_lane_layout_get_process (self, index);

  for (guint i = process->first; i < process->end; i++)
    if (self->states[i].n_levels != FLG_LANE_GATHERED)
      return TRUE;
  return FALSE;
}

static void
set_levels (FlgLaneState *state, int n_levels)
{
  state->n_levels = n_levels;
  state->is_set = TRUE;
}

void
flg_lane_layout_set_levels (FlgLaneLayout *self, guint state, int n_levels)
{
  set_levels (&self->states[state], n_levels);
  place_lines (self);
}

static void
toggle_process (FlgLaneLayout *self, guint index, gboolean is_closing)
{
  const FlgLaneProcess *process = flg_lane_layout_get_process (self, index);

  for (guint i = process->first; i < process->end; i++)
    if (is_closing)
      set_levels (&self->states[i], FLG_LANE_GATHERED);
    else if (self->states[i].n_levels == FLG_LANE_GATHERED)
      set_levels (&self->states[i], i == process->first ? self->usual_levels : FLG_LANE_FOLDED);
}

void
flg_lane_layout_toggle (FlgLaneLayout *self, FlgLaneLine line)
{
  if (line.kind == FLG_LINE_LANE)
    set_levels (&self->states[line.index], line.n_rows > 0 ? FLG_LANE_FOLDED : self->usual_levels);
  else if (line.kind != FLG_LINE_MORE_PROCESSES)
    toggle_process (self, line.index,
                    line.kind == FLG_LINE_PROCESS && flg_lane_layout_is_open (self, line.index));

  /* A heading must not vanish under the pointer that closes it. */
  self->lists_all_processes |=
      line.kind == FLG_LINE_PROCESS || line.kind == FLG_LINE_MORE_PROCESSES;
  place_lines (self);
}

double
flg_lane_layout_reveal (FlgLaneLayout *self, FlgId node)
{
  guint state = flg_lane_layout_find_state (self, node), depth = self->tree->depth[node];
  const FlgLaneLine *line;

  if (self->states[state].n_levels <= FLG_LANE_FOLDED)
    flg_lane_layout_set_levels (self, state, self->usual_levels);
  line = flg_lane_layout_get_line (self, self->states[state].line);
  if (depth < line->first_depth || depth >= line->first_depth + line->n_rows)
    flg_lane_layout_set_levels (self, state, FLG_LANE_WHOLE);

  line = flg_lane_layout_get_line (self, self->states[state].line);
  return line->y + line->rows_offset + (depth - line->first_depth) * self->row_height;
}
