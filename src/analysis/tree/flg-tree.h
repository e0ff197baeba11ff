/* The timing tree under a view, grouped, ordered and laid along an axis. Nodes are indices into
 * the columns. It never changes, so threads read the fields directly. */

#pragma once

#include "flg-forest.h"
#include "flg-invalidations.h"

G_BEGIN_DECLS

typedef struct _FlgComparison FlgComparison;

typedef struct
{
  gint64 start, end;
} FlgInterval;

/* The flame chart of one thread or task, in a tree in time order. */
typedef struct
{
  FlgId row;        /* among the profile's threads or tasks; FLG_NONE for samples that have none */
  FlgId first, end; /* its nodes */
  gint64 total;
  guint n_depths;
  guint trunk; /* the depth of the last frame that nearly all of it lies under, or 0 */
} FlgTreeLane;

/* A part of a tree's by_depth. */
typedef struct
{
  guint first, end;
} FlgPlaces;

#define FLG_TYPE_TREE (flg_tree_get_type ())
G_DECLARE_FINAL_TYPE (FlgTree, flg_tree, FLG, TREE, GObject)

struct _FlgTree
{
  GObject parent_instance;

  FlgForest *forest;   /* has the total weight */
  GPtrArray *warnings; /* the forest's, and then its own */
  FlgProfile *profile;
  const FlgView *view;
  const FlgMetric *metric;
  FlgLevel level;

  /* In preorder, siblings from left to right. There may be many roots, or no node at all. */
  guint n_nodes;
  FlgId *parent, *end;
  guint32 *depth; /* 0 at a root */
  FlgId *frame;   /* one of the frames that the node groups; all share a key at @level */
  guint16 *flags; /* of all those frames together */
  gint64 *self,
      *total;     /* inverted, self is where the stacks begin, and adds nothing to the total */
  guint64 *count; /* NULL unless the metric counts calls */
  gint64 *dispatch, *gc; /* as in FlgForest */

  /* Along the axis, from 0 to @extent, in stored weights unless it is a @clock. Children lie inside
   * their parent, and the siblings of one lane never overlap. A width is 0 or more, and differs
   * from the total where there are gaps or negative weights, or where samples lie on a clock. */
  gint64 *start, *width;
  gint64 extent;

  /* Times count from the start of the profile. */
  FlgClock clock; /* that of the profile if the axis follows it, and else FLG_CLOCK_NONE */
  gint64 origin;  /* the time at which such an axis begins, and else 0 */
  gint64 *time;   /* when each node began; NULL unless it is in time order and the file has times */

  /* In time order, the lanes that have nodes, in the order of those. They share the axis. */
  guint n_lanes;
  FlgTreeLane *lanes;
  guint n_resumed; /* nodes that only go on with a sampled frame after a pause */

  /* The nodes at depth d, lane by lane and from left to right, are
   * by_depth[depth_start[d] .. depth_start[d + 1]). */
  guint n_depths;
  guint *depth_start;
  FlgId *by_depth;
  FlgInterval *intervals; /* beside @by_depth, so that drawing a row reads memory in order */

  gint64 break_width; /* with narrow gaps, the room between each two roots; else 0 */

  FlgComparison *comparison;       /* NULL unless the profile has a base */
  FlgInvalidations *invalidations; /* of the whole recording; NULL unless it has their log */

  /*< private >*/
  guint capacity;

  /* A forest node and a tree node with the same group show the same frames. */
  guint n_groups;
  FlgId *group, *group_of_forest_node;
};

FlgTree *flg_tree_new (FlgProfile *profile, const FlgView *view, GCancellable *cancellable,
                       GError **error);

/* The second half of flg_tree_new(), for those who have other uses for the forest meanwhile. */
FlgTree *flg_tree_new_for_forest (FlgForest *forest, GCancellable *cancellable, GError **error);

static inline FlgId
flg_tree_get_key (const FlgTree *self, FlgId node)
{
  return self->profile->keys[self->level].of_frame[self->frame[node]];
}

/* How many nodes are made up, and not frames of the profile. */
guint flg_tree_count_thread_roots (const FlgTree *self);

/* The nodes of @lane at @depth; a NULL @lane is the whole tree. */
FlgPlaces flg_tree_get_row (const FlgTree *self, const FlgTreeLane *lane, guint depth);

/* Returns the first place of @row whose node ends after @position, or else its end. */
guint flg_tree_bisect_row (const FlgTree *self, FlgPlaces row, gint64 position);

/* The same for all of a depth, in a tree with at most one lane. */
guint flg_tree_bisect (const FlgTree *self, guint depth, gint64 position);

/* What the axis counts: the tree's metric, or nanoseconds, or the ticks of a clock. */
const FlgMetric *flg_tree_get_axis_metric (const FlgTree *self);

/* Whether it is drawn as named lanes: it has several, or one that the view picked from several. */
gboolean flg_tree_has_lanes (const FlgTree *self);

/* Returns NULL unless the tree is in time order. */
const FlgTreeLane *flg_tree_find_lane (const FlgTree *self, FlgId node);

/* Returns NULL for a task, and for the samples that have no thread. */
const FlgThread *flg_tree_get_lane_thread (const FlgTree *self, const FlgTreeLane *lane);

/* As --thread and --task know it; empty for the samples that have none. */
char *flg_tree_dup_lane_id (const FlgTree *self, const FlgTreeLane *lane);

typedef enum
{
  FLG_STEP_PARENT,
  FLG_STEP_CHILD,    /* the widest */
  FLG_STEP_PREVIOUS, /* at the same depth of its lane, whatever its parent */
  FLG_STEP_NEXT,
} FlgStep;

/* Returns FLG_NONE where there is nowhere to go. */
FlgId flg_tree_step (const FlgTree *self, FlgId node, FlgStep step);

/* Between a position on the axis and the weight before it, which differ by the breaks. */
double flg_tree_position_to_weight (const FlgTree *self, double position);
double flg_tree_weight_to_position (const FlgTree *self, double weight);

/* Returns the heaviest of the profile's stacks that @node shows; FLG_NONE for a thread's root. */
FlgId flg_tree_find_stack (const FlgTree *self, FlgId node);

/* Returns the node of the invalidations that @node shows or was compiled for, or FLG_NONE. Of the
 * stacks that it merges the heaviest decides, and recompiled calls come before their callees. */
FlgId flg_tree_find_victim (const FlgTree *self, FlgId node);

/* Returns the node that best stands for @node of @other, or FLG_NONE. Between profiles it goes
 * by names.
 */
FlgId flg_tree_find_counterpart (const FlgTree *self, const FlgTree *other, FlgId node);

G_END_DECLS
