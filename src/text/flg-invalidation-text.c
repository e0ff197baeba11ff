#include "config.h"

#include "flg-invalidation-text.h"

#include <glib/gi18n.h>

#include "flg-label.h"
#include "flg-signature.h"
#include "flg-wait-text.h"
#include "flg-weight.h"

#define MAX_NAME_CHARS 60

const char *
flg_reason_get_title (FlgReason reason)
{
  static const char *const titles[] = {
    [FLG_REASON_UNKNOWN] = NC_ ("reason", "unknown"),
    [FLG_REASON_INSERTED] = NC_ ("reason", "inserted"),
    [FLG_REASON_DELETED] = NC_ ("reason", "deleted"),
    [FLG_REASON_REDEFINED] = NC_ ("reason", "redefined"),
  };

  return g_dpgettext2 (NULL, "reason", titles[reason]);
}

static void
append_price (GString *text, const FlgInvalidations *self)
{
  const FlgWait *wait = self->profile->wait;
  g_autofree char *count = flg_weight_format_count (self->recompiled);
  g_autofree char *time = flg_weight_format (self->time_metric, self->time);
  g_autofree char *counter = NULL;

  if (self->recompiled == 0 && self->time == 0)
    g_string_append (text, _ ("Nothing was compiled again because of that."));
  else
    g_string_append_printf (text,
                            ngettext ("%s of them was compiled again, which took %s.",
                                      "%s of them were compiled again, which took %s.",
                                      self->recompiled),
                            count, time);
  if (wait == NULL || wait->counters[FLG_COUNTER_RECOMPILE] == 0 || self->base != NULL)
    return;
  counter = flg_weight_format (&flg_wait_metric, wait->counters[FLG_COUNTER_RECOMPILE]);
  g_string_append_printf (g_string_append_c (text, ' '),
                          _ ("Julia counted %s of recompilation in the whole recording."), counter);
}

static void
append_base (GString *text, const FlgInvalidations *base)
{
  g_autofree char *victims = flg_weight_format_count (base->victims);
  g_autofree char *time =
      base->time_metric != NULL ? flg_weight_format (base->time_metric, base->time) : NULL;

  if (time != NULL)
    g_string_append_printf (text,
                            ngettext ("The base has %s victim, which cost %s.",
                                      "The base has %s victims, which cost %s.", base->victims),
                            victims, time);
  else
    g_string_append_printf (
        text, ngettext ("The base has %s victim.", "The base has %s victims.", base->victims),
        victims);
}

char *
flg_invalidations_describe (const FlgInvalidations *self)
{
  g_autofree char *victims = flg_weight_format_count (self->victims);
  GString *text = g_string_new (NULL);

  if (self->n_causes == 0)
    g_string_append (text, _ ("Nothing was invalidated."));
  else
    g_string_printf (text,
                     ngettext ("The invalidations had %s victim.",
                               "The invalidations had %s victims.", self->victims),
                     victims);
  if (self->n_causes > 0 && self->time_metric != NULL)
    append_price (g_string_append_c (text, ' '), self);
  else if (self->n_causes > 0)
    g_string_append (g_string_append_c (text, ' '),
                     _ ("The file has no inference, so it does not say what that cost."));
  if (self->base != NULL)
    append_base (g_string_append_c (text, ' '), self->base);
  return g_string_free (text, FALSE);
}

/* Shortened to fit into a sentence. */
static char *
dup_name (const FlgInvalidations *self, FlgId node)
{
  g_autofree char *name =
      flg_label_dup (self->profile, self->nodes[node].frame, FLG_LEVEL_SPECIALIZATION);

  return flg_signature_shorten (name, MAX_NAME_CHARS);
}

/* `Base, array.jl:12`, as far as that is known; else NULL. */
static char *
dup_origin (const FlgInvalidations *self, FlgId node)
{
  FlgId frame = self->nodes[node].frame;
  const char *module = flg_profile_get_place (self->profile, frame, FLG_LEVEL_METHOD).module;
  g_autofree char *place = flg_label_dup_place (self->profile, frame, FLG_LEVEL_METHOD);

  if (module == NULL)
    return g_steal_pointer (&place);
  return g_strjoin (", ", module, place, NULL);
}

char *
flg_invalidations_describe_node (const FlgInvalidations *self, FlgId node)
{
  g_autofree char *name = dup_name (self, node);
  g_autofree char *origin = dup_origin (self, node);

  return origin != NULL ? g_strdup_printf ("%s (%s)", name, origin) : g_steal_pointer (&name);
}

char *
flg_cause_describe (const FlgCause *cause, const FlgInvalidations *invalidations)
{
  g_autofree char *name = flg_invalidations_describe_node (invalidations, cause->node);

  switch (cause->reason)
    {
    case FLG_REASON_INSERTED:
      return g_strdup_printf (_ ("The method %s was added."), name);
    case FLG_REASON_DELETED:
      return g_strdup_printf (_ ("The method %s was deleted or overwritten."), name);
    case FLG_REASON_REDEFINED:
      return g_strdup_printf (_ ("The constant %s was redefined."), name);
    default:
      return g_strdup (_ ("Julia’s log names no cause. It can lie before the recording."));
    }
}

char *
flg_cause_describe_caller (const FlgCause *cause, const FlgInvalidations *invalidations)
{
  g_autofree char *caller = NULL, *call = NULL, *share = NULL;
  const FlgVictimNode *node;

  if (cause->caller == FLG_NONE)
    return NULL;

  node = &invalidations->nodes[cause->caller];
  caller = flg_invalidations_describe_node (invalidations, cause->caller);
  share = cause->time > 0 ? flg_weight_format_share (node->time, cause->time)
                          : flg_weight_format_share (node->victims, cause->victims);
  if (cause->call == FLG_NONE)
    /* Translators: a percentage and a function. */
    return g_strdup_printf (cause->time > 0 ? _ ("%s of the time comes through %s.")
                                            : _ ("%s of the victims fell through %s."),
                            share, caller);

  call = dup_name (invalidations, cause->call);
  /* Translators: a percentage and two functions. */
  return g_strdup_printf (cause->time > 0
                              ? _ ("%s of the time comes through %s, which calls %s.")
                              : _ ("%s of the victims fell through %s, which calls %s."),
                          share, caller, call);
}
