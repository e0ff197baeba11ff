/* Makes each profile of a speedscope file a thread, and each unit a metric. */

#include "config.h"

#include <glib/gi18n.h>

#include "flg-nesting.h"
#include "flg-speedscope.h"

#define N_UNITS (FLG_UNIT_BYTES + 1)
#define MAX_DECIMALS 6

typedef struct
{
  FlgSpeedscope *file;
  FlgId *stack_of_early;
  guint metrics[N_UNITS];
  int decimals[N_UNITS];
} Build;

static inline const FlgSpeedscopeProfile *
get_profile (const FlgSpeedscope *file, guint index)
{
  return &g_array_index (file->profiles, FlgSpeedscopeProfile, index);
}

static gboolean
is_empty (const FlgSpeedscopeProfile *profile)
{
  return profile->stacks->len == 0 && profile->events->len == 0;
}

static int
count_decimals (const FlgSpeedscopeProfile *profile)
{
  int exponent = 0;

  for (guint i = 0; i < profile->weights->len; i++)
    exponent = MIN (exponent, g_array_index (profile->weights, FlgDecimal, i).exponent);
  for (guint i = 0; i < profile->events->len; i++)
    exponent = MIN (exponent, g_array_index (profile->events, FlgSpeedscopeEvent, i).at.exponent);
  return -exponent;
}

/* Only events have times. */
static gboolean
has_times (const FlgSpeedscope *file)
{
  for (guint i = 0; i < file->profiles->len; i++)
    {
      const FlgSpeedscopeProfile *profile = get_profile (file, i);

      if (profile->stacks->len > 0
          || (!is_empty (profile) && profile->unit != FLG_UNIT_NANOSECONDS))
        return FALSE;
    }
  return TRUE;
}

static void
add_metric (Build *self, FlgUnit unit, const char *name, gboolean spans_time)
{
  FlgBuilder *builder = self->file->builder;
  FlgMetric metric = { .unit = unit, .spans_time = spans_time, .counts_calls = TRUE };
  gboolean is_used = FALSE;
  int decimals = 0;

  for (guint i = 0; i < self->file->profiles->len; i++)
    {
      const FlgSpeedscopeProfile *profile = get_profile (self->file, i);

      if (profile->unit != unit || is_empty (profile))
        continue;
      is_used = TRUE;
      metric.counts_calls &= profile->events->len > 0;
      if (unit != FLG_UNIT_NANOSECONDS)
        decimals = MAX (count_decimals (profile), decimals);
    }
  if (!is_used)
    return;

  if (decimals > MAX_DECIMALS)
    flg_builder_warn (builder, _ ("Rounded the metric “%s” to %d decimals"), name, MAX_DECIMALS);
  metric.name = flg_builder_add_string (builder, name, -1);
  metric.decimals = self->decimals[unit] = MIN (decimals, MAX_DECIMALS);
  self->metrics[unit] = flg_builder_add_metric (builder, &metric);
}

static gboolean
find_frame (const FlgSpeedscope *file, guint32 index, FlgId *frame, GError **error)
{
  if (index >= file->frames->len)
    return flg_fail (error, FLG_ERROR_INVALID, _ ("there is no frame %lld"), (long long) index);
  *frame = g_array_index (file->frames, FlgId, index);
  return TRUE;
}

static gboolean
add_early_stacks (Build *self, GError **error)
{
  const GArray *early = self->file->early_stacks.records;

  self->stack_of_early = g_new (FlgId, early->len);
  for (guint i = 0; i < early->len; i++)
    {
      FlgStack stack = g_array_index (early, FlgStack, i);

      if (!find_frame (self->file, stack.frame, &stack.frame, error))
        return FALSE;
      if (stack.parent != FLG_NONE)
        stack.parent = self->stack_of_early[stack.parent];
      self->stack_of_early[i] =
          flg_builder_add_stack (self->file->builder, stack.parent, stack.frame);
    }
  return TRUE;
}

static gint64
scale (const Build *self, const FlgSpeedscopeProfile *profile, FlgDecimal value)
{
  return flg_decimal_scale (value, profile->decimals + self->decimals[profile->unit]);
}

static gboolean
add_samples (Build *self, const FlgSpeedscopeProfile *profile, FlgId thread, GError **error)
{
  FlgSample sample = FLG_SAMPLE_INIT;
  gint64 weights[N_UNITS] = { 0 };

  sample.thread = thread;
  for (guint i = 0; i < profile->stacks->len; i++)
    {
      sample.stack = g_array_index (profile->stacks, FlgId, i);
      if (sample.stack == FLG_NONE)
        sample.stack = flg_format_add_stand_in (self->file->builder, FLG_NAME_NO_FRAMES);
      else if (self->file->samples_are_early)
        sample.stack = self->stack_of_early[sample.stack];

      weights[self->metrics[profile->unit]] =
          scale (self, profile, g_array_index (profile->weights, FlgDecimal, i));
      if (!flg_builder_add_sample (self->file->builder, &sample, weights, error))
        return FALSE;
    }
  return TRUE;
}

/* Returns what is wrong with the event, or NULL. */
static const char *
add_event (FlgNesting *nesting, gboolean opens, FlgId frame, gint64 time, gint64 previous)
{
  const FlgOpenCall *innermost = flg_nesting_get_innermost (nesting);

  if (ABS (time) > FLG_MAX_WEIGHT)
    return _ ("a time is past the limit of 2^61");
  if (time < previous)
    return _ ("it is earlier than the event before it");

  if (opens)
    flg_nesting_open (nesting, frame, time, 0);
  else if (innermost != NULL && innermost->frame == frame)
    flg_nesting_close (nesting, time);
  else
    return _ ("it closes a frame that is not the innermost open one");
  return NULL;
}

static void
close_the_rest (FlgBuilder *builder, FlgNesting *nesting, guint number, gint64 end)
{
  guint count = 0;

  for (; flg_nesting_get_innermost (nesting) != NULL; count++)
    flg_nesting_close (nesting, end);
  if (count > 0)
    flg_builder_warn (builder,
                      ngettext ("%u frame is never closed, and lasts to the end of profile %u",
                                "%u frames are never closed, and last to the end of profile %u",
                                count),
                      count, number);
}

static gboolean
add_events (Build *self, guint index, FlgId thread, GError **error)
{
  const FlgSpeedscopeProfile *profile = get_profile (self->file, index);
  g_auto (FlgNesting) nesting = { 0 };
  gint64 now = -FLG_MAX_WEIGHT, end = scale (self, profile, profile->end);

  flg_nesting_init (&nesting, self->file->builder, thread, self->metrics[profile->unit]);
  for (guint i = 0; i < profile->events->len; i++)
    {
      const FlgSpeedscopeEvent *event = &g_array_index (profile->events, FlgSpeedscopeEvent, i);
      gint64 time = scale (self, profile, event->at);
      FlgId frame = FLG_NONE;
      const char *fault;

      if (!find_frame (self->file, event->frame, &frame, error))
        return FALSE;
      fault = add_event (&nesting, event->opens, frame, time, now);
      if (fault != NULL)
        return flg_fail (error, FLG_ERROR_INVALID, _ ("event %u of profile %u: %s"), i + 1,
                         index + 1, fault);
      now = time;
    }
  close_the_rest (self->file->builder, &nesting, index + 1, CLAMP (end, now, FLG_MAX_WEIGHT));
  return flg_builder_check (self->file->builder, error);
}

static gboolean
add_profile (Build *self, guint index, GError **error)
{
  const FlgSpeedscopeProfile *profile = get_profile (self->file, index);
  FlgBuilder *builder = self->file->builder;
  g_autofree char *id = g_strdup_printf ("%u", index + 1);
  FlgId thread =
      flg_builder_add_thread (builder, flg_builder_add_string (builder, id, -1), profile->name);

  return add_samples (self, profile, thread, error) && add_events (self, index, thread, error);
}

gboolean
flg_speedscope_build (FlgSpeedscope *file, GError **error)
{
  Build self = { file };
  gboolean is_timed = has_times (file), ok;

  flg_builder_set_clock (file->builder, is_timed ? FLG_CLOCK_NANOSECONDS : FLG_CLOCK_ORDER);
  add_metric (&self, FLG_UNIT_NANOSECONDS, "time", is_timed);
  add_metric (&self, FLG_UNIT_BYTES, "bytes", FALSE);
  add_metric (&self, FLG_UNIT_COUNT, "weight", FALSE);

  ok = add_early_stacks (&self, error);
  for (guint i = 0; ok && i < file->profiles->len; i++)
    ok = add_profile (&self, i, error);
  flg_builder_replace_empty_default (file->builder);
  g_free (self.stack_of_early);
  return ok;
}
