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

typedef struct
{
  const char *call;
  gint64 time; /* -1 if it has none */
  guint64 line;
} Compilation;

typedef struct
{
  GStringChunk *calls;
  GArray *compilations;
  gboolean has_times;
  FlgTally skipped;
} Reader;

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

  if (start == NULL)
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

/* The next statement can come before the REPL has ended the line. */
static gboolean
is_result (const char *line)
{
  flg_transcript_skip_indent (&line);
  return (flg_transcript_take (&line, "true") || flg_transcript_take (&line, "false"))
         && (*line == '\0' || g_str_has_prefix (line, "#=")
             || g_str_has_prefix (line, "precompile("));
}

/* A statement after a prompt was printed there, unless the REPL answers it before the next one. */
static void
read_statements (Reader *self, FlgInput *input)
{
  g_autoptr (GString) call = g_string_new (NULL);
  g_auto (FlgTranscript) transcript;
  FlgId after_prompt = FLG_NONE;

  flg_transcript_init (&transcript, input);
  while (flg_transcript_read_line (&transcript))
    {
      const char *line = transcript.line->str;
      Statement statement;
      gboolean is_whole = parse_statement (line, &statement)
                          && flg_julia_write_tuple_as_call (statement.signature, call);
      gboolean may_be_typed = is_whole && transcript.has_prompt && statement.time < 0;

      /* The REPL also draws what was typed once more, when it is entered. */
      if (after_prompt != FLG_NONE
          && (may_be_typed ? g_str_equal (
                  call->str, g_array_index (self->compilations, Compilation, after_prompt).call)
                           : transcript.worker == 0 && is_result (line)))
        {
          g_array_remove_index (self->compilations, after_prompt);
          after_prompt = FLG_NONE;
        }
      else if (transcript.has_prompt && line[0] != '\0')
        after_prompt = FLG_NONE;

      if (is_whole)
        {
          Compilation compilation = { g_string_chunk_insert (self->calls, call->str),
                                      statement.time, flg_input_get_line (input) };

          if (may_be_typed)
            after_prompt = self->compilations->len;
          g_array_append_val (self->compilations, compilation);
          self->has_times |= statement.time >= 0;
        }
      else if (line[0] != '\0')
        flg_tally_add (&self->skipped, input);
    }
}

static gboolean
read_trace_compile (FlgInput *input, FlgBuilder *builder, GError **error)
{
  g_autoptr (GStringChunk) calls = g_string_chunk_new (1 << 16);
  g_autoptr (GArray) compilations = g_array_new (FALSE, FALSE, sizeof (Compilation));
  Reader reader = { calls, compilations };
  FlgTally untimed = { 0 };

  read_statements (&reader, input);
  if (compilations->len == 0)
    return flg_fail (error, FLG_ERROR_INVALID, _ ("no precompile statement is complete"));

  flg_builder_set_clock (builder, FLG_CLOCK_ORDER);
  flg_julia_add_compile_metric (builder, "compilations", FLG_UNIT_COUNT, FLG_METRIC_OTHER);
  if (reader.has_times)
    flg_builder_set_default_metric (
        builder,
        flg_julia_add_compile_metric (builder, "time", FLG_UNIT_NANOSECONDS, FLG_METRIC_OTHER));

  for (guint i = 0; i < compilations->len; i++)
    {
      const Compilation *row = &g_array_index (compilations, Compilation, i);
      gint64 weights[N_METRICS] = { [METRIC_COMPILATIONS] = 1, [METRIC_TIME] = MAX (row->time, 0) };

      if (row->time < 0 && untimed.count++ == 0)
        untimed.first_line = row->line;
      if (!flg_julia_add_compilation (builder, row->call, weights, error))
        {
          flg_input_set_line (input, row->line);
          return FALSE;
        }
    }

  if (reader.has_times)
    {
      flg_builder_warn (builder,
                        _ ("A statement’s time includes what was compiled meanwhile, as for "
                           "a generated function, so nested compilations can count twice"));
      warn_untimed (&untimed, builder);
    }
  flg_tally_warn_skipped (&reader.skipped, builder, _ ("not a whole precompile statement"));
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
