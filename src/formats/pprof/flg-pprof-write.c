/* Writes pprof's profile.proto, a message at a time. */

#include <string.h>

#include "flg-collapsed-stacks.h"
#include "flg-pprof-fields.h"
#include "flg-writers.h"

typedef struct
{
  FlgOutput *output;
  FlgCollapsedStacks collapsed;
  FlgStrings *strings;
  GString *message, *part, *record;
} Writer;

static void
add_varint (GString *message, guint64 value)
{
  for (; value >= 0x80; value >>= 7)
    g_string_append_c (message, (char) (value | 0x80));
  g_string_append_c (message, (char) value);
}

static void
add_number (GString *message, guint field, guint64 value)
{
  add_varint (message, field << 3);
  add_varint (message, value);
}

static void
add_text (Writer *self, GString *message, guint field, const char *text)
{
  add_number (message, field,
              text != NULL ? flg_strings_add (self->strings, text, strlen (text)) : 0);
}

/* Empties @part. */
static void
add_part (GString *message, guint field, GString *part)
{
  add_varint (message, field << 3 | 2);
  add_varint (message, part->len);
  g_string_append_len (message, part->str, (gssize) part->len);
  g_string_truncate (part, 0);
}

static void
emit (Writer *self, guint field)
{
  add_part (g_string_truncate (self->record, 0), field, self->message);
  flg_output_write (self->output, self->record->str, (gssize) self->record->len);
}

static void
add_label (Writer *self, const char *key, const char *value)
{
  add_text (self, self->part, LABEL_KEY, key);
  add_text (self, self->part, LABEL_TEXT, value);
  add_part (self->message, SAMPLE_LABEL, self->part);
}

static void
emit_sample (Writer *self, guint row)
{
  const FlgProfile *profile = self->collapsed.profile;
  const FlgSamples *samples = &profile->samples;
  const GArray *names = flg_collapsed_stacks_walk (
      &self->collapsed, self->collapsed.path_of_stack[samples->stack[row]]);

  for (guint i = 0; i < names->len; i++)
    add_varint (self->part, g_array_index (names, FlgId, i) + 1);
  add_part (self->message, SAMPLE_LOCATION, self->part);
  add_number (self->message, SAMPLE_VALUE, self->collapsed.weights[row]);

  if (samples->thread != NULL && samples->thread[row] != FLG_NONE)
    add_label (self, "thread",
               flg_profile_get_string (profile, profile->threads[samples->thread[row]].id));
  for (FlgId id = samples->labels != NULL ? samples->labels[row] : FLG_NONE; id != FLG_NONE;
       id = profile->labels[id].previous)
    add_label (self, flg_profile_get_string (profile, profile->labels[id].key),
               flg_profile_get_string (profile, profile->labels[id].value));
  emit (self, PROFILE_SAMPLE);
}

static void
emit_frames (Writer *self)
{
  const FlgProfile *profile = self->collapsed.profile;
  const FlgKeys *keys = &profile->keys[FLG_LEVEL_SPECIALIZATION];
  g_autofree guint8 *is_written = g_new0 (guint8, keys->n_keys);

  for (guint i = 0; i < self->collapsed.names->len; i++)
    {
      FlgId frame = g_array_index (self->collapsed.frames, FlgId, i),
            function = keys->of_frame[frame];
      FlgPlace place = flg_profile_get_place (profile, frame, FLG_LEVEL_METHOD);

      add_number (self->message, LOCATION_ID, i + 1);
      add_number (self->message, LOCATION_MAPPING, 1);
      add_number (self->part, LINE_FUNCTION, function + 1);
      add_number (self->part, LINE_LINE, profile->frames[frame].line);
      add_part (self->message, LOCATION_LINE, self->part);
      emit (self, PROFILE_LOCATION);

      if (is_written[function])
        continue;
      is_written[function] = TRUE;

      /* Without a system name, pprof leaves the name whole instead of simplifying it as C++. */
      add_number (self->message, FUNCTION_ID, function + 1);
      add_text (self, self->message, FUNCTION_NAME, self->collapsed.names->pdata[i]);
      add_text (self, self->message, FUNCTION_FILE, place.file);
      add_number (self->message, FUNCTION_LINE, place.line);
      emit (self, PROFILE_FUNCTION);
    }
}

void
flg_write_pprof (const FlgProfile *profile, FlgOutput *output)
{
  g_autoptr (FlgStrings) strings = flg_strings_new ();
  g_autoptr (GString) message = g_string_new (NULL);
  g_autoptr (GString) part = g_string_new (NULL);
  g_autoptr (GString) record = g_string_new (NULL);
  Writer writer = { output, { 0 }, strings, message, part, record };

  flg_collapsed_stacks_init (&writer.collapsed, profile, FLG_LEVEL_LINE);
  add_text (&writer, message, TYPE_TYPE,
            flg_profile_get_string (profile, writer.collapsed.metric->name));
  add_text (&writer, message, TYPE_UNIT, flg_unit_names[writer.collapsed.metric->unit]);
  emit (&writer, PROFILE_TYPE);

  for (guint row = 0; row < profile->samples.n_rows; row++)
    emit_sample (&writer, row);

  /* One mapping that has its functions already, so that pprof looks for no binary. */
  add_number (message, MAPPING_ID, 1);
  add_number (message, MAPPING_HAS_FUNCTIONS, TRUE);
  emit (&writer, PROFILE_MAPPING);
  emit_frames (&writer);

  for (FlgId id = 0; id < flg_strings_count (strings); id++)
    {
      g_string_assign (message, flg_strings_get (strings, id));
      emit (&writer, PROFILE_STRING);
    }
  flg_collapsed_stacks_clear (&writer.collapsed);
}
