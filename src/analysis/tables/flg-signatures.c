#include "flg-signatures.h"

#include <inttypes.h>

#include "flg-pattern.h"

static int
compare_signatures (gconstpointer a, gconstpointer b)
{
  const FlgRow *left = ((const FlgSignature *) a)->row, *right = ((const FlgSignature *) b)->row;

  if (ABS (left->self) != ABS (right->self))
    return ABS (left->self) > ABS (right->self) ? -1 : 1;
  return (ABS (left->total) < ABS (right->total)) - (ABS (left->total) > ABS (right->total));
}

static void
clear_set (gpointer set)
{
  g_array_unref (((FlgSignatures *) set)->list);
  g_clear_pointer (&((FlgSignatures *) set)->gone, g_array_unref);
}

/* Returns, for each row, the total of its frames that are outermost in their set. */
static gint64 *
add_up_outermost (const FlgTable *table, const FlgId *set_of_frame, guint n_sets)
{
  const FlgForest *forest = table->forest;
  g_autofree FlgId *outer_end = g_new0 (FlgId, n_sets);
  gint64 *totals = g_new0 (gint64, table->n_rows);

  for (FlgId node = 0; node < forest->n_nodes; node++)
    {
      FlgId set = set_of_frame[forest->frame[node]];

      if (set != FLG_NONE && node >= outer_end[set])
        {
          totals[flg_table_find_frame (table, forest->frame[node])] += forest->total[node];
          outer_end[set] = forest->end[node];
        }
    }
  return totals;
}

static GArray *
group (const FlgTable *table, const FlgId *set_of_frame, guint n_sets)
{
  const FlgProfile *profile = table->forest->profile;
  gboolean is_listed = profile->traits & FLG_TRAIT_UNTIMED_SIGNATURES;
  g_autofree gint64 *outer = add_up_outermost (table, set_of_frame, n_sets);
  g_autofree FlgId *set_of_method = flg_ids_new (profile->n_methods);
  GArray *result = g_array_sized_new (FALSE, TRUE, sizeof (FlgSignatures), n_sets + 1);
  FlgSignatures *sets = &g_array_index (g_array_set_size (result, n_sets), FlgSignatures, 0);

  g_array_set_clear_func (result, clear_set);
  for (guint i = 0; i < n_sets; i++)
    sets[i].list = g_array_new (FALSE, FALSE, sizeof (FlgSignature));

  for (guint i = 0; i < table->n_rows; i++)
    {
      const FlgRow *row = &table->rows[i];
      FlgSignature signature = { profile->frames[row->frame].specialization, row, outer[i] };
      const FlgSpecialization *specialization = &profile->specializations[signature.specialization];
      FlgId set = set_of_frame[row->frame];

      if (set == FLG_NONE)
        continue;
      set_of_method[specialization->method] = set;
      sets[set].self += row->self;
      sets[set].total += signature.outer;
      if (!is_listed && specialization->has_signature && row->specializations > 0)
        g_array_append_val (sets[set].list, signature);
    }
  for (guint i = 0; i < n_sets; i++)
    g_array_sort (sets[i].list, compare_signatures);

  for (FlgId id = 0; is_listed && id < profile->n_specializations; id++)
    {
      FlgId set = set_of_method[profile->specializations[id].method];

      if (set != FLG_NONE && profile->specializations[id].has_signature)
        g_array_append_vals (sets[set].list, &(FlgSignature){ id }, 1);
    }
  return result;
}

typedef enum
{
  IN_PROFILE = 1 << 0,
  IN_BASE = 1 << 1,
} Presence;

/* Returns the number of their calls. */
static gint64
mark_signatures (const GArray *list, guint8 *presence, Presence side)
{
  gint64 count = 0;

  for (guint i = 0; i < list->len; i++)
    {
      const FlgSignature *signature = &g_array_index (list, FlgSignature, i);

      presence[signature->specialization] |= side;
      count += signature->row != NULL ? (gint64) signature->row->count : 0;
    }
  return count;
}

static void
compare_set (FlgSignatures *set, const FlgSignatures *base, const FlgTable *table, guint8 *presence)
{
  set->n_base_signatures = base->list->len;
  set->base_self = flg_forest_scale_base (table->forest, base->self);
  set->base_total = flg_forest_scale_base (table->forest, base->total);
  set->count_change = mark_signatures (set->list, presence, IN_PROFILE)
                      - mark_signatures (base->list, presence, IN_BASE);

  for (guint i = 0; i < set->list->len; i++)
    {
      FlgSignature *signature = &g_array_index (set->list, FlgSignature, i);

      signature->is_new = presence[signature->specialization] == IN_PROFILE;
    }

  set->gone = g_array_new (FALSE, FALSE, sizeof (FlgSignature));
  for (guint i = 0; i < base->list->len; i++)
    {
      const FlgSignature *old = &g_array_index (base->list, FlgSignature, i);
      FlgSignature gone = { old->specialization };

      if (presence[old->specialization] != IN_BASE)
        continue;
      if (old->row != NULL)
        gone.row = &table->rows[flg_table_find_compared (table, old->row->frame)];
      g_array_append_val (set->gone, gone);
    }
}

GArray *
flg_signatures_group (const FlgTable *table, const FlgId *set_of_frame, guint n_sets)
{
  GArray *sets = group (table, set_of_frame, n_sets);
  g_autoptr (FlgTable) base_table = NULL;
  g_autoptr (GArray) base_sets = NULL;
  g_autofree guint8 *presence = NULL;

  if (table->forest->base == NULL)
    return sets;

  base_table = flg_table_new (table->forest->base, FLG_LEVEL_SPECIALIZATION);
  base_sets = group (base_table, set_of_frame, n_sets);
  presence = g_new0 (guint8, table->forest->profile->n_specializations);
  for (guint i = 0; i < n_sets; i++)
    compare_set (&g_array_index (sets, FlgSignatures, i),
                 &g_array_index (base_sets, FlgSignatures, i), table, presence);
  return sets;
}

guint
flg_signatures_count_compared (const FlgSignatures *self)
{
  return self->list->len + (self->gone != NULL ? self->gone->len : 0);
}

const FlgSignature *
flg_signatures_get_compared (const FlgSignatures *self, guint index)
{
  if (index < self->list->len)
    return &g_array_index (self->list, FlgSignature, index);
  return &g_array_index (self->gone, FlgSignature, index - self->list->len);
}

static int
compare_magnitudes (gconstpointer a, gconstpointer b, gpointer data)
{
  const gint64 *magnitudes = data;
  gint64 left = magnitudes[*(const FlgId *) a], right = magnitudes[*(const FlgId *) b];

  return (left < right) - (left > right);
}

GArray *
flg_signatures_sort (const FlgSignatures *self, const FlgTable *table, FlgColumn column)
{
  guint n_signatures = flg_signatures_count_compared (self);
  g_autofree gint64 *magnitudes = g_new0 (gint64, n_signatures);
  GArray *order = g_array_sized_new (FALSE, FALSE, sizeof (FlgId), n_signatures);

  for (FlgId index = 0; index < n_signatures; index++)
    {
      const FlgRow *row = flg_signatures_get_compared (self, index)->row;

      if (row != NULL)
        magnitudes[index] = imaxabs (flg_table_get (table, row - table->rows, column));
      g_array_append_val (order, index);
    }
  g_array_sort_with_data (order, compare_magnitudes, magnitudes);
  return order;
}

FlgId *
flg_signatures_choose (const FlgProfile *profile, FlgId frame, FlgLevel level)
{
  const FlgId *keys = profile->keys[MAX (level, FLG_LEVEL_SPECIALIZATION)].of_frame;
  FlgId *sets = g_new (FlgId, profile->n_frames);

  for (FlgId other = 0; other < profile->n_frames; other++)
    sets[other] = keys[other] == keys[frame] ? 0 : FLG_NONE;
  return sets;
}

FlgId *
flg_signatures_match (const FlgProfile *profile, const char *pattern, GCancellable *cancellable,
                      GError **error)
{
  const FlgKeys *methods = &profile->keys[FLG_LEVEL_METHOD];
  g_autofree guint8 *frames = flg_pattern_match (pattern, profile, cancellable, error);
  g_autofree guint8 *chosen = g_new0 (guint8, methods->n_keys);
  FlgId *sets;

  if (frames == NULL)
    return NULL;

  sets = g_new (FlgId, profile->n_frames);
  for (FlgId frame = 0; frame < profile->n_frames; frame++)
    chosen[methods->of_frame[frame]] |= frames[frame];
  for (FlgId frame = 0; frame < profile->n_frames; frame++)
    sets[frame] = chosen[methods->of_frame[frame]] ? 0 : FLG_NONE;
  return sets;
}
