/* JSON and CSV for scripts, printed as they are made. A JsonNode would hold a million rows in
 * memory, and a fractional weight as a double, which is not exact. */

#pragma once

#include "flg-forest.h"

G_BEGIN_DECLS

/* In CSV, only the objects in an array are printed, as rows under their keys. */
typedef enum
{
  FLG_REPORT_JSON,
  FLG_REPORT_CSV,
} FlgReportFormat;

typedef struct _FlgReport FlgReport;

/* A report is one object that starts with its "schema". */
FlgReport *flg_report_new (FlgReportFormat format);
void flg_report_free (FlgReport *self);

/* Adds the "warnings" that every report ends with, and closes it. */
void flg_report_finish (FlgReport *self, const GPtrArray *warnings);

/* Starts an array of objects with the NULL-terminated @keys, or of strings if @keys is NULL. In a
 * row it comes after the row's values, has a @key of its own, and is left out of CSV. */
void flg_report_begin_array (FlgReport *self, const char *key, const char *const *keys);
void flg_report_begin_row (FlgReport *self);
void flg_report_end (FlgReport *self);

/* An object in the report, whose members have keys of their own. Only for JSON. */
void flg_report_begin_object (FlgReport *self, const char *key);
void flg_report_end_object (FlgReport *self);

/* Inside an array @key is NULL: a row's values take their keys in turn. A NULL @text or
 * @metric is null. */
void flg_report_add_text (FlgReport *self, const char *key, const char *text);
void flg_report_add_boolean (FlgReport *self, const char *key, gboolean value);
void flg_report_add_count (FlgReport *self, const char *key, gint64 count, gboolean is_known);
void flg_report_add_weight (FlgReport *self, const char *key, const FlgMetric *metric,
                            gint64 weight);

/* Adds "metric", "unit" and "total", which while comparing is less "base_total". */
void flg_report_add_view (FlgReport *self, const FlgForest *forest);

/* While comparing, a row ends with these: its figures less those of the base. */
#define FLG_REPORT_DELTA_KEYS "delta_self", "delta_total", "delta_count", "delta_specializations"

/* Adds a row's values for these keys; nulls for FLG_NONE. */
#define FLG_REPORT_FRAME_KEYS "name", "module", "file", "line"
void flg_report_add_frame (FlgReport *self, const FlgProfile *profile, FlgId frame, FlgLevel level);

/* Adds "argument_names" to a row of JSON, after its values, if only those tell it from another. */
void flg_report_add_argument_names (FlgReport *self, const FlgProfile *profile, FlgId frame,
                                    FlgLevel level);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FlgReport, flg_report_free)

G_END_DECLS
