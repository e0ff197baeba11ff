/* The streaming pull scanner for JSON profiles.
 *
 *   flg_json_enter_object (json);
 *   while (flg_json_next_member (json, &key))
 *     if (flg_json_equals (key, "time"))
 *       time = flg_json_read_scaled (json, 3);
 *
 * A value that is not read is skipped, but a list or object that was entered must be gone through
 * to its end. After a fault all loops end and all reads give 0, so one check at the end will do. A
 * slice is valid until the next call. */

#pragma once

#include <string.h>

#include "flg-decimal.h"
#include "flg-head.h"

G_BEGIN_DECLS

#define FLG_JSON_MAX_DEPTH 1000

typedef enum
{
  FLG_JSON_NONE, /* a fault, or the end of the input */
  FLG_JSON_OBJECT,
  FLG_JSON_ARRAY,
  FLG_JSON_STRING,
  FLG_JSON_NUMBER,
  FLG_JSON_BOOLEAN,
  FLG_JSON_NULL,
} FlgJsonType;

typedef struct
{
  /*< private >*/
  FlgInput *input;
  const char *start, *at, *end;
  GString *scratch;
  GError *error;
  gboolean at_first_item, value_due, unclosed;
  guint depth;
  char closers[FLG_JSON_MAX_DEPTH];
} FlgJson;

/* Returns how many bytes come before the first line that starts an object or a list. */
gsize flg_json_measure_title (const FlgHead *head);

/* Nothing else may read @input while the scanner does. */
void flg_json_init (FlgJson *self, FlgInput *input);

/* For sniffing: a title is passed, and the end of @head counts as the end of the input. */
void flg_json_init_head (FlgJson *self, const FlgHead *head);
void flg_json_clear (FlgJson *self);

/* The type of the next value, which stays unread. */
FlgJsonType flg_json_peek (FlgJson *self);
void flg_json_skip (FlgJson *self);

void flg_json_enter_object (FlgJson *self);
gboolean flg_json_next_member (FlgJson *self, FlgSlice *key);

/* Goes to the next member that is one of @names, which end in NULL, and gives its index. */
gboolean flg_json_next_known (FlgJson *self, const char *const *names, guint *index);

void flg_json_enter_array (FlgJson *self);
gboolean flg_json_next_item (FlgJson *self);

/* For a tree of any depth, whose reader knows by itself what encloses a node. The innermost list or
 * object stops counting towards the limit, and must be recalled before it is read further. */
void flg_json_forget_level (FlgJson *self);
void flg_json_recall_level (FlgJson *self, FlgJsonType type);

/* Invalid UTF-8 is passed on, and half a surrogate pair becomes U+FFFD. No NUL follows. */
FlgSlice flg_json_read_string (FlgJson *self);
gboolean flg_json_read_boolean (FlgJson *self);

/* Returns whether the next value is null, and then uses it up. */
gboolean flg_json_take_null (FlgJson *self);

/* A number as it is written, unchecked: for ids that may be numbers or strings. */
FlgSlice flg_json_read_number_text (FlgJson *self);
FlgDecimal flg_json_read_decimal (FlgJson *self);

/* Exact. Takes `5.0` and `1e3` too, but a fraction is a fault. */
gint64 flg_json_read_integer (FlgJson *self);

/* A quick way for the commonest numbers. It may leave any value unread, and then returns FALSE. */
gboolean flg_json_take_short_integer (FlgJson *self, gint64 *value);

/* Returns the number times 10^@decimals, rounded. */
gint64 flg_json_read_scaled (FlgJson *self, int decimals);

/* Appends a list to an array of gint64, which may not grow past FLG_MAX_ROWS. */
void flg_json_read_integers (FlgJson *self, GArray *integers);

guint64 flg_json_get_offset (FlgJson *self);

/* Records a reader's own fault at the current place, unless there is one already. */
void flg_json_fail (FlgJson *self, FlgError code, const char *format, ...) G_GNUC_PRINTF (3, 4);

/* Fails after a fault, with FLG_ERROR_TRUNCATED if the input ended too early. */
gboolean flg_json_check (FlgJson *self, GError **error);

/* Likewise, and if anything but white space is left. */
gboolean flg_json_finish (FlgJson *self, GError **error);

/* If the fault is that the input ended between the items of a list, returns how deep that list
 * lies, from 1. Otherwise returns 0. */
guint flg_json_get_unclosed_depth (const FlgJson *self);

static inline gboolean
flg_json_has_failed (const FlgJson *self)
{
  return self->error != NULL;
}

static inline gboolean
flg_json_equals (FlgSlice text, const char *word)
{
  return text.size == strlen (word) && memcmp (text.data, word, text.size) == 0;
}

/* Returns the index of @text in @names, which end in NULL, or -1. */
int flg_json_find (FlgSlice text, const char *const *names);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (FlgJson, flg_json_clear)

G_END_DECLS
