#include "config.h"

#include <glib/gi18n.h>

#include "flg-caption.h"
#include "flg-figure.h"
#include "flg-label.h"
#include "flg-scatter.h"
#include "flg-weight.h"

#define MIN_HEIGHT 260
#define ASPECT 0.62

typedef struct
{
  FlgFigure figure;
  FlgRunVsInference *costs;
  FlgScatter *scatter;
} Scatter;

static char *
describe_times (const FlgRunVsInference *costs, const gint64 times[FLG_N_TIME_KINDS])
{
  g_autofree char *run = flg_weight_format (costs->metrics[FLG_TIME_RUN], times[FLG_TIME_RUN]);
  g_autofree char *inference =
      flg_weight_format (costs->metrics[FLG_TIME_INFERENCE], times[FLG_TIME_INFERENCE]);

  /* Translators: two times */
  return g_strdup_printf (_ ("%s to run and %s to infer"), run, inference);
}

static char *
describe_costliest (const FlgRunVsInference *costs)
{
  g_autofree char *times = describe_times (costs, costs->rows[0].self);

  /* Translators: a name, and “1 ms to run and 2 ms to infer” */
  return g_strdup_printf (
      _ ("The costliest is %s, with %s."),
      flg_label_get_short (costs->profile, costs->rows[0].frame, FLG_LEVEL_METHOD), times);
}

static gboolean
prepare (FlgFigure *figure, GCancellable *cancellable, GError **error)
{
  Scatter *self = (Scatter *) figure;
  g_autofree char *count = NULL;
  g_autofree char *methods = NULL;
  g_autofree char *times = NULL;

  if (!flg_run_vs_inference_is_known (figure->tree->profile))
    {
      g_set_error_literal (error, FLG_ERROR, FLG_ERROR_USAGE,
                           _ ("A scatter plot needs a recording of both inference and run time"));
      return FALSE;
    }
  self->costs =
      flg_run_vs_inference_new (figure->tree->profile, figure->tree->view, cancellable, error);
  if (self->costs == NULL)
    return FALSE;
  if (self->costs->n_rows == 0)
    {
      g_set_error_literal (error, FLG_ERROR, FLG_ERROR_USAGE,
                           _ ("Nothing in this view has any weight"));
      return FALSE;
    }

  count = flg_weight_format_count (self->costs->n_rows);
  methods = g_strdup_printf (ngettext ("%s method", "%s methods", self->costs->n_rows), count);
  times = describe_times (self->costs, self->costs->totals);
  figure->caption = g_strjoin (FLG_CAPTION_SEPARATOR, methods, times, NULL);
  figure->finding = describe_costliest (self->costs);
  return TRUE;
}

static int
fit (FlgFigure *figure, int room)
{
  Scatter *self = (Scatter *) figure;
  int height = MAX (room == G_MAXINT ? (int) (figure->width * ASPECT) : room, MIN_HEIGHT);

  self->scatter = flg_scatter_new (self->costs, figure->pen, figure->width, height);
  return height;
}

static void
paint (FlgFigure *figure, cairo_t *cr)
{
  flg_scatter_paint (((Scatter *) figure)->scatter, cr);
}

static void
clear (FlgFigure *figure)
{
  Scatter *self = (Scatter *) figure;

  g_clear_pointer (&self->scatter, flg_scatter_free);
  g_clear_pointer (&self->costs, flg_run_vs_inference_unref);
}

const FlgFigureKind flg_figure_scatter = {
  sizeof (Scatter), N_ ("Scatter plot of run time and inference time"), prepare, fit, paint, clear,
};
