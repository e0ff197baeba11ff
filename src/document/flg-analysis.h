/* All that the panes need of one view, made together so that they never show different views. */

#pragma once

#include "flg-table.h"
#include "flg-tree.h"

G_BEGIN_DECLS

/* What the user asked to see. The profiles are as they were read, never combined, and the view
 * still leaves its defaults to the file. So the same subject always gives the same numbers, however
 * it came about. */
typedef struct
{
  GFile *file, *base_file;
  FlgProfile *profile, *base; /* @base and @base_file may be NULL */
  FlgView *view;
} FlgSubject;

/* @self must be zeroed, or hold a subject. @other may be NULL, which clears @self. */
void flg_subject_set (FlgSubject *self, const FlgSubject *other);

typedef struct
{
  FlgSubject subject;
  gboolean compares_within;
  FlgForest *forest;
  FlgTree *tree;
  FlgTable *tables[FLG_N_LEVELS];
  FlgTable *main_table; /* one of those: by method, unless the user chose a grouping */
  GArray *rows_by_self; /* of that */
} FlgAnalysis;

/* Blocks. It shares what it can with @previous (nullable). If the profile lacks the view's metric,
 * that is an error with @needs_metric, and otherwise the default metric stands in. */
FlgAnalysis *flg_analysis_new (const FlgSubject *subject, const FlgAnalysis *previous,
                               gboolean needs_metric, GCancellable *cancellable, GError **error);
void flg_analysis_unref (gpointer self);

/* A file's or URL's short name, for people. */
char *flg_file_dup_name (GFile *file);

G_END_DECLS
