/* Decimal numbers, read exactly and whatever the locale. */

#pragma once

#include "flg-types.h"

G_BEGIN_DECLS

/* Stands for @digits times 10^@exponent. A fraction has no trailing zeros. */
typedef struct
{
  gint64 digits;
  int exponent;
} FlgDecimal;

/* Takes `12`, `-0.5` and `1e+06`, and nothing around them. Digits past the 18th or so are lost. */
gboolean flg_decimal_parse (FlgSlice text, FlgDecimal *number);

/* Returns @number times 10^@decimals, rounded. What does not fit becomes G_MAXINT64. */
gint64 flg_decimal_scale (FlgDecimal number, int decimals);

G_END_DECLS
