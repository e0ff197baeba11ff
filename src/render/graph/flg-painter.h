/* Draws the boxes of a flame graph, for the window and for every kind of image. */

#pragma once

#include "flg-colors.h"
#include "flg-matches.h"
#include "flg-pen.h"

G_BEGIN_DECLS

typedef enum
{
  FLG_LABELS_NONE,
  FLG_LABELS_NAME,
  FLG_LABELS_SIGNATURE,
} FlgLabels;

/* The words of --labels. */
extern const char *const flg_labels_names[];

/* What has been drawn, for the legend: the columns of pixels that have each swatch, before any is
 * dimmed, the flags of those boxes, and the flags whose marks found room in one. */
typedef struct
{
  double strong[FLG_N_SWATCHES], quiet[FLG_N_SWATCHES];
  FlgFlags flags, marks;
} FlgTally;

/* What to draw. It owns nothing, and the pointers after @labels may be NULL. The first of the next
 * three that is there dims all other boxes. */
typedef struct
{
  const FlgTree *tree;
  const FlgColors *colors;
  FlgLabels labels;
  const FlgMatches *matches;    /* of a search, in a colour of their own */
  const FlgMatches *highlights; /* of a row or a finding */
  const FlgId *selected;        /* a node, with its callers and callees */
  FlgTally *tally;              /* each painting adds to it */
  const FlgForest
      *pair; /* drawn beside its base: boxes show no change, and those of the base are scaled */
} FlgScene;

/* The viewport's top left is at the origin of @cr. The background is left as it is. */
void flg_paint_boxes (cairo_t *cr, FlgPen *pen, const FlgScene *scene, const FlgViewport *viewport);

/* A frame along the inside of @rect, or all of it if it is too narrow for one. */
void flg_paint_outline (cairo_t *cr, FlgRect rect, double thickness, FlgRgb color);

G_END_DECLS
