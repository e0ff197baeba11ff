/* The line under a picture's title, which tells a stranger how to read it. */

#pragma once

#include "flg-painter.h"

G_BEGIN_DECLS

char *flg_caption_describe (const FlgScene *scene, const FlgViewport *viewport);

/* The part of it that says what the total is of. */
char *flg_caption_describe_total (const FlgTree *tree);

G_END_DECLS
