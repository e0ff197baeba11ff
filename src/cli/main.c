#include "config.h"

#include <glib/gi18n.h>
#include <langinfo.h>
#include <locale.h>
#include <stdlib.h>

#include "flg-command.h"
#include "flg-paths.h"
#include "flg-terminal.h"

#define PROGRAM "flameglass-cli"
#define EXIT_USAGE 2
#define EXIT_OVER_BUDGET 3

typedef struct
{
  const char *name, *arguments, *summary;
  void (*run) (FlgCommand *command, GError **error);
} CommandEntry;

static const CommandEntry commands[] = {
  { "info", N_ ("INPUT"), N_ ("Describe a profile: its format, metrics, threads and size"),
    flg_command_info },
  { "findings", N_ ("INPUT"), N_ ("Say what to change, ranked by the time at stake"),
    flg_command_findings },
  { "top", N_ ("INPUT"), N_ ("List the frames that weigh most"), flg_command_top },
  { "check", N_ ("INPUT --max FIGURE=VALUE"),
    N_ ("Fail if a profile breaks a budget, and say what grew"), flg_command_check },
  { "export", N_ ("INPUT -o OUTPUT"), N_ ("Draw the flame graph, or save the profile"),
    flg_command_export },
  { "julia-path", NULL, N_ ("Print the folder to add to Julia’s LOAD_PATH"),
    flg_command_julia_path },
  { "presets", NULL, N_ ("List the names that --preset takes"), flg_command_presets },
  { "record", N_ ("SCRIPT -o OUTPUT [-- ARGUMENT…]"),
    N_ ("Run a Julia script in a fresh process, and save where the wait went"),
    flg_command_record },
  { "specializations", N_ ("INPUT"), N_ ("Explain the methods with the most specializations"),
    flg_command_specializations },
  { "triggers", N_ ("INPUT"), N_ ("List the lines of Julia that caused inference"),
    flg_command_triggers },
  { "invalidations", N_ ("INPUT"),
    N_ ("Rank the causes of invalidations by the time that they cost"), flg_command_invalidations },
  { "thumbnail", N_ ("INPUT -o OUTPUT"), N_ ("Draw only the flames, in a small square PNG"),
    flg_command_thumbnail },
};

static void
set_up_locale (void)
{
  setlocale (LC_ALL, "");

  /* Scripts and containers often name no locale, and ASCII cannot hold names or units. */
  if (g_str_equal (nl_langinfo (CODESET), "ANSI_X3.4-1968"))
    setlocale (LC_CTYPE, "C.UTF-8");

  flg_paths_bind_translations ();
  flg_prepare_number_parsing ();
}

static void
print_help (void)
{
  g_autoptr (GString) help = g_string_new (NULL);

  g_string_append_printf (help, "%s\n  %s %s\n\n%s\n", _ ("Usage:"), g_get_prgname (),
                          _ ("COMMAND INPUT [OPTION…]"), _ ("Commands:"));
  for (guint i = 0; i < G_N_ELEMENTS (commands); i++)
    g_string_append_printf (help, "  %-17s%s\n", commands[i].name, _ (commands[i].summary));
  g_string_append_printf (help, "\n%s\n  %-17s%s\n  %-17s%s\n", _ ("Options:"), "-h, --help",
                          _ ("Show this help, or after a command its options"), "--version",
                          _ ("Show the version"));
  flg_terminal_print (help->str);
}

static const CommandEntry *
find_command (const char *name)
{
  for (guint i = 0; i < G_N_ELEMENTS (commands); i++)
    if (g_strcmp0 (name, commands[i].name) == 0)
      return &commands[i];
  return NULL;
}

static int
run_command (const CommandEntry *entry, char **arguments, GError **error)
{
  g_auto (FlgCommand) command;

  flg_command_init (&command, arguments, entry->arguments != NULL ? _ (entry->arguments) : NULL,
                    _ (entry->summary));
  entry->run (&command, error);
  if (command.is_over_budget)
    return EXIT_OVER_BUDGET;
  return command.has_failed ? EXIT_FAILURE : EXIT_SUCCESS;
}

static void
run_without_command (const char *word, GError **error)
{
  if (word == NULL)
    g_set_error_literal (error, FLG_ERROR, FLG_ERROR_USAGE, _ ("Give a command"));
  else if (g_str_equal (word, "--help") || g_str_equal (word, "-h") || g_str_equal (word, "help"))
    print_help ();
  else if (g_str_equal (word, "--version"))
    flg_terminal_print (PROGRAM " " PACKAGE_VERSION "\n");
  else
    g_set_error (error, FLG_ERROR, FLG_ERROR_USAGE, _ ("“%s” is not a command"), word);
}

int
main (int argc, char **argv)
{
  const char *word = argc > 1 ? argv[1] : NULL;
  const CommandEntry *entry = find_command (word);
  g_autoptr (GError) error = NULL;
  g_autofree char *invocation = g_strjoin (" ", PROGRAM, entry != NULL ? entry->name : NULL, NULL);
  int status = EXIT_SUCCESS;

  /* Help and messages then name the command too. */
  g_set_prgname (invocation);
  set_up_locale ();

  if (entry != NULL)
    status = run_command (entry, argv + 1, &error);
  else
    run_without_command (word, &error);
  if (error == NULL && flg_terminal_flush (&error))
    return status;

  flg_terminal_report ("%s", error->message);
  if (error->domain != G_OPTION_ERROR && !g_error_matches (error, FLG_ERROR, FLG_ERROR_USAGE))
    return EXIT_FAILURE;

  g_printerr (_ ("See “%s --help”.\n"), invocation);
  return EXIT_USAGE;
}
