#pragma once

#include "flg-forest-builder.h"

G_BEGIN_DECLS

/* Fails with FLG_ERROR_USAGE if @argument is wrong for any profile. */
gboolean flg_transform_check (FlgTransformKind kind, const char *argument, GError **error);

/* Applies the transforms of the forest's view in their order, and adds to its warnings. */
gboolean flg_transforms_apply (FlgForestBuilder *builder, const FlgForest *forest,
                               GCancellable *cancellable, GError **error);

G_END_DECLS
