#include "flg-triggers.h"

#include "flg-interner.h"

typedef struct
{
  gboolean is_in_view;
  gint64 weight;
  FlgId row;
} Entrance;

/* Returns the innermost trigger of each stack. */
static FlgId *
assign_stacks (const FlgProfile *profile)
{
  FlgId *owners = flg_ids_new (profile->n_stacks);

  for (FlgId trigger = 0; trigger < profile->n_triggers; trigger++)
    owners[profile->triggers[trigger].call] = trigger;
  for (FlgId stack = 0; stack < profile->n_stacks; stack++)
    if (owners[stack] == FLG_NONE && profile->stacks[stack].parent != FLG_NONE)
      owners[stack] = owners[profile->stacks[stack].parent];
  return owners;
}

/* By samples, so that an entrance keeps its weight when a transform hides its own frame. */
static Entrance *
weigh_entrances (const FlgForest *forest, const FlgId *owners)
{
  const FlgProfile *profile = forest->profile;
  Entrance *entrances = g_new0 (Entrance, profile->n_triggers + 1);

  for (guint sample = 0; sample < profile->samples.n_rows; sample++)
    {
      FlgId trigger = owners[profile->samples.stack[sample]];
      gint64 weight;

      if (trigger != FLG_NONE && flg_forest_place_sample (forest, sample, &weight) != FLG_NONE)
        {
          entrances[trigger].is_in_view = TRUE;
          entrances[trigger].weight += weight;
        }
    }
  return entrances;
}

/* One line of source is one cause, whichever specialization of its method ran. */
static FlgId
number_line (const FlgProfile *profile, FlgInterner *lines, FlgId caller)
{
  FlgId line[] = { FLG_NONE, 0, 0 };

  if (caller != FLG_NONE)
    {
      const FlgFrame *frame = &profile->frames[profile->stacks[caller].frame];

      line[0] = profile->specializations[frame->specialization].method;
      line[1] = frame->file;
      line[2] = frame->line;
    }
  return flg_interner_add (lines, line);
}

static int
compare_rows (gconstpointer a, gconstpointer b, gpointer data)
{
  const FlgTriggerRow *left = a, *right = b;

  return (left->weight < right->weight) - (left->weight > right->weight);
}

static void
group_by_line (FlgTriggers *self, const FlgId *owners, Entrance *entrances)
{
  const FlgProfile *profile = self->forest->profile;
  g_auto (FlgInterner) lines = { 0 };
  g_autofree FlgId *rank = g_new (FlgId, profile->n_triggers + 1);

  flg_interner_init (&lines, 3 * sizeof (FlgId));
  self->rows = g_new0 (FlgTriggerRow, profile->n_triggers + 1);
  for (FlgId i = 0; i < profile->n_triggers; i++)
    {
      FlgTriggerRow *row;

      if (!entrances[i].is_in_view)
        continue;
      entrances[i].row = number_line (profile, &lines, profile->triggers[i].caller);
      row = &self->rows[entrances[i].row];
      if (row->count++ == 0 || entrances[i].weight > entrances[owners[row->heaviest.call]].weight)
        row->heaviest = profile->triggers[i];
      row->weight += entrances[i].weight;
      self->n_entrances++;
    }
  self->n_rows = lines.records->len;

  g_qsort_with_data (self->rows, (int) self->n_rows, sizeof (FlgTriggerRow), compare_rows, NULL);
  for (FlgId row = 0; row < self->n_rows; row++)
    rank[entrances[owners[self->rows[row].heaviest.call]].row] = row;
  for (FlgId i = 0; i < profile->n_triggers; i++)
    entrances[i].row = entrances[i].is_in_view ? rank[entrances[i].row] : FLG_NONE;
}

FlgTriggers *
flg_triggers_new (FlgForest *forest)
{
  FlgTriggers *self = g_new0 (FlgTriggers, 1);
  FlgId *owners = assign_stacks (forest->profile);
  g_autofree Entrance *entrances = weigh_entrances (forest, owners);

  self->forest = flg_forest_ref (forest);
  group_by_line (self, owners, entrances);

  self->row_of_stack = owners;
  for (FlgId stack = 0; stack < forest->profile->n_stacks; stack++)
    if (owners[stack] != FLG_NONE)
      self->row_of_stack[stack] = entrances[owners[stack]].row;
  return self;
}

void
flg_triggers_free (FlgTriggers *self)
{
  flg_forest_unref (self->forest);
  g_free (self->rows);
  g_free (self->row_of_stack);
  g_free (self);
}

guint8 *
flg_triggers_mark_entrances (const FlgTriggers *self, FlgId row)
{
  const FlgForest *forest = self->forest;
  guint8 *marks = g_new0 (guint8, forest->profile->n_stacks);

  /* Where a view hides the entrance itself, the outermost frames that are left stand for it. */
  for (FlgId node = 0; node < forest->n_nodes;)
    if (self->row_of_stack[forest->stack[node]] == row)
      {
        marks[forest->stack[node]] = TRUE;
        node = forest->end[node];
      }
    else
      node++;
  return marks;
}

GArray *
flg_triggers_list_callers (const FlgTriggers *self, FlgId row)
{
  const FlgStack *stacks = self->forest->profile->stacks;
  GArray *frames = g_array_new (FALSE, FALSE, sizeof (FlgId));

  for (FlgId stack = self->rows[row].heaviest.caller;
       stack != FLG_NONE && frames->len < FLG_MAX_CALLERS; stack = stacks[stack].parent)
    g_array_append_val (frames, stacks[stack].frame);
  return frames;
}
