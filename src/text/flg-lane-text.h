/* The lanes and times of a timeline in words. */

#pragma once

#include "flg-tree.h"

G_BEGIN_DECLS

/* As people know it: a task's address is in hexadecimal. */
char *flg_lane_text_id (const FlgTree *tree, const FlgTreeLane *lane);

/* The thread's own name, or else one such as `Thread 3` or `Task 0x7f3c`. */
char *flg_lane_text_name (const FlgTree *tree, const FlgTreeLane *lane);

/* The name with the id and the process, as far as they are known. */
char *flg_lane_text_describe (const FlgTree *tree, const FlgTreeLane *lane);

/* `Renderer (process 412)`; @id and @name are the profile's strings, or 0. */
char *flg_lane_text_name_process (const FlgTree *tree, FlgId id, FlgId name);

/* `3 threads`, and `3 more threads`; or tasks, if those are the lanes. */
char *flg_lane_text_count (const FlgTree *tree, guint n_lanes);
char *flg_lane_text_count_more (const FlgTree *tree, guint n_lanes);

/* When @node began, in a tree that has times. A shorter node gets more digits. */
char *flg_lane_text_start (const FlgTree *tree, FlgId node);

/* A length of the tree's axis. */
char *flg_lane_text_span (const FlgTree *tree, gint64 span);

G_END_DECLS
