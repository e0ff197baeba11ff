/* The bytes or lines of a profile, with compression and text encoding undone.
 *
 * A failure to read looks like the end of the input, and the loader reports it in place of
 * whatever the reader made of that. What a call returns is valid until the next call. */

#pragma once

#include <string.h>

#include "flg-buffer.h"

G_BEGIN_DECLS

/* The most that one line or record may hold. */
#define FLG_MAX_RECORD_MIB 128
#define FLG_MAX_RECORD_SIZE ((gsize) FLG_MAX_RECORD_MIB << 20)

typedef struct _FlgInput FlgInput;

/* @source must outlive the input. */
FlgInput *flg_input_new (const FlgInputSource *source);
void flg_input_free (FlgInput *self);

/* Returns the name of the file in its folder, or NULL for a stream. */
char *flg_input_dup_basename (FlgInput *self);

/* For handing the input to another program. Returns the absolute path of a regular file that holds
 * these very bytes, or NULL. */
char *flg_input_dup_plain_path (FlgInput *self);

const FlgInputSource *flg_input_get_source (FlgInput *self);

/* For a format that comes as several files. Returns NULL unless a file called @name can be read in
 * the same folder. The caller checks it for failures to read. */
FlgInput *flg_input_open_sibling (FlgInput *self, const char *name);

/* Returns at least @size bytes, or all that are left, without using them up. */
FlgSlice flg_input_peek (FlgInput *self, gsize size);

/* Uses up @size bytes that were peeked at. */
void flg_input_skip (FlgInput *self, gsize size);

/* Returns the next @size bytes, or NULL if the input ends before that. */
const char *flg_input_read (FlgInput *self, gsize size);

/* Gives the next line without its LF, CRLF or CR. A NUL follows it. */
gboolean flg_input_read_line (FlgInput *self, FlgSlice *line);

/* Whether the line last read ran into the end of the input. */
gboolean flg_input_ends_within_line (FlgInput *self);

/* The number of the line last read, from 1. */
guint64 flg_input_get_line (FlgInput *self);
guint64 flg_input_get_offset (FlgInput *self);

/* These blame errors on the byte at @offset or on @line, for a fault that shows only later. */
void flg_input_set_place (FlgInput *self, guint64 offset);
void flg_input_set_line (FlgInput *self, guint64 line);

/* `line 12` once lines are read, and else `byte 345`. */
char *flg_input_describe_place (FlgInput *self);

/* Fails if reading has failed or was cancelled. Long work that reads nothing should call it. */
gboolean flg_input_check (FlgInput *self, GError **error);

static inline gboolean
flg_slice_has_prefix (FlgSlice text, const char *prefix)
{
  return text.size >= strlen (prefix) && memcmp (text.data, prefix, strlen (prefix)) == 0;
}

static inline gboolean
flg_is_space (char character)
{
  return character == ' ' || character == '\t';
}

static inline FlgSlice
flg_slice_trim_start (FlgSlice text)
{
  for (; text.size > 0 && flg_is_space (text.data[0]); text.size--)
    text.data++;
  return text;
}

static inline FlgSlice
flg_slice_trim_end (FlgSlice text)
{
  while (text.size > 0 && flg_is_space (text.data[text.size - 1]))
    text.size--;
  return text;
}

#define flg_slice_trim(text) flg_slice_trim_end (flg_slice_trim_start (text))

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FlgInput, flg_input_free)

G_END_DECLS
