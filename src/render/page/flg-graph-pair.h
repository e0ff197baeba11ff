/* The graph of a base above that of its profile, on one scale and in one set of colours. */

#pragma once

#include "flg-figure.h"

G_BEGIN_DECLS

typedef struct _FlgGraphPair FlgGraphPair;

/* The tree of @figure has a base. @figure outlives the pair. */
FlgGraphPair *flg_graph_pair_new (const FlgFigure *figure, GCancellable *cancellable,
                                  GError **error);
void flg_graph_pair_free (FlgGraphPair *self);

char *flg_graph_pair_dup_caption (const FlgGraphPair *self);

/* Gives each graph the levels that are worth showing, up to @max_rows. Returns the height. */
int flg_graph_pair_fit (FlgGraphPair *self, guint max_rows);

/* The most levels that either graph lacks. */
guint flg_graph_pair_count_cut_levels (const FlgGraphPair *self);

void flg_graph_pair_paint (FlgGraphPair *self, cairo_t *cr);

G_END_DECLS
