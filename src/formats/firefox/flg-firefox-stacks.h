#pragma once

#include "flg-firefox-file.h"

G_BEGIN_DECLS

/* Returns the builder's stack for each row of the stack table in @tables, which belong to @file. */
GArray *flg_firefox_add_stacks (const FlgFirefoxTables *tables, const FlgFirefoxFile *file,
                                FlgBuilder *builder, GError **error);

/* Fails unless the cell of @column in @row points to one of @n_targets rows. */
gboolean flg_firefox_get_index (const FlgFirefoxTables *tables, FlgFirefoxColumn column, guint row,
                                guint n_targets, guint *index, GError **error);

G_END_DECLS
