#include "flg-folds.h"

#include "flg-interner.h"

static inline FlgId
get_key (const FlgForestBuilder *builder, const FlgKeys *keys, FlgId stack)
{
  return keys->of_frame[flg_forest_builder_get_frame (builder, stack)];
}

void
flg_fold_direct_recursion (FlgForestBuilder *builder, const FlgKeys *keys)
{
  g_autofree FlgId *targets = g_new (FlgId, builder->n_stacks);

  for (FlgId stack = 0; stack < builder->n_stacks; stack++)
    {
      FlgId parent = builder->parent[stack];
      gboolean repeats = flg_forest_builder_is_live (builder, stack) && parent != FLG_NONE
                         && get_key (builder, keys, stack) == get_key (builder, keys, parent);

      targets[stack] = repeats ? targets[parent] : stack;
    }
  flg_forest_builder_redirect (builder, targets, 0);
}

/* A depth-first walk that keeps the collapsed path, so that no stack has to search its callers. */
typedef struct
{
  const FlgForestBuilder *builder;
  const FlgKeys *keys;
  FlgId *targets;
  guint *depth; /* of a stack that stays */
  FlgId *path;
  guint *depth_of_key; /* stale unless the path has that key there */
  GArray *undo;
} Walk;

/* What a stack that stays has overwritten, which its caller's other callees still need. */
typedef struct
{
  FlgId path;
  guint depth_of_key;
} Overwritten;

static void
enter (Walk *self, FlgId stack)
{
  FlgId parent = self->builder->parent[stack], key = get_key (self->builder, self->keys, stack);
  guint depth = parent == FLG_NONE ? 0 : self->depth[self->targets[parent]] + 1;
  Overwritten old = { self->path[depth], self->depth_of_key[key] };

  if (old.depth_of_key < depth
      && get_key (self->builder, self->keys, self->path[old.depth_of_key]) == key)
    {
      self->targets[stack] = self->path[old.depth_of_key];
      return;
    }

  g_array_append_val (self->undo, old);
  self->targets[stack] = self->path[depth] = stack;
  self->depth[stack] = self->depth_of_key[key] = depth;
}

static void
leave (Walk *self, FlgId stack)
{
  Overwritten old;

  if (self->targets[stack] != stack)
    return;

  old = g_array_index (self->undo, Overwritten, self->undo->len - 1);
  g_array_set_size (self->undo, self->undo->len - 1);
  self->path[self->depth[stack]] = old.path;
  self->depth_of_key[get_key (self->builder, self->keys, stack)] = old.depth_of_key;
}

void
flg_fold_cycles (FlgForestBuilder *builder, const FlgKeys *keys)
{
  g_autofree FlgId *first_child = flg_ids_new (builder->n_stacks);
  g_autofree FlgId *next_sibling = flg_ids_new (builder->n_stacks);
  g_autofree FlgId *targets = flg_ids_new (builder->n_stacks);
  g_autofree guint *depth = g_new0 (guint, builder->n_stacks);
  g_autofree FlgId *path = g_new0 (FlgId, keys->n_keys + 1);
  g_autofree guint *depth_of_key = g_new0 (guint, keys->n_keys);
  g_autoptr (GArray) undo = g_array_new (FALSE, FALSE, sizeof (Overwritten));
  Walk walk = { builder, keys, targets, depth, path, depth_of_key, undo };
  FlgId next = FLG_NONE;

  for (FlgId stack = 0; stack < builder->n_stacks; stack++)
    if (flg_forest_builder_is_live (builder, stack))
      {
        FlgId *first =
            builder->parent[stack] == FLG_NONE ? &next : &first_child[builder->parent[stack]];

        next_sibling[stack] = *first;
        *first = stack;
      }

  while (next != FLG_NONE)
    {
      FlgId stack = next;

      enter (&walk, stack);
      for (next = first_child[stack]; next == FLG_NONE && stack != FLG_NONE;
           stack = builder->parent[stack])
        {
          leave (&walk, stack);
          next = next_sibling[stack];
        }
    }
  flg_forest_builder_redirect (builder, targets, 0);
}

/* Returns, for each live stack, the number of the node that it will be merged into. */
static FlgId *
number_paths (const FlgForestBuilder *builder, const FlgKeys *keys, FlgInterner *paths)
{
  FlgId *numbers = flg_ids_new (builder->n_stacks);

  for (FlgId stack = 0; stack < builder->n_stacks; stack++)
    if (flg_forest_builder_is_live (builder, stack))
      {
        FlgId parent = builder->parent[stack];
        FlgStack path = { parent == FLG_NONE ? FLG_NONE : numbers[parent],
                          get_key (builder, keys, stack) };

        numbers[stack] = flg_interner_add_child (paths, path.parent, &path);
      }
  return numbers;
}

void
flg_fold_light_subtrees (FlgForestBuilder *builder, const FlgKeys *keys, double least)
{
  g_auto (FlgInterner) paths = { 0 };
  g_autofree FlgId *numbers = NULL;
  g_autofree gint64 *totals = g_new0 (gint64, builder->n_stacks);
  g_autofree FlgId *targets = g_new (FlgId, builder->n_stacks);

  flg_interner_init (&paths, sizeof (FlgStack));
  numbers = number_paths (builder, keys, &paths);

  for (FlgId stack = 0; stack < builder->n_stacks; stack++)
    if (flg_forest_builder_keeps_samples (builder, stack))
      totals[numbers[builder->home[stack]]] += ABS (builder->weight[stack]);
  for (FlgId path = paths.records->len; path-- > 0;)
    {
      FlgId parent = g_array_index (paths.records, FlgStack, path).parent;

      if (parent != FLG_NONE)
        totals[parent] += totals[path];
    }

  for (FlgId stack = 0; stack < builder->n_stacks; stack++)
    {
      FlgId parent = builder->parent[stack];
      gboolean is_light = flg_forest_builder_is_live (builder, stack) && parent != FLG_NONE
                          && (double) totals[numbers[stack]] < least;

      targets[stack] = is_light ? targets[parent] : stack;
    }
  flg_forest_builder_redirect (builder, targets, FLG_FATE_HIDDEN);
}
