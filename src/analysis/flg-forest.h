/* A profile's stacks after a view's filters and transforms, before any frames are grouped. The
 * graph and every table derive from this, so they cannot disagree. It never changes. */

#pragma once

#include <gio/gio.h>

#include "flg-view.h"

G_BEGIN_DECLS

typedef struct
{
  FlgProfile *profile;
  FlgView *view; /* resolved */
  guint metric_index;
  const FlgMetric *metric;
  GPtrArray *warnings; /* about the view; the profile has its own */

  /* The whole of which percentages are shares. What metric->total has more, the view dropped. */
  gint64 weight;

  /* In preorder: the descendants of a node are those after it and before its @end. */
  guint n_nodes;
  FlgId *parent, *end, *frame;
  guint16 *flags; /* the frame's own, and dispatch or GC in hidden frames that it called */
  gint64 *self, *total;
  guint64 *count; /* NULL unless the metric counts calls */

  /* The parts of @self spent in hidden dispatch and GC frames; NULL if there are none. */
  gint64 *dispatch, *gc;

  FlgId *node_of_stack; /* where a stack's samples went; FLG_NONE if they were dropped */
} FlgForest;

FlgForest *flg_forest_new (FlgProfile *profile, const FlgView *view, GCancellable *cancellable,
                           GError **error);
FlgForest *flg_forest_ref (FlgForest *self);
void flg_forest_unref (FlgForest *self);

/* Returns the node that holds the sample, or FLG_NONE, and sets what it weighs in this view. */
FlgId flg_forest_place_sample (const FlgForest *self, guint sample, gint64 *weight);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FlgForest, flg_forest_unref)

G_END_DECLS
