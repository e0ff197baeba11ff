#include "config.h"

#include <glib/gi18n.h>

#include "flg-command.h"
#include "flg-paths.h"
#include "flg-terminal.h"

static void
print_folder (GError **error)
{
  g_autofree char *package = flg_paths_find_data ("julia/Flameglass");
  g_autofree char *absolute = NULL;
  g_autofree char *folder = NULL;

  if (package == NULL)
    {
      g_set_error_literal (error, G_FILE_ERROR, G_FILE_ERROR_NOENT,
                           _ ("The Julia package is missing from this installation"));
      return;
    }
  absolute = g_canonicalize_filename (package, NULL);
  folder = g_path_get_dirname (absolute);
  flg_terminal_print_data (folder);
  flg_terminal_print_data ("\n");
}

void
flg_command_julia_path (FlgCommand *self, GError **error)
{
  if (flg_command_parse_nothing (self, error))
    print_folder (error);
}
