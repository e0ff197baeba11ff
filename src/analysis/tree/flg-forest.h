/* A profile's stacks after a view's filters and transforms, before any frames are grouped. The
 * graph and every table derive from this, so they cannot disagree. It never changes. */

#pragma once

#include <gio/gio.h>

#include "flg-filter.h"

G_BEGIN_DECLS

typedef enum
{
  FLG_FATE_DROPPED = 1 << 0, /* its own samples are not in the view */
  FLG_FATE_HIDDEN = 1 << 1,  /* its last frame is not in the view */
  FLG_FATE_DISPATCH = 1 << 2,
  FLG_FATE_GC = 1 << 3,
  FLG_FATE_LIBRARY = 1 << 4, /* hidden as it is not mine */
} FlgFate;

typedef struct _FlgForest
{
  FlgProfile *profile;
  FlgView *view; /* resolved */
  guint metric_index;
  const FlgMetric *metric;
  FlgFilter filter;
  GPtrArray *warnings; /* about the view; the profile has its own */

  /* The whole of which percentages are shares. What metric->total has more, the view dropped. */
  gint64 weight;

  /* Whether libraries are charged to my code, and what that dropped as having no frame of mine. */
  gboolean is_only_mine;
  gint64 weight_outside_mine;

  /* In preorder: the descendants of a node are those after it and before its @end. */
  guint n_nodes;
  FlgId *parent, *end, *frame;
  guint16 *flags; /* the frame's own, and dispatch or GC in hidden frames that it called */
  gint64 *self, *total;
  guint64 *count; /* NULL unless the metric counts calls */

  /* The parts of @self spent in hidden dispatch and GC frames; NULL if there are none. */
  gint64 *dispatch, *gc;

  FlgId *stack;         /* of the profile, that a node was made from */
  FlgId *node_of_stack; /* the node of its innermost frame that is left, or FLG_NONE */
  guint8 *fate;         /* FlgFate, of each stack */

  /* The profile's base under the same view, or NULL. Its weights need flg_forest_scale_base(). */
  struct _FlgForest *base;
  long double base_scale;

  /*< private >*/
  struct _FlgForest *owner; /* of the filter and the columns, if they are borrowed */
  guint8 *mine;
  guint n_resolver_warnings; /* the first ones, which do not come from the nodes */
} FlgForest;

FlgForest *flg_forest_new (FlgProfile *profile, const FlgView *view, GCancellable *cancellable,
                           GError **error);

/* Whether two resolved views give a profile the same nodes, and only group or order them apart. */
gboolean flg_forest_views_agree (const FlgView *old, const FlgView *view);

/* As flg_forest_new() for the profile of @other, whose nodes it shares if the views agree. */
FlgForest *flg_forest_new_from (FlgForest *other, const FlgView *view, GCancellable *cancellable,
                                GError **error);

/* Returns the forest of the same view in another of the profile's metrics, or in the same. */
FlgForest *flg_forest_reweigh (FlgForest *self, const FlgMetric *metric, GCancellable *cancellable,
                               GError **error);

FlgForest *flg_forest_ref (FlgForest *self);
void flg_forest_unref (FlgForest *self);

static inline gboolean
flg_forest_is_inference (const FlgForest *self)
{
  return self->metric->kind == FLG_METRIC_INFERENCE && self->metric->counts_calls;
}

/* Whether its weight lies under entrances into inference, as that of code generation can. */
static inline gboolean
flg_forest_has_entrances (const FlgForest *self)
{
  return flg_forest_is_inference (self)
         || (self->metric->kind == FLG_METRIC_CODEGEN && self->profile->n_triggers > 0);
}

/* Returns a flag for each frame of the profile: whether it is my code, by the view's patterns or by
 * default. Any thread may ask; the first to do so works the default out. */
const guint8 *flg_forest_get_mine (const FlgForest *self);

/* Whether the node shows the line of mine that led to an entrance, in place of a library's frame.
 * That line was running, and was not itself compiled. */
static inline gboolean
flg_forest_is_calling_line (const FlgForest *self, FlgId node)
{
  return self->is_only_mine && self->fate[self->stack[node]] & FLG_FATE_HIDDEN;
}

gint64 flg_forest_scale_base (const FlgForest *self, gint64 weight);

/* Returns the node that holds the sample, or FLG_NONE. @weight is what it weighs in this view, or
 * would weigh had it not been dropped; 0 for a sample outside the part that the view looks at. */
FlgId flg_forest_place_sample (const FlgForest *self, guint sample, gint64 *weight);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FlgForest, flg_forest_unref)

G_END_DECLS
