/* How a picture of the graph should look. */

#pragma once

#include "flg-painter.h"

G_BEGIN_DECLS

#define FLG_IMAGE_MIN_WIDTH 200

/* The longest side that cairo can draw. */
#define FLG_IMAGE_MAX_SIDE 32767

typedef struct
{
  int width, height; /* in logical pixels; a height of 0 fits the content */
  double scale;
  gboolean dark, transparent, icicle;
  char *title; /* NULL for the source's name; empty for no heading */
  FlgColorMode color;
  FlgLabels labels;
  char *highlight;     /* a pattern, or NULL */
  FlgMatches *matches; /* in place of @highlight, if they are known already and of the same tree */
  char *zoom;          /* see flg-zoom.h; NULL for the whole axis */
  int skip_levels;     /* rows left out at the roots' edge */
  int min_levels;      /* rows that a fitted height keeps, however little they hold */
} FlgImageOptions;

/* With the defaults of `flameglass-cli export`. */
FlgImageOptions *flg_image_options_new (void);
void flg_image_options_free (FlgImageOptions *self);

/* The IMAGE options. Parsing fills @self, which must outlive the group. */
GOptionGroup *flg_image_options_new_group (FlgImageOptions *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FlgImageOptions, flg_image_options_free)

G_END_DECLS
