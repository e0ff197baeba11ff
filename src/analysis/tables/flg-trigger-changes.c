#include "flg-trigger-changes.h"

#include <inttypes.h>

#include "flg-interner.h"

/* What two lines of one method must share to be paired. */
typedef struct
{
  gboolean by_line;
  FlgLevel callee; /* of the first entrance; FLG_N_LEVELS for any */
} Round;

/* An edit inside a method moves its later lines, which are then known by what they call. */
static const Round rounds[] = {
  { .by_line = TRUE, .callee = FLG_LEVEL_SPECIALIZATION },
  { .by_line = FALSE, .callee = FLG_LEVEL_SPECIALIZATION },
  { .by_line = TRUE, .callee = FLG_LEVEL_FUNCTION },
  { .by_line = FALSE, .callee = FLG_LEVEL_FUNCTION },
  { .by_line = TRUE, .callee = FLG_N_LEVELS },
};

typedef struct
{
  FlgId method, file, line, callee;
} Identity;

gboolean
flg_triggers_are_known (const FlgForest *forest)
{
  const FlgProfile *profile = forest->profile;

  if (!flg_forest_has_entrances (forest))
    return FALSE;
  for (FlgId stack = 0; profile->n_triggers == 0 && stack < profile->n_stacks; stack++)
    if (!(profile->frames[profile->stacks[stack].frame].flags & FLG_FLAG_ROOT)
        && (profile->calls == NULL || profile->calls[stack] > 0))
      return FALSE;
  return TRUE;
}

/* The lines of one profile. The heaviest entrance of a line would differ from run to run. */
typedef struct
{
  const FlgTriggers *triggers;
  FlgId *first_callees; /* a frame for each row */
} Side;

static FlgId *
find_first_callees (const FlgTriggers *triggers)
{
  const FlgProfile *profile = triggers->forest->profile;
  FlgId *callees = g_new0 (FlgId, triggers->n_rows + 1);

  for (FlgId i = profile->n_triggers; i-- > 0;)
    {
      FlgId call = profile->triggers[i].call;

      if (triggers->row_of_stack[call] != FLG_NONE)
        callees[triggers->row_of_stack[call]] = profile->stacks[call].frame;
    }
  return callees;
}

static FlgId
identify (FlgInterner *identities, Side side, FlgId row, Round round)
{
  const FlgTriggers *triggers = side.triggers;
  const FlgProfile *profile = triggers->forest->profile;
  g_autoptr (GArray) callers = flg_triggers_list_callers (triggers, row);
  Identity identity = { .method = FLG_NONE };

  if (callers->len > 0)
    {
      const FlgFrame *frame = &profile->frames[g_array_index (callers, FlgId, 0)];

      identity.method = profile->specializations[frame->specialization].method;
      identity.file = frame->file;
      identity.line = round.by_line ? frame->line : 0;
    }
  if (round.callee != FLG_N_LEVELS)
    identity.callee = profile->keys[round.callee].of_frame[side.first_callees[row]];
  return flg_interner_add (identities, &identity);
}

/* Lines that look alike are paired from the heaviest down. */
static void
pair_rows (FlgTriggerChanges *self, Side ours, Side theirs, guint8 *is_paired, Round round)
{
  g_autofree FlgId *first = flg_ids_new (self->base->n_rows + self->triggers->n_rows);
  g_autofree FlgId *next = flg_ids_new (self->base->n_rows);
  g_auto (FlgInterner) identities = { 0 };

  flg_interner_init (&identities, sizeof (Identity));
  for (FlgId row = self->base->n_rows; row-- > 0;)
    if (!is_paired[row])
      {
        FlgId identity = identify (&identities, theirs, row, round);

        next[row] = first[identity];
        first[identity] = row;
      }

  for (FlgId row = 0; row < self->triggers->n_rows; row++)
    if (self->rows[row].base_row == FLG_NONE)
      {
        FlgId *partner = &first[identify (&identities, ours, row, round)];

        if (*partner == FLG_NONE)
          continue;
        self->rows[row].base_row = *partner;
        is_paired[*partner] = TRUE;
        *partner = next[*partner];
      }
}

static void
add_base (FlgTriggerChanges *self)
{
  g_autofree guint8 *is_paired = g_new0 (guint8, self->base->n_rows + 1);
  g_autofree FlgId *callees = find_first_callees (self->triggers);
  g_autofree FlgId *base_callees = find_first_callees (self->base);

  for (guint i = 0; i < G_N_ELEMENTS (rounds); i++)
    pair_rows (self, (Side){ self->triggers, callees }, (Side){ self->base, base_callees },
               is_paired, rounds[i]);
  for (FlgId row = 0; row < self->base->n_rows; row++)
    if (!is_paired[row])
      self->rows[self->n_rows++].base_row = row;

  for (FlgTriggerChange *row = self->rows; row < self->rows + self->n_rows; row++)
    if (row->base_row != FLG_NONE)
      row->before = (FlgTriggerFigures){
        self->base->rows[row->base_row].count,
        flg_forest_scale_base (self->triggers->forest, self->base->rows[row->base_row].weight),
      };
}

FlgTriggerChanges *
flg_trigger_changes_new (FlgForest *forest)
{
  FlgTriggerChanges *self = g_new0 (FlgTriggerChanges, 1);

  self->triggers = flg_triggers_new (forest);
  if (forest->base != NULL && flg_triggers_are_known (forest)
      && flg_triggers_are_known (forest->base))
    self->base = flg_triggers_new (forest->base);

  self->n_rows = self->triggers->n_rows;
  self->rows =
      g_new0 (FlgTriggerChange, self->n_rows + (self->base != NULL ? self->base->n_rows : 0) + 1);
  for (FlgId row = 0; row < self->n_rows; row++)
    self->rows[row] = (FlgTriggerChange){
      .base_row = FLG_NONE,
      .after = { self->triggers->rows[row].count, self->triggers->rows[row].weight },
    };
  if (self->base != NULL)
    add_base (self);
  return self;
}

void
flg_trigger_changes_free (FlgTriggerChanges *self)
{
  flg_triggers_free (self->triggers);
  g_clear_pointer (&self->base, flg_triggers_free);
  g_free (self->rows);
  g_free (self);
}

const FlgTriggers *
flg_trigger_changes_locate (const FlgTriggerChanges *self, FlgId *row)
{
  if (*row < self->triggers->n_rows)
    return self->triggers;
  *row = self->rows[*row].base_row;
  return self->base;
}

gint64
flg_trigger_changes_get (const FlgTriggerChanges *self, FlgId row, FlgColumn column)
{
  const FlgTriggerChange *change = &self->rows[row];

  switch (column)
    {
    case FLG_COLUMN_TOTAL:
      return change->after.weight;
    case FLG_COLUMN_COUNT:
      return change->after.count;
    case FLG_COLUMN_TOTAL_BEFORE:
      return change->before.weight;
    case FLG_COLUMN_TOTAL_CHANGE:
      return change->after.weight - change->before.weight;
    case FLG_COLUMN_COUNT_CHANGE:
      return change->after.count - change->before.count;
    default:
      return 0;
    }
}

typedef struct
{
  const FlgTriggerChanges *changes;
  FlgColumn column;
} Sorting;

static int
compare_rows (gconstpointer a, gconstpointer b, gpointer data)
{
  const Sorting *by = data;
  gint64 left = imaxabs (flg_trigger_changes_get (by->changes, *(const FlgId *) a, by->column));
  gint64 right = imaxabs (flg_trigger_changes_get (by->changes, *(const FlgId *) b, by->column));

  return (left < right) - (left > right);
}

GArray *
flg_trigger_changes_sort (const FlgTriggerChanges *self, FlgColumn column)
{
  GArray *order = g_array_sized_new (FALSE, FALSE, sizeof (FlgId), self->n_rows);

  for (FlgId row = 0; row < self->n_rows; row++)
    g_array_append_val (order, row);
  g_array_sort_with_data (order, compare_rows, &(Sorting){ self, column });
  return order;
}
