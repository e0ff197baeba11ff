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
  const GOptionEntry entries[] = {
    { "help", 'h', 0, G_OPTION_ARG_NONE, &self->wants_help, N_ ("Show this help") },
    { NULL },
  };

  g_option_context_set_description (self->options, NULL);
  g_option_context_add_main_entries (self->options, entries, GETTEXT_PACKAGE);
  if (!g_option_context_parse_strv (self->options, &self->arguments, error))
    return;

  if (self->wants_help)
    {
      g_autofree char *help = g_option_context_get_help (self->options, FALSE, NULL);

      flg_terminal_print (help);
    }
  else if (self->arguments[1] != NULL)
    g_set_error_literal (error, FLG_ERROR, FLG_ERROR_USAGE, _ ("This command takes no arguments"));
  else
    print_folder (error);
}
