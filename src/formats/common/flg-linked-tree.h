/* A call tree whose nodes name each other by ids, and samples that name a node and a time. */

#pragma once

#include "flg-format.h"
#include "flg-id-map.h"

G_BEGIN_DECLS

typedef struct
{
  gint64 id;
  FlgId frame;  /* FLG_NONE for a node that is no frame */
  FlgId parent; /* a row, or FLG_NONE if it is left to the links */
  FlgId stack;
  gboolean idle;
} FlgLinkedNode;

typedef struct
{
  gint64 child, parent;
} FlgLink;

typedef struct
{
  gint64 time, node;
} FlgLinkedSample;

typedef struct
{
  GArray *nodes, *links;
  gint64 busy_time; /* of the samples so far that were not idle */

  /*< private >*/
  gboolean ids_count_up;
  FlgIdMap rows;
} FlgLinkedTree;

void flg_linked_tree_init (FlgLinkedTree *self);
void flg_linked_tree_clear (FlgLinkedTree *self);

/* Gives each node its stack, once all nodes and links are there. */
gboolean flg_linked_tree_resolve (FlgLinkedTree *self, FlgBuilder *builder, GError **error);

/* Returns the stack for a sample that names @node, which may be missing. */
FlgId flg_linked_tree_find_stack (FlgLinkedTree *self, FlgBuilder *builder, gint64 node);

/* Sorts one thread's @samples. Each lasts until the next, and the last for the median gap. */
gboolean flg_linked_tree_add_samples (FlgLinkedTree *self, FlgBuilder *builder, GArray *samples,
                                      FlgId thread, guint metric, GError **error);

G_END_DECLS
