#pragma once

#include "flg-draft.h"

G_BEGIN_DECLS

/* Applies the transforms of @view, which is resolved, in their order. */
gboolean flg_transforms_apply (FlgDraft *draft, const FlgView *view, GPtrArray *warnings,
                               GCancellable *cancellable, GError **error);

G_END_DECLS
