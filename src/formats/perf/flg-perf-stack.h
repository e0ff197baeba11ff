/* Turns the frame lines of one perf sample after another into stacks. */

#pragma once

#include "flg-format.h"

G_BEGIN_DECLS

typedef struct _FlgPerfStack FlgPerfStack;

FlgPerfStack *flg_perf_stack_new (FlgBuilder *builder);
void flg_perf_stack_free (FlgPerfStack *self);

/* Frames come leaf first, each perhaps followed by its place. These fail on other lines. */
gboolean flg_perf_stack_add_frame (FlgPerfStack *self, FlgSlice line);
gboolean flg_perf_stack_add_place (FlgPerfStack *self, FlgSlice line);

guint flg_perf_stack_get_depth (const FlgPerfStack *self);

/* Returns the builder's stack for the frames so far, and starts anew. */
FlgId flg_perf_stack_finish (FlgPerfStack *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FlgPerfStack, flg_perf_stack_free)

G_END_DECLS
