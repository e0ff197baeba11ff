#include "config.h"

#include "flg-forest.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "flg-builder.h"
#include "flg-limits.h"
#include "flg-mine.h"
#include "flg-pattern.h"
#include "flg-preset.h"
#include "flg-stale.h"
#include "flg-transforms.h"
#include "flg-view-options.h"

/* About the most that a stack takes, in the builder and the forest together. */
#define STACK_BYTES 96

typedef enum
{
  SAMPLE_OUTSIDE, /* the part that the view looks at */
  SAMPLE_DROPPED,
  SAMPLE_KEPT,
} Verdict;

static inline Verdict
judge_sample (const FlgForest *self, guint sample, gint64 *weight)
{
  const FlgProfile *profile = self->profile;
  const FlgSamples *samples = &profile->samples;

  *weight = samples->weights[self->metric_index][sample];

  /* A call too short to measure is still a call; other weightless samples are another metric's. */
  if (*weight == 0
      && !(self->metric->counts_calls && profile->calls != NULL
           && profile->calls[samples->stack[sample]] > 0))
    return SAMPLE_OUTSIDE;
  if (!flg_filter_admits (&self->filter, profile, self->metric, sample, weight))
    {
      *weight = 0;
      return SAMPLE_OUTSIDE;
    }
  if (self->view->idle == FLG_HIDE && samples->idle != NULL && samples->idle[sample])
    return SAMPLE_DROPPED;
  return SAMPLE_KEPT;
}

FlgId
flg_forest_place_sample (const FlgForest *self, guint sample, gint64 *weight)
{
  FlgId stack = self->profile->samples.stack[sample];

  if (judge_sample (self, sample, weight) != SAMPLE_KEPT || self->fate[stack] & FLG_FATE_DROPPED)
    return FLG_NONE;
  return self->node_of_stack[stack];
}

static void
weigh_stacks (const FlgForest *self, FlgForestBuilder *builder)
{
  const FlgSamples *samples = &self->profile->samples;

  for (guint sample = 0; sample < samples->n_rows; sample++)
    {
      gint64 weight;

      if (judge_sample (self, sample, &weight) == SAMPLE_KEPT)
        {
          builder->weight[samples->stack[sample]] += weight;
          builder->used[samples->stack[sample]] = TRUE;
        }
    }
}

static FlgForest *
build_forest (FlgProfile *profile, const FlgView *view, const GPtrArray *presets,
              GCancellable *cancellable, GError **error)
{
  g_autoptr (FlgForest) self = g_atomic_rc_box_new0 (FlgForest);
  g_auto (FlgForestBuilder) builder = { 0 };

  self->profile = g_object_ref (profile);
  self->warnings = g_ptr_array_new_with_free_func (g_free);
  self->view = flg_view_resolve (view, profile, self->warnings, error);
  self->n_resolver_warnings = self->warnings->len;
  if (self->view == NULL
      || !flg_filter_init (&self->filter, self->view, profile, self->warnings, error))
    return NULL;
  self->metric_index = flg_profile_find_metric (profile, self->view->metric);
  self->metric = &profile->metrics[self->metric_index];

  /* A pattern can fail or match nothing, which cannot wait until somebody asks. */
  if (view->mine->len > 0)
    {
      self->mine = flg_mine_find (profile, view, self->warnings, cancellable, error);
      if (self->mine == NULL)
        return NULL;
    }

  if (!flg_limits_check_view ((guint64) profile->n_stacks * STACK_BYTES, error))
    return NULL;
  flg_forest_builder_init (&builder, profile);
  weigh_stacks (self, &builder);
  if (!flg_transforms_apply (&builder, self, presets, cancellable, error)
      || g_cancellable_set_error_if_cancelled (cancellable, error))
    return NULL;
  flg_forest_builder_finish (&builder, self);
  if (self->is_only_mine && memchr (flg_forest_get_mine (self), TRUE, profile->n_frames) == NULL)
    g_ptr_array_add (self->warnings,
                     g_strdup (_ ("Nothing in this profile counts as your code. Say what is yours "
                                  "with --mine, or in the context menu of a frame.")));
  flg_stale_warn (profile, self->frame, self->n_nodes, self->warnings);
  return g_steal_pointer (&self);
}

/* The totals are those before anything is picked out, or else whatever is in focus would never seem
 * to change. Only what the file's kind hides stays out of them. */
static gboolean
find_scale (FlgForest *forest, GCancellable *cancellable, GError **error)
{
  const FlgView *view = forest->view;
  g_autoptr (FlgView) plain = flg_view_new ();
  g_autoptr (FlgForest) whole = NULL;
  g_autoptr (FlgForest) base = NULL;

  plain->raw = TRUE;
  plain->metric = g_strdup (view->metric);
  plain->idle = view->idle;
  plain->native = view->native;
  for (guint i = 0; i < view->transforms->len; i++)
    {
      const FlgTransform *transform = &g_array_index (view->transforms, FlgTransform, i);

      if (transform->kind == FLG_TRANSFORM_HIDE
          && g_str_equal (transform->argument, FLG_PATTERN_ROOT))
        flg_view_add_transform (plain, transform->kind, transform->argument);
    }

  whole = build_forest (forest->profile, plain, NULL, cancellable, error);
  if (whole != NULL)
    base = build_forest (forest->profile->base, plain, NULL, cancellable, error);
  if (base == NULL)
    return FALSE;
  if (whole->weight > 0 && base->weight > 0)
    forest->base_scale = (long double) whole->weight / base->weight;
  else
    g_ptr_array_add (forest->warnings,
                     g_strdup (_ ("The base is not normalized, as a total is zero or less.")));
  return TRUE;
}

static void
add_base_warnings (FlgForest *forest)
{
  const GPtrArray *theirs = forest->base->warnings;
  const GArray *transforms = forest->view->transforms;
  gboolean has_minimum = FALSE;

  for (guint i = 0; i < theirs->len; i++)
    if (!g_ptr_array_find_with_equal_func (forest->warnings, theirs->pdata[i], g_str_equal, NULL))
      g_ptr_array_add (forest->warnings,
                       g_strjoin (": ", forest->profile->base_name, theirs->pdata[i], NULL));

  for (guint i = 0; i < transforms->len; i++)
    has_minimum |= g_array_index (transforms, FlgTransform, i).kind == FLG_TRANSFORM_MIN;
  if (has_minimum)
    g_ptr_array_add (forest->warnings,
                     g_strdup (_ ("A frame that is under the minimum weight in only one of the "
                                  "profiles seems to be new or gone.")));
}

static gboolean
add_base (FlgForest *forest, const GPtrArray *presets, GCancellable *cancellable, GError **error)
{
  g_autoptr (FlgView) view = flg_view_copy (forest->view);

  view->order = FLG_ORDER_WEIGHT;
  forest->base_scale = 1;
  forest->base = build_forest (forest->profile->base, view, presets, cancellable, error);
  if (forest->base == NULL)
    {
      g_prefix_error (error, "%s: ", forest->profile->base_name);
      return FALSE;
    }
  add_base_warnings (forest);
  return !view->normalize || find_scale (forest, cancellable, error);
}

FlgForest *
flg_forest_new (FlgProfile *profile, const FlgView *view, GCancellable *cancellable, GError **error)
{
  g_autoptr (GPtrArray) presets = NULL;
  g_autoptr (FlgForest) self = NULL;

  g_return_val_if_fail (FLG_IS_PROFILE (profile), NULL);
  g_return_val_if_fail (view != NULL, NULL);

  presets = flg_preset_expand (view->transforms, error);
  if (presets != NULL)
    self = build_forest (profile, view, presets, cancellable, error);
  if (self == NULL || (profile->base != NULL && !add_base (self, presets, cancellable, error)))
    return NULL;
  return g_steal_pointer (&self);
}

gboolean
flg_forest_views_agree (const FlgView *old, const FlgView *view)
{
  g_autoptr (FlgView) rest = flg_view_copy (view);

  /* The other transforms tell frames apart by their keys. */
  for (guint i = 0; view->level != old->level && i < view->transforms->len; i++)
    if (g_array_index (view->transforms, FlgTransform, i).kind > FLG_TRANSFORM_ROOT_AT)
      return FALSE;

  rest->level = old->level;
  rest->order = old->order;
  rest->gaps = old->gaps;
  rest->lanes = old->lanes;
  rest->invert = old->invert;
  rest->split = old->split;
  return flg_view_options_equal (rest, old);
}

FlgForest *
flg_forest_new_from (FlgForest *other, const FlgView *view, GCancellable *cancellable,
                     GError **error)
{
  g_autoptr (GPtrArray) warnings = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (FlgView) resolved = flg_view_resolve (view, other->profile, warnings, NULL);
  FlgForest *self;

  if (resolved == NULL || other->base != NULL || !flg_forest_views_agree (other->view, resolved))
    return flg_forest_new (other->profile, view, cancellable, error);

  /* The private members stay behind, as another thread may be setting one. */
  self = g_atomic_rc_box_new0 (FlgForest);
  memcpy (self, other, G_STRUCT_OFFSET (FlgForest, owner));
  self->owner = flg_forest_ref (other->owner != NULL ? other->owner : other);
  self->view = g_steal_pointer (&resolved);
  self->n_resolver_warnings = warnings->len;
  for (guint i = other->n_resolver_warnings; i < other->warnings->len; i++)
    g_ptr_array_add (warnings, g_strdup (other->warnings->pdata[i]));
  self->warnings = g_steal_pointer (&warnings);
  return self;
}

FlgForest *
flg_forest_reweigh (FlgForest *self, const FlgMetric *metric, GCancellable *cancellable,
                    GError **error)
{
  g_autoptr (FlgView) view = NULL;

  if (metric == self->metric)
    return flg_forest_ref (self);

  view = flg_view_copy (self->view);
  flg_view_switch_metric (view, self->profile, self->metric, metric);
  return flg_forest_new (self->profile, view, cancellable, error);
}

const guint8 *
flg_forest_get_mine (const FlgForest *self)
{
  FlgForest *owner = self->owner != NULL ? self->owner : (FlgForest *) self;

  if (g_once_init_enter (&owner->mine))
    g_once_init_leave (&owner->mine, flg_mine_guess (owner->profile));
  return owner->mine;
}

gint64
flg_forest_scale_base (const FlgForest *self, gint64 weight)
{
  if (self->base_scale == 1)
    return weight;
  return llroundl (CLAMP (weight * self->base_scale, -FLG_MAX_WEIGHT, FLG_MAX_WEIGHT));
}

FlgForest *
flg_forest_ref (FlgForest *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
forest_clear (gpointer data)
{
  FlgForest *self = data;
  gpointer columns[] = {
    self->parent, self->end,      self->frame, self->flags, self->self,          self->total,
    self->count,  self->dispatch, self->gc,    self->stack, self->node_of_stack, self->fate,
  };

  g_clear_pointer (&self->view, flg_view_free);
  g_ptr_array_unref (self->warnings);
  if (self->owner != NULL)
    {
      flg_forest_unref (self->owner);
      return;
    }

  for (guint i = 0; i < G_N_ELEMENTS (columns); i++)
    g_free (columns[i]);
  g_free (self->mine);
  g_clear_pointer (&self->base, flg_forest_unref);
  flg_filter_clear (&self->filter);
  g_object_unref (self->profile);
}

void
flg_forest_unref (FlgForest *self)
{
  g_atomic_rc_box_release_full (self, forest_clear);
}
