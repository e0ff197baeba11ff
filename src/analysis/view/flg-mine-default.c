/* The default of my code. Paths are the best evidence, then the names of modules. */

#include "flg-mine.h"

#include <string.h>

#include "flg-libraries.h"

#define NEVER_MINE (FLG_FLAG_NATIVE | FLG_FLAG_KERNEL | FLG_FLAG_ROOT | FLG_FLAG_THREAD)

typedef struct
{
  const FlgProfile *profile;
  gboolean is_julia, is_rust;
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

/* The recorded project is mine wherever it lies, but it may have libraries inside it. */
static FlgOrigin
judge_path (const char *project, const char *path)
{
  const char *name = project != NULL ? strrchr (project, '/') : NULL;
  g_autofree char *moved = NULL;

  if (name == NULL || !g_str_has_prefix (path, project) || path[strlen (project)] != '/')
    return flg_origin_of_path (path);
  moved = g_strconcat ("~", path + (name - project), NULL);
  return flg_origin_of_path (moved);
}

static FlgOrigin
judge_file (Guess *self, FlgId file)
{
  gpointer origin;

  if (!g_hash_table_lookup_extended (self->paths, GUINT_TO_POINTER (file), NULL, &origin))
    {
      origin = GUINT_TO_POINTER (
          judge_path (self->profile->project, flg_profile_get_string (self->profile, file)));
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

  /* A library's name is surer than a path, which may be that of the machine that built it. But my
   * Julia file may add a method to Base itself. */
  if (by_path == FLG_ORIGIN_UNKNOWN
      || (by_name == FLG_ORIGIN_LIBRARY && (!self->is_julia || strchr (module, '.') != NULL)))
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

static const char *
get_name (const FlgProfile *profile, FlgId method)
{
  return flg_profile_get_string (profile,
                                 profile->functions[profile->methods[method].function].name);
}

static gboolean
is_rust (const FlgProfile *profile)
{
  for (FlgId id = 0; id < profile->n_methods; id++)
    if (g_str_has_prefix (get_name (profile, id), "core::")
        || g_str_has_prefix (get_name (profile, id), "std::rt::"))
      return TRUE;
  return FALSE;
}

/* Rust links all crates into one file. Mine are the one with main(), and those named after it. */
static char *
dup_main_crate (const FlgProfile *profile)
{
  for (FlgId id = 0; id < profile->n_methods; id++)
    {
      const char *module = flg_profile_get_string (profile, profile->methods[id].module);
      const char *name = get_name (profile, id);

      if (g_str_has_prefix (name, module) && g_str_equal (name + strlen (module), "::main"))
        return g_strndup (module, strcspn (module, "_"));
    }
  return NULL;
}

/* A method without a telling path goes with the rest of its package. */
static void
follow_packages (Guess *self)
{
  const FlgProfile *profile = self->profile;
  g_autofree char *crate = self->is_rust ? dup_main_crate (profile) : NULL;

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
  /* Those languages qualify each name, so a bare one is the runtime's. */
  gboolean takes_bare_names = !self->is_julia && !self->is_rust;

  /* The events of a trace have names, but they are not functions. */
  if (!self->is_julia && profile->metrics[profile->default_metric].counts_calls
      && profile->clock == FLG_CLOCK_NANOSECONDS)
    return;

  for (FlgId id = 0; id < profile->n_methods; id++)
    if (self->origins[id] == FLG_ORIGIN_UNKNOWN
        && (profile->methods[id].module != 0
            || (takes_bare_names
                && flg_origin_of_function (get_name (profile, id)) != FLG_ORIGIN_LIBRARY)))
      self->origins[id] = FLG_ORIGIN_MINE;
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
  Guess guess = { profile, is_julia (profile), is_rust (profile), paths, packages, origins };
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
