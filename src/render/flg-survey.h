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
} FlgRanking;

typedef struct
{
  FlgRanking modules, files;
  double area; /* of all boxes that are not red */
  FlgFlags flags;
  gint64 max_self;
} FlgSurvey;

/* The first call reads every node, so a window makes it in a worker. @tree keeps the result. */
const FlgSurvey *flg_survey_get (FlgTree *tree);

/* These return a string, or 0 if the frame's group has no single one. */
FlgId flg_survey_get_module (const FlgTree *tree, FlgId frame);
FlgId flg_survey_get_file (const FlgTree *tree, FlgId frame);

G_END_DECLS
