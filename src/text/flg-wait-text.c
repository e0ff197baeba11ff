#include "config.h"

#include "flg-wait-text.h"

#include <glib/gi18n.h>

#include "flg-change-text.h"
#include "flg-weight.h"

const FlgMetric flg_wait_metric = { .unit = FLG_UNIT_NANOSECONDS, .kind = FLG_METRIC_WALL };

static const struct
{
  const char *title, *metric, *brief, *explanation;
} phases[FLG_N_PHASES] = {
  [FLG_PHASE_LOAD] = {
    .title = N_ ("Loading"),
    .metric = N_ ("loading packages"),
    .brief = N_ ("Finding packages and reading their precompiled code"),
    .explanation = N_ ("Julia finds the packages that “using” and “import” ask for, and reads "
                       "their precompiled code."),
  },
  [FLG_PHASE_INIT] = {
    .title = N_ ("Initialization"),
    .metric = N_ ("running the __init__ of packages"),
    .brief = N_ ("Running the __init__ functions of packages"),
    .explanation = N_ ("Packages run their __init__ functions, each time that they are loaded."),
  },
  [FLG_PHASE_INFERENCE] = {
    .title = N_ ("Inference"),
    .metric = N_ ("inference alone"),
    .brief = N_ ("Working out the types in methods"),
    .explanation = N_ ("The compiler works out the types in a method, when that is first called "
                       "with new types of arguments."),
  },
  [FLG_PHASE_CODEGEN] = {
    .title = N_ ("Code generation"),
    .metric = N_ ("all code generation"),
    .brief = N_ ("Turning inferred methods into machine code"),
    .explanation = N_ ("The compiler turns the inferred methods into machine code, with LLVM."),
  },
  [FLG_PHASE_RUN] = {
    .title = N_ ("Running"),
    .metric = N_ ("run time, estimated from samples"),
    .brief = N_ ("The work that a second call does too"),
    .explanation = N_ ("The code does its own work, or waits for input and output. This is the "
                       "part that a second call takes too."),
  },
};

const char *
flg_counter_get_title (FlgCounter counter)
{
  static const char *const titles[FLG_N_COUNTERS] = {
    [FLG_COUNTER_WALL] = N_ ("Wall time"),        [FLG_COUNTER_CPU] = N_ ("Processor time"),
    [FLG_COUNTER_COMPILE] = N_ ("Compilation"),   [FLG_COUNTER_RECOMPILE] = N_ ("Recompilation"),
    [FLG_COUNTER_GC] = N_ ("Garbage collection"),
  };

  return _ (titles[counter]);
}

const char *
flg_phase_get_title (FlgPhase phase)
{
  return _ (phases[phase].title);
}

const char *
flg_phase_explain (FlgPhase phase)
{
  return _ (phases[phase].explanation);
}

const char *
flg_phase_explain_briefly (FlgPhase phase)
{
  return _ (phases[phase].brief);
}

char *
flg_phase_describe (FlgPhase phase, const FlgWait *wait, const FlgWait *base)
{
  gint64 time = wait->phases[phase];
  g_autofree char *amount = flg_weight_format (&flg_wait_metric, time);
  g_autofree char *share = flg_weight_format_share (time, wait->counters[FLG_COUNTER_WALL]);
  g_autofree char *change = NULL;
  g_autofree char *was = NULL;

  if (base == NULL)
    /* Translators: such as “Inference: 1.75 s (23.7%)” */
    return g_strdup_printf (_ ("%s: %s (%s)"), flg_phase_get_title (phase), amount, share);

  change = flg_weight_format_change (&flg_wait_metric, time - base->phases[phase]);
  was = flg_weight_format (&flg_wait_metric, base->phases[phase]);
  /* Translators: such as “Inference: 2 s before, 1.5 s after (-500 ms)” */
  return g_strdup_printf (_ ("%s: %s before, %s after (%s)"), flg_phase_get_title (phase), was,
                          amount, change);
}

const FlgWait *
flg_wait_get_base (const FlgProfile *profile)
{
  return profile->base != NULL && flg_profile_has_phases (profile->base) ? profile->base->wait
                                                                         : NULL;
}

gboolean
flg_wait_is_compared (const FlgProfile *profile)
{
  return flg_profile_has_phases (profile) && flg_wait_get_base (profile) != NULL;
}

char *
flg_wait_describe (const FlgWait *wait, const FlgWait *base)
{
  gint64 wall = wait->counters[FLG_COUNTER_WALL];
  g_autofree char *time =
      base != NULL ? flg_change_describe (&flg_wait_metric, base->counters[FLG_COUNTER_WALL], wall)
                   : flg_weight_format (&flg_wait_metric, wall);

  /* Translators: %s is a time, or its change */
  return g_strdup_printf (_ ("Whole wait: %s"), time);
}

/* FLG_N_PHASES stands for all of them. */
static gint64
get_time (const FlgWait *wait, FlgPhase phase)
{
  return phase < FLG_N_PHASES ? wait->phases[phase] : wait->counters[FLG_COUNTER_WALL];
}

FlgSheet *
flg_wait_tabulate (const FlgWait *wait, const FlgWait *base)
{
  FlgSheet *sheet = flg_sheet_new ();

  flg_sheet_add_column (sheet, _ ("Phase"), FALSE);
  flg_sheet_add_column (sheet, base != NULL ? _ ("Before") : _ ("Time"), TRUE);
  if (base != NULL)
    {
      flg_sheet_add_column (sheet, _ ("After"), TRUE);
      flg_sheet_add_column (sheet, _ ("Change"), TRUE);
    }
  flg_sheet_add_column (sheet, "%", TRUE);

  for (FlgPhase phase = 0; phase <= FLG_N_PHASES; phase++)
    {
      gint64 time = get_time (wait, phase);

      flg_sheet_add (sheet, phase < FLG_N_PHASES ? flg_phase_get_title (phase) : _ ("Whole wait"));
      if (base != NULL)
        flg_sheet_take (sheet, flg_weight_format (&flg_wait_metric, get_time (base, phase)));
      flg_sheet_take (sheet, flg_weight_format (&flg_wait_metric, time));
      if (base != NULL)
        {
          flg_sheet_take (sheet,
                          flg_change_format (&flg_wait_metric, get_time (base, phase), time));
          flg_sheet_take (sheet, flg_change_format_share (get_time (base, phase), time));
        }
      else
        flg_sheet_take (sheet, flg_weight_format_share (time, get_time (wait, FLG_N_PHASES)));
    }
  return sheet;
}

const char *
flg_phase_explain_absence (FlgPhase phase, FlgProfile *profile)
{
  if (flg_profile_get_uncompared (profile)->wait->metrics[phase] != FLG_NONE)
    return _ ("The base has no details of this phase. Stop comparing to see them, or record the "
              "base again in the same way.");
  if (phase == FLG_PHASE_RUN)
    return _ ("This recording has no samples of the running code. Record it again with "
              "“flameglass-cli record --profile”, or add Flameglass.@profile.");
  return _ ("This file has no details of this phase. Record it again with “flameglass-cli record” "
            "or Flameglass.@latency.");
}

gboolean
flg_metric_is_timer (const FlgProfile *profile, guint metric)
{
  FlgMetricKind kind = profile->metrics[metric].kind;

  return flg_profile_has_phases (profile)
         && flg_wait_find_phase (profile->wait, metric) == FLG_N_PHASES
         && (kind == FLG_METRIC_INFERENCE || kind == FLG_METRIC_CODEGEN);
}

/* Returns NULL if only its name says what it is. */
static const char *
find_title (const FlgProfile *profile, guint index)
{
  const FlgMetric *metric = &profile->metrics[index];
  FlgPhase phase = flg_wait_find_phase (profile->wait, index);

  if (phase != FLG_N_PHASES)
    return flg_phase_get_title (phase);
  if (flg_metric_is_timer (profile, index))
    return metric->kind == FLG_METRIC_INFERENCE ? _ ("Inference timer") : _ ("LLVM timer");
  if (metric != flg_profile_find_time (profile, metric->kind))
    return NULL;

  switch (metric->kind)
    {
    case FLG_METRIC_CPU:
      return flg_counter_get_title (FLG_COUNTER_CPU);
    case FLG_METRIC_WALL:
      return flg_counter_get_title (FLG_COUNTER_WALL);
    case FLG_METRIC_INFERENCE:
      return flg_phase_get_title (FLG_PHASE_INFERENCE);
    case FLG_METRIC_CODEGEN:
      return flg_phase_get_title (FLG_PHASE_CODEGEN);
    default:
      return NULL;
    }
}

char *
flg_metric_dup_title (const FlgProfile *profile, guint metric)
{
  const char *title = find_title (profile, metric);
  char *name;

  if (title != NULL)
    return g_strdup (title);
  name = g_strdup (flg_profile_get_string (profile, profile->metrics[metric].name));
  name[0] = g_ascii_toupper (name[0]);
  return g_strdelimit (name, "_", ' ');
}

const char *
flg_metric_get_noun (const FlgProfile *profile, const FlgMetric *metric)
{
  const char *name = flg_profile_get_string (profile, metric->name);

  /* The metric of a file with two columns has the name of the second. */
  if (profile->base != NULL && profile->base->uncompared == profile->uncompared
      && g_str_equal (name, "after"))
    return _ ("weight");
  /* Wall time gets no such name, since its total adds up threads and is not what a clock read. */
  if (metric == flg_profile_find_time (profile, FLG_METRIC_CPU))
    return _ ("processor time");
  /* Callgrind's name for them. */
  return g_str_equal (name, "Ir") ? _ ("instructions") : name;
}

const char *
flg_metric_describe (const FlgProfile *profile, guint metric)
{
  FlgPhase phase = flg_wait_find_phase (profile->wait, metric);

  if (phase != FLG_N_PHASES)
    return _ (phases[phase].metric);
  if (profile->metrics[metric].kind == FLG_METRIC_INVALIDATION)
    return _ ("Invalidated specializations, by their cause");
  if (!flg_metric_is_timer (profile, metric))
    return NULL;
  return profile->metrics[metric].kind == FLG_METRIC_INFERENCE
             ? _ ("Julia’s inference timer, with code generation inside it")
             : _ ("Julia’s LLVM timer, a part of code generation");
}
