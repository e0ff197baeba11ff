/* A stack as bpftrace, bcc and DTrace print it: a frame on each line, leaf first, then a count. */

#pragma once

#include "flg-format.h"

G_BEGIN_DECLS

typedef struct
{
  FlgBuilder *builder;
  GArray *frames; /* of the stack that is being read, leaf first */
  GArray *keys;   /* what else it is counted by, such as a process; these frames go at the root */

  /*< private >*/
  GHashTable *frame_of_line;
} FlgTracerStack;

void flg_tracer_stack_init (FlgTracerStack *self, FlgBuilder *builder);
void flg_tracer_stack_clear (FlgTracerStack *self);

/* @line is trimmed. */
void flg_tracer_stack_add_frame (FlgTracerStack *self, FlgSlice line);
void flg_tracer_stack_add_key (FlgTracerStack *self, FlgSlice key);

/* Each of these three starts the next stack. */
gboolean flg_tracer_stack_end (FlgTracerStack *self, guint metric, gint64 weight, GError **error);
void flg_tracer_stack_drop (FlgTracerStack *self);
void flg_tracer_stack_cut_off (FlgTracerStack *self);

/* Takes nothing but digits. What does not fit becomes G_MAXINT64. */
gboolean flg_tracer_parse_count (FlgSlice text, int decimals, gint64 *count);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (FlgTracerStack, flg_tracer_stack_clear)

G_END_DECLS
