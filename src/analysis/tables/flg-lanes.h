/* A lane is one thread, one task or one value of a label: something that a view can choose samples
 * by. A profile has the same lanes, in the same order, under every view. They never change. */

#pragma once

#include "flg-forest.h"

G_BEGIN_DECLS

typedef struct
{
  FlgId row;            /* in the profile's table; of a label, one of the rows that have it */
  gboolean has_samples; /* that count towards @weight */
  gint64 weight;
  gint64 awake, asleep; /* before any transform, and whether or not idle samples are hidden */
} FlgLane;

typedef struct
{
  FlgProfile *profile;
  const FlgMetric *metric;
  FlgLaneKind kind;

  /* By id, with 9 before 10; labels by key and then value. */
  guint n_lanes;
  FlgLane *lanes;
  FlgId *lane_of_row;
  gint64 largest; /* weight */
} FlgLanes;

/* What each lane weighs in @forest. */
FlgLanes *flg_lanes_new (FlgForest *forest, FlgLaneKind kind);

/* What each lane would weigh, were it the only one chosen of its kind, or of its label's key. */
FlgLanes *flg_lanes_new_for_choosing (FlgForest *forest, FlgLaneKind kind,
                                      GCancellable *cancellable, GError **error);

FlgLanes *flg_lanes_ref (FlgLanes *self);
void flg_lanes_unref (FlgLanes *self);

guint flg_lanes_count_rows (const FlgProfile *profile, FlgLaneKind kind);

/* A thread's or task's id, or `key=value`. */
char *flg_lanes_dup_id (const FlgLanes *self, FlgId lane);

/* Only threads have names, and not all of them; else NULL. */
const char *flg_lanes_get_name (const FlgLanes *self, FlgId lane);

/* flg-lanes-choice.c */

typedef enum
{
  FLG_LANES_BY_ID,
  FLG_LANES_BY_WEIGHT,
  FLG_LANES_BY_AWAKE,
} FlgLanesSort;

/* Returns the lanes, as FlgId, whose id or name holds @text in any case. */
GArray *flg_lanes_list (const FlgLanes *self, const char *text, FlgLanesSort sort);

/* Returns a flag for each lane. A view that does not choose has every thread and task, and no
 * label, since samples need not have labels. */
guint8 *flg_lanes_read_choice (const FlgLanes *self, const FlgView *view);

/* Choosing no lane is the same as not choosing. */
void flg_lanes_write_choice (const FlgLanes *self, const guint8 *chosen, FlgView *view);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FlgLanes, flg_lanes_unref)

G_END_DECLS
