/* Pairs the brackets of a name, in any language and however unbalanced. */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Returns, for each of the first @length bytes of @text, the offset of the bracket that closes it,
 * or 0 if it opens nothing. Quoted text and operators (`operator<`, `->`, `<:`) hold no brackets.
 */
guint32 *flg_brackets_match (const char *text, gsize length);

/* Returns the length of the likes of `operator<<` at @offset (of `operator` alone if a word
 * follows, as in `operator new`), or 0. */
gsize flg_brackets_measure_operator (const char *text, gsize offset);

static inline gboolean
flg_is_word_byte (char c)
{
  return g_ascii_isalnum (c) || c == '_' || c == '$' || (guchar) c >= 0x80;
}

G_END_DECLS
