/* perf.data holds addresses, and only perf can find their names. So the user's `perf script` turns
 * the file into text, for the reader of that. */

#include "config.h"

#include <glib/gi18n.h>

#include "flg-cut-stacks.h"
#include "flg-format.h"

#define MAX_COMPLAINT_LENGTH 1000

typedef struct
{
  GFile *file;
  GFileIOStream *stream;
} Scratch;

static gboolean
scratch_open (Scratch *self, GError **error)
{
  self->file = g_file_new_tmp ("flameglass-XXXXXX", &self->stream, error);
  return self->file != NULL;
}

static void
scratch_clear (Scratch *self)
{
  if (self->file != NULL)
    g_file_delete (self->file, NULL, NULL);
  g_clear_object (&self->stream);
  g_clear_object (&self->file);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Scratch, scratch_clear)

static gboolean
sniff_perf_data (const FlgHead *head)
{
  /* The magic is a number, in the byte order of the machine that recorded. */
  return flg_slice_has_prefix (head->bytes, "PERFILE2")
         || flg_slice_has_prefix (head->bytes, "2ELIFREP");
}

/* perf must be able to seek, so what comes unpacked or from a pipe goes to a file first. */
static char *
make_copy (FlgInput *input, Scratch *copy, GError **error)
{
  if (!scratch_open (copy, error))
    return NULL;

  for (FlgSlice bytes; (bytes = flg_input_peek (input, 1)).size > 0;)
    {
      if (!g_output_stream_write_all (g_io_stream_get_output_stream (G_IO_STREAM (copy->stream)),
                                      bytes.data, bytes.size, NULL, NULL, error))
        return NULL;
      flg_input_skip (input, bytes.size);
    }
  return flg_input_check (input, error) ? g_file_get_path (copy->file) : NULL;
}

/* @path is absolute, so it cannot be taken for an option. */
static GSubprocess *
start_perf (const char *path, const Scratch *complaints, GError **error)
{
  g_autoptr (GSubprocessLauncher) launcher =
      g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDOUT_PIPE);
  g_autofree char *program = g_find_program_in_path ("perf");

  if (program == NULL)
    {
      flg_fail (error, FLG_ERROR_UNRECOGNIZED,
                _ ("reading perf.data needs the program perf, which was not found; install it, or "
                   "run “perf script” where the file was recorded and open its output"));
      return NULL;
    }

  /* Opening a file must not start downloads. */
  g_subprocess_launcher_unsetenv (launcher, "DEBUGINFOD_URLS");

  /* A second pipe could fill up while the first is read. */
  g_subprocess_launcher_set_stderr_file_path (launcher, g_file_peek_path (complaints->file));
  return g_subprocess_launcher_spawn (launcher, error, program, "script", "-i", path, NULL);
}

/* Returns the start of what perf wrote to its standard error, on one line. */
static char *
read_complaints (const Scratch *complaints)
{
  GInputStream *stream = g_io_stream_get_input_stream (G_IO_STREAM (complaints->stream));
  char *text = g_malloc0 (MAX_COMPLAINT_LENGTH + 1);

  g_input_stream_read_all (stream, text, MAX_COMPLAINT_LENGTH, NULL, NULL, NULL);
  return g_strstrip (g_strdelimit (text, "\r\n\t", ' '));
}

/* Returns once perf has ended. @has_samples is FALSE if it printed nothing of use. */
static gboolean
read_output (GSubprocess *perf, const FlgInputSource *original, FlgBuilder *builder,
             gboolean *has_samples, GError **error)
{
  FlgInputSource source = { g_subprocess_get_stdout_pipe (perf), 0, original->progress,
                            original->user_data, original->cancellable };
  g_autoptr (FlgInput) text = flg_input_new (&source);
  FlgHead head = flg_head_peek (text);

  *has_samples = !head.is_whole || flg_format_perf.sniff (&head);
  if ((!*has_samples || flg_format_perf.read (text, builder, error))
      && flg_input_check (text, error) && g_subprocess_wait (perf, source.cancellable, error))
    return TRUE;

  g_subprocess_force_exit (perf);
  g_subprocess_wait (perf, NULL, NULL);
  return FALSE;
}

static gboolean
judge_run (GSubprocess *perf, gboolean has_samples, const char *complaints, FlgBuilder *builder,
           GError **error)
{
  const char *cause = NULL;

  if (!g_subprocess_get_successful (perf))
    cause = _ ("“perf script” failed");
  else if (!has_samples)
    cause = _ ("“perf script” found no samples");

  if (cause != NULL)
    return flg_fail (error, FLG_ERROR_INVALID, "%s%s%s", cause, *complaints != '\0' ? ": " : "",
                     complaints);
  if (*complaints != '\0')
    flg_builder_warn (builder, _ ("“perf script” reported: %s"), complaints);
  return TRUE;
}

static gboolean
read_perf_data (FlgInput *input, FlgBuilder *builder, GError **error)
{
  g_auto (Scratch) copy = { 0 };
  g_auto (Scratch) log = { 0 };
  g_autofree char *path = flg_input_dup_plain_path (input);
  g_autofree char *complaints = NULL;
  g_autoptr (GSubprocess) perf = NULL;
  gboolean has_samples;

  if (path == NULL)
    path = make_copy (input, &copy, error);
  if (path == NULL || !scratch_open (&log, error))
    return FALSE;

  perf = start_perf (path, &log, error);
  if (perf == NULL
      || !read_output (perf, flg_input_get_source (input), builder, &has_samples, error))
    return FALSE;
  complaints = read_complaints (&log);
  return judge_run (perf, has_samples, complaints, builder, error);
}

const FlgFormat flg_format_perf_data = { "perf.data", sniff_perf_data, read_perf_data,
                                         flg_cut_stacks_describe };
