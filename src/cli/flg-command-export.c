#include "config.h"

#include <glib/gi18n.h>

#include "flg-command.h"
#include "flg-extract.h"
#include "flg-image.h"
#include "flg-progress.h"
#include "flg-save.h"
#include "flg-view-options.h"

/* Leaves @writer NULL for an image. */
static gboolean
choose_format (const char *path, const char *format, const FlgWriter **writer, int *image_format,
               GError **error)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_autofree char *name = g_filename_display_name (path);
  g_autofree char *list = NULL;
  g_auto (GStrv) names = NULL;

  g_strv_builder_addv (builder, (const char **) flg_image_format_names);
  for (guint i = 0; flg_writers[i] != NULL; i++)
    g_strv_builder_add (builder, flg_writers[i]->name);
  names = g_strv_builder_end (builder);

  *writer = format != NULL ? flg_writer_find_by_name (format) : flg_writer_find_by_suffix (path);
  if (format != NULL)
    {
      *image_format = flg_options_parse_word ("--to", format, (const char *const *) names, error);
      return *image_format >= 0;
    }
  *image_format = flg_image_find_format (path);
  if (*writer != NULL || *image_format >= 0)
    return TRUE;

  list = g_strjoinv (", ", names);
  g_set_error (error, FLG_ERROR, FLG_ERROR_USAGE,
               _ ("%s: no known format has this suffix; change it, or give --to one of: %s"), name,
               list);
  return FALSE;
}

static void
save_image (FlgCommand *self, const FlgImageOptions *options, FlgImageFormat format, GFile *file,
            GError **error)
{
  g_autoptr (FlgTree) tree = flg_command_load_tree (self, error);
  g_autoptr (FlgImage) image = NULL;
  FlgProgress *progress;

  if (tree == NULL)
    return;
  progress = flg_progress_new (_ ("Drawing"));
  image = flg_image_new (tree, options, self->input_name, format, NULL, error);
  if (image != NULL)
    flg_image_save (image, file, NULL, error);
  flg_progress_free (progress);
}

static gboolean
has_view_options (FlgCommand *self)
{
  g_auto (GStrv) options = flg_view_options_print (self->view);

  return g_strv_length (options) > (self->view->raw ? 1 : 0);
}

/* A .flameglass file gets the file's defaults again when it is opened, so it can stay whole. */
static FlgProfile *
load_what_to_save (FlgCommand *self, const FlgWriter *writer, GError **error)
{
  g_autoptr (FlgTree) tree = NULL;

  if (writer == &flg_writer_flameglass && !has_view_options (self))
    return flg_command_load_profile (self, error);
  if (flg_command_refuse_base (self, error))
    tree = flg_command_load_tree (self, error);
  return tree != NULL ? flg_extract_view (tree, error) : NULL;
}

static void
save_profile (FlgCommand *self, const FlgWriter *writer, GFile *file, GError **error)
{
  g_autoptr (FlgProfile) profile = load_what_to_save (self, writer, error);
  FlgProgress *progress;

  if (profile == NULL)
    return;
  progress = flg_progress_new (_ ("Writing"));
  flg_save_file (profile, writer, file, NULL, error);
  flg_progress_free (progress);
}

void
flg_command_export (FlgCommand *self, GError **error)
{
  g_autoptr (FlgImageOptions) image = flg_image_options_new ();
  g_autoptr (GFile) file = NULL;
  g_autofree char *path = NULL;
  g_autofree char *format = NULL;
  const FlgWriter *writer;
  int image_format;
  const GOptionEntry entries[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &path, N_ ("The file to write"), N_ ("OUTPUT") },
    { "to", 0, 0, G_OPTION_ARG_STRING, &format, N_ ("Its format, if the suffix does not say"),
      N_ ("FORMAT") },
    { NULL },
  };

  if (!flg_command_parse (self, entries, flg_image_options_new_group (image), error)
      || !flg_command_check_output (self, path, error)
      || !choose_format (path, format, &writer, &image_format, error)
      || !flg_image_options_check (image, writer == NULL, error))
    return;

  file = g_file_new_for_path (path);
  if (writer != NULL)
    save_profile (self, writer, file, error);
  else
    save_image (self, image, image_format, file, error);
}
