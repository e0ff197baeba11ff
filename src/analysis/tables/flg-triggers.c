#include "flg-triggers.h"

#include "flg-interner.h"
#include "flg-mine.h"

typedef struct
{
  gboolean is_in_view;
  gint64 weight;
  FlgId row;
} Entrance;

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
  g_autofree FlgId *my_callers =
      self->forest->is_only_mine
          ? flg_mine_find_callers (profile, flg_forest_get_mine (self->forest))
          : NULL;

  flg_interner_init (&lines, 3 * sizeof (FlgId));
  self->rows = g_new0 (FlgTriggerRow, profile->n_triggers + 1);
  for (FlgId i = 0; i < profile->n_triggers; i++)
    {
      FlgTrigger trigger = profile->triggers[i];
      FlgTriggerRow *row;

      if (!entrances[i].is_in_view)
        continue;
      /* Where the file has no line of mine, that of a library says more than none. */
      if (my_callers != NULL && my_callers[i] != FLG_NONE)
        trigger.caller = my_callers[i];
      entrances[i].row = number_line (profile, &lines, trigger.caller);
      row = &self->rows[entrances[i].row];
      if (row->count++ == 0 || entrances[i].weight > entrances[owners[row->heaviest.call]].weight)
        row->heaviest = trigger;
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
  FlgId *owners = flg_profile_find_triggers (forest->profile);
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
flg_triggers_list_chain (const FlgForest *forest, FlgId caller)
{
  const FlgStack *stacks = forest->profile->stacks;
  const guint8 *mine = forest->is_only_mine ? flg_forest_get_mine (forest) : NULL;
  GArray *frames = g_array_new (FALSE, FALSE, sizeof (FlgId));

  for (FlgId stack = caller; stack != FLG_NONE && frames->len < FLG_MAX_CALLERS;
       stack = stacks[stack].parent)
    if (mine == NULL || mine[stacks[stack].frame])
      g_array_append_val (frames, stacks[stack].frame);
  if (frames->len == 0 && caller != FLG_NONE)
    g_array_append_val (frames, stacks[caller].frame);
  return frames;
}

GArray *
flg_triggers_list_callers (const FlgTriggers *self, FlgId row)
{
  return flg_triggers_list_chain (self->forest, self->rows[row].heaviest.caller);
}
