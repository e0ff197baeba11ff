/* Turns the events of a perf recording into metrics. */

#pragma once

#include "flg-format.h"

G_BEGIN_DECLS

typedef struct
{
  FlgId name;
  FlgId common_name; /* the same, but without the kind of core */
  guint metric, common_metric;
  gboolean has_period, is_off_cpu;
} FlgPerfCounter;

/* Starts as zeros, but for @builder. */
typedef struct
{
  FlgBuilder *builder;
  FlgPerfCounter counters[FLG_MAX_METRICS];
  guint n_counters, n_metrics, n_events, samples_metric;
  gboolean defaults_to_cpu;
  gint64 weights[FLG_MAX_METRICS];
} FlgPerfMetrics;

/* Adds the event if it is new, and only then heeds @has_period. @name may be empty. */
const FlgPerfCounter *flg_perf_metrics_find (FlgPerfMetrics *self, FlgSlice name,
                                             gboolean has_period, GError **error);
gboolean flg_perf_metrics_add_sample (FlgPerfMetrics *self, const FlgPerfCounter *counter,
                                      const FlgSample *sample, gint64 period, GError **error);
void flg_perf_metrics_warn (const FlgPerfMetrics *self);

G_END_DECLS
