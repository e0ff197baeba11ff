#include "config.h"

#include "flg-recorder.h"

#include <gio/gio.h>
#include <glib-unix.h>
#include <glib/gi18n.h>
#include <signal.h>

#include "flg-paths.h"
#include "flg-status-line.h"
#include "flg-terminal.h"
#include "flg-types.h"

#define TICK_MS 200
#define TICKS_PER_SECOND (1000 / TICK_MS)
#define HANG_SECONDS 10

typedef enum
{
  STEP_PREPARING,
  STEP_RUNNING,
  STEP_SAVING,
} Step;

typedef struct
{
  const FlgRecorderOptions *options;
  const char *folder;
  char *boot_file;
  GSubprocess *julia;
  gboolean has_exited;
  FlgStatusLine status;
  Step step;
  gint64 step_start;
  guint n_interrupts, ticks_since_interrupt;
  char *cpu_time;
  guint ticks_without_cpu;
} Recorder;

static gboolean
has_file (Recorder *self, const char *name)
{
  g_autofree char *path = g_build_filename (self->folder, name, NULL);

  return g_file_test (path, G_FILE_TEST_EXISTS);
}

static void
update_step (Recorder *self)
{
  Step step = has_file (self, "saving")    ? STEP_SAVING
              : has_file (self, "running") ? STEP_RUNNING
                                           : STEP_PREPARING;

  if (step != self->step)
    self->step_start = g_get_monotonic_time ();
  self->step = step;
}

static void
show_step (Recorder *self)
{
  int seconds = (int) ((g_get_monotonic_time () - self->step_start) / G_TIME_SPAN_SECOND);
  const char *activity = self->step == STEP_SAVING    ? _ ("Saving")
                         : self->n_interrupts > 0     ? _ ("Stopping")
                         : self->step == STEP_RUNNING ? _ ("Running")
                                                      : _ ("Preparing");
  g_autofree char *text = g_strdup_printf ("%s %d:%02d", activity, seconds / 60, seconds % 60);

  flg_status_line_show (&self->status, text);
}

/* An interrupt may not have reached Julia, the script can catch it, and a tight loop misses it. */
static void
insist_on_stopping (Recorder *self)
{
  guint ticks = ++self->ticks_since_interrupt;

  if (ticks == TICKS_PER_SECOND || ticks == 2 * TICKS_PER_SECOND)
    g_subprocess_send_signal (self->julia, SIGINT);
  else if (ticks == 5 * TICKS_PER_SECOND)
    g_subprocess_send_signal (self->julia, SIGTERM);
  else if (ticks == 30 * TICKS_PER_SECOND)
    g_subprocess_force_exit (self->julia);
}

/* Returns the text that Linux has for it, or NULL. */
static char *
read_cpu_time (GSubprocess *process)
{
  const char *id = g_subprocess_get_identifier (process);
  g_autofree char *path = g_build_filename ("/proc", id, "stat", NULL);
  g_autofree char *text = NULL;
  g_auto (GStrv) fields = NULL;

  if (id == NULL || !g_file_get_contents (path, &text, NULL, NULL) || strrchr (text, ')') == NULL)
    return NULL;
  fields = g_strsplit (strrchr (text, ')'), " ", -1);
  return g_strv_length (fields) > 13 ? g_strjoin (" ", fields[12], fields[13], NULL) : NULL;
}

/* The sampler uses the processor even while the script sleeps, so none at all is a deadlock. */
static void
watch_for_hang (Recorder *self)
{
  char *cpu_time = read_cpu_time (self->julia);

  if (cpu_time == NULL || g_strcmp0 (cpu_time, self->cpu_time) != 0)
    self->ticks_without_cpu = 0;
  else if (++self->ticks_without_cpu == HANG_SECONDS * TICKS_PER_SECOND)
    flg_terminal_report (_ ("Julia has done nothing for %d seconds. Its sampler can make it hang; "
                            "if so, press Ctrl+C twice and record without --profile"),
                         HANG_SECONDS);
  g_free (self->cpu_time);
  self->cpu_time = cpu_time;
}

static gboolean
on_tick (gpointer data)
{
  Recorder *self = data;

  update_step (self);
  show_step (self);
  if (self->n_interrupts > 0 && self->step != STEP_SAVING)
    insist_on_stopping (self);
  else if (self->options->samples_run_time && self->step == STEP_RUNNING)
    watch_for_hang (self);
  return G_SOURCE_CONTINUE;
}

static gboolean
on_interrupt (gpointer data)
{
  Recorder *self = data;
  g_autofree char *marker = g_build_filename (self->folder, "interrupted", NULL);

  g_file_set_contents (marker, "", 0, NULL);

  /* Some programs, such as timeout, send one signal twice. */
  if (self->n_interrupts++ > 0 && (self->ticks_since_interrupt > 0 || self->step == STEP_SAVING))
    g_subprocess_force_exit (self->julia);
  return G_SOURCE_CONTINUE;
}

static void
on_exit_of_julia (GObject *julia, GAsyncResult *result, gpointer data)
{
  Recorder *self = data;

  self->has_exited = TRUE;
}

static void
wait_for_julia (Recorder *self)
{
  guint sources[] = {
    g_timeout_add (TICK_MS, on_tick, self),
    g_unix_signal_add (SIGINT, on_interrupt, self),
    g_unix_signal_add (SIGTERM, on_interrupt, self),
  };

  self->has_exited = FALSE;
  g_subprocess_wait_async (self->julia, NULL, on_exit_of_julia, self);
  while (!self->has_exited)
    g_main_context_iteration (NULL, TRUE);
  for (guint i = 0; i < G_N_ELEMENTS (sources); i++)
    g_source_remove (sources[i]);
}

static gboolean
run_julia (Recorder *self, gboolean only_prepares, GError **error)
{
  const FlgRecorderOptions *options = self->options;
  g_autoptr (GSubprocessLauncher) launcher = g_subprocess_launcher_new (
      only_prepares ? G_SUBPROCESS_FLAGS_STDOUT_SILENCE
                    : G_SUBPROCESS_FLAGS_STDIN_INHERIT | G_SUBPROCESS_FLAGS_INHERIT_FDS);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_autofree char *project = g_strconcat ("--project=", options->project, NULL);
  const char *mode = options->samples_run_time ? "profile" : "latency";
  g_auto (GStrv) words = NULL;

  g_strv_builder_add (builder, options->julia);
  if (options->project != NULL)
    g_strv_builder_add (builder, project);
  if (only_prepares)
    g_strv_builder_add (builder, "--startup-file=no");
  g_strv_builder_add_many (builder, "--load", self->boot_file, "--", options->script, NULL);
  g_strv_builder_addv (builder, (const char **) options->arguments);
  words = g_strv_builder_end (builder);

  g_subprocess_launcher_setenv (launcher, "FLAMEGLASS_RECORD", self->folder, TRUE);
  g_subprocess_launcher_setenv (launcher, "FLAMEGLASS_RECORD_MODE",
                                only_prepares ? "prepare" : mode, TRUE);
  g_clear_object (&self->julia);
  self->julia = g_subprocess_launcher_spawnv (launcher, (const char *const *) words, error);
  if (self->julia != NULL)
    wait_for_julia (self);
  return self->julia != NULL;
}

/* In a process of its own, since precompiling would warm up the one that is recorded. */
static gboolean
prepare (Recorder *self, GError **error)
{
  g_autofree char *name = g_filename_display_name (self->options->julia);
  g_autofree char *too_old = g_build_filename (self->folder, "too-old", NULL);
  g_autofree char *version = NULL;

  if (!run_julia (self, TRUE, error))
    return FALSE;
  if (self->n_interrupts > 0)
    return flg_fail (error, FLG_ERROR_FAILED, _ ("Interrupted before the script began"));
  if (g_file_get_contents (too_old, &version, NULL, NULL))
    return flg_fail (error, FLG_ERROR_FAILED,
                     _ ("%s is Julia %s, and recording needs 1.10 or later; name one with --julia"),
                     name, version);
  if (!g_subprocess_get_successful (self->julia) || !has_file (self, "prepared"))
    return flg_fail (error, FLG_ERROR_FAILED, _ ("%s could not load the package Flameglass"), name);
  return TRUE;
}

static gboolean
check_recording (Recorder *self, const char *path, GError **error)
{
  if (g_file_test (path, G_FILE_TEST_EXISTS))
    return TRUE;
  if (g_subprocess_get_if_signaled (self->julia))
    return flg_fail (error, FLG_ERROR_FAILED, _ ("Julia ended before it saved a recording: %s"),
                     g_strsignal (g_subprocess_get_term_sig (self->julia)));
  return flg_fail (error, FLG_ERROR_FAILED, _ ("Julia ended before it saved a recording"));
}

char *
flg_recorder_run (const FlgRecorderOptions *options, const char *folder, gboolean *has_succeeded,
                  GError **error)
{
  g_autofree char *boot_file = flg_paths_find_data ("julia/Flameglass/scripts/record.jl");
  g_autofree char *path = g_build_filename (folder, "recording.flameglass", NULL);
  Recorder self = { .options = options, .folder = folder, .step_start = g_get_monotonic_time () };
  gboolean is_saved;

  if (boot_file == NULL)
    {
      flg_fail (error, FLG_ERROR_FAILED, _ ("The Julia package is missing from this installation"));
      return NULL;
    }

  self.boot_file = g_canonicalize_filename (boot_file, NULL);
  is_saved = prepare (&self, error) && run_julia (&self, FALSE, error)
             && check_recording (&self, path, error);
  *has_succeeded = is_saved && g_subprocess_get_successful (self.julia);

  flg_status_line_clear (&self.status);
  g_clear_object (&self.julia);
  g_free (self.boot_file);
  g_free (self.cpu_time);
  return is_saved ? g_steal_pointer (&path) : NULL;
}
