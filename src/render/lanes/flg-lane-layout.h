/* Which lanes of a timeline show, how far each is unfolded, and where they lie. They form a list
 * from the top down, which a viewport scrolls. Their names lie left of the viewport, at negative x.
 */

#pragma once

#include "flg-pen.h"

G_BEGIN_DECLS

/* A lane shows a number of levels, or is one of these. */
#define FLG_LANE_GATHERED (-1) /* only counted, with the others of its process */
#define FLG_LANE_FOLDED 0
#define FLG_LANE_WHOLE G_MAXINT

typedef struct
{
  const FlgTreeLane *lane;
  guint rank;      /* 0 for the busiest */
  guint process;   /* its index */
  int n_levels;    /* or one of the above */
  gboolean is_set; /* by the user, so that fitting leaves it alone */
  guint line;      /* FLG_NONE while it is gathered */
} FlgLaneState;

typedef struct
{
  FlgId id, name;   /* strings, or 0 */
  guint first, end; /* its states */
  gint64 total;
} FlgLaneProcess;

typedef enum
{
  FLG_LINE_PROCESS,
  FLG_LINE_LANE,
  FLG_LINE_MORE_LANES,     /* of one process */
  FLG_LINE_MORE_PROCESSES, /* this one and all that follow */
} FlgLaneLineKind;

typedef struct
{
  FlgLaneLineKind kind;
  guint index; /* of a lane's state, and else of a process */
  double y, height;
  guint n_lanes; /* that it stands for */
  gint64 total;

  /* Of a lane: the depths that it shows, and how far below @y they begin. */
  guint first_depth, n_rows;
  double rows_offset;
} FlgLaneLine;

typedef struct
{
  const FlgTree *tree;

  /* The busiest process comes first, and in it the busiest lane. */
  FlgLaneState *states;
  GArray *processes; /* FlgLaneProcess */
  guint *state_of_lane;

  GArray *lines; /* FlgLaneLine */
  double height, row_height;
  int usual_levels; /* what unfolding a lane shows */

  guint min_levels, skip_levels; /* as in FlgImageOptions */
  double names_chars; /* the room that the names need; 0 until the painter has measured it */
  gboolean lists_all_processes;
  gboolean is_picture; /* nothing can be unfolded, so no arrows are drawn */
} FlgLaneLayout;

/* @tree must outlive it. What the user chose in @previous, which may be NULL, carries over. It has
 * no lines before flg_lane_layout_fit(). */
FlgLaneLayout *flg_lane_layout_new (const FlgTree *tree, const FlgLaneLayout *previous);
void flg_lane_layout_free (FlgLaneLayout *self);

/* Unfolds as many of the busiest lanes as @height has room for. */
void flg_lane_layout_fit (FlgLaneLayout *self, double row_height, double height);

/* Takes levels from any lane that would be taller than @height on its own. */
void flg_lane_layout_shrink (FlgLaneLayout *self, double height);

static inline const FlgLaneLine *
flg_lane_layout_get_line (const FlgLaneLayout *self, guint line)
{
  return &g_array_index (self->lines, FlgLaneLine, line);
}

static inline const FlgLaneProcess *
flg_lane_layout_get_process (const FlgLaneLayout *self, guint process)
{
  return &g_array_index (self->processes, FlgLaneProcess, process);
}

/* Returns the index of the state of the lane that holds @node. */
guint flg_lane_layout_find_state (const FlgLaneLayout *self, FlgId node);

/* Whether any of a process's lanes has a line. */
gboolean flg_lane_layout_is_open (const FlgLaneLayout *self, guint process);

void flg_lane_layout_set_levels (FlgLaneLayout *self, guint state, int n_levels);

/* Folds or unfolds a lane or a process, or lists what the line has gathered. */
void flg_lane_layout_toggle (FlgLaneLayout *self, FlgLaneLine line);

/* Unfolds as little as it takes to show @node, and returns its y in the list. */
double flg_lane_layout_reveal (FlgLaneLayout *self, FlgId node);

/* flg-lane-geometry.c */

/* Returns the first line that ends below @y in the list, or the number of lines. */
guint flg_lane_layout_bisect (const FlgLaneLayout *self, double y);

/* Returns the visible part of a lane's rows, which begins at @top in @viewport. Its height is 0 or
 * less if there is none. */
FlgViewport flg_lane_layout_get_viewport (const FlgLaneLayout *self, const FlgViewport *viewport,
                                          const FlgLaneLine *line, double *top);

/* Returns the line at @y in @viewport, or NULL. */
const FlgLaneLine *flg_lane_layout_pick_line (const FlgLaneLayout *self,
                                              const FlgViewport *viewport, double y);

/* As their namesakes in flg-layout.h. */
FlgId flg_lane_layout_pick (const FlgLaneLayout *self, const FlgViewport *viewport, double x,
                            double y);
gboolean flg_lane_layout_get_node_rect (const FlgLaneLayout *self, const FlgViewport *viewport,
                                        FlgId node, FlgRect *rect);

/* flg-lane-levels.c: the lanes that show, as text. `7=12,9=0` has 12 levels of lane 7, and lane 9
 * folded. An id is escaped as in a URI. */

/* Fails with FLG_ERROR_USAGE. */
gboolean flg_lane_levels_check (const char *text, GError **error);

/* Also fails if the tree has no lane of an id. Call it before flg_lane_layout_fit(). */
gboolean flg_lane_layout_parse_levels (FlgLaneLayout *self, const char *text, GError **error);
char *flg_lane_layout_print_levels (const FlgLaneLayout *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FlgLaneLayout, flg_lane_layout_free)

G_END_DECLS
