/* The transforms that go by the shape of the tree, and not by a pattern. Frames are equal if they
 * share a key. */

#pragma once

#include "flg-forest-builder.h"

G_BEGIN_DECLS

/* Folds a frame into a caller that equals it. */
void flg_fold_direct_recursion (FlgForestBuilder *builder, const FlgKeys *keys);

/* On meeting a frame that the stack holds already, goes back to that one. */
void flg_fold_cycles (FlgForestBuilder *builder, const FlgKeys *keys);

/* Folds the merged subtrees that weigh less than @least into their parents. Roots stay. */
void flg_fold_light_subtrees (FlgForestBuilder *builder, const FlgKeys *keys, double least);

G_END_DECLS
