#include "config.h"

#include "flg-mine.h"

#include <glib/gi18n.h>
#include <string.h>

#include "flg-libraries.h"
#include "flg-pattern.h"

#define NEVER_MINE (FLG_FLAG_NATIVE | FLG_FLAG_KERNEL | FLG_FLAG_ROOT | FLG_FLAG_THREAD)

typedef struct
{
  const FlgProfile *profile;
  gboolean is_julia;
  GHashTable *paths;    /* from a string to its FlgOrigin */
  GHashTable *packages; /* from a name to the FlgOrigin that the paths of its methods tell */
  guint8 *origins;      /* of each method */
} Guess;

static gboolean
is_julia (const FlgProfile *profile)
{
  for (FlgId id = 0; id < profile->n_methods; id++)
    {
      const char *module = flg_profile_get_string (profile, profile->methods[id].module);

      if (g_str_equal (module, "Base") || g_str_equal (module, "Main")
          || g_str_has_prefix (module, "Main.")
          || g_str_has_suffix (flg_profile_get_string (profile, profile->methods[id].file), ".jl"))
        return TRUE;
    }
  return flg_profile_find_time (profile, FLG_METRIC_INFERENCE) != NULL;
}

static FlgOrigin
judge_file (Guess *self, FlgId file)
{
  gpointer origin;

  if (!g_hash_table_lookup_extended (self->paths, GUINT_TO_POINTER (file), NULL, &origin))
    {
      origin = GUINT_TO_POINTER (flg_origin_of_path (flg_profile_get_string (self->profile, file)));
      g_hash_table_insert (self->paths, GUINT_TO_POINTER (file), origin);
    }
  return GPOINTER_TO_UINT (origin);
}

static void
judge_method (Guess *self, FlgId id)
{
  const FlgMethod *method = &self->profile->methods[id];
  const char *module = flg_profile_get_string (self->profile, method->module);
  const char *path = flg_profile_get_string (self->profile, method->file);
  FlgOrigin by_path = judge_file (self, method->file);
  FlgOrigin by_name = flg_origin_of_module (module, path, self->is_julia);
  char *package;

  /* My Julia file may add a method to Base. Elsewhere, a library's name is surer than a path, which
   * may be that of the machine that built it. */
  if (by_path == FLG_ORIGIN_UNKNOWN || (by_name == FLG_ORIGIN_LIBRARY && !self->is_julia))
    self->origins[id] = by_name;
  else
    self->origins[id] = by_path;

  if (by_path == FLG_ORIGIN_UNKNOWN || by_name != FLG_ORIGIN_UNKNOWN || module[0] == '\0')
    return;

  /* A method in the folder of an installed package proves that this is a library. */
  package = flg_find_package (module, "");
  if (by_path == FLG_ORIGIN_LIBRARY)
    {
      g_autofree char *holder = flg_find_package (module, path);

      if (g_str_equal (holder, package) && strstr (path, package) != NULL)
        {
          g_hash_table_insert (self->packages, package, GUINT_TO_POINTER (by_path));
          return;
        }
    }
  if (by_path == FLG_ORIGIN_MINE && !g_hash_table_contains (self->packages, package))
    g_hash_table_insert (self->packages, package, GUINT_TO_POINTER (by_path));
  else
    g_free (package);
}

/* Rust links all crates into one file. Mine are the one with main(), and those named after it. */
static char *
dup_main_crate (const FlgProfile *profile)
{
  const char *crate = NULL;
  gboolean is_rust = FALSE;

  for (FlgId id = 0; id < profile->n_methods; id++)
    {
      const FlgMethod *method = &profile->methods[id];
      const char *module = flg_profile_get_string (profile, method->module);
      const char *name =
          flg_profile_get_string (profile, profile->functions[method->function].name);

      is_rust |= g_str_has_prefix (name, "core::") || g_str_has_prefix (name, "std::rt::");
      if (g_str_has_prefix (name, module) && g_str_equal (name + strlen (module), "::main"))
        crate = module;
    }
  return is_rust && crate != NULL ? g_strndup (crate, strcspn (crate, "_")) : NULL;
}

/* A method without a telling path goes with the rest of its package. */
static void
follow_packages (Guess *self)
{
  const FlgProfile *profile = self->profile;
  g_autofree char *crate = self->is_julia ? NULL : dup_main_crate (profile);

  for (FlgId id = 0; id < profile->n_methods; id++)
    {
      const char *module = flg_profile_get_string (profile, profile->methods[id].module);
      g_autofree char *package = NULL;

      if (self->origins[id] != FLG_ORIGIN_UNKNOWN || module[0] == '\0')
        continue;
      package = flg_find_package (module, "");
      self->origins[id] = GPOINTER_TO_UINT (g_hash_table_lookup (self->packages, package));
      if (self->origins[id] == FLG_ORIGIN_UNKNOWN && crate != NULL
          && strcspn (module, "_") == strlen (crate) && g_str_has_prefix (module, crate))
        self->origins[id] = FLG_ORIGIN_MINE;
    }
}

/* Where nothing is surely mine, all is that does not look like a library. */
static void
claim_the_rest (Guess *self)
{
  const FlgProfile *profile = self->profile;

  for (FlgId id = 0; id < profile->n_methods; id++)
    {
      const FlgMethod *method = &profile->methods[id];
      const char *name =
          flg_profile_get_string (profile, profile->functions[method->function].name);
      gboolean has_module = flg_profile_get_string (profile, method->module)[0] != '\0';

      if (self->origins[id] == FLG_ORIGIN_UNKNOWN
          && (has_module
              || (!self->is_julia && flg_origin_of_function (name) != FLG_ORIGIN_LIBRARY)))
        self->origins[id] = FLG_ORIGIN_MINE;
    }
}

static gboolean
flag_frames (const Guess *self, guint8 *mine)
{
  const FlgProfile *profile = self->profile;

  for (FlgId id = 0; id < profile->n_frames; id++)
    {
      const FlgFrame *frame = &profile->frames[id];

      mine[id] = !(frame->flags & NEVER_MINE)
                 && self->origins[profile->specializations[frame->specialization].method]
                        == FLG_ORIGIN_MINE;
    }
  return memchr (mine, TRUE, profile->n_frames) != NULL;
}

guint8 *
flg_mine_guess (const FlgProfile *profile)
{
  g_autoptr (GHashTable) paths = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) packages = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autofree guint8 *origins = g_new (guint8, profile->n_methods);
  Guess guess = { profile, is_julia (profile), paths, packages, origins };
  guint8 *mine = g_new0 (guint8, profile->n_frames + 1);

  for (FlgId method = 0; method < profile->n_methods; method++)
    judge_method (&guess, method);
  follow_packages (&guess);
  if (!flag_frames (&guess, mine))
    {
      claim_the_rest (&guess);
      flag_frames (&guess, mine);
    }
  return mine;
}

guint8 *
flg_mine_find (const FlgProfile *profile, const FlgView *view, GPtrArray *warnings,
               GCancellable *cancellable, GError **error)
{
  g_autofree guint8 *mine = view->mine[FLG_MINE_INSTEAD]->len > 0
                                ? g_new0 (guint8, profile->n_frames + 1)
                                : flg_mine_guess (profile);

  for (FlgMineRule rule = 0; rule < FLG_N_MINE_RULES; rule++)
    for (guint i = 0; i < view->mine[rule]->len; i++)
      {
        const char *pattern = view->mine[rule]->pdata[i];
        g_autofree guint8 *matches = flg_pattern_match (pattern, profile, cancellable, error);

        if (matches == NULL)
          return NULL;
        if (memchr (matches, TRUE, profile->n_frames) == NULL)
          g_ptr_array_add (warnings, g_strdup_printf (_ ("No frame matches “%s”."), pattern));
        for (FlgId frame = 0; frame < profile->n_frames; frame++)
          if (matches[frame])
            mine[frame] = rule != FLG_MINE_NOT;
      }
  return g_steal_pointer (&mine);
}
