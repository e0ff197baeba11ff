#include "flg-named-stacks.h"

#include <string.h>

#include "flg-text-batch.h"

typedef struct
{
  guint64 line;
  guint n_shared, end; /* of its names in the batch */
  gint64 weights[FLG_NAMED_STACKS_MAX_WEIGHTS];
} Waiting;

struct _FlgNamedStacks
{
  FlgInput *input;
  FlgBuilder *builder;
  FlgTextBatch names;
  Waiting samples[FLG_TEXT_BATCH_SIZE];
  guint n_samples;
  GArray *path; /* the stack of the last added sample at each depth */
};

FlgNamedStacks *
flg_named_stacks_new (FlgInput *input, FlgBuilder *builder)
{
  FlgNamedStacks *self = g_new0 (FlgNamedStacks, 1);

  self->input = input;
  self->builder = builder;
  self->path = g_array_new (FALSE, FALSE, sizeof (FlgId));
  return self;
}

void
flg_named_stacks_free (FlgNamedStacks *self)
{
  flg_text_batch_clear (&self->names);
  g_array_unref (self->path);
  g_free (self);
}

void
flg_named_stacks_push (FlgNamedStacks *self, FlgSlice name)
{
  flg_text_batch_add (&self->names, name);
}

static FlgId
add_stack (FlgNamedStacks *self, guint depth, guint first, guint end)
{
  FlgId stack = depth > 0 ? g_array_index (self->path, FlgId, depth - 1) : FLG_NONE;

  g_array_set_size (self->path, depth + end - first);
  for (guint i = first; i < end; i++)
    {
      FlgSlice name = self->names.texts[i];
      FlgId frame = self->names.ids[i];

      if (frame == FLG_NONE)
        frame = flg_builder_add_named_frame (self->builder, name.data, (gssize) name.size);
      stack = flg_builder_add_stack (self->builder, stack, frame);
      g_array_index (self->path, FlgId, depth++) = stack;
    }
  return stack != FLG_NONE ? stack : flg_format_add_stand_in (self->builder, FLG_NAME_NO_FRAMES);
}

gboolean
flg_named_stacks_flush (FlgNamedStacks *self, GError **error)
{
  guint n_names = flg_text_batch_close (&self->names);
  FlgSample sample = FLG_SAMPLE_INIT;

  flg_builder_find_named_frames (self->builder, self->names.texts, n_names, self->names.ids);
  for (guint i = 0; i < self->n_samples; i++)
    {
      const Waiting *waiting = &self->samples[i];

      sample.stack = add_stack (self, waiting->n_shared, i > 0 ? waiting[-1].end : 0, waiting->end);
      if (!flg_builder_add_sample (self->builder, &sample, waiting->weights, error))
        {
          flg_input_set_line (self->input, waiting->line);
          return FALSE;
        }
    }
  self->n_samples = 0;
  return TRUE;
}

gboolean
flg_named_stacks_end_sample (FlgNamedStacks *self, guint n_shared,
                             const gint64 weights[FLG_NAMED_STACKS_MAX_WEIGHTS], GError **error)
{
  Waiting *waiting = &self->samples[self->n_samples++];

  *waiting = (Waiting){ flg_input_get_line (self->input), n_shared, self->names.n_texts };
  memcpy (waiting->weights, weights, sizeof waiting->weights);
  return (self->n_samples < G_N_ELEMENTS (self->samples) && !flg_text_batch_is_full (&self->names))
         || flg_named_stacks_flush (self, error);
}
