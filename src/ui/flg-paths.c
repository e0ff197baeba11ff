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

GSettings *
flg_paths_open_settings (void)
{
  GSettingsSchemaSource *source = g_settings_schema_source_get_default ();
  GSettingsSchemaSource *own = NULL;
  g_autofree char *compiled = flg_paths_find_data ("gschemas.compiled");
  g_autoptr (GSettingsSchema) schema = NULL;

  /* Our own copy comes first, as the desktop's may be of an older release. */
  if (compiled != NULL)
    {
      g_autofree char *folder = g_path_get_dirname (compiled);

      own = g_settings_schema_source_new_from_directory (folder, source, TRUE, NULL);
    }
  if (own != NULL || source != NULL)
    schema = g_settings_schema_source_lookup (own != NULL ? own : source, APP_ID, TRUE);
  g_clear_pointer (&own, g_settings_schema_source_unref);

  return schema != NULL ? g_settings_new_full (schema, NULL, NULL) : NULL;
}
