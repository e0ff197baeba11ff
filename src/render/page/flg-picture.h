/* The kinds of picture: which of them a profile has the data for, and their Markdown. */

#pragma once

#include "flg-image-options.h"

G_BEGIN_DECLS

/* What a control calls it, such as “Top Methods”. */
const char *flg_picture_get_title (FlgImagePicture picture);

/* Quick enough for the main thread. */
gboolean flg_picture_applies (FlgImagePicture picture, const FlgTree *tree);

/* The same, failing with FLG_ERROR_USAGE and a message that says what is missing. */
gboolean flg_picture_check (FlgImagePicture picture, const FlgTree *tree, GError **error);

/* Whether the picture has a form in Markdown. @error, which may be NULL, gets FLG_ERROR_USAGE. */
gboolean flg_picture_check_markdown (FlgImagePicture picture, GError **error);

/* Slow. It goes by the picture, the rows and the sort of @options. A picture that has no form in
 * Markdown gives the top methods. */
char *flg_picture_format_markdown (FlgTree *tree, const FlgImageOptions *options,
                                   GCancellable *cancellable, GError **error);

G_END_DECLS
