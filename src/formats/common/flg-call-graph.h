/* Estimates a call tree from a graph that knows only who called whom.
 *
 * A function's self cost is divided among its callers by what each call cost, so every function
 * keeps its exact self cost and count of calls. A call that would close a cycle is left out. */

#pragma once

#include "flg-format.h"

G_BEGIN_DECLS

typedef struct
{
  FlgId caller, callee;
} FlgCallEdge;

/* The costs are columns, one for each metric of the builder. */
typedef struct
{
  guint n_functions, n_edges, n_metrics;
  const FlgId *frames;
  const gint64 *self_costs[FLG_MAX_METRICS];
  const gint64 *root_calls; /* those that have no caller; NULL if the file does not say */

  const FlgCallEdge *edges;
  const gint64 *edge_costs[FLG_MAX_METRICS]; /* inclusive */
  const gint64 *edge_calls;
} FlgCallGraph;

/* @input is only asked whether loading was cancelled. */
gboolean flg_call_graph_build (const FlgCallGraph *graph, FlgInput *input, FlgBuilder *builder,
                               GError **error);

G_END_DECLS
