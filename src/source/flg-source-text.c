#include "config.h"

#include "flg-source-text.h"

#include <glib/gi18n.h>

/* Pango lays a line out as a whole, and takes seconds over a minified script. */
#define MAX_LINE_CHARS 1000
#define PARAGRAPH_SEPARATOR 0x2029
#define BYTE_ORDER_MARK 0xfeff

/* Reads no more than the stated size, as a file in /proc may never end. */
static char *
read_bytes (GFile *file, gsize *size, GCancellable *cancellable, GError **error)
{
  g_autoptr (GFileInfo) info =
      g_file_query_info (file, G_FILE_ATTRIBUTE_STANDARD_TYPE "," G_FILE_ATTRIBUTE_STANDARD_SIZE,
                         G_FILE_QUERY_INFO_NONE, cancellable, error);
  g_autoptr (GFileInputStream) stream = NULL;
  g_autofree char *bytes = NULL;

  if (info == NULL)
    return NULL;
  if (g_file_info_get_file_type (info) != G_FILE_TYPE_REGULAR
      || g_file_info_get_size (info) > FLG_MAX_SOURCE_SIZE)
    {
      g_autofree char *name = g_file_get_parse_name (file);
      g_autofree char *limit = g_format_size (FLG_MAX_SOURCE_SIZE);

      g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                   _ ("“%s” is not a regular file of at most %s"), name, limit);
      return NULL;
    }

  stream = g_file_read (file, cancellable, error);
  bytes = g_malloc0 (g_file_info_get_size (info) + 1);
  if (stream == NULL
      || !g_input_stream_read_all (G_INPUT_STREAM (stream), bytes, g_file_info_get_size (info),
                                   size, cancellable, error))
    return NULL;
  return g_steal_pointer (&bytes);
}

/* Returns NULL for what is not text. Nothing tells one old encoding from another, so the commonest
 * stands for all; the code in them is ASCII. */
static char *
decode (const char *bytes, gsize size)
{
  char *text;

  if (g_str_has_prefix (bytes, "\xff\xfe") || g_str_has_prefix (bytes, "\xfe\xff"))
    return g_convert (bytes, (gssize) size, "UTF-8", "UTF-16", NULL, NULL, NULL);
  if (strlen (bytes) < size)
    return NULL;
  if (g_utf8_validate (bytes, -1, NULL))
    return g_strdup (bytes);

  text = g_convert (bytes, -1, "UTF-8", "WINDOWS-1252", NULL, NULL, NULL);
  return text != NULL ? text : g_utf8_make_valid (bytes, -1);
}

/* GTK breaks lines at more characters than compilers do, which would shift the weights. */
static char *
tidy_lines (const char *text, guint *n_lines)
{
  GString *out = g_string_new (NULL);
  gunichar line_end = strchr (text, '\n') != NULL ? '\n' : '\r';
  guint column = 0;

  *n_lines = 1;
  for (; *text != '\0'; text = g_utf8_next_char (text))
    {
      gunichar c = g_utf8_get_char (text);

      if (c == line_end)
        {
          g_string_append_c (out, '\n');
          column = 0;
          ++*n_lines;
        }
      else if (c != '\r' && c != PARAGRAPH_SEPARATOR && c != BYTE_ORDER_MARK
               && column <= MAX_LINE_CHARS)
        g_string_append_unichar (out, column++ < MAX_LINE_CHARS ? c : g_utf8_get_char ("…"));
    }
  return g_string_free (out, FALSE);
}

char *
flg_source_text_read (const char *path, guint *n_lines, GCancellable *cancellable, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  gsize size = 0;
  g_autofree char *bytes = read_bytes (file, &size, cancellable, error);
  g_autofree char *text = bytes != NULL ? decode (bytes, size) : NULL;

  if (bytes != NULL && text == NULL)
    {
      g_autofree char *name = g_file_get_parse_name (file);

      g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, _ ("“%s” is not text"), name);
    }
  return text != NULL ? tidy_lines (text, n_lines) : NULL;
}
