/* Scans the member `wait`. The builder checks whether its numbers can be true. */

#include "config.h"

#include <glib/gi18n.h>

#include "flg-flameglass-file.h"

typedef struct
{
  FlgJson *json;
  FlgWait *wait;
  FlgFlameglassUnknownFunc note_unknown;
  gpointer data;
  guint seen_phases; /* a bit for each */
  gboolean has_unknown_phase;
} Scan;

static void
read_phase (Scan *self)
{
  FlgJson *json = self->json;
  gboolean has_name = FALSE, has_time = FALSE;
  FlgId metric = FLG_NONE;
  gint64 time = 0;
  int phase = -1;
  FlgSlice key;

  flg_json_enter_object (json);
  while (flg_json_next_member (json, &key))
    if (flg_json_equals (key, "name"))
      {
        FlgSlice name = flg_json_read_string (json);

        has_name = TRUE;
        if ((phase = flg_json_find (name, flg_phase_names)) < 0)
          self->note_unknown (self->data, "wait.phases.name=", name);
      }
    else if (flg_json_equals (key, "time"))
      {
        has_time = TRUE;
        time = flg_json_read_integer (json);
      }
    else if (flg_json_equals (key, "metric"))
      {
        guint64 index = (guint64) flg_json_read_integer (json);

        metric = MIN (index, FLG_MAX_METRICS);
      }
    else
      self->note_unknown (self->data, "wait.phases.", key);

  if (!has_name || !has_time)
    flg_json_fail (json, FLG_ERROR_INVALID, _ ("a phase needs a name and a time"));
  else if (phase < 0)
    self->has_unknown_phase = TRUE;
  else if (self->seen_phases & 1u << phase)
    flg_json_fail (json, FLG_ERROR_INVALID, _ ("the phase “%s” is given twice"),
                   flg_phase_names[phase]);
  else
    {
      self->seen_phases |= 1u << phase;
      self->wait->phases[phase] = time;
      self->wait->metrics[phase] = metric;
    }
}

FlgWait
flg_flameglass_read_wait (FlgJson *json, FlgFlameglassUnknownFunc note_unknown, gpointer data)
{
  FlgWait wait = FLG_WAIT_INIT, without_phases = FLG_WAIT_INIT;
  Scan self = { .json = json, .wait = &wait, .note_unknown = note_unknown, .data = data };
  gboolean is_seen[FLG_N_COUNTERS] = { FALSE };
  FlgSlice key;

  flg_json_enter_object (json);
  while (flg_json_next_member (json, &key))
    {
      int counter = flg_json_find (key, flg_counter_names);

      if (counter >= 0 && is_seen[counter])
        flg_json_fail (json, FLG_ERROR_INVALID, _ ("this member is given twice"));
      else if (counter >= 0)
        {
          is_seen[counter] = TRUE;
          wait.counters[counter] = without_phases.counters[counter] = flg_json_read_integer (json);
        }
      else if (flg_json_equals (key, "phases"))
        for (flg_json_enter_array (json); flg_json_next_item (json);)
          read_phase (&self);
      else
        note_unknown (data, "wait.", key);
    }
  for (FlgCounter counter = 0; counter < FLG_N_COUNTERS; counter++)
    if (!is_seen[counter])
      flg_json_fail (json, FLG_ERROR_INVALID, _ ("“%s” is missing"), flg_counter_names[counter]);

  /* Without a phase from a later version, the others would not add up. */
  wait.has_phases = self.seen_phases != 0;
  return self.has_unknown_phase ? without_phases : wait;
}
