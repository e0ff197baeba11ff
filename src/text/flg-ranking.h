/* The heaviest methods as cells of text, for a picture or for Markdown. */

#pragma once

#include "flg-table.h"
#include "flg-tree.h"

G_BEGIN_DECLS

typedef struct
{
  GPtrArray *cells; /* of plain text, the title first */
  gboolean is_number;
  gboolean is_ranked; /* the rows are in its order */
} FlgRankingColumn;

typedef struct
{
  guint n_rows, n_all_rows;
  GArray *columns; /* the name, the source if any is known, and the numbers */

  /*< private >*/
  FlgTable *table;
  FlgColumn sort;
  GArray *order;
} FlgRanking;

/* A column that the view lacks is FLG_ERROR_USAGE. While comparing, its change ranks the rows. */
FlgRanking *flg_ranking_new (FlgTree *tree, FlgColumn sort, guint max_rows, GError **error);
void flg_ranking_free (FlgRanking *self);

static inline const FlgRankingColumn *
flg_ranking_get_column (const FlgRanking *self, guint index)
{
  return &g_array_index (self->columns, FlgRankingColumn, index);
}

/* One of the frames that a row groups. */
FlgId flg_ranking_get_frame (const FlgRanking *self, guint index);

/* A row's ranked figure, as a share of the largest. */
double flg_ranking_get_share (const FlgRanking *self, guint index);

char *flg_ranking_format_markdown (const FlgRanking *self);

/* Such as “20 of 1,204 rows”. */
char *flg_ranking_describe_count (const FlgRanking *self, guint n_shown);

/* Such as “by self weight”. */
const char *flg_ranking_describe_order (const FlgRanking *self);

/* A sentence that names the first few of all rows, or NULL if there are none. It formats no label.
 */
char *flg_ranking_describe_leaders (const FlgRanking *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FlgRanking, flg_ranking_free)

G_END_DECLS
