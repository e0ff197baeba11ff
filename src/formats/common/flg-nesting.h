/* Turns the starts and ends of one thread's calls, in time order, into calls and samples. */

#pragma once

#include "flg-builder.h"

G_BEGIN_DECLS

typedef struct
{
  FlgId call;
  FlgId frame;
  gint64 end; /* the caller's to use */
} FlgOpenCall;

typedef struct
{
  /*< private >*/
  FlgBuilder *builder;
  GArray *open;
  FlgSample sample;
  gboolean is_leaf;
  guint metric;
  gint64 weights[FLG_MAX_METRICS];
} FlgNesting;

void flg_nesting_init (FlgNesting *self, FlgBuilder *builder, FlgId thread, guint metric);
void flg_nesting_clear (FlgNesting *self);

/* Times lie within FLG_MAX_WEIGHT of 0. flg_builder_check() reports a limit that was passed. */
void flg_nesting_open (FlgNesting *self, FlgId frame, gint64 time, gint64 end);
void flg_nesting_close (FlgNesting *self, gint64 time);

/* Returns NULL if no call is open. */
static inline const FlgOpenCall *
flg_nesting_get_innermost (const FlgNesting *self)
{
  return self->open->len > 0 ? &g_array_index (self->open, FlgOpenCall, self->open->len - 1) : NULL;
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (FlgNesting, flg_nesting_clear)

G_END_DECLS
