/* Lights up the frames that match as the user types, and sets the document's search for the panels.
 *
 * Properties:
 *   active (gboolean)            whether it shows
 *   pattern (string, read-only)  what is searched for, or NULL */

#pragma once

#include "flg-flame-graph.h"
#include "flg-pane.h"

G_BEGIN_DECLS

#define FLG_TYPE_SEARCH_BAR (flg_search_bar_get_type ())
G_DECLARE_FINAL_TYPE (FlgSearchBar, flg_search_bar, FLG, SEARCH_BAR, FlgPane)

void flg_search_bar_set_graph (FlgSearchBar *self, FlgFlameGraph *graph);

/* Shows the bar, and puts the cursor in it. */
void flg_search_bar_start (FlgSearchBar *self);

/* Selects the next match, or with -1 the one before. */
void flg_search_bar_step (FlgSearchBar *self, int direction);

/* NULL while nothing is being searched for. */
const FlgMatches *flg_search_bar_get_matches (FlgSearchBar *self);

G_END_DECLS
