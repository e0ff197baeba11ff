#pragma once

#include "flg-json.h"

G_BEGIN_DECLS

/* Returns whether @size unread bytes are there. They may move. */
gboolean flg_json_fill (FlgJson *self, gsize size);

/* Returns the next byte that is not white space, or -1 at the end and after a fault. */
int flg_json_skip_space (FlgJson *self);

void flg_json_fail_cut_off (FlgJson *self);

/* Returns whether the next value has @type, which the caller must then read. */
gboolean flg_json_begin_value (FlgJson *self, FlgJsonType type);

static inline int
flg_json_look (FlgJson *self)
{
  if (G_LIKELY (self->at < self->end && (guchar) *self->at > ' '))
    return (guchar) *self->at;
  return flg_json_skip_space (self);
}

/* Sets the top bit of the first of the eight bytes of @word that is @byte, and of none before. */
static inline guint64
flg_json_mark_byte (guint64 word, char byte)
{
  const guint64 ones = G_MAXUINT64 / 0xff;
  guint64 difference = word ^ (ones * byte);

  return (difference - ones) & ~difference & (ones << 7);
}

/* Takes nearly all strings: those that have no escape, and end well inside the window. Most are too
 * short to repay two calls of memchr(). */
static inline gboolean
flg_json_take_plain_string (FlgJson *self, FlgSlice *text)
{
  guint64 word;

  if (flg_json_look (self) != '"')
    return FALSE;
  for (const char *at = self->at + 1; self->end - at >= (gssize) sizeof word; at += sizeof word)
    {
      guint64 marks;

      memcpy (&word, at, sizeof word);
      word = GUINT64_FROM_LE (word);
      marks = flg_json_mark_byte (word, '"') | flg_json_mark_byte (word, '\\');
      if (marks == 0)
        continue;

      at += __builtin_ctzll (marks) / 8;
      if (*at != '"')
        break;
      *text = (FlgSlice){ self->at + 1, at - self->at - 1 };
      self->at = at + 1;
      self->value_due = FALSE;
      return TRUE;
    }
  return FALSE;
}

G_END_DECLS
