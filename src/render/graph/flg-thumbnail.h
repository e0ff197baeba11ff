/* The flames alone, filling a small square, for a file manager. */

#pragma once

#include "flg-tree.h"

G_BEGIN_DECLS

#define FLG_THUMBNAIL_MIN_SIZE 16
#define FLG_THUMBNAIL_MAX_SIZE 4096

/* Replaces @file atomically with a PNG of @size by @size pixels. */
gboolean flg_thumbnail_save (FlgTree *tree, int size, GFile *file, GError **error);

G_END_DECLS
