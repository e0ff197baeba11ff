#include "flg-packages.h"

#include "flg-label.h"

static FlgPackage *
reach_package (GArray *packages, GHashTable *numbers, const char *name)
{
  guint number = GPOINTER_TO_UINT (g_hash_table_lookup (numbers, name));

  if (number == 0)
    {
      number = g_array_append_vals (packages, &(FlgPackage){ .name = name }, 1)->len;
      g_hash_table_insert (numbers, (gpointer) name, GUINT_TO_POINTER (number));
    }
  return &g_array_index (packages, FlgPackage, number - 1);
}

static void
add_profile (GArray *packages, GHashTable *numbers, const FlgProfile *profile, gboolean is_base)
{
  for (FlgPhase phase = 0; profile->wait != NULL && phase < FLG_N_PACKAGE_PHASES; phase++)
    {
      FlgId metric = profile->wait->metrics[phase];

      for (guint row = 0; metric != FLG_NONE && row < profile->samples.n_rows; row++)
        {
          gint64 weight = profile->samples.weights[metric][row];
          FlgId frame = profile->stacks[profile->samples.stack[row]].frame;
          FlgPackage *package;

          if (weight == 0)
            continue;
          package = reach_package (packages, numbers,
                                   flg_label_get_short (profile, frame, FLG_LEVEL_MODULE));
          (is_base ? package->base_times : package->times)[phase] += weight;
        }
    }
}

static gint64
add_up (const gint64 *times)
{
  return times[FLG_PHASE_LOAD] + times[FLG_PHASE_INIT];
}

static int
compare_packages (gconstpointer a, gconstpointer b)
{
  const FlgPackage *left = a, *right = b;
  gint64 lead = add_up (right->times) - add_up (left->times);

  if (lead == 0)
    lead = add_up (right->base_times) - add_up (left->base_times);
  return lead != 0 ? (int) CLAMP (lead, -1, 1) : g_strcmp0 (left->name, right->name);
}

GArray *
flg_packages_list (FlgProfile *profile)
{
  g_autoptr (GHashTable) numbers = g_hash_table_new (g_str_hash, g_str_equal);
  GArray *packages = g_array_new (FALSE, FALSE, sizeof (FlgPackage));

  /* A comparison drops the metrics that the base lacks. */
  add_profile (packages, numbers, flg_profile_get_uncompared (profile), FALSE);
  if (profile->base != NULL)
    add_profile (packages, numbers, profile->base, TRUE);
  g_array_sort (packages, compare_packages);
  return packages;
}
