/* The flame graph as a picture in a file, for the window and the command line alike. */

#pragma once

#include "flg-matches.h"

G_BEGIN_DECLS

typedef struct _FlgImageOptions FlgImageOptions;

/* With the defaults of `flameglass-cli export`. */
FlgImageOptions *flg_image_options_new (void);
void flg_image_options_free (FlgImageOptions *self);

/* The IMAGE options. Parsing fills @self, which must outlive the group. */
GOptionGroup *flg_image_options_new_group (FlgImageOptions *self);

/* Replaces @file atomically. @source_name is the title unless the options have one. */
gboolean flg_image_save_png (FlgTree *tree, const FlgImageOptions *options, const char *source_name,
                             GFile *file, GCancellable *cancellable, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FlgImageOptions, flg_image_options_free)

G_END_DECLS
