#include "flg-nesting.h"

void
flg_nesting_init (FlgNesting *self, FlgBuilder *builder, FlgId thread, guint metric)
{
  *self = (FlgNesting){ builder, g_array_new (FALSE, FALSE, sizeof (FlgOpenCall)), FLG_SAMPLE_INIT,
                        .metric = metric };
  self->sample.thread = thread;
}

void
flg_nesting_clear (FlgNesting *self)
{
  g_clear_pointer (&self->open, g_array_unref);
}

/* Gives the innermost call the time since the last start or end. */
static void
advance (FlgNesting *self, gint64 time, gboolean even_if_none)
{
  if (self->open->len > 0 && (time > self->sample.time || even_if_none))
    {
      self->sample.stack = flg_nesting_get_innermost (self)->call;
      self->weights[self->metric] = time - self->sample.time;
      flg_builder_add_sample (self->builder, &self->sample, self->weights, NULL);
    }
  self->sample.time = time;
}

void
flg_nesting_open (FlgNesting *self, FlgId frame, gint64 time, gint64 end)
{
  const FlgOpenCall *parent = flg_nesting_get_innermost (self);
  FlgOpenCall call = { parent != NULL ? parent->call : FLG_NONE, frame, end };

  advance (self, time, FALSE);
  call.call = flg_builder_add_call (self->builder, call.call, frame, 1);
  g_array_append_val (self->open, call);
  self->is_leaf = TRUE;
}

void
flg_nesting_close (FlgNesting *self, gint64 time)
{
  advance (self, time, self->is_leaf);
  g_array_set_size (self->open, self->open->len - 1);
  self->is_leaf = FALSE;
}
