/* Which swatch each node of a tree gets, and the legend that says why. */

#pragma once

#include "flg-palette.h"
#include "flg-tree.h"

G_BEGIN_DECLS

typedef enum
{
  FLG_COLOR_AUTO, /* the difference, or the first of the next three that tells frames apart */
  FLG_COLOR_MODULE,
  FLG_COLOR_FILE,
  FLG_COLOR_FUNCTION,
  FLG_COLOR_FLAGS,
  FLG_COLOR_SELF,
  FLG_COLOR_DIFFERENCE, /* without a base, the same as FLG_COLOR_AUTO */
} FlgColorMode;

/* The words of --color. */
extern const char *const flg_color_names[];

/* Nodes with these bear a mark for each, and are red unless the color shows the difference. */
#define FLG_RED_FLAGS (FLG_FLAG_NOT_PRECOMPILABLE | FLG_FLAG_DISPATCH)

typedef struct
{
  char *text;
  FlgSwatch swatch;
  FlgFlags mark;      /* one flag, or 0 */
  gboolean every_hue; /* shows the light hues side by side, in place of @swatch */
} FlgLegendEntry;

typedef struct
{
  FlgTree *tree;
  FlgColorMode mode; /* never FLG_COLOR_AUTO */
  const char *title;
  GArray *legend;
  FlgFlags marked;    /* the flags whose marks the boxes bear */
  gboolean has_quiet; /* the colours stand for names, and the profile has code of mine */

  /*< private >*/
  gboolean has_red;
  gint64 change_floors[FLG_N_CHANGE_STEPS];
  gint64 ramp_floors[FLG_N_RAMP_STEPS];
  const struct _FlgColorStats *stats;
  struct _FlgColorStats *own_stats; /* NULL if the tree keeps them */
} FlgColors;

FlgColors *flg_colors_new (FlgTree *tree, FlgColorMode mode);

/* Of two trees, a profile's and its base's, each gets from this the same colours and legend. They
 * never show the difference. */
FlgColors *flg_colors_new_for_pair (FlgTree *tree, const FlgTree *other, FlgColorMode mode);

void flg_colors_free (FlgColors *self);
FlgSwatch flg_colors_get_swatch (const FlgColors *self, FlgId node);

/* Whether it is a library's, and so gets the quiet ink of its swatch. */
gboolean flg_colors_is_quiet (const FlgColors *self, FlgId node);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FlgColors, flg_colors_free)

G_END_DECLS
