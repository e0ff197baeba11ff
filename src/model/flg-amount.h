/* A weight or a time as it is typed in an option: `1.5s`, `64kB`, `10%`, or a bare number in the
 * unit at hand. The text is the same in every locale. */

#pragma once

#include "flg-profile.h"

G_BEGIN_DECLS

typedef struct
{
  gboolean is_given;
  gboolean is_share;
  int unit;      /* a FlgUnit, or -1 if the text names none */
  double number; /* in that unit, or as a percentage */
} FlgAmount;

/* An empty text is an amount that is not given. */
gboolean flg_amount_parse (FlgAmount *self, const char *text);

/* Parses `FROM:TO`. */
gboolean flg_amount_parse_pair (FlgAmount pair[2], const char *text);

gboolean flg_amount_fits (const FlgAmount *self, FlgUnit unit);

/* Returns it in stored weights, as a share of @whole if it is one. */
double flg_amount_resolve (const FlgAmount *self, guint decimals, double whole);

G_END_DECLS
