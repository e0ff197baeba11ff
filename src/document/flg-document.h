/* An open file: its profile, base and view, the tree that they give, and the selection that all
 * panes share. All slow work happens in workers.
 *
 * Properties:
 *   file, base                  what is shown (GFile, nullable)
 *   loading-file, writing-file  what is being opened or written (GFile, nullable)
 *   busy                        whether any reading, analysis or writing is under way
 *   can-undo, can-redo
 *   auto-reload                 set it to have the file read again when it changes
 *   search                      what the user is looking for (FlgSearch, nullable); it may be of
 *                               an earlier tree
 * Signals:
 *   tree-changed                a new tree, of the same profile or not
 *   selection-changed
 *   matches-changed             the selected row has got its matches, some time after that
 *   findings-changed            they have been worked out, some time after a new tree
 *   finding-shown               the selection has moved to the frames of a finding
 *   reveal (guint)              a pane asks the graph to zoom to this node
 *   failed (string)             what is shown did not change, for this reason
 *   write-queued
 *   written (GFile, GError)     a write has ended, with an error or NULL
 */

#pragma once

#include "flg-analysis.h"
#include "flg-findings.h"
#include "flg-search.h"

G_BEGIN_DECLS

/* One node, or a row: every frame that equals @frame at @level. */
typedef struct
{
  FlgId frame; /* FLG_NONE if nothing is selected */
  FlgLevel level;
  FlgId node;           /* FLG_NONE for a row */
  FlgMatches *matches;  /* the node's companions; or a row's nodes, from "matches-changed" on */
  gconstpointer origin; /* what flg_document_select_stacks() was given, or NULL */

  /* Its source is the place of this frame: @frame itself, or the line that a finding says to edit.
   */
  FlgId line;
  FlgLevel line_level;
} FlgSelection;

#define FLG_TYPE_DOCUMENT (flg_document_get_type ())
G_DECLARE_FINAL_TYPE (FlgDocument, flg_document, FLG, DOCUMENT, GObject)

/* From now on, changes to what counts as my code are kept in @settings, and a file of the same
 * project opens with them. */
void flg_document_keep_corrections (FlgDocument *self, GSettings *settings);

/* Until it succeeds, what was open stays open. @base and @view may be NULL. */
void flg_document_load (FlgDocument *self, GFile *file, GFile *base, const FlgView *view);
void flg_document_cancel_load (FlgDocument *self);

/* The file being loaded, or NULL. */
GFile *flg_document_get_loading_file (FlgDocument *self);

/* From 0 to 1, or negative where the size is unknown. */
double flg_document_get_progress (FlgDocument *self);

/* Reads the file again, and keeps the view, the selection and the base as it was read. */
void flg_document_reload (FlgDocument *self);

/* Some files give their source lines only when they are read again, which this starts. Returns
 * whether the lines are yet to come; "selection-changed" or "failed" then follows. */
gboolean flg_document_request_lines (FlgDocument *self);

void flg_document_compare (FlgDocument *self, GFile *base);
void flg_document_stop_comparing (FlgDocument *self);

/* Opens the base and compares it with the file, under the same view. Neither is read again. */
void flg_document_swap (FlgDocument *self);

/* Runs in a worker. */
typedef gboolean (*FlgWriteFunc) (gpointer data, GFile *file, GError **error);

/* Queues a write, which runs to its end after all earlier ones and then emits "written". It takes
 * @data. The program must not exit while there is a "writing-file". */
void flg_document_write (FlgDocument *self, GFile *file, FlgWriteFunc func, gpointer data,
                         GDestroyNotify free_data);
GFile *flg_document_get_writing_file (FlgDocument *self);

/* These queue a write of the whole profile, or of what the view leaves of it, as it is shown now.
 * The suffix of @file names the format. The base is never replaced, and the open file only by a
 * whole profile in a format that holds all of it. */
void flg_document_save (FlgDocument *self, GFile *file);
void flg_document_save_view (FlgDocument *self, GFile *file);

/* (transfer none): These are NULL until a profile is open. */
GFile *flg_document_get_file (FlgDocument *self);
GFile *flg_document_get_base (FlgDocument *self);
FlgTree *flg_document_get_tree (FlgDocument *self);

/* Whether the tree is the first since a file was opened, and so has nothing to do with the last. */
gboolean flg_document_is_fresh (FlgDocument *self);

/* The levels of the tree, of methods and, where the file has signatures, of specializations have
 * tables; the others give NULL. */
FlgTable *flg_document_get_table (FlgDocument *self, FlgLevel level);

/* The table of methods, or of the grouping that the user chose; and its usual order, which is ready
 * together with the tree. */
FlgTable *flg_document_get_main_table (FlgDocument *self);
GArray *flg_document_get_rows_by_self (FlgDocument *self);

/* (transfer none) (nullable) */
FlgSearch *flg_document_get_search (FlgDocument *self);

/* To change the view, edit a copy and set that. It is the view that was asked for, with changes
 * that are still under way, and unlike the tree's view it does not spell out the file's defaults.
 */
FlgView *flg_document_copy_view (FlgDocument *self);
void flg_document_set_view (FlgDocument *self, const FlgView *view);

/* These step through the views so far, if they can. */
void flg_document_undo (FlgDocument *self);
void flg_document_redo (FlgDocument *self);

const FlgSelection *flg_document_get_selection (FlgDocument *self);
void flg_document_select_node (FlgDocument *self, FlgId node);
void flg_document_select_row (FlgDocument *self, FlgId frame, FlgLevel level);

/* Selects the widest of the nodes that show some stacks, and lights up the others, once a worker
 * has found them. It takes @is_wanted, which has a flag for each stack of the profile. By @origin a
 * pane can know its own selection. */
void flg_document_select_stacks (FlgDocument *self, guint8 *is_wanted, gconstpointer origin);

/* A node that is followed into each new tree, as the selection is: the one that the graph is zoomed
 * to. It may be FLG_NONE. */
FlgId flg_document_get_anchor (FlgDocument *self);
void flg_document_set_anchor (FlgDocument *self, FlgId node);

/* Zooms to the selected node, or to the widest frame of the selected row. */
void flg_document_reveal_selection (FlgDocument *self);

/* (transfer none): They are always of the tree's profile, and NULL until its first are ready. After
 * a change of view, those of the last view stand in until "findings-changed". */
FlgFindings *flg_document_get_findings (FlgDocument *self);

/* Whether the metric that is shown is one in which @finding has its frames. */
gboolean flg_document_measures_finding (FlgDocument *self, const FlgFinding *finding);

/* Lights up the frames of one of those, and selects the widest. If the metric does not hold them,
 * that happens once the view has changed to one that does. */
void flg_document_show_finding (FlgDocument *self, guint index);
gboolean flg_document_shows_finding (FlgDocument *self, const FlgFinding *finding);

G_END_DECLS
