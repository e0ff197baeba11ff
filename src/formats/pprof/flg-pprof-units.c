#include "flg-pprof-units.h"

#include <string.h>

#define SECOND G_GINT64_CONSTANT (1000000000)
#define POWER_OF_TWO(n) (G_GINT64_CONSTANT (1) << (n))

/* Smallest first. The first name is the symbol. */
static const struct
{
  const char *names[5];
  FlgPprofScale scale;
} units[] = {
  { { "ns", "nanosecond" }, { FLG_UNIT_NANOSECONDS, 1 } },
  { { "us", "microsecond", "\u03bcs", "\u00b5s" }, { FLG_UNIT_NANOSECONDS, 1000 } },
  { { "ms", "millisecond" }, { FLG_UNIT_NANOSECONDS, 1000000 } },
  { { "s", "second", "sec" }, { FLG_UNIT_NANOSECONDS, SECOND } },
  { { "min", "minute" }, { FLG_UNIT_NANOSECONDS, 60 * SECOND } },
  { { "h", "hour", "hr" }, { FLG_UNIT_NANOSECONDS, 3600 * SECOND } },
  { { "B", "byte" }, { FLG_UNIT_BYTES, 1 } },
  { { "kB", "kilobyte", "kbyte" }, { FLG_UNIT_BYTES, POWER_OF_TWO (10) } },
  { { "MB", "megabyte", "mbyte" }, { FLG_UNIT_BYTES, POWER_OF_TWO (20) } },
  { { "GB", "gigabyte", "gbyte" }, { FLG_UNIT_BYTES, POWER_OF_TWO (30) } },
  { { "TB", "terabyte", "tbyte" }, { FLG_UNIT_BYTES, POWER_OF_TWO (40) } },
  { { "PB", "petabyte", "pbyte" }, { FLG_UNIT_BYTES, POWER_OF_TWO (50) } },
};

/* Only a name of several letters has a plural. */
static gboolean
spells (const char *text, const char *name)
{
  gsize length = strlen (name);

  return g_ascii_strncasecmp (text, name, length) == 0
         && (text[length] == '\0' || (length > 1 && g_ascii_strcasecmp (text + length, "s") == 0));
}

FlgPprofScale
flg_pprof_find_scale (const char *unit)
{
  for (guint i = 0; *unit != '\0' && i < G_N_ELEMENTS (units); i++)
    for (const char *const *name = units[i].names; *name != NULL; name++)
      if (spells (unit, *name))
        return units[i].scale;
  return (FlgPprofScale){ FLG_UNIT_COUNT, 1 };
}

char *
flg_pprof_format_amount (gint64 number, const char *unit)
{
  FlgPprofScale scale = flg_pprof_find_scale (unit);
  gint64 amount;

  if (number != 0 && !__builtin_mul_overflow (number, scale.factor, &amount))
    for (guint i = G_N_ELEMENTS (units); i-- > 0;)
      if (units[i].scale.unit == scale.unit && amount % units[i].scale.factor == 0)
        return g_strdup_printf ("%" G_GINT64_FORMAT "%s", amount / units[i].scale.factor,
                                units[i].names[0]);
  return g_strdup_printf ("%" G_GINT64_FORMAT "%s", number, number != 0 ? unit : "");
}
