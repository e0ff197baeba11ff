/* The format demands an interval. Converters from perf write 1 ms whatever the rate was, and so
 * does samply for an event that is no clock. Only the samples themselves can tell. */

#include "config.h"

#include <glib/gi18n.h>

#include "flg-firefox-file.h"
#include "flg-weight.h"

#define PLACEHOLDER FLG_FIREFOX_ONE

/* Fewer gaps than this are no evidence. */
#define MIN_GAPS 8

/* A long thread is judged by this many, spread over its length. */
#define MAX_THREAD_GAPS 4096

/* In nanoseconds: perf's clocks tick no faster. */
#define MIN_INTERVAL 10000

static inline gboolean
is_time (gint64 cell)
{
  return cell >= -FLG_MAX_WEIGHT && cell <= FLG_MAX_WEIGHT;
}

static inline gboolean
is_single (const FlgFirefoxTables *thread, guint row)
{
  gint64 weight = flg_firefox_get_cell (thread, FLG_FIREFOX_SAMPLE_WEIGHT, row);

  return weight == FLG_FIREFOX_NULL || weight == FLG_FIREFOX_ONE;
}

/* Returns the time since the sample before, or a negative number if that tells nothing. */
static inline gint64
get_gap (const FlgFirefoxTables *thread, guint row)
{
  gint64 time = flg_firefox_get_cell (thread, FLG_FIREFOX_SAMPLE_TIME, row);
  gint64 previous = flg_firefox_get_cell (thread, FLG_FIREFOX_SAMPLE_TIME, row - 1);
  gint64 delta = flg_firefox_get_cell (thread, FLG_FIREFOX_SAMPLE_TIME_DELTA, row);

  if (thread->weight != FLG_FIREFOX_WEIGHT_SAMPLES || !is_single (thread, row)
      || !is_single (thread, row - 1))
    return -1;
  if (is_time (time) && is_time (previous))
    return time - previous;
  return is_time (delta) ? delta : -1;
}

typedef struct
{
  guint64 n_gaps, n_short, n_fitting;
} Survey;

/* Also appends the gaps to @gaps, if that is not NULL. */
static Survey
survey_gaps (const FlgFirefoxFile *file, GArray *gaps)
{
  Survey survey = { 0 };

  for (guint i = 0; i < file->threads->len; i++)
    {
      const FlgFirefoxTables *thread = file->threads->pdata[i];
      guint n_rows = flg_firefox_count_rows (thread, FLG_FIREFOX_SAMPLE_STACK);

      for (guint row = 1; row < n_rows; row += 1 + n_rows / MAX_THREAD_GAPS)
        {
          gint64 gap = get_gap (thread, row);

          if (gap <= 0)
            continue;
          survey.n_gaps++;
          survey.n_short += gap < PLACEHOLDER - PLACEHOLDER / 10;
          survey.n_fitting += ABS (gap - PLACEHOLDER) <= PLACEHOLDER / 10;
          if (gaps != NULL)
            g_array_append_val (gaps, gap);
        }
    }
  return survey;
}

static int
compare_gaps (gconstpointer a, gconstpointer b)
{
  gint64 first = *(const gint64 *) a, second = *(const gint64 *) b;

  return (first > second) - (first < second);
}

/* A thread that sleeps makes longer gaps, so the interval is the middle of the largest group of
 * gaps that are alike. Returns 0 if no group holds a third of them. */
static gint64
measure_interval (const FlgFirefoxFile *file)
{
  g_autoptr (GArray) array = g_array_new (FALSE, FALSE, sizeof (gint64));
  guint n_alike = 0;
  gint64 interval = 0;
  const gint64 *gaps;

  survey_gaps (file, array);
  g_array_sort (array, compare_gaps);
  gaps = (const gint64 *) array->data;
  for (guint first = 0, last = 0; last < array->len; last++)
    {
      while (gaps[last] - gaps[first] > gaps[first] / 5)
        first++;
      if (last - first + 1 > n_alike)
        {
          n_alike = last - first + 1;
          interval = gaps[first + n_alike / 2];
        }
    }
  return n_alike >= MAX (array->len / 3, MIN_GAPS / 2) && interval >= MIN_INTERVAL ? interval : 0;
}

typedef enum
{
  PERIOD_UNKNOWN,
  PERIOD_OF_CLOCK,
  PERIOD_OF_EVENT,
} Period;

/* samply stores the period of a sample as if it were CPU time. One that never varies and is not
 * 1,000 microseconds is a number of events. */
static Period
find_period (const FlgFirefoxFile *file)
{
  gint64 period = FLG_FIREFOX_NULL;

  for (guint i = 0; i < file->threads->len; i++)
    {
      const FlgFirefoxTables *thread = file->threads->pdata[i];

      for (guint row = 0; row < flg_firefox_count_rows (thread, FLG_FIREFOX_SAMPLE_CPU_DELTA);
           row++)
        {
          gint64 cell = flg_firefox_get_cell (thread, FLG_FIREFOX_SAMPLE_CPU_DELTA, row);

          if (period == FLG_FIREFOX_NULL)
            period = cell;
          else if (cell != FLG_FIREFOX_NULL && cell != period)
            return PERIOD_OF_CLOCK;
        }
    }
  if (period == FLG_FIREFOX_NULL)
    return PERIOD_UNKNOWN;
  return period == (gint64) 1000 * FLG_FIREFOX_ONE ? PERIOD_OF_CLOCK : PERIOD_OF_EVENT;
}

static gboolean
may_be_placeholder (const FlgFirefoxFile *file)
{
  gboolean is_stated = FALSE;

  for (guint i = 0; i < file->processes->len; i++)
    {
      const FlgFirefoxProcess *process = file->processes->pdata[i];

      if (process->interval > 0 && process->interval != PLACEHOLDER)
        return FALSE;
      is_stated |= process->interval > 0;
    }
  return is_stated && !file->is_from_firefox;
}

static gint64
find_interval (const FlgFirefoxFile *file)
{
  Survey survey = survey_gaps (file, NULL);
  Period period;

  if (survey.n_gaps < MIN_GAPS || survey.n_fitting >= survey.n_gaps / 4)
    return PLACEHOLDER;

  period = find_period (file);
  if (period == PERIOD_UNKNOWN)
    return measure_interval (file);
  return period == PERIOD_OF_CLOCK && survey.n_short < survey.n_gaps / 2 ? PLACEHOLDER : 0;
}

void
flg_firefox_correct_interval (FlgFirefoxFile *self, FlgBuilder *builder)
{
  gint64 interval = may_be_placeholder (self) ? find_interval (self) : PLACEHOLDER;
  g_autofree char *text = NULL;

  if (interval == PLACEHOLDER)
    return;
  for (guint i = 0; i < self->processes->len; i++)
    ((FlgFirefoxProcess *) self->processes->pdata[i])->interval = interval;

  text = flg_weight_format (&(FlgMetric){ .unit = FLG_UNIT_NANOSECONDS }, interval);
  if (interval > 0)
    flg_builder_warn (builder,
                      _ ("The file states an interval of 1 ms, but its samples are %s apart, so "
                         "each counts as that long"),
                      text);
  else
    flg_builder_warn (builder, _ ("The file states an interval of 1 ms, but its samples follow no "
                                  "clock, so they are counted and not timed"));
}
