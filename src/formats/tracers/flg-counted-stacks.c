/* The stacks that bcc's tools and DTrace print, each with its count on a last line of its own. */

#include "config.h"

#include <glib/gi18n.h>

#include "flg-tracer-stack.h"

/* DTrace indents a frame by 14, and another key by 2. */
#define DTRACE_FRAME_INDENT 14
#define DTRACE_KEY_INDENT 2

typedef enum
{
  TOOL_NONE,
  TOOL_BCC,
  TOOL_DTRACE,
} Tool;

typedef struct
{
  Tool tool;
  gsize indent; /* of the line above the first count; 0 if pasting has lost it */
  gboolean is_sampled, is_timed;
} Layout;

typedef struct
{
  FlgInput *input;
  FlgTracerStack *stack;
  Layout layout;
  FlgTally others, uncounted;
} Reader;

static gboolean
contains (FlgSlice text, const char *part)
{
  return g_strstr_len (text.data, (gssize) text.size, part) != NULL;
}

static gsize
measure_indent (FlgSlice line)
{
  return line.size - flg_slice_trim_start (line).size;
}

static FlgSlice
take_last_word (FlgSlice *text)
{
  gsize start = text->size;
  FlgSlice word;

  while (start > 0 && !flg_is_space (text->data[start - 1]))
    start--;
  word = (FlgSlice){ text->data + start, text->size - start };
  *text = flg_slice_trim_end ((FlgSlice){ text->data, start });
  return word;
}

static gboolean
is_number_within (FlgSlice word, char open, char close)
{
  gint64 number;

  return word.size > 2 && word.data[0] == open && word.data[word.size - 1] == close
         && flg_tracer_parse_count ((FlgSlice){ word.data + 1, word.size - 2 }, 0, &number);
}

/* `-    name (123)` from most of bcc's tools, and `name [123]` from stackcount */
static gboolean
parse_process (FlgSlice line, FlgSlice *name)
{
  FlgSlice id = take_last_word (&line);

  *name = line;
  if (!flg_slice_has_prefix (line, "-") || !is_number_within (id, '(', ')'))
    return is_number_within (id, '[', ']');
  *name = (FlgSlice){ line.data + 1, line.size - 1 };
  return TRUE;
}

/* `waker:   name 123`, from offwaketime and wakeuptime */
static gboolean
parse_role (FlgSlice line, FlgSlice *name)
{
  gsize size = flg_slice_has_prefix (line, "waker: ")    ? strlen ("waker: ")
               : flg_slice_has_prefix (line, "target: ") ? strlen ("target: ")
                                                         : 0;
  FlgSlice rest = *name = flg_slice_trim_start ((FlgSlice){ line.data + size, line.size - size });
  gint64 id;

  if (flg_tracer_parse_count (take_last_word (&rest), 0, &id))
    *name = rest;
  return size > 0;
}

static gboolean
is_bcc_title (FlgSlice line)
{
  return flg_slice_has_prefix (line, "Sampling at ") || flg_slice_has_prefix (line, "Tracing ");
}

/* DTrace's `CPU ID FUNCTION:NAME`, or a row below it such as `0 64091 :tick-60s` */
static gboolean
is_probe (FlgSlice line)
{
  gint64 number;

  if (!contains (take_last_word (&line), ":"))
    return FALSE;
  return flg_slice_has_prefix (line, "CPU ")
         || (flg_tracer_parse_count (take_last_word (&line), 0, &number)
             && flg_tracer_parse_count (line, 0, &number));
}

static gboolean
is_chatter (FlgSlice line)
{
  return is_bcc_title (line) || is_probe (line) || flg_slice_has_prefix (line, "^C")
         || flg_slice_has_prefix (line, "Detaching...")
         || flg_slice_has_prefix (line, "dtrace: description ")
         || flg_slice_has_prefix (line, "dtrace: script ");
}

/* Between the kernel's stack and the program's. */
static gboolean
is_delimiter (FlgSlice line)
{
  for (gsize i = 0; i < line.size; i++)
    if (line.data[i] != '-' && line.data[i] != ' ')
      return FALSE;
  return TRUE;
}

static gboolean
is_dtrace_frame (FlgSlice line)
{
  const char *tick = memchr (line.data, '`', line.size);

  if (tick == NULL)
    return flg_slice_has_prefix (line, "0x") && !contains (line, " ");
  return tick > line.data && !contains ((FlgSlice){ line.data, tick - line.data }, ";");
}

static gboolean
is_histogram (FlgSlice line)
{
  return flg_slice_has_prefix (line, "value ") && contains (line, "-- Distribution --");
}

/* The count of an entry whose last key is no stack shares the line of that key. */
static gboolean
ends_dtrace_key (FlgSlice *text, gint64 *count)
{
  FlgSlice rest = *text, word = take_last_word (&rest);

  if (!flg_tracer_parse_count (word, 0, count))
    return FALSE;
  *text = rest;
  return TRUE;
}

static Layout
survey_lines (FlgHead head)
{
  FlgSlice line, above = { "", 0 }, name;
  gboolean has_title = FALSE;
  Layout layout = { 0 };
  gint64 count;

  while (layout.tool == TOOL_NONE && flg_head_take_line (&head, &line))
    {
      FlgSlice text = flg_slice_trim (line), previous = flg_slice_trim (above);

      if (text.size == 0)
        continue;
      if (is_bcc_title (text))
        {
          has_title = TRUE;
          layout.is_sampled = flg_slice_has_prefix (text, "Sampling");
          layout.is_timed = contains (text, " time (us)");
        }

      layout.indent = measure_indent (above);
      if (flg_tracer_parse_count (text, 0, &count))
        {
          if ((has_title && layout.indent > 0) || parse_role (previous, &name)
              || (flg_slice_has_prefix (previous, "- ") && parse_process (previous, &name)))
            layout.tool = TOOL_BCC;
          else if (is_dtrace_frame (previous))
            layout.tool = TOOL_DTRACE;
        }
      else if (layout.indent == DTRACE_FRAME_INDENT && is_dtrace_frame (previous)
               && (is_histogram (text)
                   || (measure_indent (line) == DTRACE_KEY_INDENT
                       && ends_dtrace_key (&text, &count))))
        layout.tool = TOOL_DTRACE;
      above = line;
    }
  return layout;
}

static void
drop_uncounted (Reader *self)
{
  if (self->stack->frames->len > 0)
    flg_tally_add (&self->uncounted, self->input);
  flg_tracer_stack_drop (self->stack);
}

static gboolean
read_dtrace_key (Reader *self, FlgSlice text, GError **error)
{
  gboolean follows_stack = self->stack->frames->len > 0;
  gint64 count;

  if (follows_stack && ends_dtrace_key (&text, &count))
    {
      flg_tracer_stack_add_key (self->stack, text);
      return flg_tracer_stack_end (self->stack, 0, count, error);
    }

  /* A key that no stack followed is a row of some other aggregation. */
  if (!follows_stack && self->stack->keys->len > 0)
    {
      flg_tally_add (&self->others, self->input);
      flg_tracer_stack_drop (self->stack);
    }
  flg_tracer_stack_add_key (self->stack, text);
  return TRUE;
}

static void
read_bcc_frame (Reader *self, FlgSlice text)
{
  FlgSlice name;

  if (parse_process (text, &name))
    flg_tracer_stack_add_key (self->stack, name);
  else if (parse_role (text, &name))
    flg_tracer_stack_add_frame (self->stack, name);
  else if (!is_delimiter (text))
    flg_tracer_stack_add_frame (self->stack, text);
}

static gboolean
read_line (Reader *self, FlgSlice line, GError **error)
{
  const Layout *layout = &self->layout;
  FlgSlice text = flg_slice_trim (line);
  gsize indent = measure_indent (line);
  gboolean has_keys = layout->tool == TOOL_DTRACE && layout->indent == DTRACE_FRAME_INDENT;
  gint64 count;

  /* DTrace also leaves a line empty between the two stacks of one entry. */
  if (text.size == 0)
    {
      if (layout->tool == TOOL_BCC)
        drop_uncounted (self);
      return TRUE;
    }
  if (has_keys && indent == DTRACE_KEY_INDENT && !is_probe (text))
    return read_dtrace_key (self, text, error);
  if (flg_tracer_parse_count (text, layout->is_timed ? 3 : 0, &count))
    return flg_tracer_stack_end (self->stack, 0, count, error);
  if (is_histogram (text))
    return flg_fail (error, FLG_ERROR_UNRECOGNIZED,
                     _ ("a stack has a histogram; aggregate with count() or sum() instead"));

  if (is_chatter (text))
    drop_uncounted (self);
  else if (indent == 0 && layout->indent > 0)
    flg_tally_add (&self->others, self->input);
  else if (layout->tool == TOOL_BCC)
    read_bcc_frame (self, text);
  else
    flg_tracer_stack_add_frame (self->stack, text);
  return TRUE;
}

static gboolean
read_counted_stacks (FlgInput *input, FlgBuilder *builder, GError **error)
{
  g_auto (FlgTracerStack) stack = { 0 };
  Reader self = { input, &stack, survey_lines (flg_head_peek (input)) };
  FlgSlice line;

  flg_tracer_stack_init (&stack, builder);
  if (self.layout.is_timed)
    flg_format_add_metric (builder, "time", FLG_UNIT_NANOSECONDS, FLG_METRIC_WALL);
  else if (self.layout.is_sampled)
    flg_format_add_metric (builder, "samples", FLG_UNIT_COUNT, FLG_METRIC_CPU);
  else
    flg_format_add_metric (builder, "weight", FLG_UNIT_COUNT, FLG_METRIC_OTHER);

  while (flg_input_read_line (input, &line))
    if (!read_line (&self, line, error))
      return FALSE;

  if (stack.frames->len > 0)
    flg_tracer_stack_cut_off (&stack);
  flg_tally_warn_skipped (&self.uncounted, builder, _ ("the end of a stack that has no count"));
  flg_tally_warn_skipped (&self.others, builder, _ ("not part of a stack"));
  return TRUE;
}

static gboolean
sniff_bcc (const FlgHead *head)
{
  return survey_lines (*head).tool == TOOL_BCC;
}

static gboolean
sniff_dtrace (const FlgHead *head)
{
  return survey_lines (*head).tool == TOOL_DTRACE;
}

const FlgFormat flg_format_bcc = { "bcc", sniff_bcc, read_counted_stacks };
const FlgFormat flg_format_dtrace = { "dtrace", sniff_dtrace, read_counted_stacks };
