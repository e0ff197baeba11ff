#include "flg-corrections.h"

#include "flg-mine.h"
#include "flg-url.h"
#include "flg-view-options.h"

#define KEY "my-code"

/* A profile in which nothing is mine tells nothing of its project, but its folder may. */
static char *
dup_project (const FlgSubject *subject)
{
  char *project = flg_mine_dup_project (subject->profile);
  g_autofree char *url = NULL;
  g_autoptr (GFile) folder = NULL;

  if (project != NULL)
    return project;

  /* A URL may hold a password. */
  if ((url = flg_url_from_file (subject->file)) != NULL)
    return flg_url_dup_name (url);
  folder = g_file_get_parent (subject->file);
  return g_file_get_parse_name (folder != NULL ? folder : subject->file);
}

GVariant *
flg_corrections_read (GSettings *settings)
{
  return g_settings_get_value (settings, KEY);
}

void
flg_corrections_apply (GVariant *corrections, const FlgSubject *subject)
{
  g_autofree char *project = NULL;
  g_autofree const char **options = NULL;

  if (g_variant_n_children (corrections) == 0 || subject->view->mine->len > 0)
    return;

  project = dup_project (subject);
  if (g_variant_lookup (corrections, project, "^a&s", &options))
    flg_view_options_apply (subject->view, options, NULL);
}

void
flg_corrections_write (GSettings *settings, const FlgSubject *subject)
{
  g_autoptr (GVariant) old = flg_corrections_read (settings);
  g_autofree char *project = dup_project (subject);
  g_auto (GStrv) options = flg_view_options_print_mine (subject->view);
  GVariantBuilder projects = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a{sas}"));

  for (gsize i = 0; i < g_variant_n_children (old); i++)
    {
      g_autoptr (GVariant) entry = g_variant_get_child_value (old, i);
      const char *name;

      g_variant_get_child (entry, 0, "&s", &name);
      if (!g_str_equal (name, project))
        g_variant_builder_add_value (&projects, entry);
    }
  if (options[0] != NULL)
    g_variant_builder_add (&projects, "{s^as}", project, options);
  g_settings_set_value (settings, KEY, g_variant_builder_end (&projects));
}

gboolean
flg_corrections_equal (const FlgView *view, const FlgView *other)
{
  g_auto (GStrv) options = flg_view_options_print_mine (view);
  g_auto (GStrv) other_options = flg_view_options_print_mine (other);

  return g_strv_equal ((const char *const *) options, (const char *const *) other_options);
}
