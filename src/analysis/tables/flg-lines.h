/* The weight on each line of one source file. It never changes. */

#pragma once

#include "flg-table.h"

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
  FlgLine *lines;                /* the first is line 1 */
  FlgLine *base_lines;           /* beside those, and scaled; NULL without a base */
  gint64 largest[FLG_N_COLUMNS]; /* magnitudes */
  gboolean overruns; /* the profile names lines after the last, so it saw another text */
} FlgLines;

/* @file is spelled as in the profile. A frame without a line counts at its method's. */
FlgLines *flg_lines_new (FlgForest *forest, const char *file, guint n_lines);
FlgLines *flg_lines_ref (FlgLines *self);
void flg_lines_unref (FlgLines *self);

/* @index counts from 0. @column is the self or the total weight, or the change or the base's figure
 * of either. */
gint64 flg_lines_get (const FlgLines *self, guint index, FlgColumn column);

/* Where to look for what equals @frame at @level: at its own place if it has one, and else at its
 * heaviest line. */
FlgPlace flg_lines_find_place (FlgForest *forest, FlgId frame, FlgLevel level);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FlgLines, flg_lines_unref)

G_END_DECLS
