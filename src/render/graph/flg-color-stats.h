/* What must be known of a whole tree to choose its colours. */

#pragma once

#include "flg-colors.h"

G_BEGIN_DECLS

/* The modules or files whose boxes cover most of the picture, the largest first. */
typedef struct
{
  FlgId names[FLG_N_HUES];
  guint n_names;
  double area, largest_area;
  gboolean has_others, has_unknown;
} FlgTopNames;

/* What each way of colouring by names gives a frame. */
typedef struct
{
  guint8 module_hue, file_hue, function_hue, tint;
} FlgShades;

typedef struct _FlgColorStats
{
  FlgTopNames modules, files;
  double area; /* of all boxes that are not red */
  FlgFlags flags;
  gint64 max_self;

  /* By frame. Finding one follows a chain of tables, which is quick only in their order. */
  FlgShades shades[];
} FlgColorStats;

/* The first call reads every node, so a window makes it in a worker. @tree keeps the result. */
const FlgColorStats *flg_color_stats_get (FlgTree *tree);

G_END_DECLS
