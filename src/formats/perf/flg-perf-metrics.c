#include "config.h"

#include "flg-perf-metrics.h"

#include <glib/gi18n.h>

#define OFF_CPU "offcpu-time"
#define SCHEDULER_TIMES "sched:sched_stat_"

/* The events whose periods are nanoseconds, by the start of their names. */
static const struct
{
  const char *prefix;
  FlgMetricKind kind;
} clocks[] = {
  { "cpu-clock", FLG_METRIC_CPU },
  { "task-clock", FLG_METRIC_CPU },
  { SCHEDULER_TIMES "runtime", FLG_METRIC_CPU },
  { SCHEDULER_TIMES, FLG_METRIC_WALL },
  { OFF_CPU, FLG_METRIC_WALL },
};

/* A processor with several kinds of core has a PMU for each, and perf opens an event on all. */
static const char *const core_pmus[] = { "cpu_core/", "cpu_atom/", "cpu_lowpower/",
                                         "armv8_",    "armv9_",    "apple_" };

static FlgMetricKind
find_kind (const char *name)
{
  for (guint i = 0; i < G_N_ELEMENTS (clocks); i++)
    if (g_str_has_prefix (name, clocks[i].prefix))
      return clocks[i].kind;
  return FLG_METRIC_OTHER;
}

/* Makes `cycles:P` of `cpu_core/cycles/P`, as other processors call it. */
static char *
dup_common_name (const char *name)
{
  g_auto (GStrv) parts = g_strsplit (name, "/", 3);

  if (g_strv_length (parts) == 3 && *parts[1] != '\0')
    for (guint i = 0; i < G_N_ELEMENTS (core_pmus); i++)
      if (g_str_has_prefix (name, core_pmus[i]))
        return g_strconcat (parts[1], *parts[2] != '\0' && *parts[2] != ':' ? ":" : "", parts[2],
                            NULL);
  return g_strdup (name);
}

static guint
add_metric (FlgPerfMetrics *self, const char *name, FlgMetricKind kind)
{
  self->n_metrics++;
  return flg_format_add_metric (
      self->builder, name, kind != FLG_METRIC_OTHER ? FLG_UNIT_NANOSECONDS : FLG_UNIT_COUNT, kind);
}

static const FlgPerfCounter *
find_sibling (const FlgPerfMetrics *self, FlgId common_name)
{
  for (guint i = 0; i < self->n_counters; i++)
    if (self->counters[i].common_name == common_name)
      return &self->counters[i];
  return NULL;
}

/* Which event has the first sample is chance, so one that measures the processor's work wins. */
static void
offer_as_default (FlgPerfMetrics *self, const char *name, guint metric)
{
  if (!self->defaults_to_cpu
      && (find_kind (name) == FLG_METRIC_CPU || g_str_has_prefix (name, "cycles")
          || g_str_has_prefix (name, "cpu-cycles")))
    {
      self->defaults_to_cpu = TRUE;
      flg_builder_set_default_metric (self->builder, metric);
    }
}

static const FlgPerfCounter *
add_counter (FlgPerfMetrics *self, FlgId id, gboolean has_period, GError **error)
{
  g_autofree char *name = g_strdup (flg_builder_get_string (self->builder, id));
  g_autofree char *common_name = dup_common_name (name);
  FlgId common_id = flg_builder_add_string (self->builder, common_name, -1);
  const FlgPerfCounter *sibling = find_sibling (self, common_id);
  FlgMetricKind kind = has_period ? find_kind (common_name) : FLG_METRIC_OTHER;
  FlgPerfCounter counter = { id, common_id, 0, 0, has_period, g_str_has_prefix (name, OFF_CPU) };

  if (self->n_metrics + (sibling == NULL) + (id != common_id) > FLG_MAX_METRICS)
    {
      flg_fail (error, FLG_ERROR_LIMIT, _ ("there are more kinds of event than the limit of %u"),
                self->n_counters);
      return NULL;
    }

  if (sibling != NULL)
    counter.common_metric = sibling->common_metric;
  else if (id != 0 || has_period)
    counter.common_metric = add_metric (self, id != 0 ? common_name : "period", kind);
  if (self->n_counters == 0)
    self->samples_metric = add_metric (self, "samples", FLG_METRIC_OTHER);
  counter.metric = id != common_id ? add_metric (self, name, kind) : counter.common_metric;
  offer_as_default (self, common_name, counter.common_metric);

  if (!has_period && g_str_has_prefix (name, SCHEDULER_TIMES))
    flg_builder_warn (self->builder,
                      _ ("The text has no periods for “%s”, so its samples are counted and are no "
                         "measure of time. Open perf.data itself"),
                      name);
  self->n_events += sibling == NULL;
  self->counters[self->n_counters] = counter;
  return &self->counters[self->n_counters++];
}

const FlgPerfCounter *
flg_perf_metrics_find (FlgPerfMetrics *self, FlgSlice name, gboolean has_period, GError **error)
{
  FlgId id = flg_builder_add_slice (self->builder, name);

  for (guint i = 0; i < self->n_counters; i++)
    if (self->counters[i].name == id)
      return &self->counters[i];
  return add_counter (self, id, has_period, error);
}

gboolean
flg_perf_metrics_add_sample (FlgPerfMetrics *self, const FlgPerfCounter *counter,
                             const FlgSample *sample, gint64 period, GError **error)
{
  gboolean added;

  /* Samples of different events must not be added. */
  self->weights[self->samples_metric] = counter->common_name == self->counters[0].common_name;
  self->weights[counter->metric] = self->weights[counter->common_metric] = period;
  added = flg_builder_add_sample (self->builder, sample, self->weights, error);
  self->weights[counter->metric] = self->weights[counter->common_metric] = 0;
  return added;
}

void
flg_perf_metrics_warn (const FlgPerfMetrics *self)
{
  if (self->n_events > 1)
    flg_builder_warn (self->builder,
                      ngettext ("The file holds %u event. Each is a metric of its own, and "
                                "“samples” counts only “%s”",
                                "The file holds %u events. Each is a metric of its own, and "
                                "“samples” counts only “%s”",
                                self->n_events),
                      self->n_events,
                      flg_builder_get_string (self->builder, self->counters[0].common_name));
}
