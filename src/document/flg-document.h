/* What a window shows: a profile, its tree under the current view, and the selection that all panes
 * share. All slow work happens in workers.
 *
 * Signals:
 *   tree-changed        a new tree, of the same profile or not
 *   selection-changed
 *   reveal (guint)      a pane asks the graph to zoom to this node
 *   failed (string)     nothing changed, for this reason
 * Property: loading (gboolean)
 */

#pragma once

#include "flg-matches.h"
#include "flg-table.h"

G_BEGIN_DECLS

/* One node, or a row: every frame that equals @frame at @level. */
typedef struct
{
  FlgId frame; /* FLG_NONE if nothing is selected */
  FlgLevel level;
  FlgId node;          /* FLG_NONE for a row */
  FlgMatches *matches; /* of a row, or the node's companions */
} FlgSelection;

#define FLG_TYPE_DOCUMENT (flg_document_get_type ())
G_DECLARE_FINAL_TYPE (FlgDocument, flg_document, FLG, DOCUMENT, GObject)

/* Until it succeeds, what was open stays open. @view may be NULL. */
void flg_document_load (FlgDocument *self, GFile *file, const FlgView *view);
void flg_document_cancel_load (FlgDocument *self);

/* The file being loaded, or NULL. */
GFile *flg_document_get_loading_file (FlgDocument *self);

/* From 0 to 1, or negative where the size is unknown. */
double flg_document_get_progress (FlgDocument *self);

/* These are NULL until a profile is open. */
GFile *flg_document_get_file (FlgDocument *self);
FlgTree *flg_document_get_tree (FlgDocument *self);

/* Whether the tree is the first since a file was opened, and so has nothing to do with the last. */
gboolean flg_document_is_fresh (FlgDocument *self);

/* The levels of the tree, of methods and, where the file has signatures, of specializations have
 * tables; the others give NULL. */
FlgTable *flg_document_get_table (FlgDocument *self, FlgLevel level);

/* The usual order of the table at the tree's level, which is ready together with the tree. */
GArray *flg_document_get_rows_by_self (FlgDocument *self);

/* To change the view, edit a copy and set that. A copy includes changes that are still under way.
 */
FlgView *flg_document_copy_view (FlgDocument *self);
void flg_document_set_view (FlgDocument *self, const FlgView *view);

/* Shows @profile, which stands for the same file, under the same view. */
void flg_document_set_profile (FlgDocument *self, FlgProfile *profile);

/* The one that was last asked for, which the tree may not show yet. */
FlgProfile *flg_document_get_profile (FlgDocument *self);

/* Through the views so far: -1 is undo, and 1 is redo. */
gboolean flg_document_can_step (FlgDocument *self, int direction);
void flg_document_step (FlgDocument *self, int direction);

const FlgSelection *flg_document_get_selection (FlgDocument *self);
void flg_document_select_node (FlgDocument *self, FlgId node);
void flg_document_select_row (FlgDocument *self, FlgId frame, FlgLevel level);

/* Selects the widest of them, and lights up the others. */
void flg_document_select_matches (FlgDocument *self, FlgMatches *matches);

/* Zooms to the selected node, or to the widest frame of the selected row. */
void flg_document_reveal_selection (FlgDocument *self);

G_END_DECLS
