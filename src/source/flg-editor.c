#include "config.h"

#include "flg-editor.h"

#include <gio/gdesktopappinfo.h>
#include <glib/gi18n.h>

#include "flg-portal.h"
#include "flg-types.h"

/* What means something to a shell, or in an editor's own language. */
#define SYNTAX_CHARS "\"'`$\\;|&<>(){}[]*?!#%"

typedef struct
{
  const char *names; /* with spaces between */
  const char *arguments;
  gboolean needs_terminal;
} Editor;

static const Editor editors[] = {
  { "vi vim nvim view nano pico micro joe jed mg ne kak vis mcedit", "+{line} {file}", TRUE },
  { "hx helix", "{file}:{line}", TRUE },
  { "emacs emacsclient gvim mvim gedit gnome-text-editor pluma xed geany nedit", "+{line} {file}" },
  { "code code-insiders code-oss codium vscodium cursor", "--goto {file}:{line}" },
  { "subl sublime_text zed zeditor atom pulsar", "{file}:{line}" },
  { "kate kwrite mousepad idea clion pycharm goland rustrover", "--line {line} {file}" },
};

static const Editor unknown_editor = { "", "{file}" };

const char *
flg_editor_choose (const char *setting)
{
  const char *commands[] = { setting, g_getenv ("JULIA_EDITOR"), g_getenv ("VISUAL"),
                             g_getenv ("EDITOR") };

  for (guint i = 0; i < G_N_ELEMENTS (commands); i++)
    if (commands[i] != NULL && commands[i][0] != '\0')
      return commands[i];
  return NULL;
}

static const Editor *
find_editor (const char *program)
{
  g_autofree char *name = g_path_get_basename (program);

  /* As in `vim.basic`, and `idea.sh`. */
  name[strcspn (name, ".")] = '\0';
  for (guint i = 0; i < G_N_ELEMENTS (editors); i++)
    {
      g_auto (GStrv) names = g_strsplit (editors[i].names, " ", -1);

      if (g_strv_contains ((const char *const *) names, name))
        return &editors[i];
    }
  return &unknown_editor;
}

/* `editor` and `sensible-editor` are a system's names for its terminal editor. */
static gboolean
runs_in_terminal (GStrv words)
{
  static const char *const emacs_options[] = { "-nw", "--no-window-system", "-t", "--tty", NULL };
  g_autofree char *name = g_path_get_basename (words[0]);

  if (g_str_has_prefix (name, "emacs"))
    for (GStrv word = words + 1; *word != NULL; word++)
      if (g_strv_contains (emacs_options, *word))
        return TRUE;
  return find_editor (name)->needs_terminal || g_str_equal (name, "editor")
         || g_str_equal (name, "sensible-editor");
}

/* Whether the path lands in a piece of code, as in `sh -c 'edit {file}'`. */
static gboolean
is_script (const char *word)
{
  return strstr (word, "{file}") != NULL && strpbrk (word, " \t\n\"'(;|") != NULL;
}

typedef enum
{
  AS_ARGUMENT,
  IN_TERMINAL, /* some terminals join their arguments and split them again */
  IN_SCRIPT,
} PathUse;

static gboolean
is_harmless (const char *c, PathUse use)
{
  if (*c == ' ' && use != AS_ARGUMENT)
    return use == IN_TERMINAL && c[1] != '-' && c[1] != '+';
  return !g_ascii_iscntrl (*c) && (use == AS_ARGUMENT || strchr (SYNTAX_CHARS, *c) == NULL);
}

static gboolean
check_path (const char *path, PathUse use, GError **error)
{
  gboolean is_safe = g_path_is_absolute (path);
  g_autofree char *escaped = NULL;

  for (const char *c = path; is_safe && *c != '\0'; c++)
    is_safe = is_harmless (c, use);
  if (is_safe)
    return TRUE;

  escaped = g_strescape (path, NULL);
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_FILENAME,
               _ ("The editor could take part of the name “%s” for a command"), escaped);
  return FALSE;
}

static void
add_word (GStrvBuilder *builder, const char *word, const char *path, guint line)
{
  g_autoptr (GString) text = g_string_new (word);
  g_autofree char *number = g_strdup_printf ("%u", MAX (line, 1));

  /* The path comes last, so that nothing in it is replaced. */
  g_string_replace (text, "{line}", number, 0);
  g_string_replace (text, "{file}", path, 0);
  g_strv_builder_add (builder, text->str);
}

static GStrv
split_command (const char *command, GError **error)
{
  g_auto (GStrv) words = NULL;

  /* A program's path often has spaces, and no quotes. */
  if (g_path_is_absolute (command) && g_file_test (command, G_FILE_TEST_IS_EXECUTABLE))
    return g_strdupv ((char *[]){ (char *) command, NULL });

  if (g_shell_parse_argv (command, NULL, &words, NULL) && strstr (words[0], "{file}") == NULL)
    return g_steal_pointer (&words);

  g_set_error (error, FLG_ERROR, FLG_ERROR_USAGE,
               _ ("The editor command “%s” must start with a program, and close its quotes"),
               command);
  return NULL;
}

GStrv
flg_editor_build_argv (const char *command, const char *path, guint line, gboolean *needs_terminal,
                       GError **error)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) words = split_command (command, error);
  gboolean has_script = FALSE;

  if (words == NULL)
    return NULL;

  *needs_terminal = runs_in_terminal (words);
  for (GStrv word = words; *word != NULL; word++)
    {
      has_script |= is_script (*word);
      add_word (builder, *word, path, line);
    }
  if (!check_path (path,
                   has_script        ? IN_SCRIPT
                   : *needs_terminal ? IN_TERMINAL
                                     : AS_ARGUMENT,
                   error))
    return NULL;

  if (strstr (command, "{file}") == NULL)
    {
      const Editor *editor = strstr (command, "{line}") ? &unknown_editor : find_editor (words[0]);
      g_auto (GStrv) arguments = g_strsplit (editor->arguments, " ", -1);

      for (GStrv word = arguments; *word != NULL; word++)
        add_word (builder, *word, path, line);
    }
  return g_strv_builder_end (builder);
}

char *
flg_editor_quote_argv (GStrv argv)
{
  GString *text = g_string_new (NULL);

  for (; *argv != NULL; argv++)
    {
      g_autofree char *quoted = g_shell_quote (*argv);

      g_string_append_printf (text, "%s%s", text->len > 0 ? " " : "", quoted);
    }
  g_string_replace (text, "%", "%%", 0);
  return g_string_free (text, FALSE);
}

/* The default for the file's own type could be to run it. */
static gboolean
launch_default (const char *path, GAppLaunchContext *context, GError **error)
{
  g_autoptr (GAppInfo) app = g_app_info_get_default_for_type ("text/plain", FALSE);
  g_autoptr (GFile) file = g_file_new_for_path (path);
  gboolean needs_terminal;

  if (app == NULL)
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                           _ ("No text editor was found. Name one in Preferences."));
      return FALSE;
    }

  needs_terminal = G_IS_DESKTOP_APP_INFO (app)
                   && g_desktop_app_info_get_boolean (G_DESKTOP_APP_INFO (app), "Terminal");
  return check_path (path, needs_terminal ? IN_TERMINAL : AS_ARGUMENT, error)
         && g_app_info_launch (app, &(GList){ file }, context, error);
}

gboolean
flg_editor_launch (const char *command, const char *path, guint line, GAppLaunchContext *context,
                   GError **error)
{
  g_auto (GStrv) argv = NULL;
  g_autofree char *program = NULL;
  g_autofree char *quoted = NULL;
  g_autoptr (GAppInfo) app = NULL;
  gboolean needs_terminal;

  if (command == NULL)
    return flg_portal_is_needed () ? flg_portal_open_file (path, error)
                                   : launch_default (path, context, error);

  argv = flg_editor_build_argv (command, path, line, &needs_terminal, error);
  if (argv == NULL)
    return FALSE;

  program = g_find_program_in_path (argv[0]);
  if (flg_portal_is_needed () && (program == NULL || needs_terminal))
    return flg_portal_open_file (path, error);
  if (program == NULL)
    {
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                   _ ("The editor “%s” was not found. Name another in Preferences."), argv[0]);
      return FALSE;
    }
  if (!needs_terminal)
    return g_spawn_async (NULL, argv, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, error);

  quoted = flg_editor_quote_argv (argv);
  app = g_app_info_create_from_commandline (quoted, NULL, G_APP_INFO_CREATE_NEEDS_TERMINAL, error);
  return app != NULL && g_app_info_launch (app, NULL, context, error);
}
