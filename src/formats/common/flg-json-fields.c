#include "config.h"

#include <glib/gi18n.h>

#include "flg-json-fields.h"

void
flg_json_skip_title (FlgInput *input, FlgBuilder *builder)
{
  FlgHead head = flg_head_peek (input);
  gsize size = flg_json_measure_title (&head);

  flg_input_skip (input, size);
  if (size > 0)
    flg_builder_warn (builder,
                      ngettext ("Skipped %u byte of text above the JSON data",
                                "Skipped %u bytes of text above the JSON data", size),
                      (guint) size);
}

gboolean
flg_json_check_room (FlgJson *json, const GArray *rows)
{
  if (rows->len >= FLG_MAX_ROWS)
    flg_json_fail (json, FLG_ERROR_LIMIT, _ ("a list is longer than the limit of %d items"),
                   FLG_MAX_ROWS);
  return !flg_json_has_failed (json);
}

gboolean
flg_json_next_row (FlgJson *json, const GArray *rows)
{
  return flg_json_next_item (json) && flg_json_check_room (json, rows);
}

FlgId
flg_json_read_name (FlgJson *json, FlgBuilder *builder)
{
  FlgSlice text;

  if (flg_json_take_null (json))
    return 0;
  text = flg_json_read_string (json);
  return flg_builder_add_slice (builder, text);
}

guint32
flg_json_read_line_number (FlgJson *json, int first)
{
  gint64 number = flg_json_take_null (json) ? -1 : flg_json_read_integer (json);

  return number >= first && number < G_MAXUINT32 ? number - first + 1 : 0;
}

FlgSlice
flg_json_read_id (FlgJson *json)
{
  return flg_json_peek (json) == FLG_JSON_STRING ? flg_json_read_string (json)
                                                 : flg_json_read_number_text (json);
}

gint64
flg_json_read_microseconds (FlgJson *json)
{
  FlgDecimal number;
  gint64 time;

  if (flg_json_take_short_integer (json, &time))
    {
      if (ABS (time) <= FLG_MAX_WEIGHT / 1000)
        return time * 1000;
      number = (FlgDecimal){ time };
    }
  else if (!flg_decimal_parse (flg_json_read_id (json), &number))
    flg_json_fail (json, FLG_ERROR_INVALID, _ ("expected a number"));
  time = flg_decimal_scale (number, 3);
  if (ABS (time) > FLG_MAX_WEIGHT)
    flg_json_fail (json, FLG_ERROR_LIMIT, _ ("a time is past the limit of 2^61"));
  return flg_json_has_failed (json) ? 0 : time;
}
