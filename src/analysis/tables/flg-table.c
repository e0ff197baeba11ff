#include "flg-table.h"

#include <inttypes.h>

#include "flg-label.h"
#include "flg-limits.h"
#include "flg-sort.h"

const char *const flg_column_names[] = { "self", "total", "count", "specializations", NULL };

/* How many nodes ahead a tally is fetched from memory. */
#define LOOK_AHEAD 16

/* How many nodes are added up between two looks at the cancellable. */
#define BATCH 65536

/* All that adding up needs of a key, side by side. */
typedef struct
{
  gint64 self, total;
  guint64 count;
  FlgId outer_end; /* of the last node that is in the total; 0 before the first */
  guint16 flags;
} Tally;

/* Here and below, @is_wanted is NULL for all frames. */
static void
add_up_rows (FlgTable *self, const guint8 *is_wanted, GCancellable *cancellable)
{
  const FlgForest *forest = self->forest;
  const FlgKeys *keys = &forest->profile->keys[self->level];
  g_autofree Tally *tallies = flg_new_scattered (keys->n_keys, sizeof (Tally), 0);
  g_autofree FlgId *first_frames = g_new0 (FlgId, keys->n_keys);

  for (FlgId node = 0; node < forest->n_nodes; node++)
    {
      Tally *tally = &tallies[keys->of_frame[forest->frame[node]]];

      if (node % BATCH == 0 && g_cancellable_is_cancelled (cancellable))
        break;
      if (node + 2 * LOOK_AHEAD < forest->n_nodes)
        {
          __builtin_prefetch (&keys->of_frame[forest->frame[node + 2 * LOOK_AHEAD]]);
          __builtin_prefetch (&tallies[keys->of_frame[forest->frame[node + LOOK_AHEAD]]]);
        }
      if (is_wanted != NULL && !is_wanted[forest->frame[node]])
        continue;
      if (tally->outer_end == 0)
        first_frames[self->n_rows++] = forest->frame[node];
      tally->flags |= forest->flags[node];
      tally->self += forest->self[node];
      if (forest->count != NULL)
        tally->count += forest->count[node];

      /* Inside an outer frame of the same key, the weight has been counted. */
      if (node >= tally->outer_end)
        {
          tally->total += forest->total[node];
          tally->outer_end = forest->end[node];
        }
    }

  self->rows = g_new0 (FlgRow, keys->n_keys);
  self->row_of_key = flg_ids_new (keys->n_keys);
  for (FlgId row = 0; row < self->n_rows; row++)
    {
      FlgId frame = first_frames[row], key = keys->of_frame[frame];
      const Tally *tally = &tallies[key];

      self->row_of_key[key] = row;
      self->rows[row] = (FlgRow){ frame, tally->flags, tally->self, tally->total, tally->count };
    }
}

/* Only the method of such a signature is known to be in the view. */
static void
count_listed_signatures (FlgTable *self, const FlgId *frame_of_method)
{
  const FlgProfile *profile = self->forest->profile;

  for (FlgId id = 0; id < profile->n_specializations; id++)
    {
      FlgId frame = frame_of_method[profile->specializations[id].method];

      if (frame != FLG_NONE && profile->specializations[id].has_signature)
        self->rows[flg_table_find_frame (self, frame)].specializations++;
    }
}

/* A recording of Julia's compiler also has stacks that only say where other work happened. */
static gboolean
records_compiler (const FlgForest *forest)
{
  return forest->count != NULL && !(forest->profile->traits & FLG_TRAIT_UNTIMED_SIGNATURES)
         && (forest->metric->kind == FLG_METRIC_INFERENCE
             || forest->metric->kind == FLG_METRIC_CODEGEN);
}

static void
count_signatures (FlgTable *self, const guint8 *is_wanted)
{
  const FlgForest *forest = self->forest;
  const FlgProfile *profile = forest->profile;
  g_autofree guint8 *is_in_view = g_new0 (guint8, profile->n_frames);
  g_autofree FlgId *frame_of_specialization = flg_ids_new (profile->n_specializations);
  g_autofree FlgId *frame_of_method = flg_ids_new (profile->n_methods);
  gboolean is_listed = profile->traits & FLG_TRAIT_UNTIMED_SIGNATURES;
  gboolean is_compiler = records_compiler (forest);

  for (FlgId node = 0; node < forest->n_nodes; node++)
    if (!is_compiler || forest->count[node] > 0
        || (forest->self[node] != 0 && !flg_forest_is_calling_line (forest, node)))
      is_in_view[forest->frame[node]] = TRUE;
  for (FlgId frame = 0; frame < profile->n_frames; frame++)
    if (is_in_view[frame] && (is_wanted == NULL || is_wanted[frame]))
      frame_of_specialization[profile->frames[frame].specialization] = frame;

  for (FlgId id = 0; id < profile->n_specializations; id++)
    {
      FlgId frame = frame_of_specialization[id];

      if (frame == FLG_NONE)
        continue;
      frame_of_method[profile->specializations[id].method] = frame;
      if (!is_listed && profile->specializations[id].has_signature)
        self->rows[flg_table_find_frame (self, frame)].specializations++;
    }
  if (is_listed)
    count_listed_signatures (self, frame_of_method);
}

static void
count_specializations (FlgTable *self, const guint8 *is_wanted)
{
  gboolean is_compiler = records_compiler (self->forest);

  if (self->forest->profile->has_signatures)
    count_signatures (self, is_wanted);

  /* What ran or was inferred had a signature, even if the file does not give it. */
  for (FlgRow *row = self->rows; row < self->rows + self->n_rows; row++)
    if (!is_compiler || (row->count > 0 && !(row->flags & FLG_FLAG_GENERATOR)))
      row->specializations = MAX (row->specializations, 1);
}

/* Once cancelled, it returns a table of only some of the nodes. */
static FlgTable *
tabulate (FlgForest *forest, FlgLevel level, const guint8 *is_wanted, GCancellable *cancellable)
{
  FlgTable *self = g_atomic_rc_box_new0 (FlgTable);

  self->forest = flg_forest_ref (forest);
  self->level = level;
  self->has_counts = forest->count != NULL;
  self->has_specializations =
      forest->profile->has_signatures && forest->metric->kind != FLG_METRIC_LOAD;
  add_up_rows (self, is_wanted, cancellable);
  if (!g_cancellable_is_cancelled (cancellable))
    count_specializations (self, is_wanted);
  return self;
}

static void
add_base (FlgTable *self, const guint8 *is_wanted, GCancellable *cancellable)
{
  const FlgKeys *keys = &self->forest->profile->keys[self->level];
  g_autoptr (FlgTable) base = tabulate (self->forest->base, self->level, is_wanted, cancellable);

  self->has_counts = self->has_counts && base->has_counts;
  self->base_rows = g_new0 (FlgRow, keys->n_keys);
  self->compared_row_of_key = g_memdup2 (self->row_of_key, keys->n_keys * sizeof (FlgId));
  for (FlgId row = 0; row < self->n_rows; row++)
    self->base_rows[row].frame = FLG_NONE;
  for (guint i = 0; i < base->n_rows; i++)
    {
      FlgRow theirs = base->rows[i];
      FlgId *row = &self->compared_row_of_key[keys->of_frame[theirs.frame]];

      if (*row == FLG_NONE)
        {
          *row = self->n_rows + self->n_vanished++;
          self->rows[*row] = (FlgRow){ theirs.frame };
        }
      theirs.self = flg_forest_scale_base (self->forest, theirs.self);
      theirs.total = flg_forest_scale_base (self->forest, theirs.total);
      self->base_rows[*row] = theirs;
    }
}

static FlgTable *
build (FlgForest *forest, FlgLevel level, const guint8 *is_wanted, GCancellable *cancellable)
{
  FlgTable *self = tabulate (forest, level, is_wanted, cancellable);
  FlgColumn n_columns = forest->base != NULL ? FLG_N_COLUMNS : FLG_COLUMN_NAME;

  if (forest->base != NULL)
    add_base (self, is_wanted, cancellable);

  for (guint i = 0; i < self->n_rows + self->n_vanished; i++)
    for (FlgColumn column = 0; column < n_columns; column++)
      {
        gint64 magnitude = imaxabs (flg_table_get (self, i, column));

        self->largest[column] = MAX (self->largest[column], magnitude);
      }
  return self;
}

FlgTable *
flg_table_new (FlgForest *forest, FlgLevel level)
{
  return build (forest, level, NULL, NULL);
}

FlgTable *
flg_table_new_for_frames (FlgForest *forest, FlgLevel level, const guint8 *is_wanted)
{
  return build (forest, level, is_wanted, NULL);
}

FlgTable *
flg_table_try_new (FlgForest *forest, FlgLevel level, GCancellable *cancellable, GError **error)
{
  guint64 n_keys = forest->profile->keys[level].n_keys;
  g_autoptr (FlgTable) self = NULL;

  if (!flg_limits_check_view (n_keys * (sizeof (Tally) + 3 * sizeof (FlgRow)), error))
    return NULL;
  self = build (forest, level, NULL, cancellable);
  return g_cancellable_set_error_if_cancelled (cancellable, error) ? NULL : g_steal_pointer (&self);
}

FlgTable *
flg_table_new_from (const FlgTable *other, FlgForest *forest)
{
  gsize n_keys = other->forest->profile->keys[other->level].n_keys;
  FlgTable *self;

  if (forest->n_nodes == 0 || forest->base != NULL || forest->frame != other->forest->frame
      || !flg_limits_has_memory (n_keys * (sizeof (FlgRow) + sizeof (FlgId))))
    return NULL;

  self = g_atomic_rc_box_new (FlgTable);
  *self = *other;
  self->forest = flg_forest_ref (forest);
  self->rows = g_memdup2 (other->rows, other->n_rows * sizeof (FlgRow));
  self->row_of_key = g_memdup2 (other->row_of_key, n_keys * sizeof (FlgId));
  return self;
}

FlgTable *
flg_table_ref (FlgTable *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
table_clear (gpointer data)
{
  FlgTable *self = data;

  flg_forest_unref (self->forest);
  g_free (self->rows);
  g_free (self->row_of_key);
  g_free (self->base_rows);
  g_free (self->compared_row_of_key);
}

void
flg_table_unref (FlgTable *self)
{
  g_atomic_rc_box_release_full (self, table_clear);
}

gint64
flg_row_get (const FlgRow *self, FlgColumn column)
{
  switch (column)
    {
    case FLG_COLUMN_SELF:
      return self->self;
    case FLG_COLUMN_TOTAL:
      return self->total;
    case FLG_COLUMN_COUNT:
      return (gint64) self->count;
    case FLG_COLUMN_SPECIALIZATIONS:
      return self->specializations;
    default:
      return 0;
    }
}

gint64
flg_table_get (const FlgTable *self, FlgId row, FlgColumn column)
{
  gint64 before;

  if (column < FLG_COLUMN_SELF_CHANGE || self->base_rows == NULL)
    return flg_row_get (&self->rows[row], column);
  before = flg_row_get (&self->base_rows[row], flg_column_get_figure (column));
  if (!flg_column_is_change (column))
    return before;
  return flg_row_get (&self->rows[row], flg_column_get_figure (column)) - before;
}

typedef struct
{
  const FlgTable *table;
  FlgColumn column;
} Figures;

static gint64
get_figure (FlgId row, gconstpointer data)
{
  const Figures *figures = data;

  return flg_table_get (figures->table, row, figures->column);
}

static void
sort_by_column (const FlgTable *self, GArray *order, FlgColumn column)
{
  flg_sort_by_weight ((FlgId *) order->data, order->len, get_figure, &(Figures){ self, column });
}

static int
compare_names (gconstpointer a, gconstpointer b, gpointer data)
{
  const FlgTable *table = data;

  return flg_label_compare (table->forest->profile, table->rows[*(const FlgId *) a].frame,
                            table->rows[*(const FlgId *) b].frame, table->level);
}

GArray *
flg_table_sort (const FlgTable *self, FlgColumn column)
{
  guint n_rows = self->n_rows + self->n_vanished;
  FlgColumn tie = column > FLG_COLUMN_NAME ? FLG_COLUMN_SELF_CHANGE : FLG_COLUMN_SELF;
  GArray *order = g_array_sized_new (FALSE, FALSE, sizeof (FlgId), n_rows);

  for (FlgId row = 0; row < n_rows; row++)
    g_array_append_val (order, row);

  /* Each sort is stable, so the last one counts most. */
  sort_by_column (self, order, tie + FLG_COLUMN_TOTAL);
  sort_by_column (self, order, tie);
  if (column == FLG_COLUMN_NAME)
    g_array_sort_with_data (order, compare_names, (gpointer) self);
  else if (column != tie)
    sort_by_column (self, order, column);
  return order;
}
