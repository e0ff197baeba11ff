/* Finds the preset that is worth suggesting for a view. */

#pragma once

#include "flg-preset.h"
#include "flg-tree.h"

G_BEGIN_DECLS

typedef struct
{
  FlgPreset *preset; /* NULL if none would shrink the view a lot */
  double share;      /* of the frames of the average stack, that it would hide */
} FlgPresetSuggestion;

/* Whether @preset is for this kind of profile. It reads every stored name. */
gboolean flg_preset_suits (const FlgPreset *preset, const FlgProfile *profile,
                           GCancellable *cancellable);

/* An estimate from stored names and one pass over the nodes: it builds no tree and formats no
 * label. It fails only if cancelled. */
FlgPresetSuggestion *flg_preset_suggestion_new (const FlgTree *tree, GCancellable *cancellable,
                                                GError **error);
void flg_preset_suggestion_free (FlgPresetSuggestion *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FlgPresetSuggestion, flg_preset_suggestion_free)

G_END_DECLS
