/* A line on standard error, drawn only on a terminal and once the work has proved long. */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

typedef struct _FlgProgress FlgProgress;

/* Nothing else may be printed until it is freed, which erases the line. */
FlgProgress *flg_progress_new (const char *activity);
void flg_progress_free (FlgProgress *self);

/* A FlgProgressFunc. */
void flg_progress_update (guint64 position, guint64 size, gpointer self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FlgProgress, flg_progress_free)

G_END_DECLS
