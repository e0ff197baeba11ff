#include "config.h"

#include "flg-paths.h"

#include <libintl.h>

static char *
resolve_from_program (const char *relative_path)
{
  g_autofree char *program = g_file_read_link ("/proc/self/exe", NULL);
  g_autofree char *folder = g_path_get_dirname (program != NULL ? program : "/");

  return g_canonicalize_filename (relative_path, folder);
}

char *
flg_paths_find_data (const char *name)
{
  g_autofree char *in_prefix = resolve_from_program ("../share/" GETTEXT_PACKAGE);
  g_autofree char *in_build = resolve_from_program ("../../data");
  const char *candidates[] = { g_getenv ("FLAMEGLASS_DATA_DIR"), in_prefix, in_build, PKGDATADIR };

  for (guint i = 0; i < G_N_ELEMENTS (candidates); i++)
    {
      g_autofree char *path =
          candidates[i] != NULL ? g_build_filename (candidates[i], name, NULL) : NULL;

      if (path != NULL && g_file_test (path, G_FILE_TEST_EXISTS))
        return g_steal_pointer (&path);
    }
  return NULL;
}

static char *
find_translations (void)
{
  g_autofree char *data = resolve_from_program ("../share/" GETTEXT_PACKAGE);
  g_autofree char *in_build = resolve_from_program ("../../po");

  if (!g_str_equal (data, PKGDATADIR) && g_file_test (data, G_FILE_TEST_IS_DIR))
    return resolve_from_program ("../share/locale");
  return g_strdup (g_file_test (in_build, G_FILE_TEST_IS_DIR) ? in_build : LOCALEDIR);
}

void
flg_paths_bind_translations (void)
{
  g_autofree char *folder = find_translations ();

  bindtextdomain (GETTEXT_PACKAGE, folder);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  textdomain (GETTEXT_PACKAGE);
}

gboolean
flg_paths_is_regular (GFile *file)
{
  return g_file_is_native (file) && g_file_test (g_file_peek_path (file), G_FILE_TEST_IS_REGULAR);
}
