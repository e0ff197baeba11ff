#include "config.h"

#include "flg-paths.h"
#include "flg-settings.h"

GSettings *
flg_settings_open (void)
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
