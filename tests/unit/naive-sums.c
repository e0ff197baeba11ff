/* Tables, merged trees and the time order, from a list of samples. */

#include "naive.h"

/* Adds the dispatch and GC in the hidden C code that a step called. */
static void
add_runtime_costs (const NaiveProfile *self, NaiveSums *sums, const NaiveSample *sample,
                   guint depth)
{
  guint end = depth + 1 < sample->depth ? sample->steps[depth + 1].position : sample->n_recorded;
  FlgFlags innermost = 0;

  for (guint i = sample->steps[depth].position + 1; i < end; i++)
    {
      FlgFlags flags = self->frames[sample->recorded[i]].flags;

      if (!(flags & FLG_FLAG_NATIVE))
        return;
      if (flags != FLG_FLAG_NATIVE)
        innermost = flags & ~FLG_FLAG_NATIVE;
      sums->flags |= innermost;
    }
  if (depth + 1 == sample->depth && innermost != 0)
    *(innermost == FLG_FLAG_GC ? &sums->gc : &sums->dispatch) += sample->weight;
}

/* Adds all but the total. A call counts when it is first put into @calls. */
static void
add_step (const NaiveProfile *self, NaiveSums *sums, const NaiveSample *sample, guint depth,
          GHashTable *calls)
{
  const NaiveStep *step = &sample->steps[depth];

  sums->is_present = TRUE;
  sums->flags |= self->frames[step->frame].flags;
  if (g_hash_table_add (calls, GUINT_TO_POINTER (step->call)))
    sums->count += step->n_calls;
  if (depth + 1 == sample->depth)
    sums->self += sample->weight;
  add_runtime_costs (self, sums, sample, depth);
}

gint64
naive_weigh (GArray *samples)
{
  gint64 weight = 0;

  NAIVE_FOREACH (sample, samples)
    if (sample->depth > 0)
      weight += sample->weight;
  return weight;
}

gint64
naive_weigh_matches (const NaiveProfile *self, GArray *samples, const char *pattern)
{
  gint64 weight = 0;

  NAIVE_FOREACH (sample, samples)
    for (guint i = 0; i < sample->depth; i++)
      if (naive_match (&self->frames[sample->steps[i].frame], pattern))
        {
          weight += sample->weight;
          break;
        }
  return weight;
}

NaiveSums
naive_sum_row (const NaiveProfile *self, GArray *samples, FlgLevel level, guint key)
{
  g_autoptr (GHashTable) calls = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) signatures = g_hash_table_new (g_str_hash, g_str_equal);
  NaiveSums sums = { 0 };

  NAIVE_FOREACH (sample, samples)
    {
      gboolean holds_key = FALSE;

      for (guint i = 0; i < sample->depth; i++)
        {
          const NaiveFrame *frame = &self->frames[sample->steps[i].frame];

          if (frame->keys[level] != key)
            continue;
          holds_key = TRUE;
          add_step (self, &sums, sample, i, calls);
          if (frame->has_signature)
            g_hash_table_add (signatures, (gpointer) frame->name);
        }
      if (holds_key)
        sums.total += sample->weight;
    }
  sums.specializations = g_hash_table_size (signatures);
  return sums;
}

GHashTable *
naive_merge (const NaiveProfile *self, GArray *samples, FlgLevel level)
{
  GHashTable *nodes = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  g_autoptr (GHashTable) calls = g_hash_table_new (NULL, NULL);

  NAIVE_FOREACH (sample, samples)
    {
      g_autoptr (GString) path = g_string_new (NULL);

      for (guint i = 0; i < sample->depth; i++)
        {
          NaiveSums *sums;

          g_string_append_printf (path, "/%u", naive_get_key (self, sample, i, level));
          if (!g_hash_table_contains (nodes, path->str))
            g_hash_table_insert (nodes, g_strdup (path->str), g_new0 (NaiveSums, 1));
          sums = g_hash_table_lookup (nodes, path->str);
          sums->total += sample->weight;
          add_step (self, sums, sample, i, calls);
        }
    }
  return nodes;
}

typedef struct
{
  const NaiveProfile *profile;
  FlgLevel level;
  GArray *boxes;
  GHashTable *calls;
  const NaiveSample *previous; /* NULL if no box can go on */
  guint open[NAIVE_MAX_DEPTH];
  gint64 cursor;
} Layout;

static gboolean
continues (const Layout *self, const NaiveSample *sample, guint depth)
{
  return self->previous != NULL && depth < self->previous->depth
         && sample->steps[depth].call == self->previous->steps[depth].call
         && naive_get_key (self->profile, sample, depth, self->level)
                == naive_get_key (self->profile, self->previous, depth, self->level);
}

static void
draw_sample (Layout *self, const NaiveSample *sample)
{
  for (guint i = 0; i < sample->depth; i++)
    {
      NaiveBox fresh = { i, naive_get_key (self->profile, sample, i, self->level), self->cursor },
               *box;

      if (!continues (self, sample, i))
        {
          self->previous = NULL;
          self->open[i] = self->boxes->len;
          g_array_append_val (self->boxes, fresh);
        }
      box = &g_array_index (self->boxes, NaiveBox, self->open[i]);
      box->width = self->cursor + ABS (sample->weight) - box->start;
      box->sums.total += sample->weight;
      add_step (self->profile, &box->sums, sample, i, self->calls);
    }
  if (sample->depth > 0 || !self->profile->has_calls)
    self->previous = sample;
  self->cursor += ABS (sample->weight);
}

GArray *
naive_lay_out (const NaiveProfile *self, GArray *samples, FlgLevel level, gboolean has_gaps,
               gint64 *extent)
{
  g_autoptr (GHashTable) calls = g_hash_table_new (NULL, NULL);
  Layout layout = { self, level, g_array_new (FALSE, FALSE, sizeof (NaiveBox)), calls };
  gint64 origin = G_MAXINT64;

  NAIVE_FOREACH (sample, samples)
    if (sample->depth > 0 || sample->weight != 0)
      origin = MIN (origin, sample->time);

  *extent = 0;
  for (guint lane = 0; lane <= NAIVE_N_THREADS; lane++)
    {
      layout.previous = NULL;
      layout.cursor = 0;
      NAIVE_FOREACH (sample, samples)
        {
          if (MIN (sample->thread, NAIVE_N_THREADS) != lane
              || (sample->depth == 0 && (!has_gaps || sample->weight == 0)))
            continue;
          if (has_gaps && self->spans_time)
            layout.cursor = MAX (layout.cursor, sample->time - origin);
          draw_sample (&layout, sample);
        }
      *extent = MAX (*extent, layout.cursor);
    }
  return layout.boxes;
}
