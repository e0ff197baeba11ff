/* The flame graph as a picture in a file, for the window and the command line alike. */

#pragma once

#include "flg-image-options.h"

G_BEGIN_DECLS

/* Replaces @file atomically. @source_name is the title unless the options have one. */
gboolean flg_image_save_png (FlgTree *tree, const FlgImageOptions *options, const char *source_name,
                             GFile *file, GCancellable *cancellable, GError **error);

G_END_DECLS
