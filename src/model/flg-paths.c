#include "config.h"

#include "flg-paths.h"

char *
flg_paths_find_data (const char *name)
{
  g_autofree char *program = g_file_read_link ("/proc/self/exe", NULL);
  g_autofree char *folder = g_path_get_dirname (program != NULL ? program : "/");
  g_autofree char *in_prefix = g_canonicalize_filename ("../share/" GETTEXT_PACKAGE, folder);
  g_autofree char *in_build = g_canonicalize_filename ("../../data", folder);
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
