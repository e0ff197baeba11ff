/* Reads trace events, and files each under its thread. */

#include "config.h"

#include <glib/gi18n.h>
#include <string.h>

#include "flg-json-fields.h"
#include "flg-json-signs.h"
#include "flg-trace-labels.h"

typedef struct
{
  FlgJson json;
  FlgTrace trace;
  FlgV8Frames v8_frames;
  FlgTraceEvent event;
  FlgTraceLabeller *labeller;
  FlgId thread; /* of the last event that needed one */

  FlgTraceSpan source; /* clang's last `b` event, until its `e` */
  gboolean has_source;
  guint64 n_skipped, first_skipped;
  guint64 n_left_out[G_MAXUINT8 + 1]; /* by phase */
} Reader;

static void
clear_thread (gpointer data)
{
  FlgTraceThread *thread = data;

  g_array_unref (thread->spans);
  g_array_unref (thread->marks);
  g_array_unref (thread->samples);
}

static void
clear_chunk (gpointer data)
{
  flg_v8_profile_free (((FlgTraceChunk *) data)->profile);
}

static void
reader_init (Reader *self, FlgInput *input, FlgBuilder *builder)
{
  FlgTrace *trace = &self->trace;

  trace->builder = builder;
  trace->ids = flg_strings_new ();
  flg_interner_init (&trace->labels, sizeof (FlgTraceLabel));
  flg_id_map_init (&trace->thread_rows);
  flg_id_map_init (&trace->process_names);
  trace->threads = g_array_new (FALSE, FALSE, sizeof (FlgTraceThread));
  g_array_set_clear_func (trace->threads, clear_thread);
  trace->chunks = g_array_new (FALSE, FALSE, sizeof (FlgTraceChunk));
  g_array_set_clear_func (trace->chunks, clear_chunk);
  flg_linked_tree_init (&trace->stack_frames);
  flg_v8_frames_init (&self->v8_frames, builder);
  flg_trace_event_init (&self->event);
  self->labeller = flg_trace_labeller_new (trace);
  self->thread = FLG_NONE;
  flg_json_skip_title (input, builder);
  flg_json_init (&self->json, input);
}

static void
reader_clear (Reader *self)
{
  flg_strings_free (self->trace.ids);
  flg_interner_clear (&self->trace.labels);
  flg_id_map_clear (&self->trace.thread_rows);
  flg_id_map_clear (&self->trace.process_names);
  g_array_unref (self->trace.threads);
  g_array_unref (self->trace.chunks);
  flg_linked_tree_clear (&self->trace.stack_frames);
  flg_v8_frames_clear (&self->v8_frames);
  flg_trace_event_clear (&self->event);
  flg_trace_labeller_free (self->labeller);
  flg_json_clear (&self->json);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Reader, reader_clear)

static FlgTraceThread *
reach_thread (Reader *self)
{
  FlgTrace *trace = &self->trace;
  FlgId pid = self->event.pid, tid = self->event.tid, *row;
  FlgTraceThread *last =
      self->thread != FLG_NONE ? flg_trace_get_thread (trace, self->thread) : NULL;

  if (last != NULL && last->pid == pid && last->tid == tid)
    return last;

  row = flg_id_map_reach (&trace->thread_rows, (guint64) pid << 32 | tid);
  if (*row == FLG_NONE)
    {
      FlgTraceThread thread = {
        .pid = pid,
        .tid = tid,
        .spans = g_array_new (FALSE, FALSE, sizeof (FlgTraceSpan)),
        .marks = g_array_new (FALSE, FALSE, sizeof (FlgTraceMark)),
        .samples = g_array_new (FALSE, FALSE, sizeof (FlgTraceSample)),
      };

      *row = trace->threads->len;
      g_array_append_val (trace->threads, thread);
    }
  self->thread = *row;
  return flg_trace_get_thread (trace, *row);
}

static gboolean
is_named (const Reader *self, const char *name)
{
  return flg_json_equals ((FlgSlice){ self->event.name->str, self->event.name->len }, name);
}

static FlgId
add_text (Reader *self, const GString *text)
{
  return flg_builder_add_string (self->trace.builder, text->str, (gssize) text->len);
}

static gboolean
append (Reader *self, GArray *rows, gconstpointer row)
{
  if (!flg_json_check_room (&self->json, rows))
    return FALSE;
  g_array_append_vals (rows, row, 1);
  return TRUE;
}

/* This and the functions like it return FALSE for an event that lacks what its phase needs. With
 * FLG_NONE for its label, a span gets that of the event. */
static gboolean
add_span (Reader *self, FlgTraceSpan span)
{
  GArray *spans;

  if (!self->event.has_time || span.end < span.start || span.end > FLG_MAX_WEIGHT)
    return FALSE;
  spans = reach_thread (self)->spans;
  if (append (self, spans, &span) && span.label == FLG_NONE)
    flg_trace_labeller_fill (self->labeller, &self->event, spans, offsetof (FlgTraceSpan, label));
  return TRUE;
}

static gboolean
add_mark (Reader *self, gboolean begins)
{
  GArray *marks;

  if (!self->event.has_time)
    return FALSE;
  marks = reach_thread (self)->marks;
  if (append (self, marks, &(FlgTraceMark){ self->event.time, FLG_NONE, begins }))
    flg_trace_labeller_fill (self->labeller, &self->event, marks, offsetof (FlgTraceMark, label));
  return TRUE;
}

static gboolean
add_sample (Reader *self)
{
  const FlgTraceEvent *event = &self->event;

  if (!event->has_time || !event->has_stack_frame)
    return FALSE;
  append (
      self, reach_thread (self)->samples,
      &(FlgTraceSample){ { event->time, event->stack_frame },
                         event->weight,
                         flg_strings_add (self->trace.ids, event->name->str, event->name->len) });
  self->trace.has_weights |= flg_decimal_scale (event->weight, 6) != 1000000;
  return TRUE;
}

static void
add_chunk (Reader *self, gboolean starts)
{
  FlgTraceEvent *event = &self->event;
  FlgTraceChunk chunk = { event->pid, event->id, FLG_NONE, event->time, starts, event->source };
  gint64 start_time = flg_decimal_scale (event->start_time, 3);

  reach_thread (self);
  chunk.thread = self->thread;
  chunk.profile =
      event->profile != NULL ? g_steal_pointer (&event->profile) : flg_v8_profile_new ();
  if (chunk.profile->start_time == 0)
    chunk.profile->start_time =
        start_time > 0 && start_time <= FLG_MAX_WEIGHT ? start_time : event->time;
  g_array_append_val (self->trace.chunks, chunk);
}

static void
add_metadata (Reader *self)
{
  const GString *name = self->event.given_name;

  if (is_named (self, "thread_name"))
    reach_thread (self)->name = add_text (self, name);
  else if (is_named (self, "process_name"))
    {
      *flg_id_map_reach (&self->trace.process_names, self->event.pid) = add_text (self, name);
      self->trace.is_clang |= g_str_equal (name->str, "clang");
    }
}

static gboolean
leave_out (Reader *self)
{
  self->n_left_out[(guint8) self->event.phase]++;
  return TRUE;
}

/* Recent versions of clang write each header as a `b` event that its `e` follows at once. */
static gboolean
add_source (Reader *self)
{
  const FlgTraceEvent *event = &self->event;
  gboolean had_source = self->has_source;

  self->has_source = event->phase == 'b' && event->detail->len > 0 && event->has_time;
  if (self->has_source)
    self->source = (FlgTraceSpan){ .start = event->time,
                                   .label = flg_trace_labeller_add (self->labeller, event) };
  if (!had_source)
    return self->has_source || leave_out (self);
  return event->phase == 'e'
         && add_span (self, (FlgTraceSpan){ self->source.start, event->time, self->source.label });
}

static gboolean
add_event (Reader *self)
{
  const FlgTraceEvent *event = &self->event;

  switch (event->phase)
    {
    case 'X':
      return event->has_duration
             && add_span (self,
                          (FlgTraceSpan){ event->time, event->time + event->duration, FLG_NONE });
    case 'B':
    case 'E':
      return add_mark (self, event->phase == 'B');
    case 'b':
    case 'e':
      return is_named (self, "Source") ? add_source (self) : leave_out (self);
    case 'M':
      add_metadata (self);
      return TRUE;
    case '\0':
      return FALSE;
    default:
      if (is_named (self, "Profile") && event->phase == 'P')
        add_chunk (self, TRUE);
      else if (event->profile != NULL
               && (is_named (self, "ProfileChunk") || is_named (self, "CpuProfile")))
        add_chunk (self, is_named (self, "CpuProfile"));
      else if (event->phase == 'P' && event->has_stack_frame)
        return add_sample (self);
      else if (!is_named (self, "ProfileChunk"))
        return leave_out (self);
      return TRUE;
    }
}

/* Each event is counted once: what has been taken is gone. */
static guint64
take_left_out (Reader *self, const char *phases)
{
  guint64 count = 0;

  for (guint phase = 1; phase <= G_MAXUINT8; phase++)
    if (phases == NULL || strchr (phases, (int) phase) != NULL)
      {
        count += self->n_left_out[phase];
        self->n_left_out[phase] = 0;
      }
  return count;
}

static void
warn_left_out (Reader *self)
{
  guint64 n_async = take_left_out (self, "benSTpF"), n_instant = take_left_out (self, "iIR");
  guint64 n_counter = take_left_out (self, "C"), n_flow = take_left_out (self, "stf");
  guint64 n_other = take_left_out (self, NULL);
  const FlgLeftOut kinds[] = {
    { ngettext ("async event", "async events", n_async), n_async },
    { ngettext ("instant event", "instant events", n_instant), n_instant },
    { ngettext ("counter event", "counter events", n_counter), n_counter },
    { ngettext ("flow event", "flow events", n_flow), n_flow },
    { ngettext ("event of another kind", "events of other kinds", n_other), n_other },
  };

  flg_format_warn_left_out (self->trace.builder, kinds, G_N_ELEMENTS (kinds));
}

static void
read_events (Reader *self, gboolean (*add) (Reader *self))
{
  const FlgTraceEvent *event = &self->event;

  for (flg_json_enter_array (&self->json); flg_json_next_item (&self->json);)
    {
      guint64 offset = flg_json_get_offset (&self->json);

      flg_trace_event_read (&self->event, &self->json, self->trace.ids, &self->v8_frames);

      /* Some writers end the list with `{}`, to have something after the last comma. */
      if (flg_json_has_failed (&self->json)
          || (event->phase == '\0' && event->name->len == 0 && !event->has_time))
        continue;
      if (!add (self) && self->n_skipped++ == 0)
        self->first_skipped = offset;
    }
  flg_trace_labeller_flush (self->labeller);
}

static void
read_stack_frame (Reader *self, gint64 id)
{
  FlgTrace *trace = &self->trace;
  FlgLinkedNode node = { id, .parent = FLG_NONE };
  FlgId name = 0;
  FlgSlice key;

  flg_json_enter_object (&self->json);
  while (flg_json_next_member (&self->json, &key))
    if (flg_json_equals (key, "name"))
      name = flg_json_read_name (&self->json, trace->builder);
    else if (flg_json_equals (key, "parent") && !flg_json_take_null (&self->json))
      append (self, trace->stack_frames.links,
              &(FlgLink){ id, flg_trace_find_node (flg_json_read_id (&self->json), trace->ids) });

  node.frame = flg_builder_add_named_frame (
      trace->builder, name != 0 ? flg_builder_get_string (trace->builder, name) : FLG_NAME_UNKNOWN,
      -1);
  append (self, trace->stack_frames.nodes, &node);
}

static void
read_object (Reader *self)
{
  enum
  {
    EVENTS,
    SAMPLES,
    STACK_FRAMES,
    BEGINNING_OF_TIME
  };
  static const char *const keys[] = { "traceEvents", "samples", "stackFrames", "beginningOfTime",
                                      NULL };
  FlgJson *json = &self->json;
  FlgSlice id;
  guint key;

  flg_json_enter_object (json);
  while (flg_json_next_known (json, keys, &key))
    if (flg_json_take_null (json))
      continue;
    else if (key == EVENTS || key == SAMPLES)
      read_events (self, key == EVENTS ? add_event : add_sample);
    else if (key == STACK_FRAMES)
      for (flg_json_enter_object (json); flg_json_next_member (json, &id);)
        read_stack_frame (self, flg_trace_find_node (id, self->trace.ids));
    else
      self->trace.is_clang = TRUE;
}

/* Each event stands alone, so those before a cut are good. */
static gboolean
finish_reading (Reader *self, gboolean is_list, GError **error)
{
  g_autoptr (GError) fault = NULL;

  if (flg_json_finish (&self->json, &fault))
    return TRUE;
  flg_builder_mark_partial (self->trace.builder);

  /* The format allows it, for programs that crash. */
  if (is_list && flg_json_get_unclosed_depth (&self->json) == 1)
    return TRUE;
  if (fault->code != FLG_ERROR_TRUNCATED || self->trace.threads->len == 0)
    {
      g_propagate_error (error, g_steal_pointer (&fault));
      return FALSE;
    }
  flg_builder_warn (self->trace.builder,
                    _ ("The file is cut off at byte %llu; only the events before that are shown"),
                    (unsigned long long) flg_json_get_offset (&self->json));
  return TRUE;
}

static gboolean
read_trace (FlgInput *input, FlgBuilder *builder, GError **error)
{
  g_auto (Reader) self = { 0 };
  gboolean is_list;

  reader_init (&self, input, builder);
  is_list = flg_json_peek (&self.json) == FLG_JSON_ARRAY;
  if (is_list)
    read_events (&self, add_event);
  else
    read_object (&self);

  if (self.n_skipped > 0)
    flg_builder_warn (
        builder,
        ngettext (
            "Skipped %llu event without a usable phase, time, duration or stack, at byte %llu",
            "Skipped %llu events without a usable phase, time, duration or stack, the first at "
            "byte %llu",
            self.n_skipped),
        (unsigned long long) self.n_skipped, (unsigned long long) self.first_skipped);
  warn_left_out (&self);
  return finish_reading (&self, is_list, error) && flg_trace_build (&self.trace, error);
}

static gboolean
sniff_trace (const FlgHead *head)
{
  static const FlgJsonSign signs[] = {
    { "", { "ph" } }, { "traceEvents" }, { "stackFrames" }, { "samples", { "sf" } }, { NULL },
  };

  return flg_json_has_sign (head, signs);
}

const FlgFormat flg_format_trace = { "trace", sniff_trace, read_trace };
