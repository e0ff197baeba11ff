/* What there is to say about one node, in words: for the hover card, the details pane and screen
 * readers. */

#pragma once

#include "flg-run-vs-inference.h"
#include "flg-table.h"
#include "flg-tree.h"

G_BEGIN_DECLS

typedef struct
{
  const char *title; /* translated */
  char *value;       /* plain text, which may be long */
} FlgFact;

/* Returns FlgFacts, the weights first. It leaves out what the file does not say, and the node's
 * name, so it formats no label but that of the cause of an invalidation. */
GArray *flg_facts_list (const FlgTree *tree, FlgId node);
GArray *flg_facts_list_row (const FlgTable *table, const FlgRow *row);
GArray *flg_facts_list_cost (const FlgRunVsInference *costs, const FlgMethodTimes *cost);

G_END_DECLS
