/* The log of `julia --trace-compile`, with or without --trace-compile-timing. */

#include "config.h"

#include <glib/gi18n.h>
#include <string.h>

#include "flg-julia-compilations.h"
#include "flg-transcript.h"

#define MILLISECOND_DECIMALS 6

enum
{
  METRIC_COMPILATIONS,
  METRIC_TIME,
  N_METRICS
};

typedef struct
{
  FlgSlice signature;
  gint64 time; /* -1 if it has none */
} Statement;

/* Returns the time in the `#=  1.5 ms =# ` that ends at @end, or -1. */
static gint64
parse_time (const char *line, const char *end)
{
  const char *text = g_strrstr_len (line, end - line, "#=");
  gint64 time;

  if (text == NULL)
    return -1;
  text += strlen ("#=");
  flg_transcript_skip_indent (&text);
  if (!flg_transcript_take_decimal (&text, MILLISECOND_DECIMALS, &time)
      || !flg_transcript_take (&text, " ms =#"))
    return -1;
  flg_transcript_skip_indent (&text);
  return text == end ? time : -1;
}

/* A statement can follow output of the program that did not end its line. */
static gboolean
parse_statement (const char *line, Statement *statement)
{
  const char *start = strstr (line, "precompile(Tuple{"), *end = line + strlen (line);

  if (start == NULL || g_str_has_prefix (line, "julia>"))
    return FALSE;
  if (g_str_has_suffix (line, " # recompile"))
    end -= strlen (" # recompile");
  if (end[-1] != ')')
    return FALSE;

  statement->time = parse_time (line, start);
  start += strlen ("precompile(");
  statement->signature = (FlgSlice){ start, end - 1 - start };
  return TRUE;
}

static void
warn_untimed (const FlgTally *untimed, FlgBuilder *builder)
{
  unsigned long long count = untimed->count, first_line = untimed->first_line;

  if (count > 0)
    flg_builder_warn (builder,
                      ngettext ("%llu statement has no time, at line %llu",
                                "%llu statements have no time, the first at line %llu", count),
                      count, first_line);
}

static gboolean
read_trace_compile (FlgInput *input, FlgBuilder *builder, GError **error)
{
  g_autoptr (GString) line = g_string_new (NULL);
  g_autoptr (GString) call = g_string_new (NULL);
  FlgTally skipped = { 0 }, untimed = { 0 };
  gboolean has_times = FALSE;

  flg_builder_set_clock (builder, FLG_CLOCK_ORDER);
  flg_julia_add_compile_metric (builder, "compilations", FLG_UNIT_COUNT, FLG_METRIC_OTHER);
  while (flg_transcript_read_line (input, line))
    {
      gint64 weights[N_METRICS] = { [METRIC_COMPILATIONS] = 1 };
      Statement statement;

      if (!parse_statement (line->str, &statement)
          || !flg_julia_write_tuple_as_call (statement.signature, call))
        {
          if (line->len > 0)
            flg_tally_add (&skipped, input);
          continue;
        }

      if (statement.time < 0)
        flg_tally_add (&untimed, input);
      else if (!has_times)
        flg_builder_set_default_metric (
            builder,
            flg_julia_add_compile_metric (builder, "time", FLG_UNIT_NANOSECONDS, FLG_METRIC_OTHER));
      has_times |= statement.time >= 0;
      weights[METRIC_TIME] = MAX (statement.time, 0);
      if (!flg_julia_add_compilation (builder, call->str, weights, error))
        return FALSE;
    }

  if (!has_times && untimed.count == 0)
    return flg_fail (error, FLG_ERROR_INVALID, _ ("no precompile statement is complete"));
  if (has_times)
    warn_untimed (&untimed, builder);
  flg_tally_warn_skipped (&skipped, builder, _ ("not a whole precompile statement"));
  return TRUE;
}

static gboolean
is_statement (const char *line)
{
  Statement statement;

  return parse_statement (line, &statement);
}

static gboolean
sniff_trace_compile (const FlgHead *head)
{
  return flg_transcript_sniff (head, is_statement);
}

const FlgFormat flg_format_trace_compile = { "trace-compile", sniff_trace_compile,
                                             read_trace_compile };
