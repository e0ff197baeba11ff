/* perf.data holds addresses, and only perf can find their names. So the user's `perf script` turns
 * the file into text, for the reader of that. */

#include "config.h"

#include "flg-perf-data.h"

#include <glib/gi18n.h>
#include <string.h>

#include "flg-cut-stacks.h"
#include "flg-format.h"

#define MAX_COMPLAINT_LENGTH 1000

/* perf stops at 127 frames unless told otherwise. A record of 64 KiB holds no more than this. */
#define MAX_STACK "--max-stack=8192"

#define MAIN_FILE "data"

/* perf's own choice of fields leaves out a tracepoint's period and frame, and adding to that choice
 * loses call chains. It refuses to print a field whose attribute was not recorded. */
static const struct
{
  const char *fields, *refusal;
} optional_fields[] = {
  { ",comm,pid,tid", "do not have TID attribute" },
  { ",time", "do not have TIME attribute" },
  { ",period", "do not have PERIOD attribute" },
};

typedef struct
{
  const char *path; /* absolute, so it cannot be taken for an option */
  gboolean wants_lines;
  gboolean lacks[G_N_ELEMENTS (optional_fields)];
} Request;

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

static gboolean
is_recording_folder (const char *folder)
{
  g_autofree char *first_thread = g_build_filename (folder, MAIN_FILE ".0", NULL);
  g_autofree char *kernel = g_build_filename (folder, "kcore_dir", NULL);

  return g_file_test (first_thread, G_FILE_TEST_EXISTS) || g_file_test (kernel, G_FILE_TEST_EXISTS);
}

GFile *
flg_perf_data_dup_main_file (GFile *file)
{
  const char *path = g_file_peek_path (file);

  return path != NULL && is_recording_folder (path) ? g_file_get_child (file, MAIN_FILE)
                                                    : g_object_ref (file);
}

/* Returns what to give to perf, which aborts on the main file of a folder, or NULL. */
static char *
dup_path (FlgInput *input)
{
  g_autofree char *path = flg_input_dup_plain_path (input);

  if (path != NULL && g_str_has_suffix (path, "/" MAIN_FILE))
    {
      g_autofree char *folder = g_path_get_dirname (path);

      if (is_recording_folder (folder))
        return g_steal_pointer (&folder);
    }
  return g_steal_pointer (&path);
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

static char *
list_fields (const Request *request)
{
  GString *fields = g_string_new ("--fields=event,ip,sym,symoff,dso");

  for (guint i = 0; i < G_N_ELEMENTS (optional_fields); i++)
    if (!request->lacks[i])
      g_string_append (fields, optional_fields[i].fields);
  if (request->wants_lines)
    g_string_append (fields, ",srcline");
  return g_string_free (fields, FALSE);
}

/* Returns whether perf named a field that it had been asked for. */
static gboolean
drop_refused_field (Request *request, const char *complaints)
{
  for (guint i = 0; i < G_N_ELEMENTS (optional_fields); i++)
    if (!request->lacks[i] && strstr (complaints, optional_fields[i].refusal) != NULL)
      {
        request->lacks[i] = TRUE;
        return TRUE;
      }
  return FALSE;
}

static GSubprocess *
start_perf (const Request *request, const Scratch *complaints, GError **error)
{
  g_autoptr (GSubprocessLauncher) launcher =
      g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDOUT_PIPE);
  g_autofree char *program = g_find_program_in_path ("perf");
  g_autofree char *fields = list_fields (request);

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
  return g_subprocess_launcher_spawn (launcher, error, program, "script", fields, MAX_STACK,
                                      "--full-source-path", "-i", request->path, NULL);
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
run_perf (Request *request, const FlgInputSource *source, FlgBuilder *builder, GError **error)
{
  for (;;)
    {
      g_auto (Scratch) log = { 0 };
      g_autofree char *complaints = NULL;
      g_autoptr (GSubprocess) perf = NULL;
      gboolean has_samples;

      if (!scratch_open (&log, error))
        return FALSE;
      perf = start_perf (request, &log, error);
      if (perf == NULL || !read_output (perf, source, builder, &has_samples, error))
        return FALSE;

      complaints = read_complaints (&log);
      if (has_samples || !drop_refused_field (request, complaints))
        return judge_run (perf, has_samples, complaints, builder, error);
    }
}

static gboolean
read_perf_data (FlgInput *input, FlgBuilder *builder, GError **error)
{
  const FlgInputSource *source = flg_input_get_source (input);
  g_auto (Scratch) copy = { 0 };
  g_autofree char *path = dup_path (input);

  if (path == NULL && (path = make_copy (input, &copy, error)) == NULL)
    return FALSE;
  if (!source->wants_lines)
    flg_builder_defer_lines (builder);
  return run_perf (&(Request){ path, source->wants_lines }, source, builder, error);
}

const FlgFormat flg_format_perf_data = { "perf.data", sniff_perf_data, read_perf_data,
                                         flg_cut_stacks_describe };
