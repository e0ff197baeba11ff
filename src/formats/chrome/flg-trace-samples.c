/* The stack samples of a trace: V8's profiles, and those that name one of `stackFrames`. */

#include "config.h"

#include <glib/gi18n.h>

#include "flg-trace.h"

#define MAX_DECIMALS 6

/* Beside `time` and `sampled-time`. */
#define MAX_EVENTS (FLG_MAX_METRICS - 2)

/* Duration events that cover less than a tenth of the sampled work only mark something. */
#define MARKER_SHARE 0.1

/* From the first sample of a profile to its last. */
typedef struct
{
  FlgTraceChunk *chunk;
  gint64 start, end;
} Extent;

/* What the weights of the samples count. */
typedef struct
{
  FlgId names[MAX_EVENTS];
  guint n_samples[MAX_EVENTS];
  guint n_events; /* 1 also where there are too many to tell apart */
  int decimals;
} Events;

static Extent
measure_extent (FlgTraceChunk *chunk)
{
  const FlgV8Profile *profile = chunk->profile;
  Extent extent = { chunk, G_MAXINT64, G_MININT64 };
  gint64 time = profile->start_time;

  for (guint i = 0; i < profile->times->len && ABS (time) <= FLG_MAX_WEIGHT; i++)
    {
      time = g_array_index (profile->times, gint64, i) + (profile->times_are_absolute ? 0 : time);
      extent.start = MIN (extent.start, time);
      extent.end = MAX (extent.end, time);
    }
  return extent;
}

static int
compare_extents (gconstpointer a, gconstpointer b)
{
  const Extent *first = a, *second = b;

  if (first->chunk->thread != second->chunk->thread)
    return first->chunk->thread < second->chunk->thread ? -1 : 1;
  return (first->start > second->start) - (first->start < second->start);
}

/* console.profile() under tracing samples a thread twice. Profiles that follow each other stay. */
static void
drop_overlaps (FlgTrace *self)
{
  g_autoptr (GArray) extents = g_array_new (FALSE, FALSE, sizeof (Extent));
  const Extent *kept = NULL;
  guint n_dropped = 0;

  for (guint i = 0; i < self->chunks->len; i++)
    {
      FlgTraceChunk *chunk = &g_array_index (self->chunks, FlgTraceChunk, i);

      if (chunk->profile->samples->len > 0)
        {
          Extent extent = measure_extent (chunk);

          g_array_append_val (extents, extent);
        }
    }

  g_array_sort (extents, compare_extents);
  for (guint i = 0; i < extents->len; i++)
    {
      const Extent *next = &g_array_index (extents, Extent, i), *dropped = next;

      if (kept == NULL || kept->chunk->thread != next->chunk->thread || kept->end <= next->start)
        {
          kept = next;
          continue;
        }
      if (next->chunk->source > kept->chunk->source)
        {
          dropped = kept;
          kept = next;
        }
      g_array_set_size (dropped->chunk->profile->samples, 0);
      n_dropped++;
    }
  if (n_dropped > 0)
    flg_builder_warn (
        self->builder,
        ngettext ("Left out %u V8 profile that sampled a thread at the same time as another",
                  "Left out %u V8 profiles that sampled a thread at the same time as another",
                  n_dropped),
        n_dropped);
}

static int
compare_chunks (gconstpointer a, gconstpointer b)
{
  const FlgTraceChunk *first = a, *second = b;

  if (first->pid != second->pid)
    return first->pid < second->pid ? -1 : 1;
  if (first->id != second->id)
    return first->id < second->id ? -1 : 1;
  if (first->time != second->time)
    return first->time < second->time ? -1 : 1;
  return second->starts - first->starts;
}

/* Every process counts its profiles from 1, and only the event that starts one comes from the
 * thread that was sampled. */
gboolean
flg_trace_join_chunks (FlgTrace *self, GError **error)
{
  FlgTraceChunk *first = NULL;

  g_array_sort (self->chunks, compare_chunks);
  for (guint i = 0; i < self->chunks->len; i++)
    {
      FlgTraceChunk *chunk = &g_array_index (self->chunks, FlgTraceChunk, i);

      if (first != NULL && !chunk->starts && chunk->pid == first->pid && chunk->id == first->id)
        {
          if (!flg_v8_profile_append (first->profile, chunk->profile, error))
            return FALSE;
          g_array_set_size (chunk->profile->samples, 0);
          first->source = MAX (first->source, chunk->source);
          continue;
        }
      first = chunk;
      if (!chunk->starts)
        flg_builder_warn (self->builder,
                          _ ("The start of profile %s in process %s is missing, so its thread and "
                             "start time are guessed"),
                          flg_strings_get (self->ids, chunk->id),
                          flg_strings_get (self->ids, chunk->pid));
    }
  drop_overlaps (self);
  return TRUE;
}

/* Returns the number of events if @name is none of them. */
static guint
find_event (const Events *self, FlgId name)
{
  guint index = 0;

  while (index < self->n_events && self->names[index] != name)
    index++;
  return index;
}

static Events
list_events (const FlgTrace *self)
{
  Events events = { 0 };
  gboolean are_too_many = FALSE;

  for (guint row = 0; row < self->threads->len; row++)
    {
      const GArray *samples = flg_trace_get_thread (self, row)->samples;

      for (guint i = 0; i < samples->len; i++)
        {
          const FlgTraceSample *sample = &g_array_index (samples, FlgTraceSample, i);
          guint index = find_event (&events, sample->event);

          events.decimals = CLAMP (-sample->weight.exponent, events.decimals, MAX_DECIMALS);
          are_too_many |= index == MAX_EVENTS;
          if (are_too_many)
            continue;
          events.n_events = MAX (events.n_events, index + 1);
          events.names[index] = sample->event;
          events.n_samples[index]++;
        }
    }
  return are_too_many ? (Events){ .n_events = 1, .decimals = events.decimals } : events;
}

/* The format gives weights no unit. Returns the metric of the event with the most samples. */
static guint
add_event_metrics (FlgTrace *self, const Events *events, guint *metrics)
{
  guint busiest = 0;

  for (guint i = 0; i < events->n_events; i++)
    {
      const char *event = flg_strings_get (self->ids, events->names[i]);
      g_autofree char *name = events->n_events > 1 && *event != '\0'
                                  ? g_strconcat ("weight:", event, NULL)
                                  : g_strdup ("weight");
      FlgMetric metric = { flg_builder_add_string (self->builder, name, -1),
                           .decimals = events->decimals };

      metrics[i] = flg_builder_add_metric (self->builder, &metric);
      busiest = events->n_samples[i] > events->n_samples[busiest] ? i : busiest;
    }
  return metrics[busiest];
}

static gboolean
add_weights (FlgTrace *self, const FlgId *threads, guint *busiest, GError **error)
{
  Events events = list_events (self);
  guint metrics[MAX_EVENTS] = { 0 };

  *busiest = add_event_metrics (self, &events, metrics);
  for (guint row = 0; row < self->threads->len; row++)
    {
      const GArray *samples = flg_trace_get_thread (self, row)->samples;

      for (guint i = 0; i < samples->len; i++)
        {
          const FlgTraceSample *given = &g_array_index (samples, FlgTraceSample, i);
          guint metric = metrics[events.n_events > 1 ? find_event (&events, given->event) : 0];
          gint64 weights[FLG_MAX_METRICS] = { 0 };
          FlgSample sample = FLG_SAMPLE_INIT;

          sample.stack =
              flg_linked_tree_find_stack (&self->stack_frames, self->builder, given->taken.node);
          sample.time = given->taken.time;
          sample.thread = threads[row];
          weights[metric] = flg_decimal_scale (given->weight, events.decimals);
          if (!flg_builder_add_sample (self->builder, &sample, weights, error))
            return FALSE;
        }
    }
  return TRUE;
}

static gboolean
add_times (FlgTrace *self, const GArray *given, FlgId thread, guint metric, GError **error)
{
  g_autoptr (GArray) samples = g_array_new (FALSE, FALSE, sizeof (FlgLinkedSample));

  g_array_set_size (samples, given->len);
  for (guint i = 0; i < given->len; i++)
    g_array_index (samples, FlgLinkedSample, i) = g_array_index (given, FlgTraceSample, i).taken;
  return flg_linked_tree_add_samples (&self->stack_frames, self->builder, samples, thread, metric,
                                      error);
}

gboolean
flg_trace_add_samples (FlgTrace *self, const FlgId *threads, double span_time, GError **error)
{
  FlgMetric time = { flg_builder_add_string (self->builder, "sampled-time", -1),
                     FLG_UNIT_NANOSECONDS, FLG_METRIC_CPU, .spans_time = TRUE };
  guint metric = flg_builder_add_metric (self->builder, &time);
  gboolean ok = flg_linked_tree_resolve (&self->stack_frames, self->builder, error);
  gint64 busy_time;

  for (guint row = 0; ok && row < self->threads->len; row++)
    ok = add_times (self, flg_trace_get_thread (self, row)->samples, threads[row], metric, error);
  busy_time = self->stack_frames.busy_time;
  for (guint i = 0; ok && i < self->chunks->len; i++)
    {
      const FlgTraceChunk *chunk = &g_array_index (self->chunks, FlgTraceChunk, i);

      if (chunk->profile->samples->len > 0)
        ok = flg_v8_profile_build (chunk->profile, self->builder, threads[chunk->thread], metric,
                                   error);
      busy_time += chunk->profile->tree.busy_time;
    }
  if (!ok || (self->has_weights && !add_weights (self, threads, &metric, error)))
    return FALSE;

  if (span_time <= MARKER_SHARE * (double) busy_time)
    flg_builder_set_default_metric (self->builder, metric);
  return TRUE;
}
