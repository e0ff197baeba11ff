/* What Python's cProfile and profile save: a marshalled dictionary from (file, line, name) to
 * (primitive calls, calls, self time, total time, callers). The callers map such keys to
 * (calls, primitive calls, self time, total time), or in profile's files to the calls alone. */

#include "config.h"

#include <glib/gi18n.h>
#include <math.h>

#include "flg-call-graph.h"
#include "flg-interner.h"
#include "flg-marshal.h"

#define NANOSECONDS_PER_SECOND 1e9
#define EXEC "<built-in method builtins.exec>"

enum
{
  FUNCTION_CALLS = 1,
  FUNCTION_SELF_TIME,
  FUNCTION_TOTAL_TIME,
  FUNCTION_CALLERS,
  CALLER_CALLS = 0,
  CALLER_TOTAL_TIME = 3,
};

typedef struct
{
  FlgId file, name;
  guint32 line;
} Function;

typedef struct
{
  FlgBuilder *builder;
  GArray *items;
  FlgInterner functions;
  GArray *self_times, *root_calls;         /* by function */
  GArray *edges, *edge_times, *edge_calls; /* by edge */
  double magnitude;                        /* of all amounts, which bounds every sum of them */
  gboolean is_invalid;
} Reader;

/* Gives a value without content, and notes the fault, unless there is one of @type. */
static FlgMarshalValue
get_item (Reader *self, FlgMarshalValue container, guint index, FlgMarshalType type)
{
  FlgMarshalValue item = { 0 };

  if (index < container.n_items)
    item = g_array_index (self->items, FlgMarshalValue, container.first + index);
  self->is_invalid |= item.type != type;
  return item.type == type ? item : (FlgMarshalValue){ 0 };
}

static gint64
round_amount (Reader *self, double amount)
{
  self->magnitude += fabs (amount) + 1;
  return self->magnitude <= (double) FLG_MAX_WEIGHT ? llround (amount) : 0;
}

static gint64
get_calls (Reader *self, FlgMarshalValue container, guint index)
{
  double calls = get_item (self, container, index, FLG_MARSHAL_NUMBER).number;

  self->is_invalid |= calls < 0;
  return round_amount (self, calls);
}

static double
get_time (Reader *self, FlgMarshalValue tuple, guint index)
{
  return get_item (self, tuple, index, FLG_MARSHAL_NUMBER).number * NANOSECONDS_PER_SECOND;
}

static FlgId
make_room (Reader *self, FlgId function)
{
  g_array_set_size (self->self_times, self->functions.records->len);
  g_array_set_size (self->root_calls, self->functions.records->len);
  return function;
}

static FlgId
add_function (Reader *self, FlgMarshalValue dict, guint index)
{
  FlgMarshalValue key = get_item (self, dict, index, FLG_MARSHAL_TUPLE);
  double line = get_item (self, key, 1, FLG_MARSHAL_NUMBER).number;
  Function function = { get_item (self, key, 0, FLG_MARSHAL_STRING).string,
                        get_item (self, key, 2, FLG_MARSHAL_STRING).string,
                        line > 0 && line < G_MAXUINT32 ? (guint32) line : 0 };

  return make_room (self, flg_interner_add (&self->functions, &function));
}

static void
add_entry (Reader *self, FlgId function, FlgMarshalValue entry)
{
  FlgMarshalValue callers = get_item (self, entry, FUNCTION_CALLERS, FLG_MARSHAL_DICT);
  gint64 all_calls = get_calls (self, entry, FUNCTION_CALLS), root_calls = all_calls;

  for (guint i = 0; i < callers.n_items; i += 2)
    {
      FlgMarshalValue call = g_array_index (self->items, FlgMarshalValue, callers.first + i + 1);
      FlgCallEdge edge = { add_function (self, callers, i), function };
      gboolean is_timed = call.type == FLG_MARSHAL_TUPLE;
      gint64 calls =
          is_timed ? get_calls (self, call, CALLER_CALLS) : get_calls (self, callers, i + 1);
      gint64 time =
          round_amount (self, is_timed ? get_time (self, call, CALLER_TOTAL_TIME)
                                       : get_time (self, entry, FUNCTION_TOTAL_TIME)
                                             * (double) calls / (double) MAX (all_calls, 1));

      g_array_append_val (self->edges, edge);
      g_array_append_val (self->edge_calls, calls);
      g_array_append_val (self->edge_times, time);
      root_calls -= calls;
    }

  g_array_index (self->root_calls, gint64, function) += MAX (root_calls, 0);
  g_array_index (self->self_times, gint64, function) +=
      round_amount (self, get_time (self, entry, FUNCTION_SELF_TIME));
}

/* Names such as `<lambda>` and `<built-in method time.sleep>` are no signatures to take apart. */
static FlgId
add_frame (FlgBuilder *builder, const Function *function)
{
  gboolean is_built_in = g_str_equal (flg_builder_get_string (builder, function->file), "~");
  FlgId name =
      function->name != 0 ? function->name : flg_builder_add_string (builder, FLG_NAME_UNKNOWN, -1);
  FlgMethod method = { flg_builder_add_function (builder, name, name),
                       .file = is_built_in ? 0 : function->file, .line = function->line };
  FlgSpecialization whole = { flg_builder_add_method (builder, &method), name, FLG_NONE };
  FlgFrame frame = { flg_builder_add_specialization (builder, &whole), .line = function->line };

  return flg_builder_add_frame (builder, &frame);
}

/* cProfile runs the script with exec, and so does every import. That would be a cycle, which takes
 * the imports out of the script. So the outer exec becomes @outer, a function by itself, with the
 * callees that took longer than all the inner ones together. */
static void
separate_outer_exec (Reader *self, FlgId exec, FlgId outer)
{
  gint64 inner_time = 0;

  for (guint i = 0; i < self->edges->len; i++)
    if (g_array_index (self->edges, FlgCallEdge, i).callee == exec)
      inner_time += g_array_index (self->edge_times, gint64, i);
  for (guint i = 0; i < self->edges->len; i++)
    if (g_array_index (self->edges, FlgCallEdge, i).caller == exec
        && g_array_index (self->edge_times, gint64, i) > inner_time)
      g_array_index (self->edges, FlgCallEdge, i).caller = outer;

  g_array_index (self->root_calls, gint64, outer) = g_array_index (self->root_calls, gint64, exec);
  g_array_index (self->root_calls, gint64, exec) = 0;
}

static gboolean
is_called (const Reader *self, FlgId function)
{
  for (guint i = 0; i < self->edges->len; i++)
    if (g_array_index (self->edges, FlgCallEdge, i).callee == function)
      return TRUE;
  return FALSE;
}

static void
untangle_imports (Reader *self)
{
  for (FlgId i = 0; i < self->functions.records->len; i++)
    {
      Function function = g_array_index (self->functions.records, Function, i);

      if (!g_str_equal (flg_builder_get_string (self->builder, function.name), EXEC))
        continue;
      if (g_array_index (self->root_calls, gint64, i) > 0 && is_called (self, i))
        separate_outer_exec (
            self, i, make_room (self, flg_interner_add_unique (&self->functions, &function)));
      return;
    }
}

static gboolean
build_graph (Reader *self, FlgInput *input, GError **error)
{
  const GArray *functions = self->functions.records;
  g_autofree FlgId *frames = g_new (FlgId, functions->len);
  FlgMetric time = { flg_builder_add_string (self->builder, "time", -1), FLG_UNIT_NANOSECONDS,
                     FLG_METRIC_WALL, .counts_calls = TRUE };
  FlgCallGraph graph = {
    .n_functions = functions->len,
    .n_edges = self->edges->len,
    .n_metrics = 1,
    .frames = frames,
    .self_costs = { (gpointer) self->self_times->data },
    .root_calls = (gpointer) self->root_calls->data,
    .edges = (gpointer) self->edges->data,
    .edge_costs = { (gpointer) self->edge_times->data },
    .edge_calls = (gpointer) self->edge_calls->data,
  };

  if (self->is_invalid)
    return flg_fail (error, FLG_ERROR_INVALID,
                     _ ("this is marshalled Python data, but not in the form of a profile"));
  if (!(self->magnitude <= (double) FLG_MAX_WEIGHT))
    return flg_fail (error, FLG_ERROR_LIMIT, _ ("a time is past the limit of 2^61"));

  for (guint i = 0; i < functions->len; i++)
    frames[i] = add_frame (self->builder, &g_array_index (functions, Function, i));
  flg_builder_add_metric (self->builder, &time);
  return flg_call_graph_build (&graph, input, self->builder, error);
}

static gboolean
read_pstats (FlgInput *input, FlgBuilder *builder, GError **error)
{
  g_autoptr (GArray) items = g_array_new (FALSE, FALSE, sizeof (FlgMarshalValue));
  g_autoptr (GArray) self_times = g_array_new (FALSE, TRUE, sizeof (gint64));
  g_autoptr (GArray) root_calls = g_array_new (FALSE, TRUE, sizeof (gint64));
  g_autoptr (GArray) edges = g_array_new (FALSE, FALSE, sizeof (FlgCallEdge));
  g_autoptr (GArray) edge_times = g_array_new (FALSE, FALSE, sizeof (gint64));
  g_autoptr (GArray) edge_calls = g_array_new (FALSE, FALSE, sizeof (gint64));
  Reader self = { builder, items, { 0 }, self_times, root_calls, edges, edge_times, edge_calls };
  FlgMarshalValue stats;
  gboolean built;

  if (!flg_marshal_read (input, builder, items, &stats, error))
    return FALSE;
  if (flg_input_peek (input, 1).size > 0)
    flg_builder_warn (builder, _ ("Skipped the data that follows the profile"));

  flg_interner_init (&self.functions, sizeof (Function));
  for (guint i = 0; i < stats.n_items; i += 2)
    {
      FlgId function = add_function (&self, stats, i);

      add_entry (&self, function, get_item (&self, stats, i + 1, FLG_MARSHAL_TUPLE));
    }
  untangle_imports (&self);
  built = build_graph (&self, input, error);
  flg_interner_clear (&self.functions);
  return built;
}

/* A dictionary whose first key is a tuple of three. */
static gboolean
sniff_pstats (const FlgHead *head)
{
  const guchar *bytes = (const guchar *) head->bytes.data;

  return head->bytes.size > 3 && (bytes[0] & ~FLG_MARSHAL_REFERRED) == '{' && bytes[2] == 3
         && ((bytes[1] & ~FLG_MARSHAL_REFERRED) == ')'
             || (bytes[1] & ~FLG_MARSHAL_REFERRED) == '(');
}

const FlgFormat flg_format_pstats = { "pstats", sniff_pstats, read_pstats };
