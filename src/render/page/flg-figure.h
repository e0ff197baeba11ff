/* What a page shows under its heading. Each kind has a file, and a struct that starts with this. */

#pragma once

#include "flg-image-options.h"

G_BEGIN_DECLS

typedef struct
{
  FlgTree *tree;
  const FlgImageOptions *options;
  FlgPen *pen;
  int width;
  const char *source_name;

  /* Set by prepare(); fit() may replace the finding. */
  const char *title; /* NULL, or phrases that head the page in place of the source's name */
  char *caption;     /* phrases, parted by FLG_CAPTION_SEPARATOR */
  char *finding;     /* a sentence for those who cannot see the picture; may be NULL */

  /* Set by fit(). */
  guint n_cut_levels;
  GStrv warnings; /* about options that came to nothing; may be NULL */
} FlgFigure;

typedef struct
{
  gsize size;
  const char *phrase; /* untranslated, such as “Flame graph” */

  gboolean (*prepare) (FlgFigure *self, GCancellable *cancellable, GError **error);
  /* Returns the height, which exceeds @room only if it must. G_MAXINT leaves the choice open. */
  int (*fit) (FlgFigure *self, int room);
  void (*paint) (FlgFigure *self, cairo_t *cr);
  void (*clear) (FlgFigure *self);
} FlgFigureKind;

extern const FlgFigureKind flg_figure_graph, flg_figure_table, flg_figure_histogram,
    flg_figure_scatter, flg_figure_phases, flg_figure_findings, flg_figure_before_after;

/* Rounds to a device pixel. */
double flg_figure_snap (const FlgFigure *self, double length);

/* The rest are for figures with graphs. Their row 0 is the first level that is not skipped. */

typedef struct
{
  int covered, widest; /* in logical pixels */
} FlgRowSize;

/* It shows the axis from 0 to @end across the whole width, and has no height yet. */
FlgViewport flg_figure_make_viewport (const FlgFigure *self, double end);

/* Fails with FLG_ERROR_USAGE if the options skip all of @n_depths. */
gboolean flg_figure_check_depth (const FlgFigure *self, guint n_depths, GError **error);

FlgRowSize flg_figure_measure_row (const FlgFigure *self, const FlgTree *tree, FlgViewport viewport,
                                   guint row);

/* How many rows come before the first in which no box has room for a name. */
guint flg_figure_count_named_rows (const FlgFigure *self, const FlgTree *tree, FlgViewport viewport,
                                   guint max_rows);

G_END_DECLS
