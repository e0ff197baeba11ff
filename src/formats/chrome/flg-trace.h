/* A file of trace events as it was read. Nothing can be built before its end, because events come
 * in any order, and the names of threads and the signs of clang come last. */

#pragma once

#include "flg-strings.h"
#include "flg-v8.h"

G_BEGIN_DECLS

/* What an event is called, in strings of the builder. */
typedef struct
{
  FlgId name, detail, file;
  guint32 line;
} FlgTraceLabel;

typedef struct
{
  gint64 start, end;
  FlgId label;
  gint32 rank; /* of spans with the same times, the lowest is outermost */
} FlgTraceSpan;

/* A `B` or an `E` event. */
typedef struct
{
  gint64 time;
  FlgId label;
  gboolean begins;
} FlgTraceMark;

typedef struct
{
  FlgLinkedSample taken;
  FlgDecimal weight;
  FlgId event; /* among the trace's ids: what was sampled, such as `cycles` */
} FlgTraceSample;

/* Who asked V8 for a profile. Of two that cover the same time, the later in this list is kept. */
typedef enum
{
  FLG_TRACE_SOURCE_OTHER,
  FLG_TRACE_SOURCE_INSPECTOR,
  FLG_TRACE_SOURCE_INTERNAL,
} FlgTraceSource;

typedef struct
{
  FlgId pid, tid; /* among the trace's ids */
  FlgId name;
  GArray *spans, *marks;
  GArray *samples; /* of FlgTraceSample, on the trace's stack frames */
} FlgTraceThread;

/* An event that starts a V8 profile, or adds to one. */
typedef struct
{
  FlgId pid, id, thread;
  gint64 time;
  gboolean starts;
  FlgTraceSource source;
  FlgV8Profile *profile;
} FlgTraceChunk;

typedef struct
{
  FlgBuilder *builder;
  FlgStrings *ids; /* of processes, threads, profiles and stack frames: numbers or text */
  FlgInterner labels;
  FlgIdMap thread_rows, process_names;
  GArray *threads, *chunks;
  FlgLinkedTree stack_frames;
  gboolean is_clang;
  gboolean has_weights; /* some sample weighs other than 1 */
} FlgTrace;

static inline FlgTraceThread *
flg_trace_get_thread (const FlgTrace *self, FlgId row)
{
  return &g_array_index (self->threads, FlgTraceThread, row);
}

static inline const FlgTraceLabel *
flg_trace_get_label (const FlgTrace *self, FlgId label)
{
  return &g_array_index (self->labels.records, FlgTraceLabel, label);
}

gboolean flg_trace_build (FlgTrace *self, GError **error);

/* Leaves samples in one chunk for each V8 profile, and in one profile for each time of a thread. */
gboolean flg_trace_join_chunks (FlgTrace *self, GError **error);

/* Adds the stack samples and their metrics. @threads are the builder's, by row. The samples become
 * the default unless the duration events, which cover @span_time, hold the work. */
gboolean flg_trace_add_samples (FlgTrace *self, const FlgId *threads, double span_time,
                                GError **error);

/* Turns all marks into spans, and sorts each thread's spans so that parents come first. */
void flg_trace_order_spans (FlgTrace *self);

/* Adds the sorted spans as calls. @threads and @frames are the builder's, by row and by label.
 * Returns the time that they cover. */
double flg_trace_nest_spans (FlgTrace *self, const FlgId *threads, const FlgId *frames,
                             guint metric);

G_END_DECLS
