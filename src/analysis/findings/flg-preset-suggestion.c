#include "flg-preset-suggestion.h"

#include <string.h>

#include "flg-pattern.h"

/* What the average stack must lose: a share of its frames, and enough of them to be in the way. */
#define MIN_SHARE 0.4
#define MIN_FRAMES 3

/* A frame weighs here what all its nodes do, so the sum over the weight is the average depth. */
typedef struct
{
  const FlgProfile *profile;
  double *of_frame;
  double all, weight;
} Depths;

static void
measure_depths (Depths *self, const FlgForest *forest)
{
  for (FlgId node = 0; node < forest->n_nodes; node++)
    {
      self->of_frame[forest->frame[node]] += (double) ABS (forest->total[node]);
      self->all += (double) ABS (forest->total[node]);
      self->weight += (double) ABS (forest->self[node]);
    }
}

static gboolean
has_preset (const FlgView *view, const char *name)
{
  for (guint i = 0; i < view->transforms->len; i++)
    {
      const FlgTransform *transform = &g_array_index (view->transforms, FlgTransform, i);

      if (transform->kind == FLG_TRANSFORM_PRESET && g_str_equal (transform->argument, name))
        return TRUE;
    }
  return FALSE;
}

static gboolean
matches_any_frame (const char *pattern, const FlgProfile *profile, GCancellable *cancellable)
{
  g_autofree guint8 *matches = flg_pattern_match_stored (pattern, profile, cancellable, NULL);

  return matches != NULL && memchr (matches, TRUE, profile->n_frames) != NULL;
}

gboolean
flg_preset_suits (const FlgPreset *preset, const FlgProfile *profile, GCancellable *cancellable)
{
  if (preset->offer_if != NULL)
    return matches_any_frame (preset->offer_if, profile, cancellable);

  /* The user's own need no reason, and the others need a frame to hide. */
  for (guint i = 0; i < preset->transforms->len && preset->path == NULL; i++)
    {
      const FlgTransform *transform = &g_array_index (preset->transforms, FlgTransform, i);

      if (transform->kind == FLG_TRANSFORM_HIDE
          && matches_any_frame (transform->argument, profile, cancellable))
        return TRUE;
    }
  return preset->path != NULL;
}

/* Returns 0 for a preset that chooses stacks, as an offer must not lose weight. */
static double
weigh_hidden (const Depths *depths, const FlgPreset *preset, GCancellable *cancellable)
{
  const FlgProfile *profile = depths->profile;
  g_autofree guint8 *is_hidden = g_new0 (guint8, profile->n_frames);
  double hidden = 0;

  for (guint i = 0; i < preset->transforms->len; i++)
    {
      const FlgTransform *transform = &g_array_index (preset->transforms, FlgTransform, i);
      g_autofree guint8 *matches = NULL;

      if (transform->kind > FLG_TRANSFORM_ROOT_AT)
        continue;
      if (transform->kind == FLG_TRANSFORM_HIDE)
        matches = flg_pattern_match_stored (transform->argument, profile, cancellable, NULL);
      if (matches == NULL)
        return 0;
      for (FlgId frame = 0; frame < profile->n_frames; frame++)
        is_hidden[frame] |= matches[frame];
    }

  for (FlgId frame = 0; frame < profile->n_frames; frame++)
    if (is_hidden[frame])
      hidden += depths->of_frame[frame];
  return hidden;
}

FlgPresetSuggestion *
flg_preset_suggestion_new (const FlgTree *tree, GCancellable *cancellable, GError **error)
{
  g_autoptr (FlgPresetSuggestion) self = g_new0 (FlgPresetSuggestion, 1);
  g_autoptr (GPtrArray) warnings = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray) presets = flg_preset_load_all (warnings);
  g_autofree double *of_frame = g_new0 (double, tree->profile->n_frames);
  Depths depths = { tree->profile, of_frame };
  int best = -1;

  measure_depths (&depths, tree->forest);
  for (guint i = 0; i < presets->len && depths.all > 0; i++)
    {
      const FlgPreset *preset = g_ptr_array_index (presets, i);
      double hidden;

      if (has_preset (tree->view, preset->name)
          || !flg_preset_suits (preset, tree->profile, cancellable))
        continue;
      hidden = weigh_hidden (&depths, preset, cancellable);
      if (hidden >= MIN_FRAMES * depths.weight
          && hidden / depths.all > MAX (MIN_SHARE, self->share))
        {
          self->share = hidden / depths.all;
          best = (int) i;
        }
    }

  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return NULL;
  if (best >= 0)
    self->preset = g_ptr_array_steal_index (presets, best);
  return g_steal_pointer (&self);
}

void
flg_preset_suggestion_free (FlgPresetSuggestion *self)
{
  g_clear_pointer (&self->preset, flg_preset_free);
  g_free (self);
}
