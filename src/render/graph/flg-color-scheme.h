/* Which names of a file have a hue. It goes by the whole file and by no view, so that a module
 * keeps its colour through every filter, metric, comparison and picture. */

#pragma once

#include "flg-palette.h"
#include "flg-profile.h"

G_BEGIN_DECLS

typedef enum
{
  FLG_NAME_MODULE,
  FLG_NAME_FILE,
  FLG_NAME_FUNCTION,
  FLG_N_NAME_KINDS
} FlgNameKind;

/* The names whose boxes cover most, mine first. An empty one stands for code of mine that has none.
 */
typedef struct
{
  const char *names[FLG_N_HUES];
  FlgHue hues[FLG_N_HUES];
  guint n_names;
  gboolean tells_apart; /* there are several, and they cover most of the picture */
} FlgTopNames;

typedef struct
{
  /* Functions are ranked only where boxes show something else, as in clang's traces. */
  FlgTopNames top[FLG_N_NAME_KINDS];
  guint8 *mine; /* flg_mine_guess() */
} FlgColorScheme;

/* The first call reads every sample. @profile keeps the result. */
const FlgColorScheme *flg_color_scheme_get (FlgProfile *profile);

/* Returns FLG_HUE_NEUTRAL for a name that is not among them. */
FlgHue flg_top_names_find_hue (const FlgTopNames *self, const char *name);

G_END_DECLS
