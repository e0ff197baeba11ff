/* What a view leaves out, in words, for the window's chips and for a picture's heading. */

#pragma once

#include "flg-forest.h"

G_BEGIN_DECLS

char *flg_view_text_transform (const FlgTransform *transform);

/* Each is for a forest whose filter chooses those. */
char *flg_view_text_threads (const FlgForest *forest);
char *flg_view_text_tasks (const FlgForest *forest);
char *flg_view_text_range (const FlgForest *forest);

/* Such as `Showing 31.4% of 104 s`. */
char *flg_view_text_share (const FlgForest *forest);

/* Whether these can make a difference to the forest's metric, and so are worth a mention. */
gboolean flg_view_text_mentions_transform (const FlgForest *forest, const FlgTransform *transform);
gboolean flg_view_text_mentions_idle_and_native (const FlgForest *forest);

/* All of the above and any doubt about the file, parted by FLG_CAPTION_SEPARATOR; NULL if there is
 * nothing to say. */
char *flg_view_text_describe (const FlgForest *forest);

G_END_DECLS
