#include "flg-callgrind-costs.h"

#include <string.h>

#include "flg-call-graph.h"
#include "flg-id-map.h"

/* A unit is given only as the end of an event's name. */
static const struct
{
  const char *suffix;
  FlgUnit unit;
  gint64 factor;
} units[] = {
  { "(ns)", FLG_UNIT_NANOSECONDS, 1 },       { "(10ns)", FLG_UNIT_NANOSECONDS, 10 },
  { "(us)", FLG_UNIT_NANOSECONDS, 1000 },    { "(µs)", FLG_UNIT_NANOSECONDS, 1000 },
  { "(ms)", FLG_UNIT_NANOSECONDS, 1000000 }, { "(s)", FLG_UNIT_NANOSECONDS, 1000000000 },
  { "(bytes)", FLG_UNIT_BYTES, 1 },          { "(B)", FLG_UNIT_BYTES, 1 },
  { "(kB)", FLG_UNIT_BYTES, 1 << 10 },       { "(MB)", FLG_UNIT_BYTES, 1 << 20 },
  { "(GB)", FLG_UNIT_BYTES, 1 << 30 },
};

static GArray *
new_column (void)
{
  return g_array_new (FALSE, TRUE, sizeof (gint64));
}

static void
add_to_column (GArray *column, guint row, gint64 amount)
{
  if (row >= column->len)
    g_array_set_size (column, row + 1);
  g_array_index (column, gint64, row) += amount;
}

static const gint64 *
complete_column (GArray *column, guint n_rows)
{
  return (const gint64 *) g_array_set_size (column, n_rows)->data;
}

void
flg_callgrind_costs_init (FlgCallgrindCosts *self, FlgBuilder *builder)
{
  *self = (FlgCallgrindCosts){ .builder = builder, .edge_calls = new_column () };
  self->first_lines = g_array_new (FALSE, FALSE, sizeof (guint32));
  flg_interner_init (&self->functions, sizeof (FlgCallgrindFunction));
  flg_interner_init (&self->edges, sizeof (FlgCallEdge));
}

void
flg_callgrind_costs_clear (FlgCallgrindCosts *self)
{
  for (guint i = 0; i < self->n_events; i++)
    {
      g_array_unref (self->events[i].self_costs);
      g_array_unref (self->events[i].edge_costs);
    }
  g_array_unref (self->first_lines);
  g_array_unref (self->edge_calls);
  flg_interner_clear (&self->functions);
  flg_interner_clear (&self->edges);
}

FlgCallgrindEvent *
flg_callgrind_costs_add_event (FlgCallgrindCosts *self, FlgSlice name)
{
  FlgId string = flg_builder_add_slice (self->builder, name);
  FlgCallgrindEvent *event;

  for (guint i = 0; i < self->n_events; i++)
    if (self->events[i].name == string)
      return &self->events[i];
  if (self->n_events == FLG_MAX_METRICS)
    return NULL;

  event = &self->events[self->n_events++];
  *event = (FlgCallgrindEvent){ string, FLG_UNIT_COUNT, 1, 0, 0, new_column (), new_column () };
  for (guint i = 0; i < G_N_ELEMENTS (units); i++)
    if (g_str_has_suffix (flg_builder_get_string (self->builder, string), units[i].suffix))
      {
        event->unit = units[i].unit;
        event->factor = units[i].factor;
      }
  return event;
}

FlgId
flg_callgrind_costs_add_function (FlgCallgrindCosts *self, const FlgCallgrindFunction *function)
{
  FlgId id = flg_interner_add (&self->functions, function);

  if (id == self->first_lines->len)
    g_array_append_vals (self->first_lines, &(guint32){ FLG_NONE }, 1);
  return id;
}

void
flg_callgrind_costs_define (FlgCallgrindCosts *self, FlgId function, guint32 line)
{
  guint32 *first = &g_array_index (self->first_lines, guint32, function);

  if (*first == FLG_NONE || *first == 0)
    *first = line;
}

FlgId
flg_callgrind_costs_add_calls (FlgCallgrindCosts *self, FlgId caller, FlgId callee, gint64 n_calls)
{
  FlgId edge = flg_interner_add (&self->edges, &(FlgCallEdge){ caller, callee });

  if (n_calls > FLG_MAX_WEIGHT - self->n_calls)
    return FLG_NONE;
  self->n_calls += n_calls;
  add_to_column (self->edge_calls, edge, n_calls);
  return edge;
}

gboolean
flg_callgrind_event_add_cost (FlgCallgrindEvent *self, FlgId function, FlgId edge, gint64 cost)
{
  if (ABS (cost) > (FLG_MAX_WEIGHT - self->magnitude) / self->factor)
    return FALSE;

  self->magnitude += ABS (cost) * self->factor;
  if (edge != FLG_NONE)
    add_to_column (self->edge_costs, edge, cost * self->factor);
  else
    {
      add_to_column (self->self_costs, function, cost * self->factor);
      self->total += cost;
    }
  return TRUE;
}

static const FlgCallgrindFunction *
get_function (const FlgCallgrindCosts *self, FlgId function)
{
  return &g_array_index (self->functions.records, FlgCallgrindFunction, function);
}

static gboolean
is_defined (const FlgCallgrindCosts *self, FlgId function)
{
  return g_array_index (self->first_lines, guint32, function) != FLG_NONE;
}

static guint64
make_key (FlgId name, FlgId file)
{
  return (guint64) name << 32 | file;
}

/* Some writers leave out a callee's object or file, and mean the function of that name. */
static FlgCallEdge *
resolve_edges (const FlgCallgrindCosts *self)
{
  const GArray *records = self->edges.records;
  FlgCallEdge *edges = g_memdup2 (records->data, records->len * sizeof (FlgCallEdge));
  g_auto (FlgIdMap) defined;

  flg_id_map_init (&defined);
  for (FlgId i = 0; i < self->first_lines->len; i++)
    if (is_defined (self, i))
      {
        const FlgCallgrindFunction *function = get_function (self, i);

        *flg_id_map_reach (&defined, make_key (function->name, function->file)) = i;
        *flg_id_map_reach (&defined, make_key (function->name, FLG_NONE)) = i;
      }

  for (guint i = 0; i < records->len; i++)
    if (!is_defined (self, edges[i].callee))
      {
        const FlgCallgrindFunction *callee = get_function (self, edges[i].callee);
        FlgId found = *flg_id_map_reach (&defined, make_key (callee->name, callee->file));

        if (found == FLG_NONE)
          found = *flg_id_map_reach (&defined, make_key (callee->name, FLG_NONE));
        if (found != FLG_NONE)
          edges[i].callee = found;
      }
  return edges;
}

/* Valgrind calls the deeper levels of a recursion `f'2`. */
static FlgId
drop_recursion_level (FlgBuilder *builder, FlgId name)
{
  const char *text = flg_builder_get_string (builder, name);
  const char *mark = strrchr (text, '\'');

  if (mark == NULL || mark == text || mark[1] == '\0'
      || mark[1 + strspn (mark + 1, "0123456789")] != '\0')
    return name;
  return flg_builder_add_string (builder, text, mark - text);
}

static FlgId
add_frame (FlgCallgrindCosts *self, FlgId id)
{
  const FlgCallgrindFunction *function = get_function (self, id);
  guint32 line = is_defined (self, id) ? g_array_index (self->first_lines, guint32, id) : 0;
  FlgFrame frame = { .line = line };

  frame.specialization =
      flg_builder_add_symbol (self->builder, drop_recursion_level (self->builder, function->name),
                              function->object, function->file, line);
  return flg_builder_add_frame (self->builder, &frame);
}

gboolean
flg_callgrind_costs_build (FlgCallgrindCosts *self, FlgInput *input, GError **error)
{
  FlgCallGraph graph = { self->first_lines->len, self->edges.records->len, self->n_events };
  g_autofree FlgId *frames = g_new (FlgId, graph.n_functions);
  g_autofree FlgCallEdge *edges = resolve_edges (self);

  for (FlgId i = 0; i < graph.n_functions; i++)
    frames[i] = add_frame (self, i);
  for (guint i = 0; i < self->n_events; i++)
    {
      const FlgCallgrindEvent *event = &self->events[i];
      FlgMetric metric = { event->name, event->unit, .counts_calls = self->n_calls > 0 };

      flg_builder_add_metric (self->builder, &metric);
      graph.self_costs[i] = complete_column (event->self_costs, graph.n_functions);
      graph.edge_costs[i] = complete_column (event->edge_costs, graph.n_edges);
    }

  graph.frames = frames;
  graph.edges = edges;
  graph.edge_calls = complete_column (self->edge_calls, graph.n_edges);
  return flg_call_graph_build (&graph, input, self->builder, error);
}
