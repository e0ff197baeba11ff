/* The findings on what loading packages cost: their own time, and the code that they invalidated.
 */

#include "flg-findings-private.h"

#include "flg-libraries.h"

static const char *
get_module (const FlgProfile *profile, FlgId frame)
{
  return flg_profile_get_string (profile, flg_profile_get_method (profile, frame)->module);
}

static FlgId
find_root (const FlgProfile *profile, FlgId stack)
{
  while (profile->stacks[stack].parent != FLG_NONE)
    stack = profile->stacks[stack].parent;
  return stack;
}

/* The line to edit is the statement that loaded a library, or else the main file of my package. */
static void
point_at_import (const FlgInspection *self, FlgFinding *finding, FlgId import)
{
  finding->line = self->profile->stacks[import].frame;
  finding->line_level = self->is_mine[finding->line] ? FLG_LEVEL_METHOD : FLG_LEVEL_LINE;
}

/* Returns the stack of the `using` that loaded the package of @frame, or FLG_NONE. */
static FlgId
find_import (const FlgProfile *profile, FlgId frame)
{
  FlgId metric = profile->wait != NULL ? profile->wait->metrics[FLG_PHASE_LOAD] : FLG_NONE;
  g_autofree char *package = flg_find_package (get_module (profile, frame), "");

  for (guint sample = 0; metric != FLG_NONE && sample < profile->samples.n_rows; sample++)
    {
      FlgId stack = profile->samples.stack[sample];

      if (profile->samples.weights[metric][sample] > 0
          && g_strcmp0 (get_module (profile, profile->stacks[stack].frame), package) == 0)
        return find_root (profile, stack);
    }
  return FLG_NONE;
}

static GArray *
list_recompilations (const FlgInspection *self, const FlgInvalidations *invalidations,
                     const FlgCause *cause)
{
  GArray *stacks = g_array_new (FALSE, FALSE, sizeof (FlgId));

  for (FlgId stack = 0; stack < self->profile->n_stacks; stack++)
    if (self->compilation->total[stack] > 0
        && flg_invalidations_get_owner (invalidations, stack) == cause)
      g_array_append_val (stacks, stack);
  return stacks;
}

static void
choose_remedy (const FlgInspection *self, FlgFinding *finding)
{
  FlgId caller = finding->invalidation.caller, import;

  if (self->is_mine[finding->frame])
    finding->invalidation.remedy = FLG_REMEDY_DEFINITION;
  else if (caller != FLG_NONE && self->is_mine[caller])
    {
      finding->invalidation.remedy = FLG_REMEDY_CALLER;
      finding->line = caller;
    }
  else
    {
      finding->invalidation.remedy = FLG_REMEDY_IMPORT;
      if ((import = find_import (self->profile, finding->frame)) != FLG_NONE)
        point_at_import (self, finding, import);
    }
}

gboolean
flg_inspect_invalidations (FlgInspection *self, GCancellable *cancellable, GError **error)
{
  const FlgForest *forest = self->compilation->forest;
  g_autoptr (FlgInvalidations) invalidations = NULL;
  g_autoptr (FlgInvalidations) whole = NULL;

  if (!flg_invalidations_are_logged (self->profile))
    return TRUE;
  invalidations =
      flg_invalidations_new_for_view (forest->profile, forest->view, cancellable, error);
  if (invalidations == NULL)
    return FALSE;

  /* The view chooses the compilation, and may well drop the victims' own stacks. */
  whole = flg_invalidations_new (forest->profile);
  for (guint i = 0; i < invalidations->n_causes; i++)
    {
      const FlgCause *cause = &invalidations->causes[i];
      const FlgCause *logged = flg_invalidations_find (whole, cause);
      FlgFinding finding = {
        FLG_FINDING_INVALIDATION,
        cause->time,
        cause->frame,
        cause->frame,
        FLG_LEVEL_METHOD,
        .metric = forest->metric,
        .invalidation = { cause->reason, .victims = (logged != NULL ? logged : cause)->victims,
                          cause->caller != FLG_NONE ? invalidations->nodes[cause->caller].frame
                                                    : FLG_NONE },
      };

      if (cause->reason == FLG_REASON_UNKNOWN || !flg_inspection_is_notable (self, cause->time))
        continue;
      choose_remedy (self, &finding);
      finding.stacks = list_recompilations (self, invalidations, cause);
      flg_inspection_offer (self, &finding);
    }
  return TRUE;
}

/* Returns the stack that a finding on @stack is about. What a script loads goes by its statements,
 * and what my package loads goes by dependency. Only my own `__init__` is apart from its package.
 */
static FlgId
find_subject (const FlgInspection *self, FlgId stack, gboolean is_init)
{
  const FlgStack *stacks = self->profile->stacks;
  FlgId import = find_root (self->profile, stack);

  if (is_init && self->is_mine[stacks[stack].frame])
    return stack;
  if (is_init && stack != import)
    stack = stacks[stack].parent;
  if (self->is_mine[stacks[stack].frame] || self->is_mine[stacks[import].frame])
    return g_str_equal (get_module (self->profile, stacks[stack].frame),
                        get_module (self->profile, stacks[import].frame))
               ? import
               : stack;
  return import;
}

static void
add_phase (const FlgInspection *self, const FlgForest *forest, gboolean is_init,
           GHashTable *findings)
{
  const FlgProfile *profile = self->profile;

  for (guint sample = 0; sample < profile->samples.n_rows; sample++)
    {
      FlgId stack = profile->samples.stack[sample], subject, frame;
      FlgFinding *finding;
      gint64 weight;

      /* Precompilation has no file. It happens once, and the recording warns of it. */
      if (flg_forest_place_sample (forest, sample, &weight) == FLG_NONE
          || flg_profile_get_method (profile, profile->stacks[stack].frame)->file == 0)
        continue;

      subject = find_subject (self, stack, is_init);
      frame = profile->stacks[subject].frame;
      if ((finding = g_hash_table_lookup (findings, GUINT_TO_POINTER (subject))) == NULL)
        {
          FlgId import = find_root (profile, stack);

          finding = g_new (FlgFinding, 1);
          *finding = (FlgFinding){
            FLG_FINDING_LOAD,
            0,
            frame,
            frame,
            FLG_LEVEL_METHOD,
            g_array_new (FALSE, FALSE, sizeof (FlgId)),
            forest->metric,
            .load = { is_init && subject == stack, self->is_mine[frame],
                      profile->stacks[import].frame },
          };
          if (!self->is_mine[frame])
            point_at_import (self, finding, import);
          g_hash_table_insert (findings, GUINT_TO_POINTER (subject), finding);
        }
      finding->weight += weight;
      g_array_append_val (finding->stacks, stack);
    }
}

gboolean
flg_inspect_loading (FlgInspection *self, GCancellable *cancellable, GError **error)
{
  g_autoptr (GHashTable) findings = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  const FlgWait *wait = self->profile->wait;
  gboolean has_succeeded = TRUE;
  GHashTableIter iterator;
  gpointer finding;

  for (FlgPhase phase = FLG_PHASE_LOAD; wait != NULL && phase <= FLG_PHASE_INIT; phase++)
    if (has_succeeded && wait->metrics[phase] != FLG_NONE)
      {
        g_autoptr (FlgForest) forest = flg_forest_reweigh (
            self->shown, &self->profile->metrics[wait->metrics[phase]], cancellable, error);

        if ((has_succeeded = forest != NULL))
          add_phase (self, forest, phase == FLG_PHASE_INIT, findings);
      }

  g_hash_table_iter_init (&iterator, findings);
  while (g_hash_table_iter_next (&iterator, NULL, &finding))
    flg_inspection_offer (self, finding);
  return has_succeeded;
}
