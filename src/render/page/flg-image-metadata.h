/* What cairo leaves undone in the files that it writes. The texts are plain. */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

void flg_image_annotate_png (GString *png, const char *title, const char *description);

/* Also renumbers the ids, which cairo counts through the life of the process. */
void flg_image_annotate_svg (GString *svg, const char *title, const char *description);

G_END_DECLS
