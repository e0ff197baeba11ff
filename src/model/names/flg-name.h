/* Finds the function and the module in a frame's name, whatever its language. */

#pragma once

#include "flg-vocabulary.h"

G_BEGIN_DECLS

/* Buffers, reused from one name to the next. */
typedef struct
{
  GString *function;   /* without argument and type lists; never empty unless the name is */
  GString *short_name; /* for a box: without its module too */
  GString *module;     /* empty if the name does not say */
  GString *file;       /* from names such as `fib (pipeline.py:2)` */
  guint line;
  FlgFlags flags;         /* from suffixes such as `_[k]` */
  gboolean has_signature; /* Julia argument types, or the arguments of a template or a generic */
} FlgName;

void flg_name_init (FlgName *self);
void flg_name_clear (FlgName *self);

/* Takes time linear in the length of @text, which is valid UTF-8. */
void flg_name_parse (FlgName *self, const char *text);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (FlgName, flg_name_clear)

G_END_DECLS
