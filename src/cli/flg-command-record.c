#include "config.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <unistd.h>

#include "flg-command.h"
#include "flg-destination.h"
#include "flg-exporter.h"
#include "flg-recorder.h"
#include "flg-terminal.h"
#include "flg-weight.h"

typedef struct
{
  GFile *file;
  const char *name; /* for people */
  const FlgExporter *exporter;
} Output;

/* Returns (transfer full) what follows `--`, which the options then do not see. */
static char **
take_script_arguments (char **words)
{
  char **taken;

  while (*words != NULL && !g_str_equal (*words, "--"))
    words++;
  taken = g_strdupv (*words != NULL ? words + 1 : words);
  for (; *words != NULL; words++)
    g_clear_pointer (words, g_free);
  return taken;
}

static gboolean
check_script_count (char **scripts, GError **error)
{
  if (scripts == NULL)
    flg_fail (error, FLG_ERROR_USAGE, _ ("Give the SCRIPT to run"));
  else if (scripts[1] != NULL)
    flg_fail (error, FLG_ERROR_USAGE, _ ("Give one SCRIPT, and its arguments after --"));
  return scripts != NULL && scripts[1] == NULL;
}

static gboolean
choose_exporter (Output *output, const char *path, GError **error)
{
  g_autofree char *suffixes = flg_exporter_list_suffixes (FLG_EXPORTER_ANY);

  if (output->file == NULL)
    flg_fail (error, FLG_ERROR_USAGE,
              _ ("Standard output belongs to the script; name a file with -o"));
  else if ((output->exporter = flg_exporter_find_by_suffix (path, FLG_EXPORTER_ANY)) == NULL)
    flg_fail (error, FLG_ERROR_USAGE, _ ("%s: no known format has this suffix; use one of: %s"),
              output->name, suffixes);
  return output->exporter != NULL;
}

static gboolean
fail_for_path (const char *path, int number, GError **error)
{
  g_autofree char *name = g_filename_display_name (path);

  g_set_error (error, G_FILE_ERROR, g_file_error_from_errno (number), "%s: %s", name,
               g_strerror (number));
  return FALSE;
}

static gboolean
check_script (const char *path, GError **error)
{
  if (g_access (path, R_OK) != 0)
    return fail_for_path (path, errno, error);
  return !g_file_test (path, G_FILE_TEST_IS_DIR) || fail_for_path (path, EISDIR, error);
}

/* Julia would take a mistyped folder for a new, empty project. A name with @ is Julia's to find. */
static gboolean
check_project (const char *path, GError **error)
{
  return path == NULL || *path == '@' || g_access (path, R_OK) == 0
         || fail_for_path (path, errno, error);
}

static gboolean
check_julia (const char *julia, GError **error)
{
  g_autofree char *found = g_find_program_in_path (julia);
  g_autofree char *name = g_filename_display_name (julia);

  return found != NULL
         || flg_fail (error, FLG_ERROR_FAILED,
                      _ ("Cannot find the program “%s”; name Julia with --julia"), name);
}

static gboolean
check_writable (const Output *output, GError **error)
{
  const char *path = g_file_peek_path (output->file);
  FlgDestination destination;
  GStatBuf status;
  gboolean is_writable;

  /* The reader of a pipe would take a trial for an empty file. */
  if (g_stat (path, &status) == 0 && S_ISFIFO (status.st_mode))
    return TRUE;

  is_writable = flg_destination_open (&destination, path, error);
  flg_destination_clear (&destination);
  if (!is_writable)
    {
      g_autoptr (GError) cause = g_steal_pointer (error);

      g_set_error (error, cause->domain, cause->code, _ ("Cannot write “%s”: %s"), output->name,
                   cause->message);
    }
  return is_writable;
}

static char *
describe_wait (const FlgWait *wait)
{
  const char *const titles[FLG_N_PHASES] = {
    [FLG_PHASE_LOAD] = _ ("loading"),        [FLG_PHASE_INIT] = "__init__",
    [FLG_PHASE_INFERENCE] = _ ("inference"), [FLG_PHASE_CODEGEN] = _ ("code generation"),
    [FLG_PHASE_RUN] = _ ("running"),
  };
  const FlgMetric time = { .unit = FLG_UNIT_NANOSECONDS };
  g_autofree char *wall = flg_weight_format (&time, wait->counters[FLG_COUNTER_WALL]);
  GString *text = g_string_new (wall);
  const char *separator = ": ";

  for (guint i = 0; i < FLG_N_PHASES; i++)
    if (wait->phases[i] > 0)
      {
        g_autofree char *amount = flg_weight_format (&time, wait->phases[i]);

        g_string_append_printf (text, "%s%s %s", separator, titles[i], amount);
        separator = ", ";
      }
  return g_string_free (text, FALSE);
}

static gboolean
export_recording (FlgCommand *self, const char *path, const Output *output, GError **error)
{
  g_autoptr (FlgImageOptions) image = flg_image_options_new ();
  g_autofree char *script_name = g_filename_display_basename (*self->inputs);
  FlgExportContent content = { .options = image, .source_name = script_name };
  g_autoptr (FlgProfile) profile = NULL;
  g_autoptr (FlgTree) tree = NULL;
  g_autofree char *wait = NULL;

  g_free (*self->inputs);
  *self->inputs = g_strdup (path);
  if ((profile = flg_command_load_profile (self, error)) == NULL)
    return FALSE;

  if (output->exporter->flags & FLG_EXPORTER_HOLDS_ALL)
    content.whole = profile;
  else if ((tree = flg_tree_new (profile, self->view, NULL, error)) == NULL)
    return FALSE;
  content.tree = tree;
  if (!flg_exporter_save (output->exporter, &content, output->file, NULL, error))
    return FALSE;

  wait = profile->wait != NULL ? describe_wait (profile->wait) : NULL;
  /* Translators: for example, “2.00 s: inference 1.50 s, running 500 ms. Saved in a.flameglass”. */
  flg_terminal_report (_ ("%s. Saved in %s"), wait != NULL ? wait : script_name, output->name);
  return TRUE;
}

static void
remove_folder (const char *folder)
{
  g_autoptr (GDir) files = g_dir_open (folder, 0, NULL);
  const char *name;

  while (files != NULL && (name = g_dir_read_name (files)) != NULL)
    {
      g_autofree char *path = g_build_filename (folder, name, NULL);

      g_unlink (path);
    }
  g_rmdir (folder);
}

static void
record (FlgCommand *self, const FlgRecorderOptions *options, const Output *output, GError **error)
{
  g_autofree char *made = g_dir_make_tmp ("flameglass-XXXXXX", error);
  g_autofree char *folder = NULL;
  g_autofree char *path = NULL;
  gboolean has_succeeded = FALSE;

  if (made == NULL)
    return;

  /* The script may change its working folder. */
  folder = g_canonicalize_filename (made, NULL);
  path = flg_recorder_run (options, folder, &has_succeeded, error);
  if (path != NULL && !export_recording (self, path, output, error))
    {
      flg_terminal_report (_ ("The recording is kept in %s"), path);
      return;
    }
  remove_folder (folder);
  self->has_failed = !has_succeeded;
}

void
flg_command_record (FlgCommand *self, GError **error)
{
  g_auto (GStrv) arguments = take_script_arguments (self->arguments);
  g_autofree char *path = NULL;
  g_autofree char *julia = NULL;
  g_autofree char *project = NULL;
  g_autoptr (GFile) file = NULL;
  FlgRecorderOptions options = { .arguments = (const char *const *) arguments };
  Output output;
  const GOptionEntry entries[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &path, N_ ("The file to write"), N_ ("OUTPUT") },
    { "julia", 0, 0, G_OPTION_ARG_FILENAME, &julia, N_ ("The Julia to run, if not the one on PATH"),
      N_ ("PATH") },
    { "project", 0, 0, G_OPTION_ARG_FILENAME, &project, N_ ("The Julia project to run in"),
      N_ ("DIR") },
    { "profile", 0, 0, G_OPTION_ARG_NONE, &options.samples_run_time, N_ ("Sample run time too") },
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &self->inputs },
    { NULL },
  };

  g_option_context_add_main_entries (self->options, entries, GETTEXT_PACKAGE);
  if (!flg_command_parse_nothing (self, error) || !check_script_count (self->inputs, error)
      || !flg_command_find_output (self, path, &file, error))
    return;

  self->input_name = g_filename_display_name (path);
  output = (Output){ .file = file, .name = self->input_name };
  options.script = *self->inputs;
  options.julia = julia != NULL ? julia : "julia";
  options.project = project;
  if (choose_exporter (&output, path, error) && check_script (options.script, error)
      && check_project (project, error) && check_julia (options.julia, error)
      && check_writable (&output, error))
    record (self, &options, &output, error);
}
