/* Text as a terminal showed it: perhaps in colour, and among prompts and other output. */

#pragma once

#include "flg-format.h"

G_BEGIN_DECLS

/* Gives the next line without escape sequences, and without blanks at its end. */
gboolean flg_transcript_read_line (FlgInput *input, GString *line);

/* Whether @is_known takes any line of @head, cleaned in the same way. */
gboolean flg_transcript_sniff (const FlgHead *head, gboolean (*is_known) (const char *line));

/* Each of these moves @cursor past what it takes, and else leaves it alone. */
gboolean flg_transcript_take (const char **cursor, const char *text);
gboolean flg_transcript_take_count (const char **cursor, gint64 *count);

/* Gives a decimal number times 10^@decimals. */
gboolean flg_transcript_take_decimal (const char **cursor, int decimals, gint64 *value);

/* Skips spaces and the lines that draw a tree, and returns how many characters these were. */
gsize flg_transcript_skip_indent (const char **cursor);

G_END_DECLS
