/* Gives spans and marks their labels. Nearly all events have only a name, and those wait here until
 * there are enough to look up together. */

#pragma once

#include "flg-trace-event.h"

G_BEGIN_DECLS

typedef struct _FlgTraceLabeller FlgTraceLabeller;

FlgTraceLabeller *flg_trace_labeller_new (FlgTrace *trace);
void flg_trace_labeller_free (FlgTraceLabeller *self);

/* Returns the label of @event at once. */
FlgId flg_trace_labeller_add (FlgTraceLabeller *self, const FlgTraceEvent *event);

/* Writes the label of @event into the last of @rows, @offset bytes from its start, by the next
 * flush at the latest. */
void flg_trace_labeller_fill (FlgTraceLabeller *self, const FlgTraceEvent *event, GArray *rows,
                              gsize offset);
void flg_trace_labeller_flush (FlgTraceLabeller *self);

G_END_DECLS
