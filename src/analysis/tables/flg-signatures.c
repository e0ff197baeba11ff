#include "flg-signatures.h"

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

GArray *
flg_signatures_group (const FlgTable *table, const FlgId *set_of_frame, guint n_sets)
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
      if (!is_listed && row->specializations > 0)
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
