/* The text of `perf script`: an event line for each sample, and under it the frames, leaf first. */

#include "config.h"

#include <glib/gi18n.h>

#include "flg-cut-stacks.h"
#include "flg-perf-line.h"
#include "flg-perf-metrics.h"
#include "flg-perf-stack.h"

/* perf's own messages can come first, where both its outputs went to one file. */
#define MAX_STRAY_LINES 20

/* What starts a sample. The bare layouts come of a -F with no time, and no id before an event. */
typedef enum
{
  LAYOUT_UNKNOWN,
  LAYOUT_MARKED,      /* an event line that is known by its fields */
  LAYOUT_BARE_STACKS, /* any line above frames, or the first frame after an empty line */
  LAYOUT_BARE_LINES,  /* any line that ends in a frame */
} Layout;

typedef struct
{
  FlgInput *input;
  FlgBuilder *builder;
  FlgPerfStack *stack;
  FlgPerfMetrics metrics;

  Layout layout;
  gboolean knows_fields, has_times, has_names;
  gint64 last_time;

  gboolean in_sample;
  gboolean has_tabs; /* before the frames of this sample */
  FlgSample sample;
  const FlgPerfCounter *counter;
  gint64 period;
  GString *own_frame; /* from the event line; it counts only if no frames follow */
  GString *bare_line; /* the event line of the next sample, in LAYOUT_BARE_STACKS */
  guint64 bare_line_number;

  FlgTally skipped, records;
  gboolean has_timeless_samples;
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

static gboolean
ends_in_module (FlgSlice line)
{
  line = flg_slice_trim (line);
  return line.size > 0 && line.data[line.size - 1] == ')';
}

/* Logs have lines with an id and a time too, so an event line alone must be a full one. */
static gboolean
starts_sample (FlgSlice line, FlgHead rest)
{
  FlgPerfEvent event;
  FlgSlice next = { "", 0 }, frame;
  gboolean is_marked;

  if (!flg_perf_parse_event (line, &event))
    return FALSE;

  is_marked = event.time >= 0 || event.name.size > 0;
  if (flg_head_take_line (&rest, &next) && is_frame (next))
    if (next.data[0] == '\t' || (next.data[0] == ' ' && is_marked)
        || (event.thread.size > 0 && event.name.size > 0 && is_blank (event.rest))
        || (event.thread.size > 0 && is_marked && ends_in_module (next)))
      return TRUE;
  if (flg_perf_event_is_record (&event))
    return TRUE;
  if (event.time >= 0 && event.name.size > 0 && event.thread.size > 0
      && (event.period >= 0 || is_blank (next) || line.data[0] == ' '))
    return TRUE;
  frame = flg_perf_event_find_frame (&event);
  return is_marked && is_frame (frame)
         && (ends_in_module (frame) || flg_perf_is_padded_frame (frame));
}

static gboolean
is_bare_sample (FlgSlice line)
{
  FlgPerfEvent event;

  flg_perf_parse_bare_event (line, &event);
  return flg_perf_is_padded_frame (flg_perf_event_find_frame (&event));
}

/* Only its padding tells such text from other text, so one line is not enough. */
static gboolean
starts_bare_lines (FlgSlice line, FlgHead rest)
{
  FlgSlice next = { "", 0 };
  FlgPerfPlace place;

  flg_head_take_line (&rest, &next);
  return is_bare_sample (line)
         && (is_bare_sample (next) || flg_perf_parse_place (next, &place)
             || (is_blank (next) && rest.bytes.size == 0));
}

/* An excerpt may start among the frames of a sample, and then has event lines further on. */
static gboolean
has_event_line (FlgHead head)
{
  FlgSlice line;

  while (flg_head_take_line (&head, &line))
    if (!is_blank (line) && line.data[0] != '\t' && starts_sample (line, head))
      return TRUE;
  return FALSE;
}

/* @first becomes the first event line, if the layout is marked. */
static Layout
find_layout (FlgHead head, FlgSlice *first)
{
  guint n_stray = 0;
  gboolean may_be_bare = TRUE;

  while (n_stray <= MAX_STRAY_LINES && flg_head_take_line (&head, first))
    {
      if (is_blank (*first))
        continue;
      if (first->data[0] == '\t')
        {
          if (may_be_bare && flg_perf_is_padded_frame (*first) && !has_event_line (head))
            return LAYOUT_BARE_STACKS;
          may_be_bare = FALSE;
          continue;
        }

      if (starts_sample (*first, head))
        return LAYOUT_MARKED;
      if (first->data[0] == '#')
        continue;
      if (n_stray++ == 0 && starts_bare_lines (*first, head))
        return LAYOUT_BARE_LINES;

      /* bpftrace can print frames as perf does, under the name of a map. */
      may_be_bare &= first->data[0] != '@';
    }
  return LAYOUT_UNKNOWN;
}

static gboolean
sniff_perf (const FlgHead *head)
{
  FlgSlice first;

  return find_layout (*head, &first) != LAYOUT_UNKNOWN;
}

static FlgSlice
get_own_frame (const Reader *self)
{
  return (FlgSlice){ self->own_frame->str, self->own_frame->len };
}

static gboolean
finish_sample (Reader *self, GError **error)
{
  if (!self->in_sample)
    return TRUE;

  self->in_sample = FALSE;
  if (flg_perf_stack_get_depth (self->stack) == 0)
    flg_perf_stack_add_frame (self->stack, get_own_frame (self));
  self->sample.stack = flg_perf_stack_finish (self->stack);
  return flg_perf_metrics_add_sample (&self->metrics, self->counter, &self->sample, self->period,
                                      error);
}

static void
set_fields (Reader *self, const FlgPerfEvent *line)
{
  self->knows_fields = TRUE;
  self->has_times = line->time >= 0;
  self->has_names = line->name.size > 0;
  flg_builder_set_clock (self->builder, self->has_times ? FLG_CLOCK_NANOSECONDS : FLG_CLOCK_ORDER);
}

/* perf adds up the time off the CPU as it records, and stamps the sums with nearly 2^64. */
static gint64
find_time (Reader *self, const FlgPerfEvent *line)
{
  if (self->counter->is_off_cpu && line->time > FLG_MAX_WEIGHT)
    {
      self->has_timeless_samples = TRUE;
      return self->last_time;
    }
  self->last_time = MAX (self->last_time, line->time);
  return MAX (line->time, 0);
}

static gboolean
start_sample (Reader *self, const FlgPerfEvent *line, GError **error)
{
  FlgSlice frame = flg_perf_event_find_frame (line);
  FlgId name = flg_builder_add_slice (self->builder, line->thread_name);
  FlgId id = line->thread.size > 0 ? flg_builder_add_slice (self->builder, line->thread) : name;

  if (!self->knows_fields)
    set_fields (self, line);
  self->counter = flg_perf_metrics_find (&self->metrics, line->name, line->period >= 0, error);
  if (self->counter == NULL)
    return FALSE;
  if (self->counter->has_period != (line->period >= 0))
    {
      flg_tally_add (&self->skipped, self->input);
      return TRUE;
    }

  self->in_sample = TRUE;
  self->has_tabs = FALSE;
  self->period = self->counter->has_period ? line->period : 1;
  self->sample = FLG_SAMPLE_INIT;
  self->sample.time = find_time (self, line);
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

/* Without an indent, a frame is like a message that starts with a number. */
static gboolean
may_be_frame (Reader *self, FlgSlice line)
{
  return !self->has_tabs
         && (line.data[0] == ' ' || ends_in_module (line) || !is_frame (get_own_frame (self)));
}

/* All event lines of a file have the same fields, which keeps stray text from passing for one. */
static gboolean
parse_marked_event (Reader *self, FlgSlice line, FlgPerfEvent *event)
{
  if (line.data[0] == '|' && flg_perf_is_trailer (line))
    return FALSE;
  if (!flg_perf_parse_event (line, event))
    return FALSE;
  if (flg_perf_event_is_record (event))
    return TRUE;
  if (!self->knows_fields)
    return event->time >= 0 || event->name.size > 0;

  /* `1100 Stub: run (app)` has the look of an id and an event. */
  if (!self->has_times && self->in_sample && is_blank (get_own_frame (self)) && is_frame (line)
      && ends_in_module (line) && !flg_perf_is_padded_frame (event->rest))
    return FALSE;
  return (event->time >= 0) == self->has_times && (event->name.size > 0) == self->has_names;
}

static gboolean
parse_event (Reader *self, FlgSlice line, FlgPerfEvent *event)
{
  if (self->layout == LAYOUT_MARKED)
    return parse_marked_event (self, line, event);
  if (line.data[0] == '#' || !is_bare_sample (line))
    return FALSE;
  flg_perf_parse_bare_event (line, event);
  return TRUE;
}

/* Takes a frame that has no tab, a place, or fields that are of no use. */
static gboolean
read_stack_line (Reader *self, FlgSlice line)
{
  if (flg_perf_is_trailer (line) && (self->has_tabs || !is_frame (line)))
    return TRUE;
  if (!self->in_sample)
    return FALSE;
  if (may_be_frame (self, line) && flg_perf_stack_add_frame (self->stack, line))
    return TRUE;
  if (self->has_tabs && line.data[0] != ' ')
    return FALSE;

  if (flg_perf_stack_get_depth (self->stack) == 0)
    flg_perf_stack_add_frame (self->stack, get_own_frame (self));
  return flg_perf_stack_add_place (self->stack, line);
}

static gboolean
read_frame (Reader *self, FlgSlice line, GError **error)
{
  if (!self->in_sample && self->layout == LAYOUT_BARE_STACKS)
    {
      FlgPerfEvent event;

      flg_perf_parse_bare_event ((FlgSlice){ self->bare_line->str, self->bare_line->len }, &event);
      if (!start_sample (self, &event, error))
        return FALSE;
      g_string_truncate (self->bare_line, 0);
    }

  if (self->in_sample && flg_perf_stack_add_frame (self->stack, line))
    self->has_tabs = TRUE;
  else
    flg_tally_add (&self->skipped, self->input);
  return TRUE;
}

/* Only a frame right under it makes a bare line an event line. */
static void
drop_bare_line (Reader *self)
{
  if (self->bare_line->len > 0 && self->skipped.count++ == 0)
    self->skipped.first_line = self->bare_line_number;
  g_string_truncate (self->bare_line, 0);
}

static gboolean
read_bare_line (Reader *self, FlgSlice line, GError **error)
{
  gboolean is_trailer = flg_perf_is_trailer (line);

  if (line.data[0] == '#' || (!is_trailer && read_stack_line (self, line)))
    return TRUE;
  if (!is_trailer)
    {
      g_string_append_len (self->bare_line, line.data, (gssize) line.size);
      self->bare_line_number = flg_input_get_line (self->input);
    }
  return finish_sample (self, error);
}

static gboolean
read_line (Reader *self, FlgSlice line, GError **error)
{
  FlgPerfEvent event;

  if (is_blank (line) || flg_perf_stack_get_depth (self->stack) > FLG_MAX_DEPTH)
    {
      drop_bare_line (self);
      return finish_sample (self, error);
    }
  if (line.data[0] == '\t')
    return read_frame (self, line, error);

  drop_bare_line (self);
  if (self->layout == LAYOUT_BARE_STACKS)
    return read_bare_line (self, line, error);
  if (!parse_event (self, line, &event))
    {
      if (line.data[0] != '#' && !read_stack_line (self, line))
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
choose_layout (Reader *self)
{
  FlgPerfEvent event;
  FlgSlice first;
  Layout layout = find_layout (flg_head_peek (self->input), &first);

  self->layout = layout != LAYOUT_UNKNOWN ? layout : LAYOUT_MARKED;
  if (layout == LAYOUT_MARKED && flg_perf_parse_event (first, &event) && event.time < 0
      && event.name.size == 0)
    set_fields (self, &event);
}

static void
add_warnings (Reader *self)
{
  flg_tally_warn_skipped (&self->skipped, self->builder, _ ("not part of a sample"));
  flg_tally_warn_skipped (&self->records, self->builder, _ ("a PERF_RECORD line is no sample"));
  flg_perf_metrics_warn (&self->metrics);
  if (self->has_timeless_samples)
    flg_builder_warn (self->builder, _ ("perf does not say when the time off the CPU was spent, so "
                                        "it is placed at the end of the recording"));
}

static gboolean
read_perf (FlgInput *input, FlgBuilder *builder, GError **error)
{
  g_autoptr (FlgPerfStack) stack = flg_perf_stack_new (builder);
  g_autoptr (GString) own_frame = g_string_new (NULL);
  g_autoptr (GString) bare_line = g_string_new (NULL);
  Reader reader = { .input = input,
                    .builder = builder,
                    .stack = stack,
                    .metrics.builder = builder,
                    .own_frame = own_frame,
                    .bare_line = bare_line };
  guint64 line_end = 0;
  FlgSlice line;

  choose_layout (&reader);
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
  drop_bare_line (&reader);
  add_warnings (&reader);
  return finish_sample (&reader, error);
}

const FlgFormat flg_format_perf = { "perf", sniff_perf, read_perf, flg_cut_stacks_describe };
