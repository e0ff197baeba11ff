/* Folded stacks: `main;parse;read 12`, or with a weight before and a weight after a change. */

#include "config.h"

#include <glib/gi18n.h>
#include <string.h>

#include "flg-cut-stacks.h"
#include "flg-decimal.h"
#include "flg-folded.h"
#include "flg-named-stacks.h"

/* Fractions keep nine digits, but at least three decimals, so that large sums still fit. */
#define MIN_DECIMALS 3
#define MAX_DECIMALS 9

#define LONG_STEP 256
#define SHORT_STEP 16

typedef struct
{
  FlgInput *input;
  FlgBuilder *builder;
  FlgNamedStacks *stacks;
  gboolean is_marked;
  guint n_columns;
  int decimals;
  FlgTally skipped, rounded;

  /* Neighbouring lines share most of their frames, which then need no look-up. */
  GString *previous;
  gsize *ends; /* of its names */
  guint depth;
} Reader;

static gboolean
contains (FlgSlice text, char character)
{
  return memchr (text.data, character, text.size) != NULL;
}

/* flamegraph.pl takes `6.` for 6. */
static gboolean
parse_weight (FlgSlice text, FlgDecimal *weight)
{
  if (text.size > 1 && text.data[text.size - 1] == '.'
      && !contains ((FlgSlice){ text.data, text.size - 1 }, '.'))
    text.size--;
  return flg_decimal_parse (text, weight);
}

/* Takes one space and a number off the end of @line. */
static gboolean
take_last_number (FlgSlice *line, FlgDecimal *weight)
{
  FlgSlice text = flg_slice_trim_end (*line);
  gsize start = text.size;

  while (start > 0 && !flg_is_space (text.data[start - 1]))
    start--;
  if (start == 0 || !parse_weight ((FlgSlice){ text.data + start, text.size - start }, weight))
    return FALSE;
  line->size = start - 1;
  return TRUE;
}

/* Takes the padding before the number too. */
static gboolean
take_weight (FlgSlice *line, FlgDecimal *weight)
{
  FlgSlice trimmed;

  if (!take_last_number (line, weight))
    return FALSE;
  trimmed = flg_slice_trim_end (*line);

  /* Spaces that follow a semicolon are no padding, but a frame with a blank name. */
  if (trimmed.size == 0 || trimmed.data[trimmed.size - 1] != ';')
    *line = trimmed;
  return TRUE;
}

/* A stack can start with # too: Julia names its closures `#3` and `#sort#12`. */
static gboolean
is_blank_or_comment (FlgSlice line)
{
  FlgDecimal weight;
  FlgSlice text = flg_slice_trim_start (line);

  if (text.size == 0)
    return TRUE;
  if (text.size > 2 && memcmp (text.data, "// ", 3) == 0)
    return TRUE;
  if (text.data[0] != '#')
    return FALSE;
  if (!take_weight (&text, &weight) || text.size < 2 || flg_is_space (text.data[1]))
    return TRUE;
  return !contains (text, ';') && !g_ascii_isdigit (text.data[1])
         && !(g_ascii_isdigit (text.data[text.size - 1])
              && contains ((FlgSlice){ text.data + 1, text.size - 1 }, '#'));
}

/* In prose and in Julia's printed profiles, a space follows each semicolon. */
static gboolean
has_several_frames (FlgSlice stack)
{
  for (gsize i = 1; i + 1 < stack.size; i++)
    if (stack.data[i] == ';' && !flg_is_space (stack.data[i + 1]))
      return TRUE;
  return FALSE;
}

/* Whether a lone frame is more like a function than like words, a setting or a row of numbers. */
static gboolean
is_like_function (FlgSlice name)
{
  if (name.size == 0 || g_ascii_isdigit (name.data[0]) || flg_is_space (name.data[0])
      || strchr (":=,", name.data[name.size - 1]) != NULL)
    return FALSE;
  return !contains (name, ' ') || strchr (")>]", name.data[name.size - 1]) != NULL;
}

typedef struct
{
  guint n_stacks, n_deep, n_functions, n_with_two_weights, n_others;
} Survey;

static Survey
survey_lines (FlgHead head)
{
  Survey survey = { 0 };
  FlgDecimal weight;
  FlgSlice line;

  while (flg_head_take_line (&head, &line))
    {
      if (is_blank_or_comment (line))
        continue;
      if (!take_weight (&line, &weight))
        {
          survey.n_others++;
          continue;
        }
      survey.n_stacks++;
      survey.n_with_two_weights += take_weight (&line, &weight);
      survey.n_deep += has_several_frames (line);
      survey.n_functions += is_like_function (line);
    }

  /* A very deep stack can fill the head before its weight comes. */
  if (survey.n_stacks == 0 && head.bytes.size > FLG_HEAD_SIZE / 2
      && has_several_frames (head.bytes))
    survey.n_stacks = survey.n_deep = 1;
  return survey;
}

static gboolean
is_like_json (FlgSlice text)
{
  gsize i = 0;

  while (i < text.size
         && (g_ascii_isspace (text.data[i]) || text.data[i] == '[' || text.data[i] == '{'))
    i++;
  return i < text.size && text.data[i] == '"' && !g_ascii_isspace (text.data[0]) && i > 0;
}

static gboolean
sniff_folded (const FlgHead *head)
{
  Survey survey;

  if (contains (head->bytes, '\0') || is_like_json (head->bytes))
    return FALSE;
  survey = survey_lines (*head);
  if (survey.n_deep > 0)
    return survey.n_stacks >= survey.n_others;
  return survey.n_others == 0 && survey.n_functions * 2 > survey.n_stacks;
}

/* Returns how many bytes two texts start with in common. */
static gsize
measure_shared (const char *first, const char *second, gsize size)
{
  gsize shared = 0;

  while (shared + LONG_STEP <= size && memcmp (first + shared, second + shared, LONG_STEP) == 0)
    shared += LONG_STEP;
  while (shared + SHORT_STEP <= size && memcmp (first + shared, second + shared, SHORT_STEP) == 0)
    shared += SHORT_STEP;
  while (shared < size && first[shared] == second[shared])
    shared++;
  return shared;
}

/* Drops the frames that @text does not share. Returns where the last kept one ends. */
static gsize
keep_shared_frames (Reader *self, FlgSlice text)
{
  gsize shared =
      measure_shared (text.data, self->previous->str, MIN (text.size, self->previous->len));

  for (; self->depth > 0; self->depth--)
    {
      gsize end = self->ends[self->depth - 1];

      if (end <= shared && (end == text.size || text.data[end] == ';'))
        break;
    }

  g_string_truncate (self->previous, shared);
  g_string_append_len (self->previous, text.data + shared, (gssize) (text.size - shared));
  return self->depth > 0 ? self->ends[self->depth - 1] : 0;
}

static gboolean
add_sample (Reader *self, FlgSlice text, const gint64 *weights, GError **error)
{
  gsize start = keep_shared_frames (self, text);
  guint n_shared = self->depth;

  while (start < text.size && self->depth <= FLG_MAX_DEPTH)
    {
      const char *separator = memchr (text.data + start, ';', text.size - start);
      gsize end = separator != NULL ? (gsize) (separator - text.data) : text.size;

      if (end > start)
        {
          flg_named_stacks_push (self->stacks, (FlgSlice){ text.data + start, end - start });
          self->ends[self->depth++] = end;
        }
      start = end + 1;
    }
  return flg_named_stacks_end_sample (self->stacks, n_shared, weights, error);
}

static int
count_kept_decimals (FlgDecimal weight)
{
  int n_whole_digits = weight.exponent;

  for (gint64 rest = weight.digits; rest != 0; rest /= 10)
    n_whole_digits++;
  return CLAMP (MAX_DECIMALS - n_whole_digits, MIN_DECIMALS, MAX_DECIMALS);
}

gboolean
flg_folded_is_plain_line (FlgSlice line, gsize stack_size)
{
  FlgDecimal weight;

  return !is_blank_or_comment (line) && take_weight (&line, &weight)
         && flg_slice_trim_start (line).size == stack_size
         && -weight.exponent <= count_kept_decimals (weight);
}

/* All columns have the same decimals, so that they can be compared. */
static gboolean
make_room_for_fraction (Reader *self, FlgDecimal weight, GError **error)
{
  int decimals;

  if (-weight.exponent <= self->decimals)
    return TRUE;
  decimals = self->is_marked ? MAX_DECIMALS : count_kept_decimals (weight);
  decimals = MIN (decimals, -weight.exponent);
  if (decimals <= self->decimals)
    return TRUE;
  if (!flg_named_stacks_flush (self->stacks, error))
    return FALSE;

  self->decimals = decimals;
  for (guint i = 0; i < self->n_columns; i++)
    flg_builder_raise_decimals (self->builder, i, self->decimals);
  return flg_builder_check (self->builder, error);
}

static gboolean
read_stack (Reader *self, FlgSlice line, GError **error)
{
  FlgDecimal numbers[FLG_NAMED_STACKS_MAX_WEIGHTS];
  gint64 weights[FLG_NAMED_STACKS_MAX_WEIGHTS] = { 0 };
  gboolean rounded = FALSE;

  for (guint i = self->n_columns; i-- > 0;)
    if (!(self->is_marked ? take_last_number (&line, &numbers[i])
                          : take_weight (&line, &numbers[i])))
      {
        flg_tally_add (&self->skipped, self->input);
        return TRUE;
      }

  for (guint i = 0; i < self->n_columns; i++)
    if (!make_room_for_fraction (self, numbers[i], error))
      return FALSE;
  for (guint i = 0; i < self->n_columns; i++)
    {
      weights[i] = flg_decimal_scale (numbers[i], self->decimals);
      rounded |= -numbers[i].exponent > self->decimals;
    }
  if (rounded)
    flg_tally_add (&self->rounded, self->input);

  return add_sample (self, self->is_marked ? line : flg_slice_trim_start (line), weights, error);
}

gboolean
flg_folded_is_marked (const FlgHead *head)
{
  return flg_slice_has_prefix (head->bytes, FLG_FOLDED_MARK);
}

gboolean
flg_folded_has_one_column (const FlgHead *head)
{
  Survey survey = survey_lines (*head);

  return survey.n_with_two_weights < survey.n_stacks;
}

/* Returns how many there are. */
static guint
add_columns (const FlgHead *head, FlgBuilder *builder)
{
  if (flg_folded_is_marked (head) || flg_folded_has_one_column (head))
    {
      flg_format_add_metric (builder, "weight", FLG_UNIT_COUNT, FLG_METRIC_OTHER);
      return 1;
    }

  flg_format_add_metric (builder, "before", FLG_UNIT_COUNT, FLG_METRIC_OTHER);
  flg_builder_set_default_metric (
      builder, flg_format_add_metric (builder, "after", FLG_UNIT_COUNT, FLG_METRIC_OTHER));
  flg_builder_warn (builder, _ ("The lines end in two numbers, which were taken for the weights "
                                "before and after a change"));
  return 2;
}

static void
add_warnings (Reader *self)
{
  unsigned long long count = self->rounded.count, first_line = self->rounded.first_line;

  flg_tally_warn_skipped (&self->skipped, self->builder,
                          self->n_columns == 1 ? _ ("a stack must end in a space and a weight")
                                               : _ ("a stack must end in two weights"));
  if (count > 0)
    flg_builder_warn (self->builder,
                      ngettext ("Rounded %llu long fraction, at line %llu",
                                "Rounded %llu long fractions, the first at line %llu", count),
                      count, first_line);
}

/* The mark comes again where marked files were joined. */
static gboolean
is_ignored (const Reader *self, FlgSlice line)
{
  if (self->is_marked)
    return line.size == 0
           || (line.size == strlen (FLG_FOLDED_MARK)
               && flg_slice_has_prefix (line, FLG_FOLDED_MARK));
  return is_blank_or_comment (line);
}

static gboolean
read_folded (FlgInput *input, FlgBuilder *builder, GError **error)
{
  g_autoptr (GString) previous = g_string_new (NULL);
  g_autoptr (FlgNamedStacks) stacks = flg_named_stacks_new (input, builder);
  g_autofree gsize *ends = g_new (gsize, FLG_MAX_DEPTH + 1);
  Reader reader = { input, builder, stacks, .previous = previous, .ends = ends };
  FlgHead head = flg_head_peek (input);
  FlgSlice line;

  reader.is_marked = flg_folded_is_marked (&head);
  reader.n_columns = add_columns (&head, builder);
  while (flg_input_read_line (input, &line))
    if (!is_ignored (&reader, line) && !read_stack (&reader, line, error))
      return FALSE;
  add_warnings (&reader);
  return flg_named_stacks_flush (stacks, error);
}

const FlgFormat flg_format_folded = { "folded", sniff_folded, read_folded,
                                      flg_cut_stacks_describe_folded };
