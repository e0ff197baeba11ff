#include "flg-only-mine.h"

#include "flg-mine.h"

/* Returns the frame of my line that led to @stack, if that is the outermost one left of an
 * entrance. */
static FlgId
find_calling_line (const FlgForestBuilder *builder, const FlgId *entrances, const FlgId *my_callers,
                   FlgId stack)
{
  const FlgProfile *profile = builder->profile;
  FlgId parent = builder->parent[stack], trigger = entrances[stack];

  if (trigger == FLG_NONE || my_callers[trigger] == FLG_NONE
      || (parent != FLG_NONE && entrances[parent] == trigger))
    return FLG_NONE;
  return profile->stacks[my_callers[trigger]].frame;
}

static void
show_calling_lines (FlgForestBuilder *builder, const guint8 *mine)
{
  g_autofree FlgId *entrances = flg_profile_find_triggers (builder->profile);
  g_autofree FlgId *my_callers = flg_mine_find_callers (builder->profile, mine);

  if (builder->calling_line == NULL)
    builder->calling_line = flg_ids_new (builder->n_stacks);
  for (FlgId stack = 0; stack < builder->n_stacks; stack++)
    {
      if (!flg_forest_builder_is_live (builder, stack)
          || mine[flg_forest_builder_get_frame (builder, stack)])
        continue;

      builder->calling_line[stack] = find_calling_line (builder, entrances, my_callers, stack);
      if (builder->calling_line[stack] != FLG_NONE)
        builder->fate[stack] |= FLG_FATE_HIDDEN;
    }
}

void
flg_keep_only_mine (FlgForestBuilder *builder, const guint8 *mine)
{
  g_autofree FlgId *targets = g_new (FlgId, builder->n_stacks);

  if (builder->profile->n_triggers > 0)
    show_calling_lines (builder, mine);

  for (FlgId stack = 0; stack < builder->n_stacks; stack++)
    {
      FlgId parent = builder->parent[stack];

      if (!flg_forest_builder_is_live (builder, stack)
          || mine[flg_forest_builder_get_frame (builder, stack)])
        targets[stack] = stack;
      else
        targets[stack] = parent == FLG_NONE ? FLG_NONE : targets[parent];

      if (flg_forest_builder_keeps_samples (builder, stack)
          && targets[builder->home[stack]] == FLG_NONE)
        builder->weight_outside_mine += builder->weight[stack];
    }
  flg_forest_builder_redirect (builder, targets, FLG_FATE_HIDDEN | FLG_FATE_LIBRARY);
  builder->is_only_mine = TRUE;
}
