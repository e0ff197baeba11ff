#pragma once

#include <string.h>

#include "flg-brackets.h"
#include "flg-name.h"

G_BEGIN_DECLS

/* A name, less the suffixes that a profiler or a compiler added. */
typedef struct
{
  const char *text;
  gsize length;
  const guint32 *closers; /* from flg_brackets_match() */
} FlgNameText;

/* Returns the offset after the byte at @offset, or after the whole list if one opens there. */
static inline gsize
flg_name_text_step (const FlgNameText *self, gsize offset)
{
  return MAX (offset, self->closers[offset]) + 1;
}

/* Unlike g_str_has_prefix(), it does not measure @text, which would make a scan quadratic. */
static inline gboolean
flg_starts_with (const char *text, const char *prefix)
{
  return *text == *prefix && strncmp (text, prefix, strlen (prefix)) == 0;
}

/* Whether the @length bytes at @word are one of the NULL-terminated @words. */
gboolean flg_is_among (const char *word, gsize length, const char *const *words);

/* Each returns FALSE, and leaves @self alone, if the name is not of its kind. */
gboolean flg_name_parse_julia (FlgName *self, const FlgNameText *name);
gboolean flg_name_parse_scoped (FlgName *self, const FlgNameText *name);

/* Takes any name. */
void flg_name_parse_dotted (FlgName *self, const FlgNameText *name);

/* Fills in the module and the short name from a function such as `Base.Sort.sort!`. */
void flg_name_split_julia (FlgName *self, const char *function);

G_END_DECLS
