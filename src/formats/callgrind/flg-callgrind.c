/* The callgrind format: `key: value` headers, `key=name` lines that say whose costs follow, and
 * lines of positions and costs. */

#include "config.h"

#include <glib/gi18n.h>
#include <string.h>

#include "flg-callgrind-costs.h"
#include "flg-id-map.h"

#define MAX_POSITIONS 4

/* Each kind of name has its own short ids. */
typedef enum
{
  KIND_OBJECT,
  KIND_FILE,
  KIND_FUNCTION,
  N_KINDS
} Kind;

typedef enum
{
  SLOT_OBJECT,
  SLOT_FILE,
  SLOT_INLINED_FILE,
  SLOT_FUNCTION,
  SLOT_CALLEE_OBJECT,
  SLOT_CALLEE_FILE,
  SLOT_CALLEE,
  SLOT_JUMP, /* of no use, but it may define an id */
  N_SLOTS
} Slot;

static const struct
{
  const char *key;
  Kind kind;
  Slot slot;
} name_keys[] = {
  { "fn=", KIND_FUNCTION, SLOT_FUNCTION }, { "cfn=", KIND_FUNCTION, SLOT_CALLEE },
  { "fl=", KIND_FILE, SLOT_FILE },         { "fi=", KIND_FILE, SLOT_INLINED_FILE },
  { "fe=", KIND_FILE, SLOT_INLINED_FILE }, { "cfi=", KIND_FILE, SLOT_CALLEE_FILE },
  { "cfl=", KIND_FILE, SLOT_CALLEE_FILE }, { "cfe=", KIND_FILE, SLOT_CALLEE_FILE },
  { "ob=", KIND_OBJECT, SLOT_OBJECT },     { "cob=", KIND_OBJECT, SLOT_CALLEE_OBJECT },
  { "jfi=", KIND_FILE, SLOT_JUMP },        { "jfn=", KIND_FUNCTION, SLOT_JUMP },
};

typedef struct
{
  FlgInput *input;
  FlgBuilder *builder;
  FlgCallgrindCosts costs;
  FlgIdMap names[N_KINDS];

  FlgCallgrindEvent *columns[FLG_MAX_METRICS];
  guint n_columns, n_positions, line_position;
  guint64 positions[MAX_POSITIONS];

  FlgId slots[N_SLOTS]; /* FLG_NONE where the file has not said */
  FlgId function;
  FlgId edge; /* whose cost is on the next line */

  /* What the file says that the first event adds up to, above the costs and below them. */
  gint64 summary, totals;
  FlgTally skipped, unnamed, jumps, formulas;
} Reader;

static gboolean
sniff_callgrind (const FlgHead *head)
{
  FlgHead rest = *head;
  gboolean has_events = FALSE;
  FlgSlice line;

  while (flg_head_take_line (&rest, &line))
    {
      if (flg_slice_has_prefix (line, "# callgrind format")
          || (has_events && flg_slice_has_prefix (line, "fn=")))
        return TRUE;
      has_events |= flg_slice_has_prefix (line, "events:");
    }
  return FALSE;
}

static const char *
skip_spaces (const char *text)
{
  return text + strspn (text, " \t");
}

static gboolean
take_prefix (const char **text, const char *prefix)
{
  if (!g_str_has_prefix (*text, prefix))
    return FALSE;
  *text = skip_spaces (*text + strlen (prefix));
  return TRUE;
}

static gboolean
take_word (const char **text, FlgSlice *word)
{
  *word = (FlgSlice){ *text, strcspn (*text, " \t") };
  *text = skip_spaces (*text + word->size);
  return word->size > 0;
}

/* Decimal or hexadecimal, without a sign. What does not fit becomes G_MAXUINT64. */
static gboolean
parse_number (FlgSlice word, guint64 *number)
{
  char *end;

  if (word.size == 0 || !g_ascii_isdigit (word.data[0]))
    return FALSE;
  *number = g_ascii_strtoull (word.data, &end, flg_slice_has_prefix (word, "0x") ? 16 : 10);
  return end == word.data + word.size;
}

static gboolean
parse_cost (FlgSlice word, gint64 *cost)
{
  gboolean is_negative = flg_slice_has_prefix (word, "-");
  guint64 magnitude = 0;

  /* Cachegrind writes a dot for nothing. */
  if (!(word.size == 1 && word.data[0] == '.')
      && !parse_number ((FlgSlice){ word.data + is_negative, word.size - is_negative }, &magnitude))
    return FALSE;
  *cost = (gint64) MIN (magnitude, G_MAXINT64) * (is_negative ? -1 : 1);
  return TRUE;
}

static gboolean
parse_position (FlgSlice word, guint64 *position)
{
  char sign = word.data[0];
  guint64 step;

  if (sign == '*')
    return word.size == 1;
  if (sign != '+' && sign != '-')
    return parse_number (word, position);
  if (!parse_number ((FlgSlice){ word.data + 1, word.size - 1 }, &step))
    return FALSE;
  *position += sign == '+' ? step : -step;
  return TRUE;
}

static gboolean
fail_too_large (GError **error)
{
  return flg_fail (error, FLG_ERROR_LIMIT, _ ("the weights add up to more than the limit of 2^61"));
}

static gboolean
read_costs (Reader *self, const char *text, GError **error)
{
  FlgSlice word;
  gint64 cost;

  for (guint i = 0; take_word (&text, &word); i++)
    {
      if (!parse_cost (word, &cost))
        return flg_fail (error, FLG_ERROR_INVALID,
                         _ ("a cost must be a whole number; only positions can be relative"));
      if (i == self->n_columns)
        return flg_fail (error, FLG_ERROR_INVALID, _ ("there are more costs than events"));
      if (!flg_callgrind_event_add_cost (self->columns[i], self->function, self->edge, cost))
        return fail_too_large (error);
    }
  self->edge = FLG_NONE;
  return TRUE;
}

static gboolean
read_cost_line (Reader *self, const char *text, GError **error)
{
  gboolean is_stray = self->function == FLG_NONE;
  guint64 line;
  FlgSlice word;

  for (guint i = 0; i < self->n_positions && !is_stray; i++)
    is_stray = !take_word (&text, &word) || !parse_position (word, &self->positions[i]);
  if (is_stray)
    {
      flg_tally_add (&self->skipped, self->input);
      return TRUE;
    }

  line = self->line_position != FLG_NONE ? self->positions[self->line_position] : 0;
  if (line >= FLG_NONE || self->slots[SLOT_INLINED_FILE] != self->slots[SLOT_FILE])
    line = 0;
  flg_callgrind_costs_define (&self->costs, self->function, line);
  return read_costs (self, text, error);
}

static FlgId
get_slot (const Reader *self, Slot slot, Slot fallback)
{
  return self->slots[self->slots[slot] != FLG_NONE ? slot : fallback];
}

static gboolean
read_calls (Reader *self, const char *text, GError **error)
{
  FlgCallgrindFunction callee = { self->slots[SLOT_CALLEE],
                                  get_slot (self, SLOT_CALLEE_FILE, SLOT_INLINED_FILE),
                                  get_slot (self, SLOT_CALLEE_OBJECT, SLOT_OBJECT) };
  FlgSlice word;
  gint64 count;

  if (self->function == FLG_NONE || callee.name == FLG_NONE)
    return flg_fail (error, FLG_ERROR_INVALID, _ ("a call needs “fn=” and “cfn=” lines above it"));
  if (!take_word (&text, &word) || !parse_cost (word, &count) || count < 0)
    return flg_fail (error, FLG_ERROR_INVALID, _ ("expected a count of calls"));

  self->edge = flg_callgrind_costs_add_calls (
      &self->costs, self->function, flg_callgrind_costs_add_function (&self->costs, &callee),
      count);
  self->slots[SLOT_CALLEE_FILE] = self->slots[SLOT_CALLEE_OBJECT] = FLG_NONE;
  return self->edge != FLG_NONE || fail_too_large (error);
}

static FlgId
add_name (Reader *self, Kind kind, const char *text)
{
  gsize length = strlen (text);

  while (length > 0 && g_ascii_isspace (text[length - 1]))
    length--;
  if (length > 0 && (length != strlen ("???") || !g_str_has_prefix (text, "???")))
    return flg_builder_add_string (self->builder, text, (gssize) length);
  return kind == KIND_FUNCTION ? flg_builder_add_string (self->builder, FLG_NAME_UNKNOWN, -1) : 0;
}

/* Takes `name`, `(7) name` or `(7)`. Returns FLG_NONE for an id that was never given a name. */
static FlgId
parse_name (Reader *self, Kind kind, const char *text)
{
  gsize n_digits = text[0] == '(' ? strspn (text + 1, "0123456789") : 0;
  const char *name;
  FlgId *known;

  if (n_digits == 0 || text[n_digits + 1] != ')')
    return add_name (self, kind, text);

  name = skip_spaces (text + n_digits + 2);
  known = flg_id_map_reach (&self->names[kind], g_ascii_strtoull (text + 1, NULL, 10));
  if (*name != '\0')
    *known = add_name (self, kind, name);
  return *known;
}

static gboolean
read_name (Reader *self, Kind kind, Slot slot, const char *text, GError **error)
{
  FlgId *slots = self->slots;

  slots[slot] = parse_name (self, kind, text);
  if (slots[slot] == FLG_NONE && kind == KIND_FUNCTION && slot != SLOT_JUMP)
    return flg_fail (error, FLG_ERROR_INVALID, _ ("no earlier line gives this number a name"));
  if (slots[slot] == FLG_NONE && slot != SLOT_JUMP)
    {
      /* The costs stand without their object or file. */
      flg_tally_add (&self->unnamed, self->input);
      slots[slot] = 0;
    }

  if (slot == SLOT_FILE || slot == SLOT_FUNCTION)
    slots[SLOT_INLINED_FILE] = slots[SLOT_FILE];
  if (slot == SLOT_FUNCTION)
    self->function = flg_callgrind_costs_add_function (
        &self->costs, &(FlgCallgrindFunction){ slots[slot], slots[SLOT_FILE], slots[SLOT_OBJECT] });
  return flg_builder_check (self->builder, error);
}

static gboolean
read_events (Reader *self, const char *text, GError **error)
{
  FlgSlice word;

  for (self->n_columns = 0; take_word (&text, &word); self->n_columns++)
    {
      FlgCallgrindEvent *event = flg_callgrind_costs_add_event (&self->costs, word);

      if (event == NULL || self->n_columns == FLG_MAX_METRICS)
        return flg_fail (error, FLG_ERROR_LIMIT, _ ("there are more metrics than the limit of %d"),
                         FLG_MAX_METRICS);
      self->columns[self->n_columns] = event;
    }
  return TRUE;
}

static gboolean
read_positions (Reader *self, const char *text, GError **error)
{
  FlgSlice word;

  self->line_position = FLG_NONE;
  for (self->n_positions = 0; take_word (&text, &word); self->n_positions++)
    if (self->n_positions == MAX_POSITIONS)
      return flg_fail (error, FLG_ERROR_INVALID, _ ("there are too many kinds of position"));
    else if (flg_slice_has_prefix (word, "line"))
      self->line_position = self->n_positions;
  return TRUE;
}

static void
add_stated_total (gint64 *sum, const char *text)
{
  FlgSlice word;
  gint64 total;

  if (take_word (&text, &word) && parse_cost (word, &total) && total > 0)
    *sum += MIN (total, FLG_MAX_WEIGHT - *sum);
}

static gboolean
is_header (const char *text)
{
  gsize length = strspn (text, "abcdefghijklmnopqrstuvwxyz");

  return length > 0 && text[length] == ':';
}

static gboolean
read_line (Reader *self, const char *text, GError **error)
{
  if (*text == '\0' || *text == '#')
    return TRUE;
  if (g_ascii_isdigit (*text) || strchr ("+-*", *text) != NULL)
    return read_cost_line (self, text, error);
  if (self->edge != FLG_NONE)
    return flg_fail (error, FLG_ERROR_INVALID, _ ("expected the cost of the call above"));

  for (guint i = 0; i < G_N_ELEMENTS (name_keys); i++)
    if (take_prefix (&text, name_keys[i].key))
      return read_name (self, name_keys[i].kind, name_keys[i].slot, text, error);
  if (take_prefix (&text, "calls="))
    return read_calls (self, text, error);
  if (take_prefix (&text, "events:"))
    return read_events (self, text, error);
  if (take_prefix (&text, "positions:"))
    return read_positions (self, text, error);

  if (take_prefix (&text, "totals:"))
    add_stated_total (&self->totals, text);
  else if (self->function == FLG_NONE && take_prefix (&text, "summary:"))
    add_stated_total (&self->summary, text);
  else if (take_prefix (&text, "jump=") || take_prefix (&text, "jcnd="))
    flg_tally_add (&self->jumps, self->input);
  else if (take_prefix (&text, "event:"))
    {
      if (text[strcspn (text, ":=")] == '=')
        flg_tally_add (&self->formulas, self->input);
    }
  else if (!is_header (text))
    flg_tally_add (&self->skipped, self->input);
  return TRUE;
}

static void
add_warnings (Reader *self)
{
  long long stated = self->totals > 0 ? self->totals : self->summary;
  long long found = self->costs.events[0].total;

  flg_tally_warn_skipped (&self->skipped, self->builder, _ ("not in the callgrind format"));
  flg_tally_warn_skipped (&self->unnamed, self->builder,
                          _ ("no earlier line names the object or file with this number"));
  flg_tally_warn_skipped (&self->jumps, self->builder, _ ("jumps are not shown"));
  flg_tally_warn_skipped (&self->formulas, self->builder,
                          _ ("events that a formula defines are not shown"));
  if (self->edge != FLG_NONE)
    flg_builder_mark_partial (self->builder);
  if (stated > 0 && stated != found)
    flg_builder_warn (self->builder,
                      _ ("The file states a total of %lld, but its costs add up to %lld. It may be "
                         "cut off"),
                      stated, found);
  else if (self->edge != FLG_NONE)
    flg_builder_warn (self->builder, _ ("The file is cut off in the middle of a call"));
}

static void
reader_clear (Reader *self)
{
  flg_callgrind_costs_clear (&self->costs);
  for (guint i = 0; i < N_KINDS; i++)
    flg_id_map_clear (&self->names[i]);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Reader, reader_clear)

static gboolean
read_callgrind (FlgInput *input, FlgBuilder *builder, GError **error)
{
  g_auto (Reader) self = { input, builder, .n_positions = 1, .function = FLG_NONE,
                           .edge = FLG_NONE };
  FlgSlice line;

  flg_callgrind_costs_init (&self.costs, builder);
  for (guint i = 0; i < N_KINDS; i++)
    flg_id_map_init (&self.names[i]);
  for (guint i = SLOT_FUNCTION; i < N_SLOTS; i++)
    self.slots[i] = FLG_NONE;

  while (flg_input_read_line (input, &line))
    if (!read_line (&self, skip_spaces (line.data), error))
      return FALSE;
  if (self.costs.n_events == 0)
    return flg_fail (error, FLG_ERROR_INVALID, _ ("there is no “events:” line"));

  add_warnings (&self);
  if (!flg_callgrind_costs_build (&self.costs, input, error))
    return FALSE;
  flg_builder_replace_empty_default (builder);
  return TRUE;
}

const FlgFormat flg_format_callgrind = { "callgrind", sniff_callgrind, read_callgrind };
