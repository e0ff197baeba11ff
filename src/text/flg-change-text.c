#include "config.h"

#include "flg-change-text.h"

#include <glib/gi18n.h>
#include <math.h>

#include "flg-weight.h"

/* Less would round to nothing. */
#define MIN_PERCENT 0.05

/* Changes between these percentages need no decimal. */
#define MIN_WHOLE_PERCENT 9.95
#define MAX_WHOLE_FALL 99.0

/* It fits an integer. */
#define MAX_PERCENT 1e18

static const char *
get_sign (gint64 before, gint64 after)
{
  if (after == before)
    return "";
  return after > before ? "+" : "−";
}

char *
flg_change_format (const FlgMetric *metric, gint64 before, gint64 after)
{
  g_autofree char *size = flg_weight_format (metric, ABS (after - before));

  return g_strconcat (get_sign (before, after), size, NULL);
}

char *
flg_change_format_share (gint64 before, gint64 after)
{
  g_autofree char *size = NULL;
  double percent = before > 0 ? 100 * fabs ((double) (after - before)) / (double) before : 0;

  if (percent <= MIN_PERCENT)
    return NULL;

  /* While anything is left, a fall is rounded down to 99.9%. */
  if (after > 0 && after < before && percent > 99.9)
    size = flg_weight_format_share (999, 1000);
  else if (percent < MIN_WHOLE_PERCENT || (after < before && percent > MAX_WHOLE_FALL))
    size = flg_weight_format_share (ABS (after - before), before);
  else
    {
      g_autofree char *number = flg_weight_format_count (llround (MIN (percent, MAX_PERCENT)));

      /* Translators: a percentage; %s is its number */
      size = g_strdup_printf (_ ("%s%%"), number);
    }
  return g_strconcat (get_sign (before, after), size, NULL);
}

char *
flg_change_describe (const FlgMetric *metric, gint64 before, gint64 after)
{
  g_autofree char *was = flg_weight_format (metric, before);
  g_autofree char *is = flg_weight_format (metric, after);
  g_autofree char *change =
      before == after ? g_strdup (_ ("no change")) : flg_change_format_share (before, after);

  if (change == NULL)
    change = flg_change_format (metric, before, after);
  /* Translators: a weight before and after, and the change, as in “3.48 s → 240 ms (−93%)” */
  return g_strdup_printf (_ ("%s → %s (%s)"), was, is, change);
}
