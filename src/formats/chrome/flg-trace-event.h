/* Reads one trace event. Its phase may come last, so all that some phase needs is kept. */

#pragma once

#include "flg-trace.h"

G_BEGIN_DECLS

typedef struct
{
  char phase;
  GString *name;
  FlgId pid, tid, id; /* among the trace's ids, and 0 if absent */
  gint64 stack_frame;
  gint64 time, duration;
  FlgDecimal weight;
  gboolean has_time, has_duration, has_stack_frame, is_from_py_spy;

  /* From its arguments. */
  GString *given_name, *detail, *file;
  guint32 line;
  FlgV8Profile *profile; /* NULL without samples or nodes */
  FlgDecimal start_time;
  FlgTraceSource source;
} FlgTraceEvent;

void flg_trace_event_init (FlgTraceEvent *self);
void flg_trace_event_clear (FlgTraceEvent *self);

/* Replaces what @self held. */
void flg_trace_event_read (FlgTraceEvent *self, FlgJson *json, FlgStrings *ids,
                           FlgV8Frames *frames);

/* Returns the node that stands for a stack frame: its number, so that messages can name it, or a
 * negative one if its id is other text. */
gint64 flg_trace_find_node (FlgSlice id, FlgStrings *ids);

G_END_DECLS
