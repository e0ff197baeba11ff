#include "config.h"

#include "flg-preset.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>

#include "flg-output.h"
#include "flg-preset-json.h"
#include "flg-preset-resources.h"

#define RESOURCE_FOLDER "/org/flameglass/Flameglass/presets/"
#define SUFFIX ".json"
#define MAX_FILE_SIZE (1 << 20)

/* xgettext does not read JSON, so the titles of data/presets are repeated for it here. */
G_GNUC_UNUSED static const char *const built_in_titles[] = {
  N_ ("Hide the C++ Standard Library"), N_ ("Hide the Go Runtime"),
  N_ ("Hide Julia’s Tasks and REPL"),   N_ ("Hide Node’s Internals"),
  N_ ("Hide Rayon and Rust’s Library"),
};

void
flg_preset_free (FlgPreset *self)
{
  g_free (self->name);
  g_free (self->title);
  g_free (self->path);
  g_free (self->offer_if);
  g_clear_pointer (&self->transforms, g_array_unref);
  g_free (self);
}

static char *
get_user_folder (void)
{
  return g_build_filename (g_get_user_config_dir (), "flameglass", "presets", NULL);
}

static char *
get_user_path (const char *name)
{
  g_autofree char *folder = get_user_folder ();

  return g_strconcat (folder, G_DIR_SEPARATOR_S, name, SUFFIX, NULL);
}

static void
add_name (GPtrArray *names, const char *file)
{
  g_autofree char *name = NULL;

  if (file[0] == '.' || !g_str_has_suffix (file, SUFFIX) || !g_utf8_validate (file, -1, NULL))
    return;

  name = g_strndup (file, strlen (file) - strlen (SUFFIX));
  if (!g_ptr_array_find_with_equal_func (names, name, g_str_equal, NULL))
    g_ptr_array_add (names, g_steal_pointer (&name));
}

static int
compare_names (gconstpointer a, gconstpointer b)
{
  return strcmp (*(char *const *) a, *(char *const *) b);
}

static GStrv
list_names (void)
{
  GPtrArray *names = g_ptr_array_new ();
  g_autofree char *path = get_user_folder ();
  g_autoptr (GDir) folder = g_dir_open (path, 0, NULL);
  g_auto (GStrv) built_in =
      g_resource_enumerate_children (flg_preset_get_resource (), RESOURCE_FOLDER, 0, NULL);
  const char *file;

  for (guint i = 0; built_in[i] != NULL; i++)
    add_name (names, built_in[i]);
  while (folder != NULL && (file = g_dir_read_name (folder)) != NULL)
    add_name (names, file);

  g_ptr_array_sort (names, compare_names);
  g_ptr_array_add (names, NULL);
  return (GStrv) g_ptr_array_free (names, FALSE);
}

static gboolean
read_user_file (FlgPreset *self, GError **error)
{
  g_autoptr (GBytes) text = NULL;
  GStatBuf status;
  char *contents;
  gsize size;

  if (g_stat (self->path, &status) == 0
      && (!S_ISREG (status.st_mode) || status.st_size > MAX_FILE_SIZE))
    {
      g_set_error_literal (error, FLG_ERROR, FLG_ERROR_INVALID,
                           _ ("a preset must be a regular file of at most 1 MiB"));
      return FALSE;
    }
  if (!g_file_get_contents (self->path, &contents, &size, error))
    return FALSE;

  text = g_bytes_new_take (contents, size);
  return flg_preset_parse (self, text, error);
}

static gboolean
read_built_in (FlgPreset *self, GBytes *text, GError **error)
{
  g_autofree char *title = NULL;

  if (!flg_preset_parse (self, text, error))
    return FALSE;

  title = self->title;
  self->title = g_strdup (_ (title));
  return TRUE;
}

static FlgPreset *
load_listed (const char *name, GError **error)
{
  g_autoptr (FlgPreset) self = g_new0 (FlgPreset, 1);
  g_autofree char *path = get_user_path (name);
  g_autofree char *shown = g_filename_display_name (path);
  g_autofree char *resource = g_strconcat (RESOURCE_FOLDER, name, SUFFIX, NULL);
  g_autoptr (GBytes) built_in =
      g_resource_lookup_data (flg_preset_get_resource (), resource, 0, NULL);

  self->name = g_strdup (name);
  if (built_in != NULL && !g_file_test (path, G_FILE_TEST_EXISTS))
    return read_built_in (self, built_in, error) ? g_steal_pointer (&self) : NULL;

  self->path = g_steal_pointer (&path);
  if (read_user_file (self, error))
    return g_steal_pointer (&self);

  g_prefix_error (error, "%s: ", shown);
  return NULL;
}

static GArray *
load_transforms (const char *name, GError **error)
{
  g_auto (GStrv) names = list_names ();
  g_autoptr (FlgPreset) preset = NULL;

  if (!g_strv_contains ((const char *const *) names, name))
    {
      g_autofree char *list = g_strjoinv (", ", names);

      g_set_error (error, FLG_ERROR, FLG_ERROR_USAGE,
                   _ ("there is no preset “%s”; choose one of: %s"), name, list);
      return NULL;
    }

  preset = load_listed (name, error);
  return preset != NULL ? g_steal_pointer (&preset->transforms) : NULL;
}

gboolean
flg_preset_check (const char *name, GError **error)
{
  g_autoptr (GArray) steps = load_transforms (name, error);

  return steps != NULL;
}

GPtrArray *
flg_preset_expand (const GArray *transforms, GError **error)
{
  g_autoptr (GPtrArray) presets = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);

  for (guint i = 0; i < transforms->len; i++)
    {
      const FlgTransform *transform = &g_array_index (transforms, FlgTransform, i);
      GArray *steps;

      if (transform->kind != FLG_TRANSFORM_PRESET)
        continue;
      steps = load_transforms (transform->argument, error);
      if (steps == NULL)
        return NULL;
      g_ptr_array_add (presets, steps);
    }
  return g_steal_pointer (&presets);
}

GPtrArray *
flg_preset_load_all (GPtrArray *warnings)
{
  GPtrArray *presets = g_ptr_array_new_with_free_func ((GDestroyNotify) flg_preset_free);
  g_auto (GStrv) names = list_names ();

  for (guint i = 0; names[i] != NULL; i++)
    {
      g_autoptr (GError) error = NULL;
      FlgPreset *preset = load_listed (names[i], &error);

      if (preset != NULL)
        g_ptr_array_add (presets, preset);
      else
        g_ptr_array_add (warnings, g_strdup (error->message));
    }
  return presets;
}

/* Returns NULL if @title has no letter or digit. */
static char *
name_for_title (const char *title)
{
  g_autofree char *lower = g_utf8_strdown (title, -1);
  g_autoptr (GString) name = g_string_new (NULL);
  gboolean in_word = FALSE;

  for (const char *at = lower; *at != '\0'; at = g_utf8_next_char (at))
    {
      gunichar letter = g_utf8_get_char (at);
      gboolean is_kept = g_unichar_isalnum (letter) || (in_word && g_unichar_ismark (letter));

      if (is_kept && !in_word && name->len > 0)
        g_string_append_c (name, '-');
      if (is_kept)
        g_string_append_unichar (name, letter);
      in_word = is_kept;
    }
  return name->len > 0 ? g_strdup (name->str) : NULL;
}

static gboolean
write_user_file (const char *name, const char *text, GError **error)
{
  g_autofree char *folder = get_user_folder ();
  g_autofree char *path = get_user_path (name);
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (FlgOutput) output = NULL;

  if (g_mkdir_with_parents (folder, 0700) != 0)
    {
      int code = errno;
      g_autofree char *shown = g_filename_display_name (folder);

      g_set_error (error, G_IO_ERROR, g_io_error_from_errno (code), "%s: %s", shown,
                   g_strerror (code));
      return FALSE;
    }
  output = flg_output_new (file, FALSE, NULL);
  flg_output_write (output, text, -1);
  return flg_output_commit (output, error);
}

gboolean
flg_preset_save (const char *title, const GArray *transforms, GError **error)
{
  g_autofree char *name = name_for_title (title);
  g_autoptr (GArray) flat = g_array_new (FALSE, FALSE, sizeof (FlgTransform));
  g_autoptr (GPtrArray) presets = NULL;
  g_autofree char *text = NULL;

  if (name == NULL)
    {
      g_set_error_literal (error, FLG_ERROR, FLG_ERROR_USAGE,
                           _ ("a preset’s title needs a letter or a digit"));
      return FALSE;
    }
  presets = flg_preset_expand (transforms, error);
  if (presets == NULL)
    return FALSE;

  for (guint i = 0, n_presets = 0; i < transforms->len; i++)
    {
      const FlgTransform *transform = &g_array_index (transforms, FlgTransform, i);
      const GArray *steps =
          transform->kind == FLG_TRANSFORM_PRESET ? presets->pdata[n_presets++] : NULL;

      g_array_append_vals (flat, steps != NULL ? (gconstpointer) steps->data : transform,
                           steps != NULL ? steps->len : 1);
    }
  text = flg_preset_print (title, flat);
  return write_user_file (name, text, error);
}
