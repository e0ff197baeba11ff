/* The activity of threads along the profile's clock, where the view's range is picked.
 *
 * Signals:
 *   picked   the user has changed the span
 */

#pragma once

#include <gtk/gtk.h>

#include "flg-activity.h"

G_BEGIN_DECLS

#define FLG_TYPE_TIMELINE (flg_timeline_get_type ())
G_DECLARE_FINAL_TYPE (FlgTimeline, flg_timeline, FLG, TIMELINE, GtkWidget)

/* Each row needs a pixel. */
#define FLG_TIMELINE_MAX_ROWS 24

/* @activity may be NULL. */
void flg_timeline_set_activity (FlgTimeline *self, FlgActivity *activity);
FlgActivity *flg_timeline_get_activity (FlgTimeline *self);

FlgSpan flg_timeline_get_span (FlgTimeline *self);
void flg_timeline_set_span (FlgTimeline *self, FlgSpan span);

G_END_DECLS
