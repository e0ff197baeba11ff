/* The line under a picture's title, which tells a stranger how to read it. */

#pragma once

#include "flg-painter.h"

G_BEGIN_DECLS

char *flg_caption_describe (const FlgScene *scene, const FlgViewport *viewport);

G_END_DECLS
