/* Each transform changes one sample, and drops it by leaving it no frames. */

#include <string.h>

#include "naive.h"

gboolean
naive_match (const NaiveFrame *frame, const char *pattern)
{
  if (g_str_has_prefix (pattern, "@flag="))
    return (frame->flags & 1 << flg_names_find (flg_flag_names, pattern + strlen ("@flag="))) != 0;
  return strstr (frame->name, pattern) != NULL;
}

static void
hide (const NaiveProfile *self, NaiveSample *sample, const char *pattern)
{
  guint n_kept = 0;

  for (guint i = 0; i < sample->depth; i++)
    if (!naive_match (&self->frames[sample->steps[i].frame], pattern))
      sample->steps[n_kept++] = sample->steps[i];
  sample->depth = n_kept;
}

static void (*const transforms[]) (const NaiveProfile *, NaiveSample *, const char *) = {
  [FLG_TRANSFORM_HIDE] = hide,
};

static gboolean
hides (const FlgView *view, int visibility)
{
  return visibility == FLG_AUTO ? !view->raw : visibility == FLG_HIDE;
}

GArray *
naive_apply_view (const NaiveProfile *self, const FlgView *view)
{
  GArray *samples = g_array_new (FALSE, FALSE, sizeof (NaiveSample));

  NAIVE_FOREACH (sample, self->samples)
    if (sample->weight != 0 || self->has_calls)
      g_array_append_vals (samples, sample, 1);

  NAIVE_FOREACH (sample, samples)
    {
      if (sample->idle && hides (view, view->idle))
        sample->depth = 0;
      if (hides (view, view->native))
        hide (self, sample, "@flag=native");
      if (!view->raw)
        hide (self, sample, "@flag=root");
      for (guint i = 0; i < view->transforms->len; i++)
        {
          const FlgTransform *transform = &g_array_index (view->transforms, FlgTransform, i);

          transforms[transform->kind](self, sample, transform->argument);
        }
    }
  return samples;
}
