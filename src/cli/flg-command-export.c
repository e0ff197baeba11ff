#include "config.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>

#include "flg-command.h"
#include "flg-image.h"
#include "flg-progress.h"
#include "flg-view-options.h"

/* Each is also the suffix of its files. */
static const char *const format_names[] = { "png", NULL };

static gboolean
has_known_suffix (const char *path)
{
  g_autofree char *lower = g_ascii_strdown (path, -1);

  for (guint i = 0; format_names[i] != NULL; i++)
    {
      g_autofree char *suffix = g_strconcat (".", format_names[i], NULL);

      if (g_str_has_suffix (lower, suffix))
        return TRUE;
    }
  return FALSE;
}

static gboolean
is_same_file (const char *a, const char *b)
{
  GStatBuf x, y;

  return g_stat (a, &x) == 0 && g_stat (b, &y) == 0 && x.st_dev == y.st_dev && x.st_ino == y.st_ino;
}

static gboolean
check_output (FlgCommand *self, const char *path, const char *format, GError **error)
{
  g_autofree char *name = path != NULL ? g_filename_display_name (path) : NULL;

  if (path == NULL || *path == '\0' || g_str_equal (path, "-"))
    g_set_error_literal (error, FLG_ERROR, FLG_ERROR_USAGE, _ ("Name the file to write with -o"));
  else if (is_same_file (path, self->inputs[0]))
    g_set_error (error, FLG_ERROR, FLG_ERROR_USAGE, _ ("%s: the output would replace the input"),
                 name);
  else if (format != NULL)
    return flg_options_parse_word ("--to", format, format_names, error) >= 0;
  else if (!has_known_suffix (path))
    g_set_error (error, FLG_ERROR, FLG_ERROR_USAGE,
                 _ ("%s: no known format has this suffix; use .png, or --to png"), name);
  else
    return TRUE;
  return FALSE;
}

void
flg_command_export (FlgCommand *self, GError **error)
{
  g_autoptr (FlgImageOptions) image = flg_image_options_new ();
  g_autoptr (FlgTree) tree = NULL;
  g_autoptr (GFile) file = NULL;
  g_autofree char *path = NULL;
  g_autofree char *format = NULL;
  FlgProgress *progress;
  const GOptionEntry entries[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &path, N_ ("The file to write"), N_ ("OUTPUT") },
    { "to", 0, 0, G_OPTION_ARG_STRING, &format, N_ ("Its format, if the suffix does not say: png"),
      N_ ("FORMAT") },
    { NULL },
  };

  if (!flg_command_parse (self, entries, flg_image_options_new_group (image), error)
      || !check_output (self, path, format, error)
      || (tree = flg_command_load_tree (self, error)) == NULL)
    return;

  file = g_file_new_for_path (path);
  progress = flg_progress_new (_ ("Drawing"));
  flg_image_save_png (tree, image, self->input_name, file, NULL, error);
  flg_progress_free (progress);
}
