/* The builder's metrics and sample columns. */

#include "config.h"

#include <glib/gi18n.h>
#include <string.h>

#include "flg-builder-private.h"

#define ROWS_PER_STEP 256

void
flg_builder_set_clock (FlgBuilder *self, FlgClock clock)
{
  g_return_if_fail (self->samples.n_rows == 0);

  self->profile->clock = clock;
  g_clear_pointer (&self->samples.time, g_array_unref);
  if (clock >= FLG_CLOCK_TICKS)
    self->samples.time = g_array_new (FALSE, FALSE, sizeof (gint64));
}

guint
flg_builder_add_metric (FlgBuilder *self, const FlgMetric *metric)
{
  FlgProfile *profile = self->profile;
  guint index = profile->n_metrics;

  if (index == FLG_MAX_METRICS)
    {
      flg_builder_exceed (self, _ ("there are more metrics than the limit of %d"), FLG_MAX_METRICS);
      return 0;
    }

  profile->metrics[index] = *metric;
  profile->metrics[index].total = 0;
  self->samples.weights[index] = g_array_new (FALSE, TRUE, sizeof (gint64));
  g_array_set_size (self->samples.weights[index], self->samples.stack->len);
  return profile->n_metrics++;
}

void
flg_builder_set_default_metric (FlgBuilder *self, guint metric)
{
  g_return_if_fail (metric < self->profile->n_metrics);

  self->profile->default_metric = metric;
}

void
flg_builder_replace_empty_default (FlgBuilder *self)
{
  FlgProfile *profile = self->profile;
  const FlgMetric *empty = &profile->metrics[profile->default_metric], *chosen = NULL;

  if (self->samples.magnitudes[profile->default_metric] > 0)
    return;
  for (guint i = 0; i < profile->n_metrics; i++)
    if (self->samples.magnitudes[i] > 0
        && (chosen == NULL
            || (chosen->unit != empty->unit && profile->metrics[i].unit == empty->unit)))
      chosen = &profile->metrics[i];
  if (chosen == NULL)
    return;

  profile->default_metric = chosen - profile->metrics;
  flg_builder_warn (self, _ ("The metric “%s” is zero everywhere, so “%s” is the default"),
                    flg_builder_get_string (self, empty->name),
                    flg_builder_get_string (self, chosen->name));
}

static void
exceed_weight (FlgBuilder *self)
{
  flg_builder_exceed (self, _ ("the weights add up to more than the limit of 2^61"));
}

void
flg_builder_raise_decimals (FlgBuilder *self, guint metric, guint decimals)
{
  FlgMetric *description = &self->profile->metrics[metric];
  GArray *weights = self->samples.weights[metric];

  for (; description->decimals < decimals; description->decimals++)
    {
      if (self->samples.magnitudes[metric] > FLG_MAX_WEIGHT / 10)
        {
          exceed_weight (self);
          return;
        }
      self->samples.magnitudes[metric] *= 10;
      description->total *= 10;
      for (guint i = 0; i < self->samples.n_rows; i++)
        g_array_index (weights, gint64, i) *= 10;
    }
}

static void
resize_columns (FlgBuilder *self, guint length)
{
  FlgSampleColumns *columns = &self->samples;
  GArray *arrays[] = {
    columns->stack, columns->time, columns->thread, columns->task, columns->labels, columns->idle,
  };

  for (guint i = 0; i < G_N_ELEMENTS (arrays); i++)
    if (arrays[i] != NULL)
      g_array_set_size (arrays[i], length);
  for (guint i = 0; i < self->profile->n_metrics; i++)
    g_array_set_size (columns->weights[i], length);
}

static inline void
set_optional_id (const FlgSampleColumns *columns, GArray **column, FlgId id)
{
  if (*column == NULL && id == FLG_NONE)
    return;
  if (*column == NULL)
    {
      *column = g_array_new (FALSE, FALSE, sizeof (FlgId));
      flg_id_array_reach (*column, columns->stack->len - 1);
    }
  g_array_index (*column, FlgId, columns->n_rows) = id;
}

static void
append_row (FlgBuilder *self, const FlgSample *sample, const gint64 *weights)
{
  FlgSampleColumns *columns = &self->samples;
  guint row = columns->n_rows;

  if (row == columns->stack->len)
    resize_columns (self, row + ROWS_PER_STEP);

  g_array_index (columns->stack, FlgId, row) = sample->stack;
  for (guint i = 0; i < self->profile->n_metrics; i++)
    g_array_index (columns->weights[i], gint64, row) = weights[i];
  if (columns->time != NULL)
    g_array_index (columns->time, gint64, row) = sample->time;
  set_optional_id (columns, &columns->thread, sample->thread);
  set_optional_id (columns, &columns->task, sample->task);
  set_optional_id (columns, &columns->labels, sample->labels);

  if (sample->idle && columns->idle == NULL)
    columns->idle =
        g_array_set_size (g_array_new (FALSE, TRUE, sizeof (guint8)), columns->stack->len);
  if (columns->idle != NULL)
    g_array_index (columns->idle, guint8, row) = sample->idle != FALSE;

  columns->n_rows++;
  if (row == self->max_rows)
    flg_builder_exceed (self, _ ("there are more samples than the limit of %u"), self->max_rows);
  flg_builder_check_memory (self, row);
}

static gboolean
is_in_range (gint64 value, gint64 limit)
{
  return value >= -limit && value <= limit;
}

static gboolean
count_weights (FlgBuilder *self, const gint64 *weights)
{
  for (guint i = 0; i < self->profile->n_metrics; i++)
    {
      if (!is_in_range (weights[i], FLG_MAX_WEIGHT - self->samples.magnitudes[i]))
        return FALSE;
      self->samples.magnitudes[i] += ABS (weights[i]);
      self->profile->metrics[i].total += weights[i];
    }
  return TRUE;
}

gboolean
flg_builder_add_sample (FlgBuilder *self, const FlgSample *sample, const gint64 *weights,
                        GError **error)
{
  FlgSampleColumns *columns = &self->samples;
  FlgId *row = NULL;

  g_return_val_if_fail (sample->stack < self->depths->len, FALSE);

  if (!count_weights (self, weights))
    exceed_weight (self);
  if (columns->time != NULL && !is_in_range (sample->time, FLG_MAX_WEIGHT))
    flg_builder_exceed (self, _ ("a time is past the limit of 2^61"));
  if (self->error != NULL)
    return flg_builder_check (self, error);

  if (self->profile->clock == FLG_CLOCK_NONE && !sample->idle && sample->thread == FLG_NONE
      && sample->task == FLG_NONE && sample->labels == FLG_NONE)
    row = flg_id_array_reach (columns->row_of_stack, sample->stack);

  if (row != NULL && *row != FLG_NONE)
    {
      for (guint i = 0; i < self->profile->n_metrics; i++)
        g_array_index (columns->weights[i], gint64, *row) += weights[i];
      return TRUE;
    }

  if (row != NULL)
    *row = columns->n_rows;
  append_row (self, sample, weights);
  return flg_builder_check (self, error);
}

static int
compare_times (gconstpointer a, gconstpointer b, gpointer data)
{
  const gint64 *times = data;
  gint64 first = times[*(const FlgId *) a], second = times[*(const FlgId *) b];

  return (first > second) - (first < second);
}

/* Returns the rows by time, ties as they came; NULL if they are so already. */
static GArray *
find_time_order (GArray *column)
{
  gint64 *times = (gint64 *) (gpointer) column->data;
  GArray *order;
  guint n_sorted = 1;

  while (n_sorted < column->len && times[n_sorted - 1] <= times[n_sorted])
    n_sorted++;
  if (n_sorted >= column->len)
    return NULL;

  order = g_array_sized_new (FALSE, FALSE, sizeof (FlgId), column->len);
  for (FlgId row = 0; row < column->len; row++)
    g_array_append_val (order, row);
  g_array_sort_with_data (order, compare_times, times);
  return order;
}

static gpointer
take_column (GArray **column, const GArray *order)
{
  g_autoptr (GArray) rows = g_steal_pointer (column);
  gsize size;
  char *sorted;

  if (rows == NULL)
    return NULL;
  if (order == NULL)
    return g_array_steal (rows, NULL);

  size = g_array_get_element_size (rows);
  sorted = g_malloc_n (rows->len, size);
  for (gsize i = 0; i < rows->len; i++)
    memcpy (sorted + i * size, rows->data + g_array_index (order, FlgId, i) * size, size);
  return sorted;
}

void
flg_builder_finish_samples (FlgBuilder *self)
{
  FlgSampleColumns *columns = &self->samples;
  FlgSamples *samples = &self->profile->samples;
  g_autoptr (GArray) order = NULL;

  resize_columns (self, columns->n_rows);
  if (columns->time != NULL)
    order = find_time_order (columns->time);
  samples->n_rows = columns->n_rows;
  samples->stack = take_column (&columns->stack, order);
  samples->time = take_column (&columns->time, order);
  samples->thread = take_column (&columns->thread, order);
  samples->task = take_column (&columns->task, order);
  samples->labels = take_column (&columns->labels, order);
  samples->idle = take_column (&columns->idle, order);
  for (guint i = 0; i < self->profile->n_metrics; i++)
    samples->weights[i] = take_column (&columns->weights[i], order);
}

void
flg_builder_clear_samples (FlgBuilder *self)
{
  FlgSampleColumns *columns = &self->samples;
  GArray **arrays[] = {
    &columns->stack,  &columns->time, &columns->thread,       &columns->task,
    &columns->labels, &columns->idle, &columns->row_of_stack,
  };

  for (guint i = 0; i < G_N_ELEMENTS (arrays); i++)
    g_clear_pointer (arrays[i], g_array_unref);
  for (guint i = 0; i < FLG_MAX_METRICS; i++)
    g_clear_pointer (&columns->weights[i], g_array_unref);
}
