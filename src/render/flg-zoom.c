#include "config.h"

#include "flg-zoom.h"

#include <glib/gi18n.h>
#include <math.h>

#include "flg-layout.h"

#define ANY_UNIT (-1)

typedef struct
{
  const char *text;
  int unit;      /* FlgUnit or ANY_UNIT */
  double factor; /* 0 for a percentage */
} Suffix;

static const Suffix suffixes[] = {
  { "", ANY_UNIT, 1 },
  { "%", ANY_UNIT, 0 },
  { "ns", FLG_UNIT_NANOSECONDS, 1 },
  { "us", FLG_UNIT_NANOSECONDS, 1e3 },
  { "µs", FLG_UNIT_NANOSECONDS, 1e3 },
  { "ms", FLG_UNIT_NANOSECONDS, 1e6 },
  { "s", FLG_UNIT_NANOSECONDS, 1e9 },
  { "B", FLG_UNIT_BYTES, 1 },
  { "kB", FLG_UNIT_BYTES, 1e3 },
  { "MB", FLG_UNIT_BYTES, 1e6 },
  { "GB", FLG_UNIT_BYTES, 1e9 },
};

typedef struct
{
  double number;
  const Suffix *suffix; /* NULL if this end was left out */
} Bound;

static gboolean
parse_bound (const char *text, Bound *bound)
{
  char *suffix;

  *bound = (Bound){ g_ascii_strtod (text, &suffix) };
  for (guint i = 0; suffix > text && i < G_N_ELEMENTS (suffixes); i++)
    if (g_str_equal (suffix, suffixes[i].text))
      bound->suffix = &suffixes[i];
  return !*text || (bound->suffix && isfinite (bound->number) && bound->number >= 0);
}

static gboolean
parse_bounds (const char *text, Bound bounds[2], GError **error)
{
  g_auto (GStrv) parts = g_strsplit (text, ":", 3);

  if (g_strv_length (parts) == 2 && parse_bound (parts[0], &bounds[0])
      && parse_bound (parts[1], &bounds[1]))
    return TRUE;

  g_set_error (error, FLG_ERROR, FLG_ERROR_USAGE,
               _ ("Cannot zoom to “%s”: write FROM:TO, such as %s or %s"), text, "1.5s:2s",
               "10%:25%");
  return FALSE;
}

gboolean
flg_zoom_check (const char *text, GError **error)
{
  Bound bounds[2];

  return parse_bounds (text, bounds, error);
}

static gboolean
fits_metric (const Bound *bound, const FlgMetric *metric)
{
  return !bound->suffix || bound->suffix->unit == ANY_UNIT
         || bound->suffix->unit == (int) metric->unit;
}

static double
get_position (const Bound *bound, const FlgTree *tree, double otherwise)
{
  if (!bound->suffix)
    return otherwise;
  if (bound->suffix->factor == 0)
    return bound->number / 100 * (double) tree->extent;
  return bound->number * bound->suffix->factor * pow (10, tree->metric->decimals);
}

gboolean
flg_zoom_parse (const char *text, const FlgTree *tree, double *start, double *end, GError **error)
{
  double extent = (double) tree->extent;
  Bound bounds[2];

  if (!parse_bounds (text, bounds, error))
    return FALSE;
  if (!fits_metric (&bounds[0], tree->metric) || !fits_metric (&bounds[1], tree->metric))
    {
      g_set_error (error, FLG_ERROR, FLG_ERROR_USAGE,
                   _ ("Cannot zoom to “%s”: the metric’s unit is “%s”"), text,
                   flg_unit_names[tree->metric->unit]);
      return FALSE;
    }

  *start = get_position (&bounds[0], tree, 0);
  *end = MIN (get_position (&bounds[1], tree, extent), extent);
  if (*start >= *end)
    {
      g_set_error (error, FLG_ERROR, FLG_ERROR_USAGE,
                   _ ("Cannot zoom to “%s”: no part of the graph lies there"), text);
      return FALSE;
    }
  *end = MAX (*end, *start + flg_layout_get_min_span (tree));
  return TRUE;
}

char *
flg_zoom_format (const FlgTree *tree, double start, double end)
{
  double unit = pow (10, tree->metric->decimals);
  char from[G_ASCII_DTOSTR_BUF_SIZE], to[G_ASCII_DTOSTR_BUF_SIZE];

  return g_strconcat (g_ascii_dtostr (from, sizeof from, start / unit), ":",
                      g_ascii_dtostr (to, sizeof to, end / unit), NULL);
}
