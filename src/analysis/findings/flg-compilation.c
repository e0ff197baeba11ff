#include "flg-compilation.h"

#include <math.h>

gboolean
flg_compilation_is_known (const FlgProfile *profile)
{
  const FlgMetric *inference = flg_profile_find_time (profile, FLG_METRIC_INFERENCE);

  return inference != NULL && inference->counts_calls
         && !(profile->traits & FLG_TRAIT_UNTIMED_SIGNATURES);
}

gboolean
flg_compilation_is_entrance (const FlgCompilation *self, FlgId stack)
{
  FlgId parent = self->profile->stacks[stack].parent;

  return !(flg_compilation_get_flags (self, stack) & FLG_FLAG_ROOT)
         && (parent == FLG_NONE || flg_compilation_get_flags (self, parent) & FLG_FLAG_ROOT);
}

static gint64 *
weigh_stacks (const FlgCompilation *self, const FlgForest *forest)
{
  const FlgSamples *samples = &self->profile->samples;
  gint64 *weights = g_new0 (gint64, self->profile->n_stacks + 1);

  for (guint sample = 0; sample < samples->n_rows; sample++)
    {
      gint64 weight;

      if (flg_forest_place_sample (forest, sample, &weight) != FLG_NONE && weight > 0
          && !(flg_compilation_get_flags (self, samples->stack[sample]) & FLG_FLAG_ROOT))
        weights[samples->stack[sample]] += weight;
    }
  return weights;
}

/* Returns the entrance that each stack's code was generated with. A generator's callees have had
 * theirs already, and none is generated for constant arguments. */
static FlgId *
find_batches (const FlgCompilation *self)
{
  FlgId *batches = flg_ids_new (self->profile->n_stacks);

  for (FlgId stack = 0; stack < self->profile->n_stacks; stack++)
    if (flg_compilation_is_entrance (self, stack))
      batches[stack] = stack;
    else if (!(flg_compilation_get_flags (self, stack)
               & (FLG_FLAG_ROOT | FLG_FLAG_GENERATOR | FLG_FLAG_CONST_PROP)))
      batches[stack] = batches[self->profile->stacks[stack].parent];
  return batches;
}

static void
add_codegen (FlgCompilation *self, const FlgForest *forest)
{
  guint n_stacks = self->profile->n_stacks;
  g_autofree gint64 *codegen = weigh_stacks (self, forest);
  g_autofree FlgId *batches = find_batches (self);
  g_autofree gint64 *inference = g_new0 (gint64, n_stacks + 1);

  for (FlgId stack = 0; stack < n_stacks; stack++)
    if (batches[stack] != FLG_NONE)
      inference[batches[stack]] += self->self[stack];

  /* Each takes its share of what is left, and the entrance comes last, so the sum is exact. */
  for (FlgId stack = n_stacks; stack-- > 0;)
    {
      FlgId batch = batches[stack];

      if (batch != FLG_NONE && batch != stack && self->self[stack] > 0)
        {
          gint64 share =
              llroundl ((long double) codegen[batch] * self->self[stack] / inference[batch]);

          inference[batch] -= self->self[stack];
          codegen[batch] -= share;
          self->self[stack] += share;
        }
      self->self[stack] += codegen[stack];
    }
}

FlgCompilation *
flg_compilation_new (FlgForest *shown, GCancellable *cancellable, GError **error)
{
  const FlgProfile *profile = shown->profile;
  const FlgMetric *codegen = flg_profile_find_time (profile, FLG_METRIC_CODEGEN);
  g_autoptr (FlgCompilation) self = g_new0 (FlgCompilation, 1);

  self->profile = profile;
  self->forest = flg_forest_reweigh (shown, flg_profile_find_time (profile, FLG_METRIC_INFERENCE),
                                     cancellable, error);
  if (self->forest == NULL)
    return NULL;
  self->is_mine = flg_forest_get_mine (shown);
  self->self = weigh_stacks (self, self->forest);

  /* Only phases can be added: the timers of other files overlap. */
  self->has_codegen = codegen != NULL && flg_profile_has_phases (profile);
  if (self->has_codegen)
    {
      g_autoptr (FlgForest) forest = flg_forest_reweigh (shown, codegen, cancellable, error);

      if (forest == NULL)
        return NULL;
      add_codegen (self, forest);
    }

  self->total = g_memdup2 (self->self, (profile->n_stacks + 1) * sizeof (gint64));
  for (FlgId stack = profile->n_stacks; stack-- > 0;)
    {
      self->weight += self->self[stack];
      if (profile->stacks[stack].parent != FLG_NONE)
        self->total[profile->stacks[stack].parent] += self->total[stack];
    }

  self->callers = flg_ids_new (profile->n_stacks);
  for (guint i = 0; i < profile->n_triggers; i++)
    self->callers[profile->triggers[i].call] = profile->triggers[i].caller;
  return g_steal_pointer (&self);
}

void
flg_compilation_free (FlgCompilation *self)
{
  g_clear_pointer (&self->forest, flg_forest_unref);
  g_free (self->self);
  g_free (self->total);
  g_free (self->callers);
  g_free (self);
}
