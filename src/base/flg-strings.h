/* A profile's text, each distinct string once and always valid UTF-8. */

#pragma once

#include "flg-types.h"

G_BEGIN_DECLS

typedef struct _FlgStrings FlgStrings;

FlgStrings *flg_strings_new (void);
void flg_strings_free (FlgStrings *self);
FlgId flg_strings_add (FlgStrings *self, const char *text, gsize length);
guint flg_strings_count (const FlgStrings *self);
gboolean flg_strings_equals (const FlgStrings *self, FlgId id, FlgSlice text);

/* Gives FLG_NONE for a text that is not there. A look-up in a large table mostly waits for memory,
 * and here those waits overlap. */
void flg_strings_find_all (const FlgStrings *self, const FlgSlice *texts, guint n_texts,
                           FlgId *ids);

/* The text never moves, so it may be held while more is added. */
const char *flg_strings_get (const FlgStrings *self, FlgId id);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FlgStrings, flg_strings_free)

G_END_DECLS
