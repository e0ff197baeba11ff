#include "flg-lanes.h"

#include <string.h>

guint
flg_lanes_count_rows (const FlgProfile *profile, FlgLaneKind kind)
{
  if (kind == FLG_LANE_LABEL)
    return profile->n_labels;
  return kind == FLG_LANE_THREAD ? profile->n_threads : profile->n_tasks;
}

static gboolean
is_digits (const char *text)
{
  return text[strspn (text, "0123456789")] == '\0';
}

/* Numbers come first, with 9 before 10. */
static int
compare_strings (const FlgProfile *profile, FlgId a, FlgId b)
{
  const char *x = flg_profile_get_string (profile, a), *y = flg_profile_get_string (profile, b);

  if (is_digits (x) != is_digits (y))
    return is_digits (x) ? -1 : 1;
  if (is_digits (x) && strlen (x) != strlen (y))
    return strlen (x) < strlen (y) ? -1 : 1;
  return strcmp (x, y);
}

static int
compare_rows (gconstpointer a, gconstpointer b, gpointer data)
{
  const FlgLanes *self = data;
  const FlgProfile *profile = self->profile;
  FlgId x = *(const FlgId *) a, y = *(const FlgId *) b;

  if (self->kind == FLG_LANE_THREAD)
    return compare_strings (profile, profile->threads[x].id, profile->threads[y].id);
  if (self->kind == FLG_LANE_TASK)
    return (profile->tasks[x] > profile->tasks[y]) - (profile->tasks[x] < profile->tasks[y]);
  if (profile->labels[x].key != profile->labels[y].key)
    return compare_strings (profile, profile->labels[x].key, profile->labels[y].key);
  return compare_strings (profile, profile->labels[x].value, profile->labels[y].value);
}

static FlgLanes *
new_weightless (const FlgForest *forest, FlgLaneKind kind)
{
  FlgLanes *self = g_atomic_rc_box_new0 (FlgLanes);
  guint n_rows = flg_lanes_count_rows (forest->profile, kind);
  g_autoptr (GArray) rows = g_array_sized_new (FALSE, FALSE, sizeof (FlgId), n_rows);

  self->profile = g_object_ref (forest->profile);
  self->metric = forest->metric;
  self->kind = kind;
  self->lanes = g_new0 (FlgLane, n_rows);
  self->lane_of_row = g_new (FlgId, n_rows);

  for (FlgId row = 0; row < n_rows; row++)
    g_array_append_val (rows, row);
  g_array_sort_with_data (rows, compare_rows, self);
  for (guint i = 0; i < n_rows; i++)
    {
      const FlgId *row = &g_array_index (rows, FlgId, i);

      if (i == 0 || compare_rows (row - 1, row, self) != 0)
        self->lanes[self->n_lanes++].row = *row;
      self->lane_of_row[*row] = self->n_lanes - 1;
    }
  return self;
}

static const FlgId *
get_column (const FlgLanes *self)
{
  const FlgSamples *samples = &self->profile->samples;

  if (self->kind == FLG_LANE_LABEL)
    return samples->labels;
  return self->kind == FLG_LANE_THREAD ? samples->thread : samples->task;
}

static FlgId
get_next_row (const FlgLanes *self, FlgId row)
{
  return self->kind == FLG_LANE_LABEL ? self->profile->labels[row].previous : FLG_NONE;
}

/* Weighs the lanes from @first to before @end anew. */
static void
weigh (FlgLanes *self, const FlgForest *forest, FlgId first, FlgId end)
{
  const FlgSamples *samples = &self->profile->samples;
  const FlgId *column = get_column (self);
  /* A sample that has the same label twice counts once. */
  g_autofree guint *next_sample = g_new0 (guint, self->n_lanes);

  for (FlgId i = first; i < end; i++)
    self->lanes[i] = (FlgLane){ .row = self->lanes[i].row };

  for (guint sample = 0; column != NULL && sample < samples->n_rows; sample++)
    {
      gint64 whole = samples->weights[forest->metric_index][sample], weight;
      gboolean is_idle = samples->idle != NULL && samples->idle[sample], is_placed;

      if (!flg_filter_admits (&forest->filter, self->profile, self->metric, sample, &whole))
        continue;
      is_placed = flg_forest_place_sample (forest, sample, &weight) != FLG_NONE;

      for (FlgId row = column[sample]; row != FLG_NONE; row = get_next_row (self, row))
        {
          FlgId i = self->lane_of_row[row];
          FlgLane *lane = &self->lanes[i];

          if (i < first || i >= end || next_sample[i] > sample)
            continue;
          next_sample[i] = sample + 1;
          *(is_idle ? &lane->asleep : &lane->awake) += whole;
          lane->weight += is_placed ? weight : 0;
          lane->has_samples |= is_placed;
        }
    }

  self->largest = 0;
  for (FlgId i = 0; i < self->n_lanes; i++)
    self->largest = MAX (self->largest, self->lanes[i].weight);
}

FlgLanes *
flg_lanes_new (FlgForest *forest, FlgLaneKind kind)
{
  FlgLanes *self = new_weightless (forest, kind);

  weigh (self, forest, 0, self->n_lanes);
  return self;
}

/* Returns the end of the lanes that are alternatives to @first: all, or those with its key. */
static FlgId
find_group_end (const FlgLanes *self, FlgId first)
{
  const FlgSampleLabel *labels = self->profile->labels;
  FlgId end = first + 1;

  if (self->kind != FLG_LANE_LABEL)
    return self->n_lanes;
  while (end < self->n_lanes
         && labels[self->lanes[end].row].key == labels[self->lanes[first].row].key)
    end++;
  return end;
}

/* Returns whether @view chose among the alternatives to @lane. */
static gboolean
forget_choice (const FlgLanes *self, FlgId lane, FlgView *view)
{
  guint n_labels = view->labels->len;
  g_autofree char *prefix = NULL;
  FlgId key;

  if (self->kind != FLG_LANE_LABEL)
    {
      char **list = self->kind == FLG_LANE_THREAD ? &view->threads : &view->tasks;
      g_autofree char *old = g_steal_pointer (list);

      return old != NULL;
    }

  key = self->profile->labels[self->lanes[lane].row].key;
  prefix = g_strconcat (flg_profile_get_string (self->profile, key), "=", NULL);
  for (guint i = n_labels; i-- > 0;)
    if (g_str_has_prefix (view->labels->pdata[i], prefix))
      g_ptr_array_remove_index (view->labels, i);
  return view->labels->len < n_labels;
}

FlgLanes *
flg_lanes_new_for_choosing (FlgForest *forest, FlgLaneKind kind, GCancellable *cancellable,
                            GError **error)
{
  g_autoptr (FlgLanes) self = flg_lanes_new (forest, kind);

  for (FlgId first = 0, end; first < self->n_lanes; first = end)
    {
      g_autoptr (FlgView) view = flg_view_copy (forest->view);
      g_autoptr (FlgForest) wider = NULL;

      end = find_group_end (self, first);
      if (!forget_choice (self, first, view))
        continue;
      wider = flg_forest_new (self->profile, view, cancellable, error);
      if (wider == NULL)
        return NULL;
      weigh (self, wider, first, end);
    }
  return g_steal_pointer (&self);
}

char *
flg_lanes_dup_id (const FlgLanes *self, FlgId lane)
{
  const FlgProfile *profile = self->profile;
  FlgId row = self->lanes[lane].row;

  if (self->kind == FLG_LANE_THREAD)
    return g_strdup (flg_profile_get_string (profile, profile->threads[row].id));
  if (self->kind == FLG_LANE_TASK)
    return g_strdup_printf ("%" G_GUINT64_FORMAT, profile->tasks[row]);
  return g_strconcat (flg_profile_get_string (profile, profile->labels[row].key), "=",
                      flg_profile_get_string (profile, profile->labels[row].value), NULL);
}

const char *
flg_lanes_get_name (const FlgLanes *self, FlgId lane)
{
  const FlgProfile *profile = self->profile;
  FlgId name = self->kind == FLG_LANE_THREAD ? profile->threads[self->lanes[lane].row].name : 0;

  return name != 0 ? flg_profile_get_string (profile, name) : NULL;
}

FlgLanes *
flg_lanes_ref (FlgLanes *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
lanes_clear (gpointer data)
{
  FlgLanes *self = data;

  g_free (self->lanes);
  g_free (self->lane_of_row);
  g_object_unref (self->profile);
}

void
flg_lanes_unref (FlgLanes *self)
{
  g_atomic_rc_box_release_full (self, lanes_clear);
}
