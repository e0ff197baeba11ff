#include "config.h"

#include <glib/gi18n.h>

#include "flg-format.h"

FlgId
flg_format_add_stand_in (FlgBuilder *builder, const char *name)
{
  return flg_builder_add_stack (builder, FLG_NONE, flg_builder_add_named_frame (builder, name, -1));
}

guint
flg_format_add_metric (FlgBuilder *builder, const char *name, FlgUnit unit, FlgMetricKind kind)
{
  FlgMetric metric = { .name = flg_builder_add_string (builder, name, -1),
                       .unit = unit,
                       .kind = kind };

  return flg_builder_add_metric (builder, &metric);
}

void
flg_format_warn_left_out (FlgBuilder *builder, const FlgLeftOut *kinds, guint n_kinds)
{
  g_autoptr (GString) list = g_string_new (NULL);

  for (guint i = 0; i < n_kinds; i++)
    if (kinds[i].count > 0)
      g_string_append_printf (list, "%s%llu %s", list->len > 0 ? ", " : "",
                              (unsigned long long) kinds[i].count, kinds[i].noun);
  if (list->len > 0)
    /* Translators: a list such as “3 markers, 1 counter” */
    flg_builder_warn (builder, _ ("Not shown: %s"), list->str);
}

void
flg_tally_add (FlgTally *self, FlgInput *input)
{
  if (self->count++ == 0)
    self->first_line = flg_input_get_line (input);
}

void
flg_tally_warn_skipped (const FlgTally *self, FlgBuilder *builder, const char *reason)
{
  unsigned long long count = self->count, first_line = self->first_line;

  if (count > 0)
    flg_builder_warn (builder,
                      ngettext ("Skipped %llu line, at line %llu: %s",
                                "Skipped %llu lines, the first at line %llu: %s", count),
                      count, first_line, reason);
}
