/* What must be known of a whole tree to choose its colours. */

#pragma once

#include "flg-color-scheme.h"
#include "flg-tree.h"

G_BEGIN_DECLS

/* What each way of colouring by names gives a frame. */
typedef struct
{
  guint8 hues[FLG_N_NAME_KINDS];
  guint8 tint : 7;
  guint8 is_mine : 1;
} FlgShades;

typedef struct _FlgColorStats
{
  const FlgColorScheme *scheme;
  gboolean has_mine; /* anywhere in the profile */
  FlgFlags flags;
  gint64 max_self;

  /* By frame. Finding one follows a chain of tables, which is quick only in their order. */
  FlgShades shades[];
} FlgColorStats;

/* The first call reads every node, so a window makes it in a worker. @tree keeps the result. */
const FlgColorStats *flg_color_stats_get (FlgTree *tree);

/* For the trees of a profile and of its base, in either order. The hues are those of the heavier,
 * which fills most of a picture. Free it with g_free(). */
FlgColorStats *flg_color_stats_new_for_pair (const FlgTree *tree, const FlgTree *other);

G_END_DECLS
