/* The samples that a view looks at.
 *
 *   threads, tasks   ids, ranges of ids or names, with commas between: `1,3-5,main`. A backslash
 *                    makes the next character plain.
 *   labels           `key=value` each. A sample needs every key, with any of its values.
 *   range            `FROM:TO` from the start of the profile, each a time (`1.5s`), a share of its
 *                    length (`25%`) or left out. Where the clock's rate is unknown, only
 *                    shares work.
 */

#pragma once

#include "flg-view.h"

G_BEGIN_DECLS

typedef struct
{
  /* Whether each row of the profile's table is chosen; NULL if the view does not choose. */
  guint8 *threads, *tasks, *labels;

  gboolean has_range;
  gint64 from, to; /* on the profile's clock; @to is not included */
} FlgFilter;

/* @self starts zeroed. What matches nothing gets a line in @warnings. */
gboolean flg_filter_init (FlgFilter *self, const FlgView *view, const FlgProfile *profile,
                          GPtrArray *warnings, GError **error);
void flg_filter_clear (FlgFilter *self);

/* Fails with FLG_ERROR_USAGE if @range is wrong for any profile. */
gboolean flg_filter_check_range (const char *range, GError **error);

/* Appends @id to a list of threads or tasks, so that it stands for itself alone. */
void flg_filter_append_id (GString *list, const char *id);

/* Whether the sample is looked at. Cuts @weight, which is in @metric, to the range. */
gboolean flg_filter_admits (const FlgFilter *self, const FlgProfile *profile,
                            const FlgMetric *metric, guint sample, gint64 *weight);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (FlgFilter, flg_filter_clear)

G_END_DECLS
