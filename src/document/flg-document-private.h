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

/* Every change edits @wanted and calls flg_document_update(). Reading a file only fetches a part of
 * the subject, so reloads, bases and views may overtake each other in any order. */
struct _FlgDocument
{
  GObject parent_instance;

  FlgSubject wanted;
  FlgAnalysis *shown; /* NULL until a profile is open */
  gboolean is_fresh;
  FlgSelection selection;
  FlgHistory history;
  char *search;
  GSettings *settings; /* (nullable) */

  FlgJob load_job, reload_job, base_job, view_job;
  struct _FlgLoad *load; /* belongs to @load_job, and is valid while that runs */

  FlgJob findings_job;
  FlgFindings *findings;
  FlgFindingMark selected_finding;
  FlgFindings *awaited_findings; /* one of which is to be shown once @view_job ends */
  guint awaited_index;

  gboolean auto_reload;
  GFileMonitor *monitor;
  guint settle_source;

  GQueue writes;  /* the GFile of each that has yet to end */
  guint notified; /* a bit for each boolean property that was last announced as true */
};

/* flg-document.c */
void flg_document_update (FlgDocument *self);
void flg_document_show (FlgDocument *self, FlgAnalysis *analysis, gboolean is_fresh);
void flg_document_notify_flags (FlgDocument *self);

/* flg-document-findings.c. @old is the forest that was shown before, if any. */
void flg_document_update_findings (FlgDocument *self, const FlgForest *old);
void flg_document_show_awaited_finding (FlgDocument *self);

/* flg-document-read.c */
void flg_document_stop_reading (FlgDocument *self);
void flg_document_fail_reload (FlgDocument *self, const GError *error);

/* flg-document-selection.c. @old_tree is NULL if the new tree has nothing to do with it. */
void flg_document_carry_selection_over (FlgDocument *self, FlgTree *old_tree);

/* As flg_document_select_matches(), without the signal. */
void flg_document_set_matches (FlgDocument *self, FlgMatches *matches);

G_END_DECLS
