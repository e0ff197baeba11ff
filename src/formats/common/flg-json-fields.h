/* Kinds of values that several JSON profiles have. */

#pragma once

#include "flg-format.h"
#include "flg-json.h"

G_BEGIN_DECLS

/* Passes lines of text above the JSON, with a warning. It comes before flg_json_init(). */
void flg_json_skip_title (FlgInput *input, FlgBuilder *builder);

/* Like flg_json_next_item(), for items that become @rows, which may not grow past FLG_MAX_ROWS. */
gboolean flg_json_next_row (FlgJson *json, const GArray *rows);

/* Fails if @rows is full. */
gboolean flg_json_check_room (FlgJson *json, const GArray *rows);

/* Returns a string of @builder, which is 0 for null. */
FlgId flg_json_read_name (FlgJson *json, FlgBuilder *builder);

/* The file counts from @first. Returns a number from 1, or 0 for null and what is out of range. */
guint32 flg_json_read_line_number (FlgJson *json, int first);

/* Returns a number or a string as it is written. */
FlgSlice flg_json_read_id (FlgJson *json);

/* Returns nanoseconds, within FLG_MAX_WEIGHT of 0. The number may be in quotes. */
gint64 flg_json_read_microseconds (FlgJson *json);

G_END_DECLS
