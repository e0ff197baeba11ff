/* A flame graph and its top methods as one HTML file that makes no request. */

#pragma once

#include "flg-image-options.h"

G_BEGIN_DECLS

/* Slow. It goes by the title, the subtitle, the color and the direction of @options. A tree that
 * would make the page too large loses its narrowest boxes, and the page says so. */
char *flg_web_page_format (FlgTree *tree, const FlgImageOptions *options, const char *source_name,
                           GCancellable *cancellable, GError **error);

G_END_DECLS
