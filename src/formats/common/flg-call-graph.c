#include "config.h"

#include <glib/gi18n.h>
#include <math.h>
#include <stdlib.h>

#include "flg-call-graph.h"
#include "flg-interner.h"

/* Paths can double with each level. Every edge gets one node, and gets more only while they weigh
 * this part of the total, and while there are not too many. */
#define MIN_PATH_PART 1e-5
#define MAX_EXTRA_NODES 500000

/* A function that has callers is a root too, if they leave this part of its cost unexplained. */
#define MIN_ROOT_PART 0.1

/* Edges by one of their ends: those of function f are at starts[f] up to starts[f + 1]. */
typedef struct
{
  guint *starts;
  FlgId *edges;
} Links;

/* A place of a function in the tree, and the part of its cost that lies there. */
typedef struct
{
  FlgId node;
  double part;
} Place;

typedef struct
{
  guint first, count; /* among the places, the heaviest first */
} Span;

typedef struct
{
  const FlgCallGraph *graph;
  Links outgoing, incoming;
  FlgId *order; /* callers first */
  guint *rank;  /* in that order */

  FlgInterner nodes; /* a FlgStack, whose frame is a function */
  GArray *calls, *weights[FLG_MAX_METRICS];

  /* Each metric is spread by itself. */
  guint metric, n_extra_left;
  double min_path_cost;
  GArray *places;
  Span *spans;
} Estimate;

static Links
link_edges (const FlgCallGraph *graph, gboolean by_caller)
{
  Links links = { g_new0 (guint, graph->n_functions + 2), g_new (FlgId, graph->n_edges) };

  for (guint i = 0; i < graph->n_edges; i++)
    links.starts[(by_caller ? graph->edges[i].caller : graph->edges[i].callee) + 2]++;
  for (guint i = 2; i < graph->n_functions + 2; i++)
    links.starts[i] += links.starts[i - 1];
  for (guint i = 0; i < graph->n_edges; i++)
    links.edges[links.starts[(by_caller ? graph->edges[i].caller : graph->edges[i].callee) + 1]++] =
        i;
  return links;
}

static double
get_edge_cost (const Estimate *self, FlgId edge)
{
  return fabs ((double) self->graph->edge_costs[self->metric][edge]);
}

static double
sum_edge_costs (const Estimate *self, const Links *links, FlgId function)
{
  double sum = 0;

  for (guint i = links->starts[function]; i < links->starts[function + 1]; i++)
    sum += get_edge_cost (self, links->edges[i]);
  return sum;
}

/* What a function cost beyond the calls to it, as when a thread starts there. */
static double
get_root_cost (const Estimate *self, FlgId function)
{
  double cost = fabs ((double) self->graph->self_costs[self->metric][function])
                + sum_edge_costs (self, &self->outgoing, function);
  double unexplained = cost - sum_edge_costs (self, &self->incoming, function);

  if (self->graph->root_calls != NULL)
    return self->graph->root_calls[function] > 0 ? MAX (unexplained, 1) : 0;
  return unexplained > cost * MIN_ROOT_PART ? unexplained : 0;
}

/* Ranks, from the back, what @root reaches. An edge that leads up the order closes a cycle. */
static void
rank_from (Estimate *self, FlgId root, guint *next_edge, GArray *path, guint *n_unranked)
{
  if (next_edge[root] != FLG_NONE)
    return;
  next_edge[root] = self->outgoing.starts[root];
  g_array_append_val (path, root);

  while (path->len > 0)
    {
      FlgId function = g_array_index (path, FlgId, path->len - 1), callee;

      if (next_edge[function] == self->outgoing.starts[function + 1])
        {
          self->rank[function] = --*n_unranked;
          self->order[*n_unranked] = function;
          g_array_set_size (path, path->len - 1);
          continue;
        }
      callee = self->graph->edges[self->outgoing.edges[next_edge[function]++]].callee;
      if (next_edge[callee] == FLG_NONE)
        {
          next_edge[callee] = self->outgoing.starts[callee];
          g_array_append_val (path, callee);
        }
    }
}

static void
rank_functions (Estimate *self)
{
  guint n_functions = self->graph->n_functions, n_unranked = n_functions;
  g_autofree guint *next_edge = flg_ids_new (n_functions);
  g_autoptr (GArray) path = g_array_new (FALSE, FALSE, sizeof (FlgId));

  /* A cycle is entered where the program entered it. */
  for (FlgId i = 0; i < n_functions; i++)
    if (self->incoming.starts[i] == self->incoming.starts[i + 1])
      rank_from (self, i, next_edge, path, &n_unranked);
  for (FlgId i = 0; i < n_functions; i++)
    if (get_root_cost (self, i) > 0)
      rank_from (self, i, next_edge, path, &n_unranked);
  for (FlgId i = 0; i < n_functions; i++)
    rank_from (self, i, next_edge, path, &n_unranked);
}

static gboolean
closes_cycle (const Estimate *self, FlgId edge)
{
  return self->rank[self->graph->edges[edge].caller] >= self->rank[self->graph->edges[edge].callee];
}

static Place *
get_place (const Estimate *self, guint index)
{
  return &g_array_index (self->places, Place, index);
}

static void
add_place (Estimate *self, FlgId parent, FlgId function, double part)
{
  Place place = { flg_interner_add (&self->nodes, &(FlgStack){ parent, function }), part };

  g_array_append_val (self->places, place);
}

/* Divides @amount, without loss, among the places from @first on, whose parts add up to 1. */
static void
divide (Estimate *self, gint64 amount, guint first, GArray *column)
{
  gint64 left = ABS (amount);

  g_array_set_size (column, self->nodes.records->len);
  for (guint i = first; i < self->places->len; i++)
    {
      const Place *place = get_place (self, i);
      gint64 portion = MIN (left, llround (fabs ((double) amount) * place->part));

      g_array_index (column, gint64, place->node) += amount < 0 ? -portion : portion;
      left -= portion;
    }
  g_array_index (column, gint64, get_place (self, first)->node) += amount < 0 ? -left : left;
}

static void
scale_places (Estimate *self, guint first, double to_sum)
{
  double sum = 0;

  for (guint i = first; i < self->places->len; i++)
    sum += get_place (self, i)->part;
  for (guint i = first; i < self->places->len; i++)
    get_place (self, i)->part =
        to_sum * (sum > 0 ? get_place (self, i)->part / sum : 1.0 / (self->places->len - first));
}

static void
follow_edge (Estimate *self, FlgId edge)
{
  const FlgCallEdge *ends = &self->graph->edges[edge];
  Span span = self->spans[ends->caller];
  double cost = get_edge_cost (self, edge);
  guint first = self->places->len;

  for (guint i = 0; i < span.count; i++)
    {
      Place above = *get_place (self, span.first + i);

      if (i > 0 && (self->n_extra_left == 0 || above.part * cost <= self->min_path_cost))
        break;
      self->n_extra_left -= i > 0;
      add_place (self, above.node, ends->callee, above.part);
    }

  scale_places (self, first, 1);
  if (self->metric == 0)
    divide (self, self->graph->edge_calls[edge], first, self->calls);
  scale_places (self, first, cost);
}

static int
compare_places (const void *a, const void *b)
{
  const Place *left = a, *right = b;

  if (left->part != right->part)
    return left->part > right->part ? -1 : 1;
  return (left->node > right->node) - (left->node < right->node);
}

static void
place_function (Estimate *self, FlgId function)
{
  guint first = self->places->len;
  double root_cost = get_root_cost (self, function);
  gint64 cyclic_calls = 0;

  for (guint i = self->incoming.starts[function]; i < self->incoming.starts[function + 1]; i++)
    if (closes_cycle (self, self->incoming.edges[i]))
      cyclic_calls += self->graph->edge_calls[self->incoming.edges[i]];
    else
      follow_edge (self, self->incoming.edges[i]);
  if (root_cost > 0 || self->places->len == first)
    add_place (self, FLG_NONE, function, root_cost);
  if (root_cost > 0 && self->metric == 0 && self->graph->root_calls != NULL)
    divide (self, self->graph->root_calls[function], self->places->len - 1, self->calls);

  self->spans[function] = (Span){ first, self->places->len - first };
  scale_places (self, first, 1);
  qsort (get_place (self, first), self->places->len - first, sizeof (Place), compare_places);
  divide (self, self->graph->self_costs[self->metric][function], first,
          self->weights[self->metric]);
  if (self->metric == 0)
    divide (self, cyclic_calls, first, self->calls);
}

static void
spread_metric (Estimate *self, guint metric)
{
  const FlgCallGraph *graph = self->graph;

  self->metric = metric;
  self->weights[metric] = g_array_new (FALSE, TRUE, sizeof (gint64));
  self->n_extra_left = MAX_EXTRA_NODES / graph->n_metrics;
  self->min_path_cost = 0;
  for (guint i = 0; i < graph->n_functions; i++)
    self->min_path_cost += fabs ((double) graph->self_costs[metric][i]) * MIN_PATH_PART;

  g_array_set_size (self->places, 0);
  for (guint i = 0; i < graph->n_functions; i++)
    place_function (self, self->order[i]);
}

static gint64
get_cell (const GArray *column, guint node)
{
  return node < column->len ? g_array_index (column, gint64, node) : 0;
}

static gboolean
add_nodes (Estimate *self, FlgBuilder *builder, GError **error)
{
  const GArray *nodes = self->nodes.records;
  g_autofree FlgId *stacks = g_new (FlgId, nodes->len);
  gboolean is_capped = FALSE;

  for (guint i = 0; i < nodes->len; i++)
    {
      FlgStack node = g_array_index (nodes, FlgStack, i);
      gint64 calls = get_cell (self->calls, i), weights[FLG_MAX_METRICS];
      FlgSample sample = FLG_SAMPLE_INIT;

      is_capped |= calls > G_MAXUINT32;
      sample.stack = stacks[i] =
          flg_builder_add_call (builder, node.parent != FLG_NONE ? stacks[node.parent] : FLG_NONE,
                                self->graph->frames[node.frame], MIN (calls, G_MAXUINT32));
      for (guint metric = 0; metric < self->graph->n_metrics; metric++)
        weights[metric] = get_cell (self->weights[metric], i);
      if (!flg_builder_add_sample (builder, &sample, weights, error))
        return FALSE;
    }

  if (is_capped)
    flg_builder_warn (builder, _ ("Counts of calls are cut off at %u for one path"), G_MAXUINT32);
  return TRUE;
}

static void
estimate_clear (Estimate *self)
{
  for (guint i = 0; i < self->graph->n_metrics; i++)
    g_clear_pointer (&self->weights[i], g_array_unref);
  g_array_unref (self->calls);
  g_array_unref (self->places);
  flg_interner_clear (&self->nodes);
  g_free (self->outgoing.starts);
  g_free (self->outgoing.edges);
  g_free (self->incoming.starts);
  g_free (self->incoming.edges);
  g_free (self->order);
  g_free (self->rank);
  g_free (self->spans);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Estimate, estimate_clear)

gboolean
flg_call_graph_build (const FlgCallGraph *graph, FlgInput *input, FlgBuilder *builder,
                      GError **error)
{
  g_auto (Estimate) self = {
    .graph = graph,
    .outgoing = link_edges (graph, TRUE),
    .incoming = link_edges (graph, FALSE),
    .order = g_new0 (FlgId, graph->n_functions),
    .rank = g_new0 (guint, graph->n_functions),
    .calls = g_array_new (FALSE, TRUE, sizeof (gint64)),
    .places = g_array_new (FALSE, FALSE, sizeof (Place)),
    .spans = g_new0 (Span, graph->n_functions),
  };

  flg_interner_init (&self.nodes, sizeof (FlgStack));
  rank_functions (&self);
  for (guint metric = 0; metric < graph->n_metrics; metric++)
    {
      if (!flg_input_check (input, error))
        return FALSE;
      spread_metric (&self, metric);
    }

  if (graph->n_edges > 0)
    {
      flg_builder_add_traits (builder, FLG_TRAIT_ESTIMATED_TREE);
      flg_builder_warn (builder, _ ("The file holds calls but no stacks. Self costs are exact; the "
                                    "graph and the totals are estimates"));
    }
  return add_nodes (&self, builder, error);
}
