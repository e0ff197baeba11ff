/* Works on the text of a full name, whether a file gave it or a term was printed. */

#pragma once

#include "flg-types.h"

G_BEGIN_DECLS

/* Folds type lists, deepest first (`Broadcasted{…}`, `vector<…>`), until @text has at most
 * @max_chars characters; the last to fold keeps its first items if they fit. Only if that is not
 * enough is the end cut off. Control characters become spaces, so the result is one line. */
char *flg_signature_fold (const char *text, gsize max_chars);

/* For a narrow place: a text that is too long first loses the modules of its types. */
char *flg_signature_shorten (const char *text, gsize max_chars);

G_END_DECLS
