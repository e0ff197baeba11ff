#include "flg-activity.h"

#include <math.h>

#include "flg-weight.h"

/* With fewer samples in a bucket, steady work would look like stripes. */
#define SAMPLES_PER_BUCKET 4
#define MIN_BUCKETS 16

/* A range is rounded to a power of ten that gives it at least so many places to start, and
 * so many inside it. */
#define MIN_STEPS 1000
#define MIN_STEPS_INSIDE 50

#define NANOSECONDS_PER_SECOND 1000000000

static gint64
get_length (const FlgProfile *profile)
{
  return profile->end_time - profile->start_time;
}

/* A track is a thread's lane, or the one after them all for samples of no thread. */
static guint
get_track (const FlgActivity *self, guint sample)
{
  const FlgId *threads = self->threads->profile->samples.thread;

  if (threads == NULL || threads[sample] == FLG_NONE)
    return self->threads->n_lanes;
  return self->threads->lane_of_row[threads[sample]];
}

static guint
get_row (const FlgActivity *self, guint track)
{
  if (self->n_rows == self->n_tracks)
    return track;
  return (guint) ((guint64) track * self->n_rows / self->n_tracks);
}

static void
choose_size (FlgActivity *self, const FlgForest *forest, guint max_rows, guint max_buckets)
{
  const FlgSamples *samples = &forest->profile->samples;
  guint n_lanes = self->threads->n_lanes, most = 0;
  g_autofree guint *counts = g_new0 (guint, n_lanes + 1);

  for (guint sample = 0; sample < samples->n_rows; sample++)
    if (samples->weights[forest->metric_index][sample] != 0)
      counts[get_track (self, sample)]++;
  for (guint track = 0; track <= n_lanes; track++)
    most = MAX (most, counts[track]);

  self->n_tracks = MAX (n_lanes + (counts[n_lanes] > 0), 1);
  self->n_rows = MIN (self->n_tracks, max_rows);
  self->n_buckets = max_buckets;
  if (!forest->metric->spans_time)
    self->n_buckets = MIN (MAX (most / SAMPLES_PER_BUCKET, MIN_BUCKETS), max_buckets);
  self->n_buckets = (guint) MIN (self->n_buckets, get_length (forest->profile));
}

/* Exact, although the length times @bucket may not fit in 64 bits. */
static gint64
get_bucket_start (const FlgActivity *self, guint bucket)
{
  const FlgProfile *profile = self->threads->profile;
  gint64 length = get_length (profile), n = self->n_buckets;

  return profile->start_time + length / n * bucket + length % n * bucket / n;
}

static void
add_weight (FlgActivity *self, guint track, guint bucket, gint64 weight)
{
  FlgActivityCell *cell = &self->cells[get_row (self, track) * self->n_buckets + bucket];

  if (weight > cell->weight / 2)
    cell->lane = track < self->threads->n_lanes ? track : FLG_NONE;
  cell->weight += weight;
  self->largest = MAX (self->largest, cell->weight);
}

static void
add_samples (FlgActivity *self, const FlgForest *forest)
{
  const FlgSamples *samples = &forest->profile->samples;
  guint first = 0;
  g_autofree gint64 *ends = g_new (gint64, self->n_buckets + 1);

  for (guint bucket = 0; bucket <= self->n_buckets; bucket++)
    ends[bucket] = get_bucket_start (self, bucket + 1);

  for (guint sample = 0; sample < samples->n_rows; sample++)
    {
      gint64 time = samples->time[sample], weight;

      if ((samples->idle != NULL && samples->idle[sample])
          || flg_forest_place_sample (forest, sample, &weight) == FLG_NONE)
        continue;
      while (first < self->n_buckets && ends[first] <= time)
        first++;

      for (guint bucket = first; weight > 0 && bucket < self->n_buckets; bucket++)
        {
          gint64 room = ends[bucket] - time;
          gint64 part = forest->metric->spans_time ? MIN (weight, room) : weight;

          add_weight (self, get_track (self, sample), bucket, part);
          time += part;
          weight -= part;
        }
    }
}

static void
mark_chosen (FlgActivity *self, const FlgView *view)
{
  g_autofree guint8 *chosen = flg_lanes_read_choice (self->threads, view);

  self->is_chosen = g_new0 (guint8, self->n_rows);
  for (guint track = 0; track < self->n_tracks; track++)
    self->is_chosen[get_row (self, track)] |=
        track < self->threads->n_lanes ? chosen[track] : view->threads == NULL;
}

static FlgView *
widen_view (const FlgView *narrow)
{
  FlgView *view = flg_view_copy (narrow);

  g_clear_pointer (&view->range, g_free);
  g_clear_pointer (&view->threads, g_free);
  return view;
}

FlgActivity *
flg_activity_new (FlgForest *forest, guint max_rows, guint max_buckets, GCancellable *cancellable,
                  GError **error)
{
  g_autoptr (FlgView) view = widen_view (forest->view);
  g_autoptr (FlgForest) wider = NULL;
  FlgActivity *self;

  g_return_val_if_fail (flg_activity_is_known (forest->profile), NULL);

  wider = flg_forest_views_agree (forest->view, view)
              ? flg_forest_ref (forest)
              : flg_forest_new (forest->profile, view, cancellable, error);
  if (wider == NULL)
    return NULL;

  self = g_atomic_rc_box_new0 (FlgActivity);
  self->view = g_steal_pointer (&view);
  self->threads = flg_lanes_new (wider, FLG_LANE_THREAD);
  choose_size (self, wider, max_rows, max_buckets);
  self->cells = g_new0 (FlgActivityCell, (gsize) self->n_rows * self->n_buckets);
  add_samples (self, wider);
  mark_chosen (self, forest->view);
  return self;
}

FlgActivity *
flg_activity_new_from (FlgActivity *other, const FlgForest *forest)
{
  g_autoptr (FlgView) view = widen_view (forest->view);
  FlgActivity *self;

  if (other->threads->profile != forest->profile || !flg_forest_views_agree (other->view, view))
    return NULL;

  self = g_atomic_rc_box_dup (sizeof *other, other);
  self->view = g_steal_pointer (&view);
  self->threads = flg_lanes_ref (other->threads);
  self->cells = g_memdup2 (other->cells, sizeof *self->cells * self->n_rows * self->n_buckets);
  mark_chosen (self, forest->view);
  return self;
}

FlgId
flg_activity_find_lane (const FlgActivity *self, guint row, guint bucket)
{
  const FlgActivityCell *cell = flg_activity_get_cell (self, row, bucket);
  guint first = (guint) (((guint64) row * self->n_tracks + self->n_rows - 1) / self->n_rows);

  if (cell->weight > 0)
    return cell->lane;
  return first < self->threads->n_lanes ? first : FLG_NONE;
}

FlgActivity *
flg_activity_ref (FlgActivity *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
activity_clear (gpointer data)
{
  FlgActivity *self = data;

  g_free (self->cells);
  g_free (self->is_chosen);
  flg_view_free (self->view);
  flg_lanes_unref (self->threads);
}

void
flg_activity_unref (FlgActivity *self)
{
  g_atomic_rc_box_release_full (self, activity_clear);
}

static double
get_share (const FlgProfile *profile, gint64 time)
{
  time = CLAMP (time, profile->start_time, profile->end_time);
  return (double) (time - profile->start_time) / (double) get_length (profile);
}

FlgSpan
flg_span_from_forest (const FlgForest *forest)
{
  if (!forest->filter.has_range)
    return FLG_SPAN_WHOLE;
  return (FlgSpan){ get_share (forest->profile, forest->filter.from),
                    get_share (forest->profile, forest->filter.to) };
}

static void
append_point (GString *range, const FlgProfile *profile, double share, double width)
{
  gint64 length = get_length (profile), step = 1, n_steps = MIN_STEPS, value;
  FlgMetric scale = { .decimals = 1 };
  const char *unit = "%";
  g_autofree char *number = NULL;

  if (profile->clock == FLG_CLOCK_NANOSECONDS)
    {
      while (length / step >= (gint64) 10 * MIN_STEPS
             && width * (double) length / (double) step >= 10 * MIN_STEPS_INSIDE)
        step *= 10;
      value = llround (share * (double) length / (double) step) * step;
      scale.decimals = length >= NANOSECONDS_PER_SECOND ? 9 : 6;
      unit = length >= NANOSECONDS_PER_SECOND ? "s" : "ms";
    }
  else
    {
      for (; width * (double) n_steps < MIN_STEPS_INSIDE && n_steps < length; n_steps *= 10)
        scale.decimals++;
      value = llround (share * (double) n_steps);
    }
  number = flg_weight_format_exact (&scale, value);
  g_string_append_printf (range, "%s%s", number, unit);
}

char *
flg_span_to_range (FlgSpan span, const FlgProfile *profile)
{
  GString *range;

  if (flg_span_is_whole (span))
    return NULL;

  range = g_string_new (NULL);
  append_point (range, profile, span.from, span.to - span.from);
  g_string_append_c (range, ':');
  /* Rounding must not cut off the last samples. */
  if (span.to < 1)
    append_point (range, profile, span.to, span.to - span.from);
  return g_string_free (range, FALSE);
}
