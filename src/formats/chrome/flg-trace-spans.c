/* Finds the nesting of a trace's duration events, which only their times show. */

#include "config.h"

#include <glib/gi18n.h>

#include "flg-nesting.h"
#include "flg-trace.h"

/* Writers round starts and durations to microseconds, each by itself. */
#define ROUNDING_ERROR 1000

/* Events with some fault, for one warning about them all. */
typedef struct
{
  guint count;
  FlgId first_name;
} Faults;

typedef struct
{
  FlgTrace *trace;
  GArray *open;    /* of FlgTraceSpan */
  guint32 *n_open; /* by name, so that an end without a begin costs no search */
  Faults unended, unbegun;
} Pairing;

static inline FlgId
get_name (const FlgTrace *trace, FlgId label)
{
  return flg_trace_get_label (trace, label)->name;
}

static void
note_fault (Faults *faults, FlgId name)
{
  if (faults->count++ == 0)
    faults->first_name = name;
}

static inline int
compare (gint64 first, gint64 second)
{
  return (first > second) - (first < second);
}

static int
compare_marks (gconstpointer a, gconstpointer b)
{
  return compare (((const FlgTraceMark *) a)->time, ((const FlgTraceMark *) b)->time);
}

static int
compare_spans (gconstpointer a, gconstpointer b)
{
  const FlgTraceSpan *first = a, *second = b;

  if (first->start != second->start)
    return compare (first->start, second->start);
  return first->end != second->end ? compare (second->end, first->end)
                                   : compare (first->rank, second->rank);
}

/* Returns the name of the span that it ended. */
static FlgId
end_innermost (Pairing *self, GArray *spans, gint64 time)
{
  FlgTraceSpan span = g_array_index (self->open, FlgTraceSpan, self->open->len - 1);
  FlgId name = get_name (self->trace, span.label);

  span.end = time;
  g_array_append_val (spans, span);
  g_array_set_size (self->open, self->open->len - 1);
  self->n_open[name]--;
  return name;
}

/* An end without a name is the innermost span's. Returns FALSE if no open span fits. */
static gboolean
end_span (Pairing *self, GArray *spans, FlgId name, gint64 time)
{
  FlgId ended;

  if (name == 0 ? self->open->len == 0 : self->n_open[name] == 0)
    return FALSE;
  while ((ended = end_innermost (self, spans, time)) != name && name != 0)
    note_fault (&self->unended, ended);
  return TRUE;
}

static gint64
find_last_time (const FlgTraceThread *thread)
{
  gint64 last = g_array_index (thread->marks, FlgTraceMark, thread->marks->len - 1).time;

  for (guint i = 0; i < thread->spans->len; i++)
    last = MAX (last, g_array_index (thread->spans, FlgTraceSpan, i).end);
  return last;
}

static void
pair_marks (Pairing *self, FlgTraceThread *thread)
{
  GArray *marks = thread->marks;
  gint64 last_time;

  g_array_sort (marks, compare_marks);
  last_time = find_last_time (thread);
  for (guint i = 0; i < marks->len; i++)
    {
      const FlgTraceMark *mark = &g_array_index (marks, FlgTraceMark, i), *next = mark + 1;
      FlgId name = get_name (self->trace, mark->label);
      FlgTraceSpan span = { mark->time, mark->time, mark->label, G_MININT32 + (gint32) i };

      if (mark->begins)
        {
          g_array_append_val (self->open, span);
          self->n_open[name]++;
        }
      else if (end_span (self, thread->spans, name, mark->time))
        continue;
      else if (i + 1 < marks->len && next->begins && next->time == mark->time
               && get_name (self->trace, next->label) == name)
        {
          /* The halves of an event that took no time, in the wrong order. */
          span.label = next->label;
          g_array_append_val (thread->spans, span);
          i++;
        }
      else
        note_fault (&self->unbegun, name);
    }

  while (self->open->len > 0)
    note_fault (&self->unended, end_innermost (self, thread->spans, last_time));
  g_free (g_array_steal (marks, NULL));
}

static inline gboolean
contains (const FlgTraceSpan *outer, const FlgTraceSpan *inner)
{
  return outer->start <= inner->start && inner->end <= outer->end && inner->start < inner->end;
}

/* Of two `X` events with the same times, only the order tells the parent. Some writers put it
 * first and others last, which the events that differ in their times give away. */
static gboolean
has_parents_last (const FlgTrace *trace)
{
  gint64 votes = trace->is_clang;

  for (guint row = 0; row < trace->threads->len; row++)
    {
      const GArray *spans = flg_trace_get_thread (trace, row)->spans;

      for (guint i = 1; i < spans->len; i++)
        {
          const FlgTraceSpan *span = &g_array_index (spans, FlgTraceSpan, i);

          votes += contains (span, span - 1) - contains (span - 1, span);
        }
    }
  return votes > 0;
}

void
flg_trace_order_spans (FlgTrace *self)
{
  g_autoptr (GArray) open = g_array_new (FALSE, FALSE, sizeof (FlgTraceSpan));
  Pairing pairing = { self, open };
  gint32 direction = has_parents_last (self) ? -1 : 1;
  FlgId last_name = 0;

  for (FlgId label = 0; label < self->labels.records->len; label++)
    last_name = MAX (last_name, get_name (self, label));
  pairing.n_open = g_new0 (guint32, last_name + 1);

  for (guint row = 0; row < self->threads->len; row++)
    {
      FlgTraceThread *thread = flg_trace_get_thread (self, row);

      for (guint i = 0; i < thread->spans->len; i++)
        g_array_index (thread->spans, FlgTraceSpan, i).rank = direction * (gint32) i;
      if (thread->marks->len > 0)
        pair_marks (&pairing, thread);
      g_array_sort (thread->spans, compare_spans);
    }

  g_free (pairing.n_open);
  if (pairing.unended.count > 0)
    flg_builder_warn (
        self->builder,
        ngettext ("%u event, “%s”, had no end time, so it ends with its parent or its thread",
                  "%u events, such as “%s”, had no end time, so they end with their parent or "
                  "their thread",
                  pairing.unended.count),
        pairing.unended.count, flg_builder_get_string (self->builder, pairing.unended.first_name));
  if (pairing.unbegun.count > 0)
    flg_builder_warn (self->builder,
                      ngettext ("%u event, “%s”, had no start time and was skipped",
                                "%u events, such as “%s”, had no start time and were skipped",
                                pairing.unbegun.count),
                      pairing.unbegun.count,
                      flg_builder_get_string (self->builder, pairing.unbegun.first_name));
}

/* Returns the frames of clang's headers, or NULL for another writer. */
static GHashTable *
find_headers (const FlgTrace *trace, const FlgId *frames)
{
  GHashTable *headers = trace->is_clang ? g_hash_table_new (NULL, NULL) : NULL;

  for (FlgId label = 0; headers != NULL && label < trace->labels.records->len; label++)
    if (g_str_equal (flg_builder_get_string (trace->builder, get_name (trace, label)), "Source"))
      g_hash_table_add (headers, GUINT_TO_POINTER (frames[label]));
  return headers;
}

static inline gboolean
is_header (GHashTable *headers, FlgId frame)
{
  return headers != NULL && g_hash_table_contains (headers, GUINT_TO_POINTER (frame));
}

/* Closes the calls that @span is not part of. One that it only overlaps is its parent if the larger
 * part of @span lies inside, and else ends early. Returns the most time that this cut off.
 *
 * In clang's traces it is no fault that a declaration crosses the start or the end of a header, and
 * the header keeps its time. */
static gint64
make_room (FlgNesting *nesting, FlgTraceSpan *span, FlgId frame, GHashTable *headers)
{
  const FlgOpenCall *call;
  gint64 cut = 0;

  while ((call = flg_nesting_get_innermost (nesting)) != NULL)
    {
      gint64 inside = call->end - span->start, outside = span->end - call->end;
      gboolean crosses_header = MIN (inside, outside) > ROUNDING_ERROR
                                && is_header (headers, call->frame) != is_header (headers, frame);

      if (crosses_header ? is_header (headers, call->frame) : inside > 0 && inside >= outside)
        {
          span->end = MIN (span->end, call->end);
          return MAX (cut, outside);
        }
      cut = MAX (cut, inside);
      flg_nesting_close (nesting, MIN (call->end, span->start));
    }
  return cut;
}

double
flg_trace_nest_spans (FlgTrace *self, const FlgId *threads, const FlgId *frames, guint metric)
{
  Faults overlapping = { 0 };
  g_autoptr (GHashTable) headers = find_headers (self, frames);
  double covered = 0;

  for (guint row = 0; row < self->threads->len; row++)
    {
      GArray *spans = flg_trace_get_thread (self, row)->spans;
      g_auto (FlgNesting) nesting = { 0 };
      const FlgOpenCall *call;
      gint64 reach = -FLG_MAX_WEIGHT;

      flg_nesting_init (&nesting, self->builder, threads[row], metric);
      for (guint i = 0; i < spans->len && flg_builder_check (self->builder, NULL); i++)
        {
          FlgTraceSpan span = g_array_index (spans, FlgTraceSpan, i);

          covered += (double) MAX (span.end - MAX (span.start, reach), 0);
          reach = MAX (reach, span.end);

          if (make_room (&nesting, &span, frames[span.label], headers) > ROUNDING_ERROR
              && !self->is_clang)
            note_fault (&overlapping, get_name (self, span.label));
          flg_nesting_open (&nesting, frames[span.label], span.start, span.end);
        }
      while ((call = flg_nesting_get_innermost (&nesting)) != NULL)
        flg_nesting_close (&nesting, call->end);
      g_free (g_array_steal (spans, NULL));
    }
  if (overlapping.count > 0)
    flg_builder_warn (
        self->builder,
        ngettext (
            "%u event, “%s”, partly overlapped another, so one of the two was shortened",
            "%u events, such as “%s”, partly overlapped another, so one of each pair was shortened",
            overlapping.count),
        overlapping.count, flg_builder_get_string (self->builder, overlapping.first_name));
  return covered;
}
