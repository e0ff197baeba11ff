#pragma once

#include "flg-forest-builder.h"

G_BEGIN_DECLS

/* Applies the transforms of the forest's view in their order, and adds to its warnings. @presets is
 * what flg_preset_expand() made of them. */
gboolean flg_transforms_apply (FlgForestBuilder *builder, const FlgForest *forest,
                               const GPtrArray *presets, GCancellable *cancellable, GError **error);

G_END_DECLS
