#include "config.h"

#include <gio/gfiledescriptorbased.h>
#include <glib/gi18n.h>
#include <sys/stat.h>
#include <unistd.h>

#include "flg-fetch.h"
#include "flg-json-signs.h"
#include "flg-load.h"
#include "flg-url.h"
#include "folded/flg-folded.h"
#include "perf/flg-perf-data.h"

/* In the order of sniffing. Much text has lines that end in a number, so folded stays last. */
static const FlgFormat *const formats[] = {
  &flg_format_perf_data,     &flg_format_flameglass,    &flg_format_speedscope,
  &flg_format_heapprofile,   &flg_format_cpuprofile,    &flg_format_trace,
  &flg_format_firefox,       &flg_format_jlprof,        &flg_format_pstats,
  &flg_format_profilecanvas, &flg_format_pprof,         &flg_format_callgrind,
  &flg_format_print_tree,    &flg_format_profile_print, &flg_format_trace_compile,
  &flg_format_snoop_llvm,    &flg_format_bpftrace,      &flg_format_bcc,
  &flg_format_dtrace,        &flg_format_perf,          &flg_format_folded,
};

static gboolean
is_blank (const FlgHead *head)
{
  for (gsize i = 0; i < head->bytes.size; i++)
    if (!g_ascii_isspace (head->bytes.data[i]))
      return FALSE;
  return head->is_whole;
}

static char *
list_formats (void)
{
  GString *names = g_string_new (formats[0]->name);

  for (guint i = 1; i < G_N_ELEMENTS (formats); i++)
    g_string_append_printf (names, ", %s", formats[i]->name);
  return g_string_free (names, FALSE);
}

const FlgFormat *
flg_format_sniff (const FlgHead *head)
{
  if (flg_folded_is_marked (head))
    return &flg_format_folded;
  for (guint i = 0; i < G_N_ELEMENTS (formats); i++)
    if (formats[i]->sniff (head))
      return formats[i];
  return NULL;
}

/* In JSON, the key that tells the format may lie behind a huge value, so the head grows until it
 * shows. Indented JSON has lines that end in a number, and can pass for folded stacks. */
static const FlgFormat *
find_format (FlgInput *input, FlgHead head)
{
  const FlgFormat *format = flg_format_sniff (&head);

  while ((format == NULL || format == &flg_format_folded) && head.bytes.size < FLG_MAX_RECORD_SIZE
         && flg_json_outlasts (&head))
    {
      head = flg_head_peek_size (input, MIN (head.bytes.size * 4, FLG_MAX_RECORD_SIZE));
      format = flg_format_sniff (&head);
    }
  return format;
}

static gboolean
read_any_format (FlgInput *input, FlgBuilder *builder, GError **error)
{
  FlgHead head = flg_head_peek (input);
  const char *advice = flg_format_find_advice (&head);
  g_autofree char *names = NULL;
  const FlgFormat *format;

  if (is_blank (&head))
    return flg_fail (error, FLG_ERROR_TRUNCATED, _ ("the file is empty"));
  if (advice != NULL)
    return flg_fail (error, FLG_ERROR_UNRECOGNIZED, "%s", advice);

  format = find_format (input, head);
  if (format != NULL)
    {
      flg_builder_set_format (builder, format->name);
      return format->read (input, builder, error);
    }

  head = flg_head_peek (input);
  advice = flg_format_guess_advice (&head);
  if (advice != NULL)
    return flg_fail (error, FLG_ERROR_UNRECOGNIZED, "%s", advice);

  names = list_formats ();
  return flg_fail (error, FLG_ERROR_UNRECOGNIZED, _ ("not a profile in a known format (%s)"),
                   names);
}

static FlgProfile *
finish_profile (FlgBuilder *builder, GError **error)
{
  FlgProfile *profile = flg_builder_finish (builder, error);

  for (guint i = 0; profile != NULL && i < G_N_ELEMENTS (formats); i++)
    if (formats[i]->review != NULL && g_str_equal (formats[i]->name, profile->format))
      {
        char *warning = formats[i]->review (profile);

        if (warning != NULL)
          g_ptr_array_add (profile->warnings, warning);
      }
  return profile;
}

static FlgProfile *
read_profile (FlgInput *input, GError **error)
{
  g_autoptr (FlgBuilder) builder = flg_builder_new ();
  g_autoptr (GError) fault = NULL;
  gboolean understood = read_any_format (input, builder, &fault);

  /* A failure to read is the cause of whatever the reader then found wrong. */
  if (!flg_input_check (input, error))
    return NULL;
  if (flg_input_ends_within_line (input))
    flg_builder_mark_partial (builder);
  if (understood)
    return finish_profile (builder, error);
  g_propagate_error (error, g_steal_pointer (&fault));
  return NULL;
}

/* @place may be NULL. */
static void
report (GError **error, const GError *cause, const char *name, const char *place)
{
  g_autofree char *text = place != NULL ? g_strjoin (": ", name, place, cause->message, NULL)
                                        : g_strjoin (": ", name, cause->message, NULL);
  g_autofree char *valid = g_utf8_make_valid (text, -1);

  g_set_error_literal (error, cause->domain, cause->code, valid);
}

static FlgProfile *
read_source (const FlgInputSource *source, const char *name, GError **error)
{
  g_autoptr (FlgInput) input = flg_input_new (source);
  g_autoptr (GError) cause = NULL;
  FlgProfile *profile = read_profile (input, &cause);

  if (profile == NULL)
    {
      g_autofree char *place = flg_input_describe_place (input);

      report (error, cause, name, place);
    }
  return profile;
}

/* Returns whether the file was written to since @seen, which it brings up to date. One that was
 * replaced under its name has not changed. */
static gboolean
has_changed (int fd, struct stat *seen)
{
  struct stat before = *seen;

  return fstat (fd, seen) == 0 && S_ISREG (seen->st_mode)
         && (seen->st_size != before.st_size || seen->st_mtim.tv_sec != before.st_mtim.tv_sec
             || seen->st_mtim.tv_nsec != before.st_mtim.tv_nsec);
}

/* What was read from a changing file may be parts of two profiles, so it is read once more. */
static FlgProfile *
load_source (FlgInputSource *source, const char *name, GError **error)
{
  int fd = G_IS_FILE_DESCRIPTOR_BASED (source->stream)
               ? g_file_descriptor_based_get_fd (G_FILE_DESCRIPTOR_BASED (source->stream))
               : -1;
  off_t start = fd >= 0 ? lseek (fd, 0, SEEK_CUR) : -1;
  struct stat seen = { 0 };
  g_autoptr (FlgProfile) profile = NULL;
  const char *warning;

  if (start < 0 || fstat (fd, &seen) < 0)
    return read_source (source, name, error);
  profile = read_source (source, name, error);
  if (!has_changed (fd, &seen) || lseek (fd, start, SEEK_SET) < 0)
    return g_steal_pointer (&profile);

  g_clear_object (&profile);
  g_clear_error (error);
  source->size = seen.st_size;
  profile = read_source (source, name, error);
  warning = has_changed (fd, &seen)
                ? _ ("The file kept changing while it was read, so the totals may be incomplete or "
                     "mix two versions of it")
                : _ ("The file changed while it was read, so it was read again");
  if (profile != NULL)
    g_ptr_array_add (profile->warnings, g_strdup (warning));
  else if (error != NULL)
    {
      char *message =
          g_strdup_printf (_ ("%s; the file changed while it was read"), (*error)->message);

      g_free ((*error)->message);
      (*error)->message = message;
    }
  return g_steal_pointer (&profile);
}

FlgProfile *
flg_load_stream (GInputStream *stream, const char *name, guint64 size, FlgProgressFunc progress,
                 gpointer user_data, GCancellable *cancellable, GError **error)
{
  return flg_load_stream_full (stream, name, size, FLG_LOAD_DEFAULT, progress, user_data,
                               cancellable, error);
}

FlgProfile *
flg_load_stream_full (GInputStream *stream, const char *name, guint64 size, FlgLoadFlags flags,
                      FlgProgressFunc progress, gpointer user_data, GCancellable *cancellable,
                      GError **error)
{
  FlgInputSource source = { stream,    size,        progress,
                            user_data, cancellable, .wants_lines = (flags & FLG_LOAD_LINES) != 0 };

  return load_source (&source, name, error);
}

/* GIO's own messages repeat the path. */
static void
reword_open_error (GError *error, const char *name)
{
  const char *cause;

  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND))
    cause = _ ("there is no such file");
  else if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_IS_DIRECTORY))
    cause = g_str_has_suffix (name, ".trace")
                ? _ ("this is a directory; if Instruments saved it, convert it with “xctrace "
                     "export” and “inferno-collapse-xctrace”")
                : _ ("this is a directory, not a profile");
  else if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_PERMISSION_DENIED))
    cause = _ ("you do not have permission to read it");
  else
    return;
  g_free (error->message);
  error->message = g_strdup (cause);
}

static guint64
query_size (GFileInputStream *stream, GCancellable *cancellable)
{
  const char *attribute = G_FILE_ATTRIBUTE_STANDARD_SIZE;
  g_autoptr (GFileInfo) info =
      g_file_input_stream_query_info (stream, attribute, cancellable, NULL);

  return info != NULL ? g_file_info_get_attribute_uint64 (info, attribute) : 0;
}

static FlgProfile *
load_from_disk (GFile *given, FlgLoadFlags flags, FlgProgressFunc progress, gpointer user_data,
                GCancellable *cancellable, GError **error)
{
  g_autofree char *name = g_file_get_parse_name (given);
  g_autoptr (GFile) file = flg_perf_data_dup_main_file (given);
  g_autoptr (GError) cause = NULL;
  g_autoptr (GFileInputStream) stream = g_file_read (file, cancellable, &cause);
  FlgInputSource source = {
    NULL, 0, progress, user_data, cancellable, file, .wants_lines = (flags & FLG_LOAD_LINES) != 0
  };

  if (stream == NULL)
    {
      reword_open_error (cause, name);
      report (error, cause, name, NULL);
      return NULL;
    }
  source.stream = G_INPUT_STREAM (stream);
  source.size = query_size (stream, cancellable);
  return load_source (&source, name, error);
}

static FlgProfile *
load_from_server (const char *url, FlgLoadFlags flags, FlgProgressFunc progress, gpointer user_data,
                  GCancellable *cancellable, GError **error)
{
  g_autofree char *name = flg_url_dup_name (url);
  g_autoptr (GError) cause = NULL;
  guint64 size;
  g_autoptr (GInputStream) body =
      flg_fetch_open (url, &size, progress, user_data, cancellable, &cause);

  if (body == NULL)
    {
      report (error, cause, name, NULL);
      return NULL;
    }
  return flg_load_stream_full (body, name, size, flags, progress, user_data, cancellable, error);
}

FlgProfile *
flg_load_file (GFile *file, FlgProgressFunc progress, gpointer user_data, GCancellable *cancellable,
               GError **error)
{
  return flg_load_file_full (file, FLG_LOAD_DEFAULT, progress, user_data, cancellable, error);
}

FlgProfile *
flg_load_file_full (GFile *file, FlgLoadFlags flags, FlgProgressFunc progress, gpointer user_data,
                    GCancellable *cancellable, GError **error)
{
  g_autofree char *url = flg_url_from_file (file);

  return url != NULL ? load_from_server (url, flags, progress, user_data, cancellable, error)
                     : load_from_disk (file, flags, progress, user_data, cancellable, error);
}
