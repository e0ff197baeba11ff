/* Text as a terminal showed it: perhaps in colour, and among prompts and other output. */

#pragma once

#include "flg-format.h"

G_BEGIN_DECLS

typedef struct
{
  FlgInput *input;
  GString *line; /* without escape sequences, a prompt, a worker's prefix or blanks at its end */
  gboolean has_prompt; /* so the line was typed, or else printed while Julia waited for input */
  gint64 worker;       /* that printed the line; 0 for the process itself */

  /*< private >*/
  gint64 followed; /* -1 for all workers */
  FlgTally of_others;
} FlgTranscript;

void flg_transcript_init (FlgTranscript *self, FlgInput *input);
void flg_transcript_clear (FlgTranscript *self);
gboolean flg_transcript_read_line (FlgTranscript *self);

/* The lines of several workers can alternate. From now on, only those from the source of the
 * current line are read. flg_transcript_warn() tells of the others. */
void flg_transcript_follow_worker (FlgTranscript *self);
void flg_transcript_warn (const FlgTranscript *self, FlgBuilder *builder);

/* Whether @is_known takes any line of @head, cleaned in the same way. */
gboolean flg_transcript_sniff (const FlgHead *head, gboolean (*is_known) (const char *line));

/* Each of these moves @cursor past what it takes, and else leaves it alone. */
gboolean flg_transcript_take (const char **cursor, const char *text);
gboolean flg_transcript_take_count (const char **cursor, gint64 *count);

/* Gives a decimal number times 10^@decimals. */
gboolean flg_transcript_take_decimal (const char **cursor, int decimals, gint64 *value);

/* Skips spaces and the lines that draw a tree, and returns how many characters these were. */
gsize flg_transcript_skip_indent (const char **cursor);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (FlgTranscript, flg_transcript_clear)

G_END_DECLS
