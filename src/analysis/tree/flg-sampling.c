#include "flg-sampling.h"

#define MAX_STEPS 10000

/* A short pause has at most so many intervals, and the recording has room for so many of it. */
#define MAX_PAUSE_INTERVALS 50
#define MIN_PAUSES 20

static int
compare_steps (gconstpointer a, gconstpointer b)
{
  gint64 x = *(const gint64 *) a, y = *(const gint64 *) b;

  return (x > y) - (x < y);
}

gint64
flg_sampling_estimate_interval (const FlgForest *forest, FlgLaneKind kind)
{
  const FlgProfile *profile = forest->profile;
  const FlgSamples *samples = &profile->samples;
  const FlgId *column = kind == FLG_LANE_TASK ? samples->task : samples->thread;
  guint n_rows = kind == FLG_LANE_TASK ? profile->n_tasks : profile->n_threads;
  g_autofree FlgId *previous = flg_ids_new (n_rows + 1);
  g_autoptr (GArray) steps = g_array_new (FALSE, FALSE, sizeof (gint64));

  for (guint sample = 0; sample < samples->n_rows && steps->len < MAX_STEPS; sample++)
    {
      FlgId *last = &previous[column != NULL ? MIN (column[sample], n_rows) : n_rows];
      gint64 step = *last != FLG_NONE ? samples->time[sample] - samples->time[*last] : 0;

      if (samples->weights[forest->metric_index][sample] == 0)
        continue;
      if (step > 0)
        g_array_append_val (steps, step);
      *last = sample;
    }
  if (steps->len == 0)
    return MAX (1, (profile->end_time - profile->start_time) / MAX (samples->n_rows, 1));

  /* Below the median, since pauses lengthen steps and nothing shortens them much. */
  g_array_sort (steps, compare_steps);
  return g_array_index (steps, gint64, steps->len / 3);
}

gint64
flg_sampling_get_longest_pause (const FlgProfile *profile, gint64 interval)
{
  gint64 most = (profile->end_time - profile->start_time) / MIN_PAUSES;

  return interval < most / MAX_PAUSE_INTERVALS ? interval * MAX_PAUSE_INTERVALS : most;
}

/* A weight that is a time says better than any estimate what its sample stands for. */
static gint64
get_period (const FlgForest *forest, gint64 interval, guint sample)
{
  gint64 weight = forest->profile->samples.weights[forest->metric_index][sample];
  gboolean is_time = forest->profile->clock == FLG_CLOCK_NANOSECONDS
                     && forest->metric->unit == FLG_UNIT_NANOSECONDS
                     && forest->metric->decimals == 0;

  return is_time ? ABS (weight) : interval;
}

gint64
flg_sampling_measure (const FlgForest *forest, gint64 interval, const FlgId *samples,
                      guint n_samples, guint index)
{
  const FlgSamples *columns = &forest->profile->samples;
  guint sample = samples != NULL ? samples[index] : index;
  gint64 time = columns->time[sample], period = get_period (forest, interval, sample);
  gint64 length = MIN (period, MAX (forest->profile->end_time - time, interval));

  while (++index < n_samples)
    {
      guint next = samples != NULL ? samples[index] : index;
      gint64 step = columns->time[next] - time;

      if (columns->weights[forest->metric_index][next] == 0)
        continue;
      /* Timers are late now and then, but a step of two periods has missed a sample. */
      length = step - period < get_period (forest, interval, next) ? step : period;
      break;
    }
  return forest->filter.has_range ? MIN (length, forest->filter.to - time) : length;
}
