#include "config.h"

#include "flg-transforms.h"

#include <glib/gi18n.h>
#include <string.h>

#include "flg-amount.h"
#include "flg-folds.h"
#include "flg-only-mine.h"
#include "flg-pattern.h"

typedef struct
{
  FlgForestBuilder *builder;
  const FlgForest *forest;
  GCancellable *cancellable;
  GPtrArray *warnings; /* NULL where a pattern may well match nothing */
} Context;

static void
hide_frames (FlgForestBuilder *builder, const guint8 *matches, gboolean hides_matches)
{
  g_autofree FlgId *targets = g_new (FlgId, builder->n_stacks);

  for (FlgId stack = 0; stack < builder->n_stacks; stack++)
    {
      FlgId parent = builder->parent[stack];

      if (!flg_forest_builder_is_live (builder, stack)
          || matches[flg_forest_builder_get_frame (builder, stack)] != hides_matches)
        targets[stack] = stack;
      else
        targets[stack] = parent == FLG_NONE ? FLG_NONE : targets[parent];
    }
  flg_forest_builder_redirect (builder, targets, FLG_FATE_HIDDEN);
}

/* Returns whether each stack, as it is now, holds a match. */
static guint8 *
find_holders (const FlgForestBuilder *builder, const guint8 *matches)
{
  guint8 *holds = g_new (guint8, builder->n_stacks);

  for (FlgId stack = 0; stack < builder->n_stacks; stack++)
    {
      gboolean is_live = flg_forest_builder_is_live (builder, stack);
      FlgId outer = is_live ? builder->parent[stack] : builder->home[stack];

      holds[stack] = (is_live && matches[flg_forest_builder_get_frame (builder, stack)])
                     || (outer != FLG_NONE && holds[outer]);
    }
  return holds;
}

static void
drop_stacks (FlgForestBuilder *builder, const guint8 *matches, gboolean drops_holders)
{
  g_autofree guint8 *holds = find_holders (builder, matches);

  for (FlgId stack = 0; stack < builder->n_stacks; stack++)
    if (holds[stack] == drops_holders)
      builder->fate[stack] |= FLG_FATE_DROPPED;
}

static void
cut_off_callers (FlgForestBuilder *builder, const guint8 *matches)
{
  g_autofree guint8 *holds = find_holders (builder, matches);

  for (FlgId stack = 0; stack < builder->n_stacks; stack++)
    if (flg_forest_builder_is_live (builder, stack) && holds[stack]
        && builder->parent[stack] != FLG_NONE && !holds[builder->parent[stack]])
      builder->parent[stack] = FLG_NONE;
}

static gboolean
apply_pattern (const Context *self, FlgTransformKind kind, const char *pattern, GError **error)
{
  const FlgProfile *profile = self->builder->profile;
  g_autofree guint8 *matches = flg_pattern_match (pattern, profile, self->cancellable, error);

  if (matches == NULL)
    return FALSE;
  if (self->warnings != NULL && memchr (matches, TRUE, profile->n_frames) == NULL)
    g_ptr_array_add (self->warnings, g_strdup_printf (_ ("No frame matches “%s”."), pattern));

  if (kind == FLG_TRANSFORM_HIDE || kind == FLG_TRANSFORM_SHOW)
    hide_frames (self->builder, matches, kind == FLG_TRANSFORM_HIDE);
  else if (kind == FLG_TRANSFORM_ROOT_AT)
    cut_off_callers (self->builder, matches);
  else
    drop_stacks (self->builder, matches, kind == FLG_TRANSFORM_IGNORE);
  return TRUE;
}

static gboolean
apply_minimum (const Context *self, const FlgKeys *keys, const char *text, GError **error)
{
  const FlgMetric *metric = self->forest->metric;
  gint64 whole = 0;
  FlgAmount least;

  if (!flg_amount_parse (&least, text) || !flg_amount_fits (&least, metric->unit))
    {
      g_set_error (error, FLG_ERROR, FLG_ERROR_USAGE,
                   _ ("the minimum cannot be “%s”, as the metric’s unit is “%s”"), text,
                   flg_unit_names[metric->unit]);
      return FALSE;
    }

  for (FlgId stack = 0; stack < self->builder->n_stacks; stack++)
    if (flg_forest_builder_keeps_samples (self->builder, stack))
      whole += ABS (self->builder->weight[stack]);
  flg_fold_light_subtrees (self->builder, keys,
                           flg_amount_resolve (&least, metric->decimals, (double) whole));
  return TRUE;
}

static gboolean
apply_step (const Context *self, const FlgTransform *transform, GError **error)
{
  const FlgKeys *keys = &self->builder->profile->keys[self->forest->view->level];

  if (g_cancellable_set_error_if_cancelled (self->cancellable, error))
    return FALSE;
  if (transform->kind <= FLG_TRANSFORM_ROOT_AT)
    return apply_pattern (self, transform->kind, transform->argument, error);
  if (transform->kind == FLG_TRANSFORM_MIN)
    return apply_minimum (self, keys, transform->argument, error);

  if (transform->kind == FLG_TRANSFORM_ONLY_MINE)
    flg_keep_only_mine (self->builder, flg_forest_get_mine (self->forest));
  else if (g_str_equal (transform->argument, "direct"))
    flg_fold_direct_recursion (self->builder, keys);
  else
    flg_fold_cycles (self->builder, keys);
  return TRUE;
}

/* A stack that the preset left without frames gets back the leaf that it had before, as a root. */
static void
restore_leaves (FlgForestBuilder *builder, const FlgId *old_homes, const guint8 *old_fates)
{
  for (FlgId stack = 0; stack < builder->n_stacks; stack++)
    if (builder->home[stack] == FLG_NONE && old_homes[stack] != FLG_NONE)
      {
        builder->home[stack] = old_homes[stack];
        builder->parent[stack] = FLG_NONE;
        builder->fate[stack] = old_fates[stack] | (builder->fate[stack] & FLG_FATE_DROPPED);
      }
}

static gboolean
apply_preset (const Context *self, const GArray *steps, GError **error)
{
  FlgForestBuilder *builder = self->builder;
  g_autofree FlgId *old_homes = g_memdup2 (builder->home, builder->n_stacks * sizeof (FlgId));
  g_autofree guint8 *old_fates = g_memdup2 (builder->fate, builder->n_stacks);
  gboolean was_only_mine = builder->is_only_mine;
  Context quiet = { builder, self->forest, self->cancellable, NULL };

  for (guint i = 0; i < steps->len; i++)
    if (!apply_step (&quiet, &g_array_index (steps, FlgTransform, i), error))
      return FALSE;

  /* The leaves that would come back are not mine. */
  if (!builder->is_only_mine || was_only_mine)
    restore_leaves (builder, old_homes, old_fates);
  return TRUE;
}

gboolean
flg_transforms_apply (FlgForestBuilder *builder, const FlgForest *forest, const GPtrArray *presets,
                      GCancellable *cancellable, GError **error)
{
  const FlgView *view = forest->view;
  Context context = { builder, forest, cancellable, NULL };

  if (view->native == FLG_HIDE
      && !apply_pattern (&context, FLG_TRANSFORM_HIDE, FLG_PATTERN_NATIVE, error))
    return FALSE;

  context.warnings = forest->warnings;
  for (guint i = 0, n_presets = 0; i < view->transforms->len; i++)
    {
      const FlgTransform *transform = &g_array_index (view->transforms, FlgTransform, i);

      if (transform->kind == FLG_TRANSFORM_PRESET
              ? !apply_preset (&context, presets->pdata[n_presets++], error)
              : !apply_step (&context, transform, error))
        return FALSE;
    }
  return TRUE;
}
