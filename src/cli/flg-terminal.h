/* All that the program prints goes through here. */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Returns valid UTF-8, with unsafe characters spelled out: `\x1b`, `\u202e`. */
char *flg_terminal_escape (const char *text);

/* In cells, of which some characters take two and some none. */
gsize flg_terminal_measure (const char *text);

/* Returns 0 unless @fd is a terminal. */
gsize flg_terminal_get_width (int fd);

/* To standard output: text in the locale's encoding, and data in UTF-8 whatever the locale. */
void flg_terminal_print (const char *text);
void flg_terminal_print_data (const char *data);

/* One escaped line to standard output. */
void flg_terminal_print_line (const char *format, ...) G_GNUC_PRINTF (1, 2);

/* Fails if any of the output so far could not be written. */
gboolean flg_terminal_flush (GError **error);

/* One escaped line to standard error, after the program's name. */
void flg_terminal_report (const char *format, ...) G_GNUC_PRINTF (1, 2);

G_END_DECLS
