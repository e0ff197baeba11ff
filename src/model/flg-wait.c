#include "config.h"

#include "flg-wait.h"

#include <glib/gi18n.h>

#include "flg-builder-private.h"

const char *const flg_counter_names[] = { "wall", "cpu", "compile", "recompile", "gc", NULL };
const char *const flg_phase_names[] = { "load", "init", "inference", "codegen", "run", NULL };

FlgPhase
flg_wait_find_phase (const FlgWait *self, guint metric)
{
  for (FlgPhase phase = 0; self != NULL && phase < FLG_N_PHASES; phase++)
    if (self->metrics[phase] == metric)
      return phase;
  return FLG_N_PHASES;
}

static gboolean
is_time (gint64 time)
{
  return time >= 0 && time <= FLG_MAX_WEIGHT;
}

static char *
find_fault_in_metric (const FlgProfile *profile, FlgPhase phase)
{
  FlgId index = profile->wait->metrics[phase];
  const FlgMetric *metric = index < profile->n_metrics ? &profile->metrics[index] : NULL;

  if (metric == NULL || metric->unit != FLG_UNIT_NANOSECONDS
      || flg_wait_find_phase (profile->wait, index) != phase)
    return g_strdup_printf (_ ("the phase “%s” names no metric of its own in nanoseconds"),
                            flg_phase_names[phase]);

  /* Samples only estimate the time of running. */
  if (phase != FLG_PHASE_RUN
      && (metric->decimals > 0 || metric->total != profile->wait->phases[phase]))
    return g_strdup_printf (_ ("the phase “%s” differs from the total of its metric"),
                            flg_phase_names[phase]);
  return NULL;
}

/* Returns why the wait cannot be true, or NULL. */
static char *
find_fault (const FlgProfile *profile)
{
  const FlgWait *wait = profile->wait;
  gint64 rest = wait->counters[FLG_COUNTER_WALL];
  char *fault = NULL;

  for (FlgCounter counter = 0; counter < FLG_N_COUNTERS; counter++)
    if (!is_time (wait->counters[counter]))
      return g_strdup_printf (_ ("“%s” is negative or too large"), flg_counter_names[counter]);
  if (wait->counters[FLG_COUNTER_RECOMPILE] > wait->counters[FLG_COUNTER_COMPILE])
    return g_strdup (_ ("recompiling took longer than all compiling"));
  if (!wait->has_phases)
    return NULL;

  for (FlgPhase phase = 0; phase < FLG_N_PHASES && rest >= 0; phase++)
    {
      if (!is_time (wait->phases[phase]))
        return g_strdup_printf (_ ("“%s” is negative or too large"), flg_phase_names[phase]);
      rest -= wait->phases[phase];
    }
  if (rest != 0)
    return g_strdup (_ ("its phases do not add up to the wall time"));

  for (FlgPhase phase = 0; phase < FLG_N_PHASES && fault == NULL; phase++)
    if (wait->metrics[phase] != FLG_NONE)
      fault = find_fault_in_metric (profile, phase);
  return fault;
}

void
flg_builder_set_wait (FlgBuilder *self, const FlgWait *wait)
{
  g_return_if_fail (self->profile->wait == NULL);

  self->profile->wait = g_memdup2 (wait, sizeof *wait);
}

void
flg_builder_finish_wait (FlgBuilder *self)
{
  g_autofree char *fault = self->profile->wait != NULL ? find_fault (self->profile) : NULL;

  if (fault == NULL)
    return;
  /* Translators: %s is a reason, such as “its phases do not add up to the wall time” */
  flg_builder_warn (self, _ ("Ignored the wait, as %s"), fault);
  g_clear_pointer (&self->profile->wait, g_free);
}
