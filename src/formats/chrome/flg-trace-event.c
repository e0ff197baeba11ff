#include "flg-trace-event.h"

#include "flg-json-fields.h"

void
flg_trace_event_init (FlgTraceEvent *self)
{
  *self = (FlgTraceEvent){ .name = g_string_new (NULL),
                           .given_name = g_string_new (NULL),
                           .detail = g_string_new (NULL),
                           .file = g_string_new (NULL) };
}

void
flg_trace_event_clear (FlgTraceEvent *self)
{
  g_string_free (self->name, TRUE);
  g_string_free (self->given_name, TRUE);
  g_string_free (self->detail, TRUE);
  g_string_free (self->file, TRUE);
  g_clear_pointer (&self->profile, flg_v8_profile_free);
}

gint64
flg_trace_find_node (FlgSlice id, FlgStrings *ids)
{
  FlgDecimal number;

  if (flg_decimal_parse (id, &number) && number.exponent == 0 && number.digits >= 0)
    return number.digits;
  return -1 - (gint64) flg_strings_add (ids, id.data, id.size);
}

static FlgId
read_id (FlgJson *json, FlgStrings *ids)
{
  FlgSlice text;

  if (flg_json_peek (json) != FLG_JSON_STRING && flg_json_peek (json) != FLG_JSON_NUMBER)
    return 0;
  text = flg_json_read_id (json);
  return flg_strings_add (ids, text.data, text.size);
}

static void
set_text (GString *string, FlgSlice text)
{
  g_string_append_len (g_string_truncate (string, 0), text.data, (gssize) text.size);
}

static FlgV8Profile *
reach_profile (FlgTraceEvent *self)
{
  if (self->profile == NULL)
    self->profile = flg_v8_profile_new ();
  return self->profile;
}

static void
read_data (FlgTraceEvent *self, FlgJson *json, FlgV8Frames *frames)
{
  enum
  {
    CPU_PROFILE,
    TIME_DELTAS,
    START_TIME,
    SOURCE
  };
  static const char *const keys[] = { "cpuProfile", "timeDeltas", "startTime", "source", NULL };
  static const char *const sources[] = { "Inspector", "Internal", NULL };
  guint key;

  flg_json_enter_object (json);
  while (flg_json_next_known (json, keys, &key))
    if (key == CPU_PROFILE && flg_json_peek (json) == FLG_JSON_OBJECT)
      flg_v8_profile_read (reach_profile (self), json, frames);
    else if (key == TIME_DELTAS && flg_json_peek (json) == FLG_JSON_ARRAY)
      flg_v8_profile_read_times (reach_profile (self), json);
    else if (key == START_TIME && flg_json_peek (json) == FLG_JSON_NUMBER)
      self->start_time = flg_json_read_decimal (json);
    else if (key == SOURCE && flg_json_peek (json) == FLG_JSON_STRING)
      self->source = flg_json_find (flg_json_read_string (json), sources) + 1;
}

/* Arguments are free in form, so a value of another type than expected is not a fault. */
static void
read_arguments (FlgTraceEvent *self, FlgJson *json, FlgV8Frames *frames)
{
  enum
  {
    NAME,
    DETAIL,
    FILENAME,
    LINE,
    DATA
  };
  static const char *const keys[] = { "name", "detail", "filename", "line", "data", NULL };
  GString *texts[] = { self->given_name, self->detail, self->file };
  guint key;

  flg_json_enter_object (json);
  while (flg_json_next_known (json, keys, &key))
    if (key <= FILENAME && flg_json_peek (json) == FLG_JSON_STRING)
      set_text (texts[key], flg_json_read_string (json));
    else if (key == LINE && flg_json_peek (json) == FLG_JSON_NUMBER)
      {
        gint64 line = flg_decimal_scale (flg_json_read_decimal (json), 0);

        self->line = line > 0 && line < G_MAXUINT32 ? line : 0;
      }
    else if (key == DATA && flg_json_peek (json) == FLG_JSON_OBJECT)
      read_data (self, json, frames);
}

static char
read_phase (FlgJson *json)
{
  FlgSlice text = flg_json_read_string (json);

  if (text.size != 1)
    return '\0';
  return text.data[0];
}

/* Hermes puts it in quotes. Outside a sample it is free in form, so anything else weighs 1. */
static FlgDecimal
read_weight (FlgJson *json)
{
  FlgJsonType type = flg_json_peek (json);
  FlgDecimal weight;

  if ((type == FLG_JSON_STRING || type == FLG_JSON_NUMBER)
      && flg_decimal_parse (flg_json_read_id (json), &weight))
    return weight;
  return (FlgDecimal){ 1 };
}

static void
reset (FlgTraceEvent *self)
{
  g_clear_pointer (&self->profile, flg_v8_profile_free);
  *self = (FlgTraceEvent){
    .name = g_string_truncate (self->name, 0),
    .weight = { 1 },
    .given_name = g_string_truncate (self->given_name, 0),
    .detail = g_string_truncate (self->detail, 0),
    .file = g_string_truncate (self->file, 0),
  };
}

void
flg_trace_event_read (FlgTraceEvent *self, FlgJson *json, FlgStrings *ids, FlgV8Frames *frames)
{
  enum
  {
    PID,
    TID,
    ID,
    SF,
    NAME,
    PH,
    TS,
    DUR,
    TDUR,
    CAT,
    ARGS,
    WEIGHT
  };
  static const char *const keys[] = { "pid", "tid",  "id",  "sf",   "name",   "ph", "ts",
                                      "dur", "tdur", "cat", "args", "weight", NULL };
  FlgId *id_fields[] = { &self->pid, &self->tid, &self->id };
  guint key;

  reset (self);
  flg_json_enter_object (json);
  while (flg_json_next_known (json, keys, &key))
    if (key <= ID)
      *id_fields[key] = read_id (json, ids);
    else if (flg_json_take_null (json))
      continue;
    else if (key == NAME)
      set_text (self->name, flg_json_read_id (json));
    else if (key == SF)
      {
        self->stack_frame = flg_trace_find_node (flg_json_read_id (json), ids);
        self->has_stack_frame = TRUE;
      }
    else if (key == PH)
      self->phase = read_phase (json);
    else if (key == TS)
      {
        self->time = flg_json_read_microseconds (json);
        self->has_time = TRUE;
      }
    else if (key == DUR || (key == TDUR && !self->has_duration))
      {
        /* The thread's own time serves where the wall time is missing. */
        self->duration = flg_json_read_microseconds (json);
        self->has_duration = TRUE;
      }
    else if (key == CAT && flg_json_peek (json) == FLG_JSON_STRING)
      self->is_from_py_spy = flg_json_equals (flg_json_read_string (json), "py-spy");
    else if (key == ARGS && flg_json_peek (json) == FLG_JSON_OBJECT)
      read_arguments (self, json, frames);
    else if (key == WEIGHT)
      self->weight = read_weight (json);
}
