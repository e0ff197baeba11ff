/* The weight on each line of one source file. It never changes. */

#pragma once

#include "flg-forest.h"

G_BEGIN_DECLS

typedef struct
{
  gint64 self;
  gint64 total; /* a line that recurses counts once for each stack */
} FlgLine;

typedef struct
{
  FlgForest *forest;
  guint n_lines;
  FlgLine *lines;    /* the first is line 1 */
  FlgLine largest;   /* magnitudes */
  gboolean overruns; /* the profile names lines after the last, so it saw another text */
} FlgLines;

/* @file is spelled as in the profile. A frame without a line counts at its method's. */
FlgLines *flg_lines_new (FlgForest *forest, const char *file, guint n_lines);
FlgLines *flg_lines_ref (FlgLines *self);
void flg_lines_unref (FlgLines *self);

/* Where to look for what equals @frame at @level: at its own place if it has one, and else at its
 * heaviest line. */
FlgPlace flg_lines_find_place (FlgForest *forest, FlgId frame, FlgLevel level);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FlgLines, flg_lines_unref)

G_END_DECLS
