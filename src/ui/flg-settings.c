#include "config.h"

#include "flg-settings.h"

#include "flg-paths.h"
#include "flg-types.h"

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

static gboolean
word_to_position (GValue *position, GVariant *word, gpointer words)
{
  int index = flg_names_find (words, g_variant_get_string (word, NULL));

  g_value_set_uint (position, index);
  return index >= 0;
}

static GVariant *
position_to_word (const GValue *position, const GVariantType *type, gpointer data)
{
  const char *const *words = data;
  guint index = g_value_get_uint (position);

  return index != GTK_INVALID_LIST_POSITION ? g_variant_new_string (words[index]) : NULL;
}

void
flg_settings_bind_choice (GSettings *settings, const char *key, gpointer chooser,
                          const char *const *words)
{
  g_settings_bind_with_mapping (settings, key, chooser, "selected", G_SETTINGS_BIND_DEFAULT,
                                word_to_position, position_to_word, (gpointer) words, NULL);
}
