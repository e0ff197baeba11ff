/* The callers and callees of a frame, wherever it occurs. It never changes. */

#pragma once

#include "flg-forest.h"

G_BEGIN_DECLS

typedef enum
{
  FLG_CALLERS,
  FLG_CALLEES,
  FLG_N_DIRECTIONS
} FlgDirection;

typedef struct
{
  FlgId frame;
  gint64 weight;      /* of the stacks that hold this call, each once */
  gint64 base_weight; /* scaled */
  guint8 is_in_profile, is_in_base;
} FlgCall;

typedef struct
{
  FlgForest *forest;
  FlgId frame;
  FlgLevel level;
  gint64 self, total;
  gint64 base_self, base_total; /* scaled; 0 without a base */

  /* Of FlgCall, heaviest first, or while comparing by the size of the change. With recursion, a
   * list can add up to more than @total. */
  GArray *lists[FLG_N_DIRECTIONS];
} FlgCallersCallees;

FlgCallersCallees *flg_callers_callees_new (FlgForest *forest, FlgId frame, FlgLevel level);
FlgCallersCallees *flg_callers_callees_ref (FlgCallersCallees *self);
void flg_callers_callees_unref (FlgCallersCallees *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FlgCallersCallees, flg_callers_callees_unref)

G_END_DECLS
