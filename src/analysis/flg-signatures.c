#include "flg-signatures.h"

static int
compare_signatures (gconstpointer a, gconstpointer b)
{
  const FlgRow *left = ((const FlgSignature *) a)->row, *right = ((const FlgSignature *) b)->row;

  if (ABS (left->self) != ABS (right->self))
    return ABS (left->self) > ABS (right->self) ? -1 : 1;
  return (ABS (left->total) < ABS (right->total)) - (ABS (left->total) > ABS (right->total));
}

GArray *
flg_signatures_list (const FlgTable *table, FlgId frame, FlgLevel level)
{
  const FlgProfile *profile = table->forest->profile;
  const FlgId *keys = profile->keys[MAX (level, FLG_LEVEL_SPECIALIZATION)].of_frame;
  gboolean is_listed = profile->traits & FLG_TRAIT_UNTIMED_SIGNATURES;
  GArray *signatures = g_array_new (FALSE, FALSE, sizeof (FlgSignature));
  g_autofree guint8 *has_method = g_new0 (guint8, profile->n_methods);

  g_return_val_if_fail (table->level == FLG_LEVEL_SPECIALIZATION, signatures);

  for (const FlgRow *row = table->rows; row < table->rows + table->n_rows; row++)
    {
      FlgSignature signature = { profile->frames[row->frame].specialization, row };
      const FlgSpecialization *specialization = &profile->specializations[signature.specialization];

      if (keys[row->frame] != keys[frame])
        continue;
      has_method[specialization->method] = TRUE;
      if (!is_listed && specialization->has_signature)
        g_array_append_val (signatures, signature);
    }
  g_array_sort (signatures, compare_signatures);

  for (FlgId id = 0; is_listed && id < profile->n_specializations; id++)
    if (has_method[profile->specializations[id].method]
        && profile->specializations[id].has_signature)
      g_array_append_vals (signatures, &(FlgSignature){ id, NULL }, 1);
  return signatures;
}
