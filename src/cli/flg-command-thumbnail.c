#include "config.h"

#include <glib/gi18n.h>

#include "flg-command.h"
#include "flg-thumbnail.h"

#define DEFAULT_SIZE 256

void
flg_command_thumbnail (FlgCommand *self, GError **error)
{
  g_autofree char *path = NULL;
  g_autoptr (FlgTree) tree = NULL;
  g_autoptr (GFile) file = NULL;
  int size = DEFAULT_SIZE;
  const GOptionEntry entries[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &path, N_ ("The file to write"), N_ ("OUTPUT") },
    { "size", 0, 0, G_OPTION_ARG_INT, &size, N_ ("Width and height (default 256)"), N_ ("PIXELS") },
    { NULL },
  };

  self->view->gaps = FLG_HIDE;
  if (!flg_command_parse (self, entries, NULL, error)
      || !flg_command_find_output (self, path, &file, error)
      || !flg_command_refuse_terminal (file, error))
    return;
  if (size < FLG_THUMBNAIL_MIN_SIZE || size > FLG_THUMBNAIL_MAX_SIZE)
    {
      g_set_error (error, FLG_ERROR, FLG_ERROR_USAGE, _ ("--size must be from %d to %d, not %d"),
                   FLG_THUMBNAIL_MIN_SIZE, FLG_THUMBNAIL_MAX_SIZE, size);
      return;
    }

  if ((tree = flg_command_load_tree (self, error)) == NULL)
    return;
  flg_thumbnail_save (tree, size, file, error);
}
