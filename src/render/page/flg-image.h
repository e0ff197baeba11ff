/* A picture as the bytes of a file, for the window and the command line alike. */

#pragma once

#include "flg-image-options.h"

G_BEGIN_DECLS

typedef enum
{
  FLG_IMAGE_PNG,
  FLG_IMAGE_SVG,
  FLG_IMAGE_PDF,
} FlgImageFormat;

typedef struct
{
  GBytes *bytes; /* the same for the same input */
  int width, height;
  char *description; /* alt text */
  GStrv warnings;    /* about callouts that it lacks */
} FlgImage;

/* @source_name is the title unless the options have one. */
FlgImage *flg_image_new (FlgTree *tree, const FlgImageOptions *options, const char *source_name,
                         FlgImageFormat format, GCancellable *cancellable, GError **error);
void flg_image_free (FlgImage *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FlgImage, flg_image_free)

G_END_DECLS
