#include "config.h"

#include "flg-mine.h"

#include <glib/gi18n.h>
#include <string.h>

#include "flg-pattern.h"

static gboolean
replaces_default (const FlgView *view)
{
  for (guint i = 0; i < view->mine->len; i++)
    if (g_array_index (view->mine, FlgMineRule, i).kind == FLG_MINE_INSTEAD)
      return TRUE;
  return FALSE;
}

/* A correction is kept for a project, and not every recording of that has each package. */
static gboolean
may_match_nothing (const FlgMineRule *rule)
{
  return rule->kind != FLG_MINE_INSTEAD && rule->pattern[0] == '@';
}

guint8 *
flg_mine_find (const FlgProfile *profile, const FlgView *view, GPtrArray *warnings,
               GCancellable *cancellable, GError **error)
{
  g_autofree guint8 *mine =
      replaces_default (view) ? g_new0 (guint8, profile->n_frames + 1) : flg_mine_guess (profile);

  for (guint i = 0; i < view->mine->len; i++)
    {
      const FlgMineRule *rule = &g_array_index (view->mine, FlgMineRule, i);
      g_autofree guint8 *matches = flg_pattern_match (rule->pattern, profile, cancellable, error);

      if (matches == NULL)
        return NULL;
      if (!may_match_nothing (rule) && memchr (matches, TRUE, profile->n_frames) == NULL)
        g_ptr_array_add (warnings, g_strdup_printf (_ ("No frame matches “%s”."), rule->pattern));
      for (FlgId frame = 0; frame < profile->n_frames; frame++)
        if (matches[frame])
          mine[frame] = rule->kind != FLG_MINE_NOT;
    }
  return g_steal_pointer (&mine);
}

FlgId *
flg_mine_find_callers (const FlgProfile *profile, const guint8 *mine)
{
  g_autofree FlgId *nearest = flg_ids_new (profile->n_stacks);
  FlgId *callers = flg_ids_new (profile->n_triggers + 1);

  for (FlgId id = 0; id < profile->n_stacks; id++)
    {
      const FlgStack *stack = &profile->stacks[id];

      if (mine[stack->frame])
        nearest[id] = id;
      else if (stack->parent != FLG_NONE)
        nearest[id] = nearest[stack->parent];
    }
  for (FlgId trigger = 0; trigger < profile->n_triggers; trigger++)
    if (profile->triggers[trigger].caller != FLG_NONE)
      callers[trigger] = nearest[profile->triggers[trigger].caller];
  return callers;
}

static int
compare_homes (gconstpointer a, gconstpointer b, gpointer counts)
{
  const char *left = *(char *const *) a, *right = *(char *const *) b;
  guint n_left = GPOINTER_TO_UINT (g_hash_table_lookup (counts, left));
  guint n_right = GPOINTER_TO_UINT (g_hash_table_lookup (counts, right));

  return n_left != n_right ? (n_left < n_right) - (n_left > n_right) : strcmp (left, right);
}

GPtrArray *
flg_mine_list_homes (const FlgProfile *profile, const guint8 *mine)
{
  g_autoptr (GHashTable) counts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autofree guint8 *is_counted = g_new0 (guint8, profile->n_methods);
  GPtrArray *homes = g_ptr_array_new_with_free_func (g_free);

  for (FlgId frame = 0; frame < profile->n_frames; frame++)
    {
      FlgId method = profile->specializations[profile->frames[frame].specialization].method;
      char *name;
      guint count;

      if (!mine[frame] || is_counted[method])
        continue;
      is_counted[method] = TRUE;
      g_free (flg_pattern_for_home (profile, frame, &name));
      count = GPOINTER_TO_UINT (g_hash_table_lookup (counts, name));
      if (count == 0)
        g_ptr_array_add (homes, g_strdup (name));
      g_hash_table_insert (counts, name, GUINT_TO_POINTER (count + 1));
    }
  g_ptr_array_sort_with_data (homes, compare_homes, counts);
  return homes;
}

/* The shortest one depends least on which of my files a recording happens to reach. */
static char *
dup_outermost_folder (const FlgProfile *profile, const guint8 *mine)
{
  const char *best = NULL;
  gsize best_length = 0;

  for (FlgId frame = 0; frame < profile->n_frames; frame++)
    {
      const char *path =
          flg_profile_get_string (profile, flg_profile_get_method (profile, frame)->file);
      gsize length;

      if (!mine[frame] || path[0] != '/')
        continue;
      length = strrchr (path, '/') - path;
      if (best == NULL || length < best_length
          || (length == best_length && strncmp (path, best, length) < 0))
        {
          best = path;
          best_length = length;
        }
    }
  return best != NULL ? g_strndup (best, MAX (best_length, 1)) : NULL;
}

char *
flg_mine_dup_project (const FlgProfile *profile)
{
  g_autofree guint8 *mine = NULL;
  g_autoptr (GPtrArray) homes = NULL;
  char *folder;

  if (profile->project != NULL)
    return g_strdup (profile->project);

  mine = flg_mine_guess (profile);
  if ((folder = dup_outermost_folder (profile, mine)) != NULL)
    return folder;
  homes = flg_mine_list_homes (profile, mine);
  return homes->len > 0 ? g_strdup (homes->pdata[0]) : NULL;
}
