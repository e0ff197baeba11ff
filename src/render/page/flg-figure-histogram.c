#include "config.h"

#include <glib/gi18n.h>

#include "flg-caption.h"
#include "flg-figure.h"
#include "flg-histogram-plot.h"
#include "flg-pattern.h"
#include "flg-specialization-report.h"
#include "flg-specialization-text.h"
#include "flg-weight.h"

#define MIN_HEIGHT 120
#define ASPECT 0.38
#define SPACING 6

typedef struct
{
  FlgFigure figure;
  FlgSpecializationReport *report;
  int height;
} Histogram;

static char *
describe_peak (const FlgHistogram *histogram, const FlgMetric *metric)
{
  g_autofree char *count = flg_weight_format_count (histogram->largest);
  g_autofree char *from = NULL;
  g_autofree char *to = NULL;
  guint bin = histogram->first;

  while (histogram->counts[bin] < histogram->largest)
    bin++;
  from = flg_weight_format (metric, flg_histogram_get_bound (bin));
  to = flg_weight_format (metric, flg_histogram_get_bound (bin + 1));
  /* Translators: a count and two weights, such as “12”, “1 ms” and “2 ms” */
  return g_strdup_printf (_ ("The tallest bar holds %s, from %s to %s each."), count, from, to);
}

static gboolean
prepare (FlgFigure *figure, GCancellable *cancellable, GError **error)
{
  Histogram *self = (Histogram *) figure;
  const char *match = figure->options->match;
  g_autofree FlgId *chosen = NULL;
  g_autoptr (FlgTable) table = NULL;
  g_autoptr (GArray) sets = NULL;
  g_autofree char *subject = NULL;
  g_autofree char *cost = NULL;

  if (!figure->tree->profile->has_signatures || figure->tree->metric->kind == FLG_METRIC_LOAD)
    {
      g_set_error_literal (error, FLG_ERROR, FLG_ERROR_USAGE,
                           _ ("A histogram needs signatures, and this file has none"));
      return FALSE;
    }
  chosen = flg_signatures_match (figure->tree->profile, match ? match : ".", cancellable, error);
  if (chosen == NULL)
    return FALSE;

  table = flg_table_new (figure->tree->forest, FLG_LEVEL_SPECIALIZATION);
  sets = flg_signatures_group (table, chosen, 1);
  self->report = flg_specialization_report_new (table, &g_array_index (sets, FlgSignatures, 0));
  if (!self->report->is_timed || self->report->histogram.largest == 0)
    {
      g_set_error_literal (error, FLG_ERROR, FLG_ERROR_USAGE,
                           _ ("No method that matches has a timed signature"));
      return FALSE;
    }

  subject = match != NULL ? flg_pattern_describe (match) : g_strdup (_ ("All methods"));
  cost = flg_specialization_report_describe_cost (self->report);
  figure->caption = g_strjoin (FLG_CAPTION_SEPARATOR, subject, cost, NULL);
  figure->finding = describe_peak (&self->report->histogram, figure->tree->metric);
  return TRUE;
}

static int
fit (FlgFigure *figure, int room)
{
  Histogram *self = (Histogram *) figure;

  self->height = MAX (room == G_MAXINT ? (int) (figure->width * ASPECT) : room, MIN_HEIGHT);
  return self->height;
}

static void
paint (FlgFigure *figure, cairo_t *cr)
{
  Histogram *self = (Histogram *) figure;
  FlgPen *pen = figure->pen;
  int note_y = self->height - pen->line_height;
  double width;

  flg_histogram_paint (cr, pen, &self->report->histogram, figure->tree->metric, figure->width,
                       note_y - SPACING);
  width = flg_pen_set_text (pen, _ ("Specializations, counted by the self weight of each"),
                            figure->width);
  flg_pen_show_text (pen, cr, (figure->width - width) / 2, note_y, pen->palette->dim_text);
}

static void
clear (FlgFigure *figure)
{
  g_clear_pointer (&((Histogram *) figure)->report, flg_specialization_report_unref);
}

const FlgFigureKind flg_figure_histogram = {
  sizeof (Histogram), N_ ("Histogram of specializations"), prepare, fit, paint, clear,
};
