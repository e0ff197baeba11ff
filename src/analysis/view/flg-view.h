/* How to look at a profile. The window edits one, and the command line parses one. */

#pragma once

#include "flg-profile.h"

G_BEGIN_DECLS

/* In a field of FlgView: whatever suits the file. */
#define FLG_AUTO (-1)

typedef enum
{
  FLG_ORDER_TIME,
  FLG_ORDER_WEIGHT,
  FLG_ORDER_NAME,
} FlgOrder;

typedef enum
{
  FLG_SHOW,
  FLG_HIDE,
  FLG_NARROW, /* only of gaps: each is a thin break */
} FlgVisibility;

typedef enum
{
  FLG_LANE_THREAD,
  FLG_LANE_TASK,
  FLG_LANE_LABEL,
} FlgLaneKind;

#define FLG_N_LANE_KINDS (FLG_LANE_LABEL + 1)

typedef enum
{
  FLG_TRANSFORM_HIDE,
  FLG_TRANSFORM_SHOW,
  FLG_TRANSFORM_FOCUS,
  FLG_TRANSFORM_IGNORE,
  FLG_TRANSFORM_ROOT_AT, /* the last whose argument is a pattern */
  FLG_TRANSFORM_COLLAPSE,
  FLG_TRANSFORM_MIN,
  FLG_TRANSFORM_PRESET,
  FLG_TRANSFORM_ONLY_MINE, /* its argument is empty */
} FlgTransformKind;

/* What a pattern says of the frames that it matches. See flg-mine.h. */
typedef enum
{
  FLG_MINE_INSTEAD, /* of the default */
  FLG_MINE_ALSO,
  FLG_MINE_NOT,
} FlgMineKind;

extern const char *const flg_order_names[];
extern const char *const flg_visibility_names[];
extern const char *const flg_lane_kind_names[]; /* those that a timeline can have */
extern const char *const flg_transform_names[];
extern const char *const flg_gaps_names[];
extern const char *const flg_mine_kind_names[];

typedef struct
{
  FlgTransformKind kind;
  char *argument; /* the value of the option of that name; for patterns see flg-pattern.h */
} FlgTransform;

typedef struct
{
  FlgMineKind kind;
  char *pattern;
} FlgMineRule;

typedef struct
{
  gboolean raw; /* without the transforms that this kind of file gets by default */
  char *metric; /* NULL for the file's default */
  int level;    /* FlgLevel or FLG_AUTO */
  int order;    /* FlgOrder or FLG_AUTO */
  int idle;     /* FlgVisibility or FLG_AUTO */
  int native;   /* FlgVisibility or FLG_AUTO */
  int gaps;     /* FlgVisibility or FLG_AUTO: in time order, the room that dropped weight took */
  int lanes;    /* FlgLaneKind or FLG_AUTO: in time order, what each lane shows */
  gboolean invert;
  gboolean normalize;     /* scale the base, if there is one, to the profile's total */
  gboolean is_for_report; /* and not for a picture, so the defaults do not go by what is legible */
  gboolean split;         /* with a root for each thread */

  /* Which samples to look at, as the options spell it; NULL or empty for all. See flg-filter.h. */
  char *threads, *tasks, *range;
  GPtrArray *labels;

  GArray *mine; /* FlgMineRule; a later one overrides an earlier */

  GArray *transforms;
} FlgView;

/* Fails with FLG_ERROR_USAGE if @argument is wrong for any profile. @kind is no preset. */
gboolean flg_transform_check (FlgTransformKind kind, const char *argument, GError **error);

FlgView *flg_view_new (void);
FlgView *flg_view_copy (const FlgView *self);
void flg_view_free (FlgView *self);
void flg_view_add_transform (FlgView *self, FlgTransformKind kind, const char *argument);
void flg_view_add_mine_rule (FlgView *self, FlgMineKind kind, const char *pattern);

/* Adds a rule in place of any earlier correction with the same pattern. */
void flg_view_correct_mine (FlgView *self, const char *pattern, gboolean is_mine);

/* Whether the transform is among the view's own; a preset may hold it too. */
gboolean flg_view_is_only_mine (const FlgView *self);
void flg_view_set_only_mine (FlgView *self, gboolean is_only_mine);

/* Returns a raw view that spells out everything that @self leaves to the file. What the file cannot
 * support is replaced, with a line in @warnings. An unknown metric is FLG_ERROR_USAGE. */
FlgView *flg_view_resolve (const FlgView *self, const FlgProfile *profile, GPtrArray *warnings,
                           GError **error);

/* Changes @view from the metric @old to @metric, and drops the filters that cannot follow. */
void flg_view_switch_metric (FlgView *view, const FlgProfile *profile, const FlgMetric *old,
                             const FlgMetric *metric);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FlgView, flg_view_free)

G_END_DECLS
