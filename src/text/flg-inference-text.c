#include "config.h"

#include "flg-inference-text.h"

#include <glib/gi18n.h>

#include "flg-label.h"
#include "flg-wait-text.h"
#include "flg-weight.h"

const char *
flg_inference_get_title (const FlgForest *forest)
{
  return forest->metric->kind == FLG_METRIC_CODEGEN ? _ ("Code generation") : _ ("Inference");
}

char *
flg_inference_summary_describe (const FlgInferenceSummary *self, const FlgForest *forest)
{
  g_autofree char *inference = flg_weight_format (forest->metric, self->inference);
  g_autofree char *outside = flg_weight_format (forest->metric, self->outside);
  g_autofree char *red = flg_weight_format_share (self->not_precompilable, self->inference);
  GString *text = g_string_new (NULL);

  if (flg_metric_is_timer (forest->profile, forest->metric_index))
    {
      g_string_printf (text,
                       forest->metric->kind == FLG_METRIC_CODEGEN
                           ? _ ("Julia’s LLVM timer has %s, which is a part of code generation.")
                           : _ ("Julia’s inference timer has %s, with code generation inside it."),
                       inference);
      return g_string_free (text, FALSE);
    }
  if (forest->metric->kind == FLG_METRIC_CODEGEN)
    {
      g_string_printf (text, _ ("Code generation took %s."), inference);
      return g_string_free (text, FALSE);
    }

  if (self->knows_outside)
    g_string_printf (text, _ ("Inference took %s, and everything else %s."), inference, outside);
  else
    g_string_printf (text, _ ("Inference took %s."), inference);

  if (forest->profile->flags & FLG_FLAG_NOT_PRECOMPILABLE)
    /* Translators: %s is a percentage. */
    g_string_append_printf (g_string_append_c (text, ' '),
                            _ ("%s of the inference is not precompilable."), red);
  return g_string_free (text, FALSE);
}

char *
flg_triggers_describe (const FlgTriggers *self)
{
  g_autofree char *count = flg_weight_format_count (self->n_entrances);

  return g_strdup_printf (ngettext ("Inference was entered %s time.",
                                    "Inference was entered %s times.", self->n_entrances),
                          count);
}

char *
flg_triggers_describe_caller (const FlgTriggers *self, const GArray *callers, guint index)
{
  const FlgProfile *profile = self->forest->profile;
  g_autofree char *place = NULL;
  const char *name;

  if (index >= callers->len)
    return g_strdup (_ ("Top level"));

  name = flg_label_get_short (profile, g_array_index (callers, FlgId, index), FLG_LEVEL_LINE);
  place = flg_label_dup_place (profile, g_array_index (callers, FlgId, index), FLG_LEVEL_LINE);
  /* Translators: a line of source, and its function: “array.jl:12 in push!”. */
  return place != NULL ? g_strdup_printf (_ ("%s in %s"), place, name) : g_strdup (name);
}

char *
flg_trigger_changes_describe (const FlgTriggerChanges *self)
{
  g_autofree char *count = NULL;

  if (self->base == NULL)
    return g_strdup (_ ("The triggers are not compared, as only one of the files has any."));

  count = flg_weight_format_count (self->base->n_entrances);
  return g_strdup_printf (ngettext ("In the base it was entered %s time.",
                                    "In the base it was entered %s times.",
                                    self->base->n_entrances),
                          count);
}

char *
flg_trigger_changes_describe_row (const FlgTriggerChanges *self, FlgId row)
{
  const FlgMetric *metric = self->triggers->forest->metric;
  const FlgTriggerChange *change = &self->rows[row];
  g_autofree char *old_count = flg_weight_format_count (change->before.count);
  g_autofree char *old_weight = flg_weight_format (metric, change->before.weight);
  g_autofree char *count = flg_weight_format_count (change->after.count);
  g_autofree char *weight = flg_weight_format (metric, change->after.weight);

  /* Translators: as in “Entrances went from 3 to 1, and their time from 20 ms to 5 ms.” */
  return g_strdup_printf (_ ("Entrances went from %s to %s, and their time from %s to %s."),
                          old_count, count, old_weight, weight);
}

const char *
flg_trigger_changes_get_note (const FlgTriggerChanges *self, FlgId row)
{
  if (row >= self->triggers->n_rows)
    return _ ("gone");
  /* Translators: after the name of something that the base does not have */
  return self->base != NULL && self->rows[row].base_row == FLG_NONE ? _ ("new") : NULL;
}
