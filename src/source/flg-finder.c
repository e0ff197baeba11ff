#include "config.h"

#include "flg-finder.h"

#include <glib/gi18n.h>
#include <stdlib.h>

#include "flg-signature.h"

#define MAX_PATH_LENGTH 4096
#define MAX_SHOWN_CHARS 200
#define JULIA_SHARE "/share/julia/"
#define JULIA_STDLIB JULIA_SHARE "stdlib/v"

/* Returns a path with forward slashes, that starts with `/` or `./`. */
static char *
normalize (const char *recorded)
{
  g_autofree char *path = g_strdelimit (g_strdup (recorded), "\\", '/');
  gboolean has_drive = g_ascii_isalpha (path[0]) && g_str_has_prefix (path + 1, ":/");

  if (path[0] == '/' || g_str_has_prefix (path, "./"))
    return g_steal_pointer (&path);
  return g_strconcat (has_drive ? "/" : "./", path, NULL);
}

static char *
try_file (const char *start, const char *rest)
{
  g_autofree char *path = g_build_filename (start, rest, NULL);

  return g_path_is_absolute (path) && g_file_test (path, G_FILE_TEST_IS_REGULAR)
             ? g_steal_pointer (&path)
             : NULL;
}

static char *
try_mappings (const char *path, GVariant *mappings)
{
  const char *from, *to;
  char *found = NULL;
  GVariantIter iter;

  g_variant_iter_init (&iter, mappings);
  while (found == NULL && g_variant_iter_next (&iter, "(&s&s)", &from, &to))
    {
      gsize length = strlen (from) - g_str_has_suffix (from, "/");

      if (strncmp (path, from, length) == 0 && (path[length] == '/' || path[length] == '\0'))
        found = try_file (to, path + length);
    }
  return found;
}

/* The longest end of @path wins. */
static char *
try_folder (const char *path, const char *folder)
{
  char *found = NULL;

  for (path = strchr (path, '/'); found == NULL && path != NULL; path = strchr (path + 1, '/'))
    found = try_file (folder, path);
  return found;
}

/* Returns a file of the standard library, which tells where Julia was and which release it was. */
static const char *
find_stdlib_file (const FlgProfile *profile)
{
  for (FlgId id = 0; id < profile->n_methods; id++)
    {
      const char *file = flg_profile_get_string (profile, profile->methods[id].file);

      if (strstr (file, JULIA_STDLIB) != NULL)
        return file;
    }
  return NULL;
}

/* A mapping into one part of Julia's sources gives the others away. */
static void
add_mapped_roots (GPtrArray *roots, GVariant *mappings)
{
  const char *to;
  GVariantIter iter;

  g_variant_iter_init (&iter, mappings);
  while (g_variant_iter_next (&iter, "(&s&s)", NULL, &to))
    {
      g_autofree char *inside = g_build_filename (to, JULIA_SHARE, NULL);

      g_ptr_array_add (roots, g_strndup (inside, strstr (inside, JULIA_SHARE) - inside));
    }
}

static void
add_installed_roots (GPtrArray *roots)
{
  g_autofree char *program = g_find_program_in_path ("julia");
  g_autofree char *target = program != NULL ? realpath (program, NULL) : NULL;

  if (target != NULL)
    g_ptr_array_add (roots, g_canonicalize_filename ("../..", target));
}

/* With juliaup, the program on PATH is only a launcher. */
static void
add_juliaup_roots (GPtrArray *roots)
{
  g_autofree char *folder = g_build_filename (g_get_home_dir (), ".julia", "juliaup", NULL);
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  const char *name;

  while (dir != NULL && (name = g_dir_read_name (dir)) != NULL)
    g_ptr_array_add (roots, g_build_filename (folder, name, NULL));
}

/* Lines move between releases, so another's Base would put weights on the wrong code. */
static gboolean
is_same_release (const char *root, const char *stdlib_file)
{
  const char *start = strstr (stdlib_file, JULIA_STDLIB);
  gsize length = strlen (JULIA_STDLIB) + strcspn (start + strlen (JULIA_STDLIB), "/");
  g_autofree char *stdlib = g_strdup_printf ("%s%.*s", root, (int) length, start);

  return g_file_test (stdlib, G_FILE_TEST_IS_DIR);
}

static char *
try_julia (const FlgProfile *profile, const char *path, GVariant *mappings)
{
  const char *shared = g_strrstr (path, JULIA_SHARE);
  const char *stdlib_file = find_stdlib_file (profile);
  g_autoptr (GPtrArray) roots = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *rest = NULL;
  char *found = NULL;

  if (shared == NULL && path[0] != '.')
    return NULL;
  rest = shared != NULL ? g_strdup (shared) : g_strconcat (JULIA_SHARE "base", path + 1, NULL);

  if (stdlib_file != NULL)
    g_ptr_array_add (roots,
                     g_strndup (stdlib_file, strstr (stdlib_file, JULIA_STDLIB) - stdlib_file));
  add_mapped_roots (roots, mappings);
  add_installed_roots (roots);
  add_juliaup_roots (roots);

  for (guint i = 0; found == NULL && i < roots->len; i++)
    if (stdlib_file == NULL || is_same_release (roots->pdata[i], stdlib_file))
      found = try_file (roots->pdata[i], rest);
  return found;
}

char *
flg_finder_find (const FlgProfile *profile, const char *recorded, GVariant *mappings,
                 const char *folder, GError **error)
{
  g_autofree char *path = normalize (recorded);
  g_autofree char *shown = NULL;
  char *found = NULL;

  if (strlen (path) < MAX_PATH_LENGTH)
    {
      found = try_mappings (path, mappings);
      if (found == NULL)
        found = try_file (recorded, NULL);
      if (found == NULL && g_str_has_suffix (path, ".jl"))
        found = try_julia (profile, path, mappings);
      if (found == NULL && folder != NULL)
        found = try_folder (path, folder);
    }
  if (found != NULL)
    return found;

  shown = flg_signature_fold (recorded, MAX_SHOWN_CHARS);
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, _ ("The source file “%s” was not found"),
               shown);
  return NULL;
}

static void
cut_common_end (char *from, char *to)
{
  char *from_end, *to_end;

  while ((from_end = strrchr (from, '/')) != NULL && (to_end = strrchr (to, '/')) != NULL
         && g_str_equal (from_end, to_end))
    *from_end = *to_end = '\0';
}

GVariant *
flg_finder_add_mapping (GVariant *mappings, const char *recorded, const char *chosen)
{
  g_autofree char *from = normalize (recorded);
  g_autofree char *to = g_utf8_make_valid (chosen, -1);
  g_autoptr (GVariant) added = NULL;
  GVariantBuilder builder;

  cut_common_end (from, to);
  added = g_variant_ref_sink (
      g_variant_new ("(ss)", from[0] != '\0' ? from : "/", to[0] != '\0' ? to : "/"));

  g_variant_builder_init (&builder, G_VARIANT_TYPE ("a(ss)"));
  g_variant_builder_add_value (&builder, added);
  for (gsize i = 0; i < g_variant_n_children (mappings); i++)
    {
      g_autoptr (GVariant) older = g_variant_get_child_value (mappings, i);

      if (!g_variant_equal (older, added))
        g_variant_builder_add_value (&builder, older);
    }
  return g_variant_builder_end (&builder);
}
