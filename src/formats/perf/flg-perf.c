/* The text of `perf script`: an event line for each sample, and under it the frames, leaf first. */

#include "config.h"

#include <glib/gi18n.h>

#include "flg-cut-stacks.h"
#include "flg-perf-line.h"
#include "flg-perf-stack.h"

/* perf's own messages can come first, where both its outputs went to one file. */
#define MAX_STRAY_LINES 20

typedef struct
{
  FlgId name;
  guint metric;
  gboolean has_period;
} Event;

typedef struct
{
  FlgInput *input;
  FlgBuilder *builder;
  FlgPerfStack *stack;

  Event events[FLG_MAX_METRICS - 1];
  guint n_events, samples_metric;
  FlgPerfEvent first; /* its numbers show which fields the file has; its texts are gone */

  gboolean in_sample;
  FlgSample sample;
  const Event *event;
  gint64 period, weights[FLG_MAX_METRICS];
  GString *own_frame; /* from the event line; it counts only if no frames follow */

  FlgTally skipped, records;
} Reader;

static gboolean
is_blank (FlgSlice line)
{
  while (line.size > 0 && g_ascii_isspace (line.data[line.size - 1]))
    line.size--;
  return line.size == 0;
}

static gboolean
is_frame (FlgSlice line)
{
  FlgPerfFrame frame;

  return flg_perf_parse_frame (line, &frame);
}

/* Logs have lines with an id and a time too, so an event line alone must be a full one. */
static gboolean
starts_sample (FlgSlice line, FlgHead rest)
{
  FlgPerfEvent event;
  FlgSlice next = { "", 0 };
  gboolean is_marked;

  if (!flg_perf_parse_event (line, &event))
    return FALSE;

  is_marked = event.time >= 0 || event.name.size > 0;
  if (flg_head_take_line (&rest, &next) && is_frame (next))
    if (next.data[0] == '\t' || (next.data[0] == ' ' && is_marked))
      return TRUE;
  if (flg_perf_event_is_record (&event))
    return TRUE;
  if (event.time >= 0 && event.name.size > 0 && event.thread.size > 0
      && (event.period >= 0 || is_blank (next) || line.data[0] == ' '))
    return TRUE;
  return is_marked && is_frame (flg_perf_event_find_frame (&event))
         && line.data[line.size - 1] == ')';
}

static gboolean
sniff_perf (const FlgHead *head)
{
  FlgHead rest = *head;
  FlgSlice line;
  guint n_stray = 0;

  while (n_stray <= MAX_STRAY_LINES && flg_head_take_line (&rest, &line))
    {
      if (is_blank (line))
        continue;
      if (starts_sample (line, rest))
        return TRUE;
      n_stray += line.data[0] != '#' && line.data[0] != '\t';
    }
  return FALSE;
}

static void
add_event (Reader *self, FlgId name, const FlgPerfEvent *line)
{
  Event *event = &self->events[self->n_events++];
  gboolean is_time = line->period >= 0 && flg_perf_event_is_clock (line);

  *event = (Event){ .name = name, .has_period = line->period >= 0 };
  if (name != 0 || event->has_period)
    event->metric = flg_format_add_metric (
        self->builder, name != 0 ? flg_builder_get_string (self->builder, name) : "period",
        is_time ? FLG_UNIT_NANOSECONDS : FLG_UNIT_COUNT,
        is_time ? FLG_METRIC_CPU : FLG_METRIC_OTHER);
  if (self->n_events > 1)
    return;

  self->first = *line;
  self->samples_metric =
      flg_format_add_metric (self->builder, "samples", FLG_UNIT_COUNT, FLG_METRIC_OTHER);
  flg_builder_set_clock (self->builder, line->time >= 0 ? FLG_CLOCK_NANOSECONDS : FLG_CLOCK_ORDER);
}

static const Event *
find_event (Reader *self, const FlgPerfEvent *line, GError **error)
{
  FlgId name = flg_builder_add_slice (self->builder, line->name);
  guint i = 0;

  while (i < self->n_events && self->events[i].name != name)
    i++;
  if (i == G_N_ELEMENTS (self->events))
    {
      flg_fail (error, FLG_ERROR_LIMIT, _ ("there are more kinds of event than the limit of %u"),
                i);
      return NULL;
    }
  if (i == self->n_events)
    add_event (self, name, line);
  return &self->events[i];
}

static gboolean
finish_sample (Reader *self, GError **error)
{
  gboolean added;

  if (!self->in_sample)
    return TRUE;

  if (flg_perf_stack_get_depth (self->stack) == 0)
    flg_perf_stack_add_frame (self->stack,
                              (FlgSlice){ self->own_frame->str, self->own_frame->len });
  self->in_sample = FALSE;
  self->sample.stack = flg_perf_stack_finish (self->stack);

  /* Samples of different events must not be added. */
  self->weights[self->samples_metric] = self->event == self->events;
  self->weights[self->event->metric] = self->period;
  added = flg_builder_add_sample (self->builder, &self->sample, self->weights, error);
  self->weights[self->event->metric] = 0;
  return added;
}

static gboolean
start_sample (Reader *self, const FlgPerfEvent *line, GError **error)
{
  FlgSlice frame = flg_perf_event_find_frame (line);
  FlgId name = flg_builder_add_slice (self->builder, line->thread_name);
  FlgId id = line->thread.size > 0 ? flg_builder_add_slice (self->builder, line->thread) : name;

  self->event = find_event (self, line, error);
  if (self->event == NULL)
    return FALSE;
  if (self->event->has_period != (line->period >= 0))
    {
      flg_tally_add (&self->skipped, self->input);
      return TRUE;
    }

  self->in_sample = TRUE;
  self->period = self->event->has_period ? line->period : 1;
  self->sample = FLG_SAMPLE_INIT;
  self->sample.time = MAX (line->time, 0);
  if (id != 0)
    self->sample.thread = flg_builder_add_thread (self->builder, id, name);
  if (id != 0 && line->process.size > 0)
    {
      FlgId process = flg_builder_add_slice (self->builder, line->process);

      /* A process goes by the name of its main thread. */
      flg_builder_set_process (self->builder, self->sample.thread, process,
                               process == id ? name : 0);
    }
  g_string_append_len (g_string_truncate (self->own_frame, 0), frame.data, (gssize) frame.size);
  return TRUE;
}

/* All event lines of a file have the same fields, which keeps stray text from passing for one. */
static gboolean
parse_event (Reader *self, FlgSlice line, FlgPerfEvent *event)
{
  if (!flg_perf_parse_event (line, event))
    return FALSE;
  if (flg_perf_event_is_record (event))
    return TRUE;
  if (self->n_events > 0)
    return (event->time >= 0) == (self->first.time >= 0)
           && (event->name.size > 0) == (self->first.name.size > 0);
  return event->time >= 0 || event->name.size > 0;
}

static gboolean
read_stack_line (Reader *self, FlgSlice line)
{
  if (!self->in_sample || (line.data[0] != '\t' && line.data[0] != ' '))
    return FALSE;
  if (flg_perf_stack_add_frame (self->stack, line))
    return TRUE;

  if (flg_perf_stack_get_depth (self->stack) == 0 && line.data[0] == ' ')
    flg_perf_stack_add_frame (self->stack,
                              (FlgSlice){ self->own_frame->str, self->own_frame->len });
  return flg_perf_stack_add_place (self->stack, line);
}

static gboolean
read_line (Reader *self, FlgSlice line, GError **error)
{
  FlgPerfEvent event;

  if (is_blank (line) || flg_perf_stack_get_depth (self->stack) > FLG_MAX_DEPTH)
    return finish_sample (self, error);

  if (line.data[0] == '\t' || !parse_event (self, line, &event))
    {
      if (!read_stack_line (self, line) && line.data[0] != '#')
        flg_tally_add (&self->skipped, self->input);
      return TRUE;
    }

  if (!finish_sample (self, error))
    return FALSE;
  if (!flg_perf_event_is_record (&event))
    return start_sample (self, &event, error);
  flg_tally_add (&self->records, self->input);
  return TRUE;
}

/* With neither times nor events, only the frame under it tells the first event line from text. */
static void
expect_bare_lines (Reader *self)
{
  FlgHead head = flg_head_peek (self->input);
  FlgPerfEvent event;
  FlgSlice line;

  while (flg_head_take_line (&head, &line))
    if (!is_blank (line) && starts_sample (line, head))
      {
        if (flg_perf_parse_event (line, &event) && event.time < 0 && event.name.size == 0)
          add_event (self, 0, &event);
        return;
      }
}

static void
add_warnings (Reader *self)
{
  flg_tally_warn_skipped (&self->skipped, self->builder, _ ("not part of a sample"));
  flg_tally_warn_skipped (&self->records, self->builder, _ ("a PERF_RECORD line is no sample"));
  if (self->n_events > 1)
    flg_builder_warn (self->builder,
                      ngettext ("The file holds %u event. Each is a metric of its own, and "
                                "“samples” counts only “%s”",
                                "The file holds %u events. Each is a metric of its own, and "
                                "“samples” counts only “%s”",
                                self->n_events),
                      self->n_events, flg_builder_get_string (self->builder, self->events[0].name));
}

static gboolean
read_perf (FlgInput *input, FlgBuilder *builder, GError **error)
{
  g_autoptr (FlgPerfStack) stack = flg_perf_stack_new (builder);
  g_autoptr (GString) own_frame = g_string_new (NULL);
  Reader reader = { .input = input, .builder = builder, .stack = stack, .own_frame = own_frame };
  guint64 line_end = 0;
  FlgSlice line;

  expect_bare_lines (&reader);
  for (guint64 start = flg_input_get_offset (input); flg_input_read_line (input, &line);
       start = flg_input_get_offset (input))
    {
      /* A last line that lacks its newline may still be whole, if it ends in its module. */
      line_end = line.size > 0 && line.data[line.size - 1] != ')' ? start + line.size : 0;
      if (!read_line (&reader, line, error))
        return FALSE;
    }

  if (line_end == flg_input_get_offset (input))
    flg_builder_warn (builder,
                      _ ("The file ends in the middle of line %llu, so its last sample "
                         "may be incomplete"),
                      (unsigned long long) flg_input_get_line (input));
  add_warnings (&reader);
  return finish_sample (&reader, error);
}

const FlgFormat flg_format_perf = { "perf", sniff_perf, read_perf, flg_cut_stacks_describe };
