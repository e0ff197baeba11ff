/* Makes a profile of a trace. Duration events and stack samples cover the same time, so each kind
 * has a metric of its own. */

#include "config.h"

#include <glib/gi18n.h>

#include "flg-demangle.h"
#include "flg-trace.h"

/* clang's `Total …` events repeat the time of the others, on threads that never ran. */
static void
drop_summaries (FlgTrace *self)
{
  for (guint row = 0; row < self->threads->len; row++)
    {
      GArray *spans = flg_trace_get_thread (self, row)->spans;
      guint n_kept = 0;

      for (guint i = 0; i < spans->len; i++)
        {
          FlgTraceSpan span = g_array_index (spans, FlgTraceSpan, i);
          FlgId name = flg_trace_get_label (self, span.label)->name;

          if (!g_str_has_prefix (flg_builder_get_string (self->builder, name), "Total "))
            g_array_index (spans, FlgTraceSpan, n_kept++) = span;
        }
      g_array_set_size (spans, n_kept);
    }
}

static FlgId
add_clang_specialization (FlgBuilder *builder, FlgId name, FlgId detail)
{
  FlgMethod method = { flg_builder_add_function (builder, name, name) };
  FlgSpecialization specialization = { flg_builder_add_method (builder, &method),
                                       detail != 0 ? detail : name, FLG_NONE, detail != 0 };
  g_autofree char *demangled = flg_demangle (flg_builder_get_string (builder, detail));

  if (demangled != NULL)
    specialization.name = flg_builder_add_string (builder, demangled, -1);
  return flg_builder_add_specialization (builder, &specialization);
}

static FlgId
add_frame (FlgTrace *self, const FlgTraceLabel *label)
{
  FlgBuilder *builder = self->builder;
  FlgId name =
      label->name != 0 ? label->name : flg_builder_add_string (builder, FLG_NAME_UNKNOWN, -1);
  FlgFrame frame = { .line = label->line };

  if (self->is_clang)
    frame.specialization = add_clang_specialization (builder, name, label->detail);
  else if (label->file != 0)
    frame.specialization = flg_builder_add_symbol (builder, name, 0, label->file, 0);
  else
    return flg_builder_add_named_frame (builder, flg_builder_get_string (builder, name), -1);
  return flg_builder_add_frame (builder, &frame);
}

/* Returns the frame of each label that some span has. */
static FlgId *
add_frames (FlgTrace *self)
{
  FlgId *frames = flg_ids_new (self->labels.records->len);

  for (guint row = 0; row < self->threads->len; row++)
    {
      const GArray *spans = flg_trace_get_thread (self, row)->spans;

      for (guint i = 0; i < spans->len; i++)
        {
          FlgId label = g_array_index (spans, FlgTraceSpan, i).label;

          if (frames[label] == FLG_NONE)
            frames[label] = add_frame (self, flg_trace_get_label (self, label));
        }
    }
  return frames;
}

static gboolean
has_several_processes (const FlgTrace *self)
{
  for (guint row = 1; row < self->threads->len; row++)
    if (flg_trace_get_thread (self, row)->pid != flg_trace_get_thread (self, 0)->pid)
      return TRUE;
  return FALSE;
}

static FlgId
add_thread (FlgTrace *self, const FlgTraceThread *thread, gboolean with_pid)
{
  const char *tid = flg_strings_get (self->ids, thread->tid);
  g_autofree char *id = with_pid
                            ? g_strjoin ("/", flg_strings_get (self->ids, thread->pid), tid, NULL)
                            : g_strdup (*tid != '\0' ? tid : "0");
  FlgId known = *flg_id_map_reach (&self->process_names, thread->pid);
  FlgId process_name = known != FLG_NONE ? known : 0;
  FlgId row = flg_builder_add_thread (self->builder, flg_builder_add_string (self->builder, id, -1),
                                      thread->name != 0 ? thread->name : process_name);
  FlgId process =
      flg_builder_add_string (self->builder, flg_strings_get (self->ids, thread->pid), -1);

  return flg_builder_set_process (self->builder, row, process, process_name);
}

/* Returns the builder's thread for each of the trace's, or FLG_NONE where it has nothing to show.
 */
static FlgId *
add_threads (FlgTrace *self, gboolean *has_spans, gboolean *has_samples)
{
  g_autofree guint8 *is_sampled = g_new0 (guint8, self->threads->len + 1);
  FlgId *threads = flg_ids_new (self->threads->len);
  gboolean with_pid = has_several_processes (self);

  for (guint i = 0; i < self->chunks->len; i++)
    {
      const FlgTraceChunk *chunk = &g_array_index (self->chunks, FlgTraceChunk, i);

      is_sampled[chunk->thread] |= chunk->profile->samples->len > 0;
    }
  for (guint row = 0; row < self->threads->len; row++)
    {
      const FlgTraceThread *thread = flg_trace_get_thread (self, row);

      is_sampled[row] |= thread->samples->len > 0;
      *has_samples |= is_sampled[row];
      *has_spans |= thread->spans->len > 0;
      if (is_sampled[row] || thread->spans->len > 0)
        threads[row] = add_thread (self, thread, with_pid);
    }
  return threads;
}

gboolean
flg_trace_build (FlgTrace *self, GError **error)
{
  gboolean has_spans = FALSE, has_samples = FALSE;
  g_autofree FlgId *threads = NULL;
  double span_time = 0;

  if (self->is_clang)
    drop_summaries (self);
  flg_trace_order_spans (self);
  if (!flg_trace_join_chunks (self, error))
    return FALSE;
  threads = add_threads (self, &has_spans, &has_samples);
  if (!has_spans && !has_samples)
    return flg_fail (error, FLG_ERROR_INVALID,
                     _ ("the trace holds neither duration events nor stack samples"));

  flg_builder_set_clock (self->builder, FLG_CLOCK_NANOSECONDS);
  if (has_spans)
    {
      g_autofree FlgId *frames = add_frames (self);
      FlgMetric time = { flg_builder_add_string (self->builder, "time", -1), FLG_UNIT_NANOSECONDS,
                         FLG_METRIC_WALL, .spans_time = TRUE, .counts_calls = TRUE };

      span_time = flg_trace_nest_spans (self, threads, frames,
                                        flg_builder_add_metric (self->builder, &time));
    }
  return flg_builder_check (self->builder, error)
         && (!has_samples || flg_trace_add_samples (self, threads, span_time, error));
}
