/* The line under a picture's title, which tells a stranger how to read it. */

#pragma once

#include "flg-matches.h"

G_BEGIN_DECLS

#define FLG_CAPTION_SEPARATOR " · "

/* The picture shows @span of the axis, and lacks the first @n_skipped levels. @matches may be NULL.
 */
char *flg_caption_describe (const FlgTree *tree, const FlgMatches *matches, gint64 span,
                            guint n_skipped);

/* The same for @tree under the graph of its base. The matches of both may be NULL together. */
char *flg_caption_describe_pair (const FlgTree *tree, const FlgMatches *before,
                                 const FlgMatches *after, guint n_skipped);

/* The first part of a caption, which says what the total is of. */
char *flg_caption_describe_total (const FlgTree *tree);

/* Such as `+1.20 s against before.pb.gz`. @forest has a base. */
char *flg_caption_describe_change (const FlgForest *forest);

/* The share of the axis that no root covers. */
double flg_caption_measure_gaps (const FlgTree *tree);

/* Valid UTF-8 on one line, with a space for all that XML forbids or that reorders text. */
char *flg_caption_make_plain (const char *text);

/* Whether that keeps @c. cairo also fails a PDF for the noncharacters among the others. */
gboolean flg_caption_is_plain (gunichar c);

/* At most @max_chars of @name, and an ellipsis if it has more. */
char *flg_caption_shorten (const char *name, guint max_chars);

/* Adds to a list such as “sort! (86 ms), print (22 ms)”. */
void flg_caption_append_item (GString *list, const char *name, guint max_chars, const char *figure);

/* Returns NULL unless the forest has only my code, and that leaves something out. */
char *flg_caption_describe_outside_mine (const FlgForest *forest);

G_END_DECLS
