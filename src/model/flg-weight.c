#include "config.h"

#include "flg-weight.h"

#include <glib/gi18n-lib.h>
#include <langinfo.h>
#include <math.h>
#include <string.h>

typedef struct
{
  double size;
  const char *format;
} Scale;

static const Scale time_scales[] = {
  /* Translators: in this and the other units, %s is a number. */
  { 1, N_ ("%s ns") },
  { 1e3, N_ ("%s µs") },
  { 1e6, N_ ("%s ms") },
  { 1e9, N_ ("%s s") },
  { 0 }
};

static const Scale size_scales[] = { { 1, N_ ("%s B") },
                                     { 1e3, N_ ("%s kB") },
                                     { 1e6, N_ ("%s MB") },
                                     { 1e9, N_ ("%s GB") },
                                     { 1e12, N_ ("%s TB") },
                                     { 1e15, N_ ("%s PB") },
                                     { 0 } };

/* The locale's symbols come in its own encoding, and some locales leave them empty. */
static void
append_symbol (GString *out, nl_item item, const char *fallback)
{
  g_autofree char *symbol = g_locale_to_utf8 (nl_langinfo (item), -1, NULL, NULL, NULL);

  g_string_append (out, symbol != NULL && *symbol != '\0' ? symbol : fallback);
}

/* Turns the likes of `-1234.5` into the locale's form. */
static char *
localize (const char *number)
{
  GString *out = g_string_new (NULL);
  const char *group_fallback = *nl_langinfo (RADIXCHAR) == ',' ? " " : ",";

  if (*number == '-')
    g_string_append_c (out, *number++);
  for (gsize left = strcspn (number, "."); left > 0; left--)
    {
      g_string_append_c (out, *number++);
      if (left > 1 && left % 3 == 1)
        append_symbol (out, THOUSEP, group_fallback);
    }
  if (*number == '.')
    {
      append_symbol (out, RADIXCHAR, ".");
      g_string_append (out, number + 1);
    }
  return g_string_free (out, FALSE);
}

static char *
format_rounded (double value, guint decimals)
{
  static const char *const formats[] = { "%.0f", "%.1f", "%.2f" };
  char number[G_ASCII_DTOSTR_BUF_SIZE];

  return localize (g_ascii_formatd (number, sizeof number, formats[decimals], value));
}

static char *
format_exact_locally (const FlgMetric *metric, gint64 weight)
{
  g_autofree char *exact = flg_weight_format_exact (metric, weight);

  return localize (exact);
}

static char *
format_scaled (const FlgMetric *metric, gint64 weight, const Scale *scales)
{
  double value = weight / pow (10, metric->decimals);
  const Scale *scale = scales;
  g_autofree char *number = NULL;
  GString *text;

  /* 999.5 would round to a fourth digit, so it belongs to the next scale. */
  while (scale[1].size > 0 && fabs (value) >= 999.5 * scale->size)
    scale++;
  value /= scale->size;

  if (scale == scales && (fabs (value) < 1 || value == floor (value)))
    number = format_exact_locally (metric, weight);
  else
    number = format_rounded (value, fabs (value) < 9.995 ? 2 : fabs (value) < 99.95 ? 1 : 0);

  /* No time at all reads best in seconds. */
  text = g_string_new (weight == 0 && scales == time_scales ? _ ("%s s") : _ (scale->format));
  g_string_replace (text, "%s", number, 1);
  return g_string_free (text, FALSE);
}

char *
flg_weight_format (const FlgMetric *metric, gint64 weight)
{
  if (metric->unit == FLG_UNIT_COUNT)
    return format_exact_locally (metric, weight);
  return format_scaled (metric, weight, metric->unit == FLG_UNIT_BYTES ? size_scales : time_scales);
}

char *
flg_weight_format_share (gint64 part, gint64 whole)
{
  double percent = whole == 0 ? 0 : 100.0 * part / whole;
  g_autofree char *number = NULL;
  const char *bound = "";

  if (percent != 0 && fabs (percent) < 0.05)
    {
      bound = percent > 0 ? "<" : ">";
      percent = copysign (0.1, percent);
    }
  else if (part != whole && fabs (percent - 100) <= 0.05)
    {
      gboolean is_less = (part < whole) == (whole > 0);

      bound = ">";
      percent = is_less ? 99.9 : 100;
    }

  number = format_rounded (percent == 0 ? 0 : percent, percent == 0 || percent == 100 ? 0 : 1);
  /* Translators: a percentage. The first %s is empty, “<” or “>”; the second is the number. */
  return g_strdup_printf (C_ ("percentage", "%s%s%%"), bound, number);
}

char *
flg_weight_format_count (gint64 count)
{
  return format_exact_locally (&(FlgMetric){ 0 }, count);
}

char *
flg_weight_format_change (const FlgMetric *metric, gint64 change)
{
  g_autofree char *text =
      metric != NULL ? flg_weight_format (metric, change) : flg_weight_format_count (change);

  return g_strconcat (change > 0 ? "+" : "", text, NULL);
}

char *
flg_weight_format_exact (const FlgMetric *metric, gint64 weight)
{
  guint64 magnitude = weight < 0 ? -(guint64) weight : (guint64) weight;
  GString *out = g_string_new (weight < 0 ? "-" : "");

  g_string_append_printf (out, "%0*" G_GUINT64_FORMAT, (int) metric->decimals + 1, magnitude);
  g_string_insert_c (out, out->len - metric->decimals, '.');
  while (out->str[out->len - 1] == '0')
    g_string_truncate (out, out->len - 1);
  if (out->str[out->len - 1] == '.')
    g_string_truncate (out, out->len - 1);
  return g_string_free (out, FALSE);
}
