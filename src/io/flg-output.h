/* A file that is written in pieces, and takes the place of the old one only when it is complete.
 * Links are followed, a write-protected file is refused, and a pipe is written as a stream.
 * A failure is kept for flg_output_commit(), so that writers need no checks. */

#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

typedef struct _FlgOutput FlgOutput;

/* Wherever a file is NULL, it stands for standard output or input. */
char *flg_output_dup_name (GFile *file);

/* Whether writing @output would change @input, by whatever links the two are reached. */
gboolean flg_output_is_input (GFile *output, GFile *input);

FlgOutput *flg_output_new (GFile *file, gboolean gzip, GCancellable *cancellable);

const char *flg_output_get_name (const FlgOutput *self);

/* Without a commit, the old file stays. */
void flg_output_free (FlgOutput *self);

/* @size may be -1 for a text. */
void flg_output_write (FlgOutput *self, const void *data, gssize size);
void flg_output_write_integer (FlgOutput *self, gint64 value);
void flg_output_write_json_text (FlgOutput *self, const char *text);

/* An error names the file. Only flg_output_free() may follow. */
gboolean flg_output_commit (FlgOutput *self, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FlgOutput, flg_output_free)

G_END_DECLS
