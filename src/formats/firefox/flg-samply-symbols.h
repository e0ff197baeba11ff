/* The names that `samply record --unstable-presymbolicate` saves beside a profile of addresses. */

#pragma once

#include "flg-format.h"

G_BEGIN_DECLS

typedef struct _FlgSamplySymbols FlgSamplySymbols;

FlgSamplySymbols *flg_samply_symbols_read (FlgInput *input, GError **error);
void flg_samply_symbols_free (FlgSamplySymbols *self);

/* Returns NULL if there is no such file beside @profile, or with a warning if it is unreadable. */
FlgSamplySymbols *flg_samply_symbols_read_beside (FlgInput *profile, FlgBuilder *builder);

/* Returns the library of this very build, or FLG_NONE. */
FlgId flg_samply_symbols_find_library (const FlgSamplySymbols *self, const char *debug_name,
                                       const char *breakpad_id);

/* Returns the symbol at @address, or FLG_NONE. */
FlgId flg_samply_symbols_find (FlgSamplySymbols *self, FlgId library, guint32 address);

/* Returns the stack that has @symbol, and all that is inlined there, above @parent. */
FlgId flg_samply_symbols_add_stack (FlgSamplySymbols *self, FlgBuilder *builder, FlgId parent,
                                    FlgId symbol);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FlgSamplySymbols, flg_samply_symbols_free)

G_END_DECLS
