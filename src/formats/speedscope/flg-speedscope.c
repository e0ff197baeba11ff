/* Reads the JSON of a speedscope file. */

#include "config.h"

#include <glib/gi18n.h>

#include "flg-json-fields.h"
#include "flg-json-signs.h"
#include "flg-speedscope.h"

typedef struct
{
  gint64 index;
  FlgId stack;
} Step;

typedef struct
{
  FlgJson json;
  FlgSpeedscope file;
  GArray *path; /* of Step: the sample before, which most samples begin like */
} Reader;

static void
clear_profile (gpointer data)
{
  FlgSpeedscopeProfile *profile = data;

  g_array_unref (profile->stacks);
  g_array_unref (profile->weights);
  g_array_unref (profile->events);
}

static void
reader_clear (Reader *self)
{
  flg_json_clear (&self->json);
  g_array_unref (self->file.frames);
  g_array_unref (self->file.profiles);
  flg_interner_clear (&self->file.early_stacks);
  g_array_unref (self->path);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Reader, reader_clear)

static FlgId
read_frame (FlgJson *json, FlgBuilder *builder)
{
  enum
  {
    NAME,
    PATH,
    LINE
  };
  static const char *const keys[] = { "name", "file", "line", NULL };
  FlgId name = 0, file = 0;
  guint32 line = 0;
  guint key;

  flg_json_enter_object (json);
  while (flg_json_next_known (json, keys, &key))
    if (key == LINE)
      line = flg_json_read_line_number (json, 1);
    else
      *(key == NAME ? &name : &file) = flg_json_read_name (json, builder);

  if (name == 0)
    name = flg_builder_add_string (builder, FLG_NAME_UNKNOWN, -1);
  if (file == 0 && line == 0)
    return flg_builder_add_named_frame (builder, flg_builder_get_string (builder, name), -1);

  /* py-spy writes a frame for each line that ran, so the line does not tell methods apart. */
  return flg_builder_add_frame (
      builder, &(FlgFrame){ flg_builder_add_symbol (builder, name, 0, file, 0), .line = line });
}

static void
read_shared (Reader *self)
{
  FlgJson *json = &self->json;
  FlgSlice key;

  flg_json_enter_object (json);
  while (flg_json_next_member (json, &key))
    if (flg_json_equals (key, "frames"))
      for (flg_json_enter_array (json); flg_json_next_row (json, self->file.frames);)
        {
          FlgId frame = read_frame (json, self->file.builder);

          g_array_append_val (self->file.frames, frame);
        }
}

static gboolean
check_index (Reader *self, gint64 index)
{
  if (index < 0 || index >= (self->file.samples_are_early ? FLG_MAX_ROWS : self->file.frames->len))
    flg_json_fail (&self->json, FLG_ERROR_INVALID, _ ("there is no frame %lld"), (long long) index);
  return !flg_json_has_failed (&self->json);
}

static FlgId
add_step (Reader *self, guint depth, FlgId parent, gint64 index)
{
  FlgSpeedscope *file = &self->file;
  Step step = { index };

  if (depth == FLG_MAX_DEPTH)
    flg_json_fail (&self->json, FLG_ERROR_LIMIT,
                   _ ("a stack is deeper than the limit of %d frames"), FLG_MAX_DEPTH);
  if (!check_index (self, index))
    return FLG_NONE;

  if (file->samples_are_early)
    step.stack = flg_interner_add (&file->early_stacks, &(FlgStack){ parent, index });
  else
    step.stack =
        flg_builder_add_stack (file->builder, parent, g_array_index (file->frames, FlgId, index));
  if (step.stack >= FLG_MAX_ROWS)
    flg_json_fail (&self->json, FLG_ERROR_LIMIT,
                   _ ("the tree is larger than the limit of %d nodes"), FLG_MAX_ROWS);
  g_array_index (g_array_set_size (self->path, depth + 1), Step, depth) = step;
  return step.stack;
}

static FlgId
read_stack (Reader *self)
{
  FlgId stack = FLG_NONE;

  flg_json_enter_array (&self->json);
  for (guint depth = 0; flg_json_next_item (&self->json); depth++)
    {
      gint64 index = flg_json_read_integer (&self->json);

      if (depth < self->path->len && g_array_index (self->path, Step, depth).index == index)
        stack = g_array_index (self->path, Step, depth).stack;
      else
        stack = add_step (self, depth, stack, index);
    }
  return stack;
}

static void
read_samples (Reader *self, GArray *stacks)
{
  for (flg_json_enter_array (&self->json); flg_json_next_row (&self->json, stacks);)
    {
      FlgId stack = read_stack (self);

      g_array_append_val (stacks, stack);
    }
}

static void
read_weights (FlgJson *json, GArray *weights)
{
  for (flg_json_enter_array (json); flg_json_next_row (json, weights);)
    {
      FlgDecimal weight = flg_json_read_decimal (json);

      g_array_append_val (weights, weight);
    }
}

static void
read_event (Reader *self, GArray *events)
{
  enum
  {
    TYPE,
    AT,
    FRAME
  };
  static const char *const keys[] = { "type", "at", "frame", NULL };
  static const char *const types[] = { "C", "O", NULL };
  FlgJson *json = &self->json;
  FlgDecimal at = { 0 };
  gint64 frame = 0;
  guint key, seen = 0;
  int type = -1;

  for (flg_json_enter_object (json); flg_json_next_known (json, keys, &key); seen |= 1U << key)
    if (key == TYPE)
      type = flg_json_find (flg_json_read_string (json), types);
    else if (key == AT)
      at = flg_json_read_decimal (json);
    else
      frame = flg_json_read_integer (json);

  if (type < 0 || !(seen & 1U << AT) || !(seen & 1U << FRAME))
    flg_json_fail (json, FLG_ERROR_INVALID,
                   _ ("an event needs “at”, “frame”, and a “type” of “O” or “C”"));
  if (check_index (self, frame))
    g_array_append_vals (events, &(FlgSpeedscopeEvent){ at, frame, type }, 1);
}

static void
read_unit (FlgJson *json, FlgSpeedscopeProfile *profile)
{
  enum
  {
    NONE,
    BYTES,
    NANOSECONDS
  };
  static const char *const units[] = {
    "none", "bytes", "nanoseconds", "microseconds", "milliseconds", "seconds", NULL,
  };
  int unit = flg_json_find (flg_json_read_string (json), units);

  if (unit < 0)
    flg_json_fail (json, FLG_ERROR_INVALID, _ ("the unit is not one that speedscope defines"));
  profile->unit = unit == NONE    ? FLG_UNIT_COUNT
                  : unit == BYTES ? FLG_UNIT_BYTES
                                  : FLG_UNIT_NANOSECONDS;
  profile->decimals = 3 * MAX (unit - NANOSECONDS, 0);
}

static void
read_profile (Reader *self)
{
  enum
  {
    NAME,
    UNIT,
    END,
    SAMPLES,
    WEIGHTS,
    EVENTS
  };
  static const char *const keys[] = { "name",    "unit",   "endValue", "samples",
                                      "weights", "events", NULL };
  FlgJson *json = &self->json;
  FlgSpeedscopeProfile profile = {
    .stacks = g_array_new (FALSE, FALSE, sizeof (FlgId)),
    .weights = g_array_new (FALSE, FALSE, sizeof (FlgDecimal)),
    .events = g_array_new (FALSE, FALSE, sizeof (FlgSpeedscopeEvent)),
  };
  guint key;

  flg_json_enter_object (json);
  while (flg_json_next_known (json, keys, &key))
    if (flg_json_take_null (json))
      continue;
    else if (key == NAME)
      profile.name = flg_json_read_name (json, self->file.builder);
    else if (key == UNIT)
      read_unit (json, &profile);
    else if (key == END)
      profile.end = flg_json_read_decimal (json);
    else if (key == SAMPLES)
      read_samples (self, profile.stacks);
    else if (key == WEIGHTS)
      read_weights (json, profile.weights);
    else
      for (flg_json_enter_array (json); flg_json_next_row (json, profile.events);)
        read_event (self, profile.events);

  g_array_append_val (self->file.profiles, profile);
  if (profile.stacks->len != profile.weights->len)
    flg_json_fail (json, FLG_ERROR_INVALID,
                   _ ("the samples and weights of a profile differ in number: %u and %u"),
                   profile.stacks->len, profile.weights->len);
  if (profile.stacks->len > 0 && profile.events->len > 0)
    flg_json_fail (json, FLG_ERROR_INVALID, _ ("a profile has both samples and events"));
}

static void
read_profiles (Reader *self)
{
  if (self->file.profiles->len == 0)
    self->file.samples_are_early = self->file.frames->len == 0;
  for (flg_json_enter_array (&self->json); flg_json_next_row (&self->json, self->file.profiles);)
    read_profile (self);
}

static gboolean
read_speedscope (FlgInput *input, FlgBuilder *builder, GError **error)
{
  g_auto (Reader) self = {
    .file = { builder, g_array_new (FALSE, FALSE, sizeof (FlgId)),
              g_array_new (FALSE, FALSE, sizeof (FlgSpeedscopeProfile)) },
    .path = g_array_new (FALSE, FALSE, sizeof (Step)),
  };
  FlgSlice key;

  g_array_set_clear_func (self.file.profiles, clear_profile);
  flg_interner_init (&self.file.early_stacks, sizeof (FlgStack));
  flg_json_skip_title (input, builder);
  flg_json_init (&self.json, input);

  flg_json_enter_object (&self.json);
  while (flg_json_next_member (&self.json, &key))
    if (flg_json_equals (key, "shared"))
      read_shared (&self);
    else if (flg_json_equals (key, "profiles"))
      read_profiles (&self);
  return flg_json_finish (&self.json, error) && flg_speedscope_build (&self.file, error);
}

static gboolean
sniff_speedscope (const FlgHead *head)
{
  static const FlgJsonSign signs[] = {
    { "shared", { "frames" } },
    { "profiles", { "startValue", "endValue", "weights", "events", "samples" } },
    { "activeProfileIndex" },
    { NULL },
  };

  return flg_json_has_sign (head, signs);
}

const FlgFormat flg_format_speedscope = { "speedscope", sniff_speedscope, read_speedscope };
