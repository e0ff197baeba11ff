/* The views that a document went through, for undo and redo. */

#pragma once

#include "flg-view.h"

G_BEGIN_DECLS

/* Zero it to begin with. */
typedef struct
{
  GPtrArray *views;
  guint current;
} FlgHistory;

void flg_history_clear (FlgHistory *self);

/* Forgets what was undone. A view that equals the current one is not recorded. */
void flg_history_record (FlgHistory *self, const FlgView *view);

/* @direction is -1 for undo, and 1 for redo. Stepping returns the view that is then current. */
gboolean flg_history_can_step (const FlgHistory *self, int direction);
const FlgView *flg_history_step (FlgHistory *self, int direction);

G_END_DECLS
