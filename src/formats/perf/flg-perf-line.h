/* The lines that `perf script` prints. Which fields they hold depends on its version and on -F. */

#pragma once

#include "flg-input.h"

G_BEGIN_DECLS

/* `NAME PID/TID [CPU] TIME: PERIOD EVENT: REST`. A slice is empty where the field is missing. */
typedef struct
{
  FlgSlice thread_name, process, thread, name;
  FlgSlice rest; /* a tracepoint's text, or the only frame of a sample without a call graph */
  gint64 time;   /* in nanoseconds, or -1 */
  gint64 period; /* or -1 */
} FlgPerfEvent;

/* `ADDRESS SYMBOL+OFFSET (MODULE)` */
typedef struct
{
  guint64 address;
  FlgSlice symbol, module; /* of the module, only the file's name */
  gboolean is_inlined, is_kernel;
} FlgPerfFrame;

/* `FILE:LINE`, which -F +srcline puts under a frame. */
typedef struct
{
  FlgSlice file; /* empty if perf did not find it */
  guint32 line;
  gboolean is_inlined;
} FlgPerfPlace;

/* A line with neither a time nor an event passes too, if it ends in a thread's id. */
gboolean flg_perf_parse_event (FlgSlice line, FlgPerfEvent *event);
gboolean flg_perf_parse_frame (FlgSlice line, FlgPerfFrame *frame);
gboolean flg_perf_parse_place (FlgSlice line, FlgPerfPlace *place);

/* For a file whose event lines have too few fields to be told from other text. Any line passes. */
void flg_perf_parse_bare_event (FlgSlice line, FlgPerfEvent *event);

/* Whether @line is a frame with a name, and with perf's own padding. */
gboolean flg_perf_is_padded_frame (FlgSlice line);

/* Whether @line holds only fields that follow the frames, such as registers or source code. */
gboolean flg_perf_is_trailer (FlgSlice line);

/* Returns the part of the event's rest that may be a frame. */
FlgSlice flg_perf_event_find_frame (const FlgPerfEvent *event);

/* Whether the line tells of a mapping, a fork or the like, and is no sample. */
gboolean flg_perf_event_is_record (const FlgPerfEvent *event);

G_END_DECLS
