/* A whole picture laid out: a heading above one figure. It draws on any cairo_t. */

#pragma once

#include "flg-image-options.h"

G_BEGIN_DECLS

typedef struct _FlgPage FlgPage;

/* @options must outlive the page. Those that the tree cannot meet are FLG_ERROR_USAGE. */
FlgPage *flg_page_new (FlgTree *tree, const FlgImageOptions *options, const char *source_name,
                       GCancellable *cancellable, GError **error);
void flg_page_free (FlgPage *self);

/* In logical pixels. The width is that of the options. */
int flg_page_get_height (const FlgPage *self);

/* Plain text on one line, never empty. The description serves as alt text. */
const char *flg_page_get_title (const FlgPage *self);
const char *flg_page_get_description (const FlgPage *self);

/* How many of the deepest levels found no room. */
guint flg_page_count_cut_levels (const FlgPage *self);

/* A line for each callout that could not be drawn. */
GStrv flg_page_dup_warnings (const FlgPage *self);

/* @cr is scaled already. */
void flg_page_paint (FlgPage *self, cairo_t *cr);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FlgPage, flg_page_free)

G_END_DECLS
