/* The view on a plain list of samples. A transform drops a sample by leaving it no frames. */

#include <stdlib.h>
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
keep_frames (const NaiveProfile *self, NaiveSample *sample, const char *pattern, gboolean matching)
{
  guint n_kept = 0;

  for (guint i = 0; i < sample->depth; i++)
    if (naive_match (&self->frames[sample->steps[i].frame], pattern) == matching)
      sample->steps[n_kept++] = sample->steps[i];
  sample->depth = n_kept;
}

static void
hide (const NaiveProfile *self, NaiveSample *sample, const char *pattern)
{
  keep_frames (self, sample, pattern, FALSE);
}

/* Returns the depth of the outermost match, or that of the sample. */
static guint
find (const NaiveProfile *self, const NaiveSample *sample, const char *pattern)
{
  guint depth = 0;

  while (depth < sample->depth && !naive_match (&self->frames[sample->steps[depth].frame], pattern))
    depth++;
  return depth;
}

static void
root_at (const NaiveProfile *self, NaiveSample *sample, const char *pattern)
{
  guint first = find (self, sample, pattern);

  if (first == sample->depth)
    return;
  sample->depth -= first;
  memmove (sample->steps, sample->steps + first, sample->depth * sizeof (NaiveStep));
}

static void
collapse (const NaiveProfile *self, NaiveSample *sample, FlgLevel level, gboolean only_direct)
{
  guint n_kept = 0;

  for (guint i = 0; i < sample->depth; i++)
    {
      guint earlier = only_direct && n_kept > 0 ? n_kept - 1 : 0;

      while (earlier < n_kept
             && naive_get_key (self, sample, earlier, level)
                    != naive_get_key (self, sample, i, level))
        earlier++;
      if (earlier == n_kept)
        sample->steps[n_kept] = sample->steps[i];
      n_kept = earlier + 1;
    }
  sample->depth = n_kept;
}

/* What all samples weigh whose first @depth frames equal those of @sample. */
static gint64
weigh_prefix (const NaiveProfile *self, GArray *samples, const NaiveSample *sample, guint depth,
              FlgLevel level)
{
  gint64 weight = 0;

  NAIVE_FOREACH (other, samples)
    {
      gboolean shares = other->depth >= MAX (depth, 1);

      for (guint i = 0; shares && i < depth; i++)
        shares = naive_get_key (self, other, i, level) == naive_get_key (self, sample, i, level);
      weight += shares ? ABS (other->weight) : 0;
    }
  return weight;
}

static void
fold_light (const NaiveProfile *self, GArray *samples, const char *text, FlgLevel level)
{
  g_autoptr (GArray) before = g_array_copy (samples);
  gint64 least = strtol (text, NULL, 10);
  gint64 whole = g_str_has_suffix (text, "%") ? weigh_prefix (self, before, NULL, 0, level) : 100;

  NAIVE_FOREACH (sample, samples)
    while (sample->depth > 1
           && 100 * weigh_prefix (self, before, sample, sample->depth, level) < least * whole)
      sample->depth--;
}

static void
apply_preset (const NaiveProfile *self, NaiveSample *sample, FlgLevel level)
{
  NaiveSample before = *sample;

  hide (self, sample, "f1");
  hide (self, sample, "f2");
  collapse (self, sample, level, FALSE);
  if (sample->depth == 0 && before.depth > 0)
    sample->steps[sample->depth++] = before.steps[before.depth - 1];
}

static void
transform_sample (const NaiveProfile *self, NaiveSample *sample, const FlgTransform *transform,
                  FlgLevel level)
{
  const char *argument = transform->argument;

  switch (transform->kind)
    {
    case FLG_TRANSFORM_HIDE:
    case FLG_TRANSFORM_SHOW:
      keep_frames (self, sample, argument, transform->kind == FLG_TRANSFORM_SHOW);
      break;
    case FLG_TRANSFORM_FOCUS:
    case FLG_TRANSFORM_IGNORE:
      if ((find (self, sample, argument) < sample->depth)
          == (transform->kind == FLG_TRANSFORM_IGNORE))
        sample->depth = 0;
      break;
    case FLG_TRANSFORM_ROOT_AT:
      root_at (self, sample, argument);
      break;
    case FLG_TRANSFORM_COLLAPSE:
      collapse (self, sample, level, g_str_equal (argument, "direct"));
      break;
    default:
      apply_preset (self, sample, level);
    }
}

/* Threads are one digit each, and a range is `FROMns:TOns`. */
static gboolean
passes_filter (const NaiveProfile *self, const FlgView *view, NaiveSample *sample)
{
  gint64 origin = g_array_index (self->samples, NaiveSample, 0).time;
  gint64 from, to, inside = 0;

  if (view->threads != NULL
      && (sample->thread == FLG_NONE || strchr (view->threads, '0' + (int) sample->thread) == NULL))
    return FALSE;
  if (view->range == NULL)
    return TRUE;

  from = origin + strtol (view->range, NULL, 10);
  to = origin + strtol (strchr (view->range, ':') + 1, NULL, 10);
  if (!self->spans_time || sample->weight <= 0)
    return from <= sample->time && sample->time < to;

  for (gint64 time = sample->time; time < sample->time + sample->weight; time++)
    inside += from <= time && time < to;
  sample->weight = inside;
  return inside > 0;
}

static gboolean
hides (const FlgView *view, int visibility)
{
  return visibility == FLG_AUTO ? !view->raw : visibility == FLG_HIDE;
}

GArray *
naive_apply_view (const NaiveProfile *self, const FlgView *view)
{
  GArray *samples = g_array_new (FALSE, FALSE, sizeof (NaiveSample));

  NAIVE_FOREACH (recorded, self->samples)
    {
      NaiveSample sample = *recorded;

      if ((sample.weight != 0 || self->has_calls) && passes_filter (self, view, &sample))
        g_array_append_val (samples, sample);
    }

  NAIVE_FOREACH (sample, samples)
    {
      if (sample->idle && hides (view, view->idle))
        sample->depth = 0;
      if (hides (view, view->native))
        hide (self, sample, "@flag=native");
      if (!view->raw)
        hide (self, sample, "@flag=root");
    }

  for (guint i = 0; i < view->transforms->len; i++)
    {
      const FlgTransform *transform = &g_array_index (view->transforms, FlgTransform, i);

      if (transform->kind == FLG_TRANSFORM_MIN)
        fold_light (self, samples, transform->argument, view->level);
      else
        NAIVE_FOREACH (sample, samples)
          transform_sample (self, sample, transform, view->level);
    }
  return samples;
}
