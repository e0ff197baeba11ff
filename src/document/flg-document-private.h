#pragma once

#include "flg-document.h"
#include "flg-history.h"
#include "flg-job.h"

G_BEGIN_DECLS

/* What tells a finding again after the list has been worked out anew. No finding weighs 0. */
typedef struct
{
  FlgFindingKind kind;
  FlgId frame;
  gint64 weight;
} FlgFindingMark;

/* What is followed from one tree into the next. */
typedef struct
{
  FlgId frame; /* these three are those of the selection */
  FlgLevel level;
  FlgId node;
  FlgId anchor;
} FlgBearings;

/* Every change edits @wanted and calls flg_document_update(). Reading a file only fetches a part of
 * the subject, so reloads, bases and views may overtake each other in any order. */
struct _FlgDocument
{
  GObject parent_instance;

  FlgSubject wanted;
  FlgAnalysis *shown; /* NULL until a profile is open */
  gboolean is_fresh;
  FlgSelection selection;
  FlgJob match_job; /* for the selection, or for the one that is to replace it */
  gboolean reveals_matches;
  FlgId anchor;
  FlgHistory history;
  FlgSearch *search;
  GSettings *settings; /* (nullable) */

  FlgJob load_job, reload_job, base_job, view_job;
  struct _FlgLoad *load; /* belongs to @load_job, and is valid while that runs */

  FlgJob findings_job;
  FlgFindings *findings;
  gboolean needs_findings; /* as those are not of the forest that is shown */
  FlgFindingMark selected_finding;
  FlgFindings *awaited_findings; /* one of which is to be shown once @view_job ends */
  guint awaited_index;

  gboolean wants_lines;
  gboolean lines_failed; /* so they are not asked for again and again */

  gboolean auto_reload;
  GFileMonitor *monitor;
  guint settle_source;

  GQueue writes;  /* the GFile of each that has yet to end */
  guint notified; /* a bit for each boolean property that was last announced as true */
};

/* flg-document.c */
void flg_document_update (FlgDocument *self);
void flg_document_notify_flags (FlgDocument *self);

/* @bearings are in the new tree. They are NULL for a file that has just been opened. */
void flg_document_show (FlgDocument *self, FlgAnalysis *analysis, const FlgBearings *bearings);

/* flg-document-findings.c. @old is the forest that was shown before, if any. */
void flg_document_update_findings (FlgDocument *self, const FlgForest *old);
void flg_document_resume_findings (FlgDocument *self);
void flg_document_show_awaited_finding (FlgDocument *self);

/* flg-document-read.c */
void flg_document_stop_reading (FlgDocument *self);
void flg_document_fail_reload (FlgDocument *self, const GError *error);

/* flg-document-selection.c */
FlgBearings flg_document_get_bearings (FlgDocument *self);
void flg_document_set_bearings (FlgDocument *self, const FlgBearings *bearings);

/* Blocks. Returns what stands for @bearings of @old_tree in the tree of @analysis. */
FlgBearings flg_bearings_carry_over (FlgBearings bearings, const FlgTree *old_tree,
                                     const FlgAnalysis *analysis);

/* Asks a worker for the nodes of a row, of some stacks or of a finding. */
typedef struct
{
  FlgTree *tree;
  FlgId frame;
  FlgLevel level;
  guint8 *stacks;
  gconstpointer origin;
  FlgFindings *findings;
  guint index; /* of the finding */
} FlgMatchQuery;

gpointer flg_match_query_run (gpointer query, GCancellable *cancellable, GError **error);
void flg_match_query_free (gpointer query);

/* @kind has those two functions. This takes what @query holds, and gives it the tree. */
void flg_document_start_matching (FlgDocument *self, const FlgJobKind *kind, FlgMatchQuery query);

/* Ends every such job, after its signals. */
void flg_document_finish_matching (FlgDocument *self);

/* Selects the widest of them, and lights up the others. It emits no signal. */
void flg_document_set_matches (FlgDocument *self, FlgMatches *matches);

G_END_DECLS
