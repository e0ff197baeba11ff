/* Which picture to draw, and how it should look. */

#pragma once

#include "flg-painter.h"
#include "flg-table.h"

G_BEGIN_DECLS

#define FLG_IMAGE_MIN_WIDTH 200

/* The longest side that cairo can draw. */
#define FLG_IMAGE_MAX_SIDE 32767

typedef enum
{
  FLG_IMAGE_GRAPH,
  FLG_IMAGE_TABLE,
  FLG_IMAGE_HISTOGRAM,
  FLG_IMAGE_SCATTER,
  FLG_IMAGE_PHASES,
  FLG_IMAGE_FINDINGS,
  FLG_IMAGE_BEFORE_AFTER,
} FlgImagePicture;

#define FLG_N_IMAGE_PICTURES (FLG_IMAGE_BEFORE_AFTER + 1)

/* The words of --picture. */
extern const char *const flg_image_picture_names[];

typedef struct
{
  FlgImagePicture picture;
  int width, height; /* in logical pixels; a height of 0 fits the content */
  double scale;
  gboolean dark, transparent;
  char *title;    /* NULL for the source's name; empty for no heading */
  char *subtitle; /* NULL or empty for none */

  /* Of the graph. */
  gboolean icicle, no_legend, no_axis;
  FlgColorMode color;
  FlgLabels labels;
  char *highlight;   /* a pattern, or NULL */
  char *zoom;        /* see flg-zoom.h; NULL for the whole axis */
  char *lane_levels; /* see flg-lane-layout.h; NULL for the busiest lanes */
  GStrv callouts;    /* see flg-callout.h; NULL for none */
  int skip_levels;   /* rows left out at the roots' edge */
  int min_levels; /* rows that a fitted height keeps, however little they hold; 0 to leave it open
                   */

  /* Of the table. */
  int rows;
  FlgColumn sort;

  /* Of the histogram. */
  char *match; /* a pattern for its methods, or NULL for all */

  /*< private >*/
  guint given; /* a bit for each option that was parsed */
} FlgImageOptions;

/* With the defaults of `flameglass-cli export`. */
FlgImageOptions *flg_image_options_new (void);
FlgImageOptions *flg_image_options_copy (const FlgImageOptions *self);
void flg_image_options_free (FlgImageOptions *self);

void flg_image_options_add_callout (FlgImageOptions *self, const char *callout);

/* The IMAGE options. Parsing fills @self, which must outlive the group. */
GOptionGroup *flg_image_options_new_group (FlgImageOptions *self);

/* Whether the option of this @name, such as `--rows`, applies to the picture. */
gboolean flg_image_options_takes (const FlgImageOptions *self, const char *name);

/* Fails with FLG_ERROR_USAGE if an option was given that the output would ignore. */
gboolean flg_image_options_check (const FlgImageOptions *self, gboolean is_image, GError **error);

/* The same for Markdown, which is of the table unless a picture was given. */
gboolean flg_image_options_check_for_markdown (FlgImageOptions *self, GError **error);
gboolean flg_markdown_takes (const char *name);

/* The same for a web page, and whether that takes an option such as `--title`. */
gboolean flg_image_options_check_for_web_page (const FlgImageOptions *self, GError **error);
gboolean flg_web_page_takes (const char *name);

typedef gboolean (*FlgOptionFilter) (const char *name);

/* Returns the options that give the same picture again, or those of them that @takes. */
GStrv flg_image_options_print (const FlgImageOptions *self, FlgOptionFilter takes);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FlgImageOptions, flg_image_options_free)

G_END_DECLS
