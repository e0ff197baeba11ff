/* The line under a picture's title, which tells a stranger how to read it. */

#pragma once

#include "flg-painter.h"

G_BEGIN_DECLS

#define FLG_CAPTION_SEPARATOR " · "

char *flg_caption_describe (const FlgScene *scene, const FlgViewport *viewport);

/* The part of it that says what the total is of. */
char *flg_caption_describe_total (const FlgTree *tree);

/* Such as `+1.20 s against before.pb.gz`. @forest has a base. */
char *flg_caption_describe_change (const FlgForest *forest);

/* The share of the axis that no root covers. */
double flg_caption_measure_gaps (const FlgTree *tree);

/* Valid UTF-8 on one line, with a space for all that XML forbids or that reorders text. */
char *flg_caption_make_plain (const char *text);

G_END_DECLS
