#include "flg-amount.h"

#include <math.h>

#define ANY_UNIT (-1)

static const struct
{
  const char *text;
  int unit;
  double factor;
} suffixes[] = {
  { "", ANY_UNIT, 1 },
  { "%", ANY_UNIT, 1 },
  { "ns", FLG_UNIT_NANOSECONDS, 1 },
  { "us", FLG_UNIT_NANOSECONDS, 1e3 },
  { "µs", FLG_UNIT_NANOSECONDS, 1e3 },
  { "ms", FLG_UNIT_NANOSECONDS, 1e6 },
  { "s", FLG_UNIT_NANOSECONDS, 1e9 },
  { "min", FLG_UNIT_NANOSECONDS, 60e9 },
  { "h", FLG_UNIT_NANOSECONDS, 3600e9 },
  { "B", FLG_UNIT_BYTES, 1 },
  { "kB", FLG_UNIT_BYTES, 1e3 },
  { "MB", FLG_UNIT_BYTES, 1e6 },
  { "GB", FLG_UNIT_BYTES, 1e9 },
};

gboolean
flg_amount_parse (FlgAmount *self, const char *text)
{
  char *suffix;
  double number = g_ascii_strtod (text, &suffix);

  *self = (FlgAmount){ .unit = ANY_UNIT };
  for (guint i = 0; suffix > text && i < G_N_ELEMENTS (suffixes); i++)
    if (g_str_equal (suffix + (*suffix == ' '), suffixes[i].text))
      *self = (FlgAmount){ TRUE, suffixes[i].text[0] == '%', suffixes[i].unit,
                           number * suffixes[i].factor };
  return *text == '\0' || (self->is_given && isfinite (self->number) && self->number >= 0);
}

gboolean
flg_amount_parse_pair (FlgAmount pair[2], const char *text)
{
  g_auto (GStrv) parts = g_strsplit (text, ":", 3);

  return g_strv_length (parts) == 2 && flg_amount_parse (&pair[0], parts[0])
         && flg_amount_parse (&pair[1], parts[1]);
}

gboolean
flg_amount_fits (const FlgAmount *self, FlgUnit unit)
{
  return self->unit == ANY_UNIT || self->unit == (int) unit;
}

double
flg_amount_resolve (const FlgAmount *self, guint decimals, double whole)
{
  return self->is_share ? self->number * whole / 100 : self->number * pow (10, decimals);
}
