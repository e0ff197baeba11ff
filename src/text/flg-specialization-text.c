#include "config.h"

#include "flg-specialization-text.h"

#include <glib/gi18n.h>

#include "flg-weight.h"

static char *
describe_cost (const FlgMetric *metric, guint n_signatures, gint64 self, gint64 all)
{
  g_autofree char *count = flg_weight_format_count (n_signatures);
  g_autofree char *own = flg_weight_format (metric, self);
  g_autofree char *total = flg_weight_format (metric, all);

  return g_strdup_printf (ngettext ("%s specialization: %s self, %s total",
                                    "%s specializations: %s self, %s total", n_signatures),
                          count, own, total);
}

char *
flg_specialization_report_describe_cost (const FlgSpecializationReport *self)
{
  const FlgSignatures *set = &self->signatures;

  return describe_cost (self->table->forest->metric, set->list->len, set->self, set->total);
}

char *
flg_specialization_report_describe_base (const FlgSpecializationReport *self)
{
  const FlgSignatures *set = &self->signatures;
  g_autofree char *cost = describe_cost (self->table->forest->metric, set->n_base_signatures,
                                         set->base_self, set->base_total);

  /* Translators: %s is like “3 specializations: 2 ms self, 5 ms total”. */
  return set->gone != NULL ? g_strdup_printf (_ ("In the base, %s"), cost) : NULL;
}

const char *
flg_signatures_get_note (const FlgSignatures *self, guint index)
{
  if (index >= self->list->len)
    return _ ("gone");
  return flg_signatures_get_compared (self, index)->is_new ? _ ("new") : NULL;
}

char *
flg_argument_dup_title (const FlgArgument *self)
{
  if (self->position == 0)
    return g_strdup (_ ("the callee"));
  if (self->name == NULL)
    return g_strdup_printf (_ ("argument %u"), self->position);
  /* Translators: the name of an argument, and its position. */
  return g_strdup_printf (_ ("%s (argument %u)"), self->name, self->position);
}

char *
flg_argument_describe_variety (const FlgArgument *self)
{
  g_autofree char *title = flg_argument_dup_title (self);
  g_autofree char *count = flg_weight_format_count (self->n_types);

  /* Translators: as in “12 types for x (argument 2)”. */
  return g_strdup_printf (ngettext ("%s type for %s", "%s types for %s", self->n_types), count,
                          title);
}

const char *
flg_type_count_get_title (const FlgTypeCount *self)
{
  return *self->type != '\0' ? self->type : _ ("(no such argument)");
}
