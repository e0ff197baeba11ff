#include "config.h"

#include "flg-terminal.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "flg-json-text.h"

#define DEFAULT_WIDTH 80

static int output_errno;

char *
flg_terminal_escape (const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  GString *out = g_string_new (NULL);

  for (const char *p = valid; *p != '\0'; p = g_utf8_next_char (p))
    {
      gunichar c = g_utf8_get_char (p);

      if (flg_char_is_unsafe (c))
        g_string_append_printf (out, c < 0x100 ? "\\x%02x" : "\\u%04x", c);
      else
        g_string_append_unichar (out, c);
    }
  return g_string_free (out, FALSE);
}

gsize
flg_terminal_measure (const char *text)
{
  gsize width = 0;

  for (const char *p = text; *p != '\0'; p = g_utf8_next_char (p))
    {
      gunichar c = g_utf8_get_char (p);

      width += c < 0x80 ? 1 : g_unichar_iszerowidth (c) ? 0 : g_unichar_iswide (c) ? 2 : 1;
    }
  return width;
}

gsize
flg_terminal_get_width (int fd)
{
  struct winsize size;

  if (!isatty (fd))
    return 0;
  return ioctl (fd, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : DEFAULT_WIDTH;
}

void
flg_terminal_print (const char *text)
{
  g_autofree char *converted = NULL;
  const char *charset;

  if (!g_get_console_charset (&charset))
    converted = g_convert_with_fallback (text, -1, charset, "UTF-8", "?", NULL, NULL, NULL);
  flg_terminal_print_data (converted != NULL ? converted : text);
}

void
flg_terminal_print_data (const char *data)
{
  if (output_errno == 0 && fputs (data, stdout) == EOF)
    output_errno = errno;
}

gboolean
flg_terminal_flush (GError **error)
{
  if (output_errno == 0 && fflush (stdout) == EOF)
    output_errno = errno;
  if (output_errno == 0)
    return TRUE;

  g_set_error (error, G_FILE_ERROR, g_file_error_from_errno (output_errno),
               _ ("Cannot write to standard output: %s"), g_strerror (output_errno));
  return FALSE;
}

G_GNUC_PRINTF (1, 0)
static char *
format_escaped (const char *format, va_list arguments)
{
  g_autofree char *text = g_strdup_vprintf (format, arguments);

  return flg_terminal_escape (text);
}

void
flg_terminal_report (const char *format, ...)
{
  g_autofree char *message = NULL;
  va_list arguments;

  va_start (arguments, format);
  message = format_escaped (format, arguments);
  va_end (arguments);
  g_printerr ("%s: %s\n", g_get_prgname (), message);
}

void
flg_terminal_print_line (const char *format, ...)
{
  g_autofree char *line = NULL;
  va_list arguments;

  va_start (arguments, format);
  line = format_escaped (format, arguments);
  va_end (arguments);
  flg_terminal_print (line);
  flg_terminal_print ("\n");
}
