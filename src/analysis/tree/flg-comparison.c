#include "flg-comparison.h"

#include "flg-interner.h"

static FlgId *
number_paths (const FlgTree *tree, FlgInterner *paths)
{
  FlgId *path_of_node = g_new (FlgId, tree->n_nodes);

  for (FlgId node = 0; node < tree->n_nodes; node++)
    {
      FlgId parent = tree->parent[node];
      FlgId step[] = { parent == FLG_NONE ? FLG_NONE : path_of_node[parent],
                       flg_tree_get_key (tree, node) };

      path_of_node[node] = flg_interner_add (paths, step);
    }
  return path_of_node;
}

FlgComparison *
flg_comparison_new (const FlgTree *tree, const FlgTree *base)
{
  FlgComparison *self = g_new0 (FlgComparison, 1);
  g_auto (FlgInterner) paths = { 0 };
  g_autofree FlgId *path_of_base_node = NULL;
  guint n_paths;

  flg_interner_init (&paths, 2 * sizeof (FlgId));
  self->path_of_node = number_paths (tree, &paths);
  n_paths = paths.records->len;
  path_of_base_node = number_paths (base, &paths);

  self->changes = g_new0 (FlgChange, n_paths);
  for (FlgId node = 0; node < tree->n_nodes; node++)
    {
      FlgChange *change = &self->changes[self->path_of_node[node]];

      change->self += tree->self[node];
      change->total += tree->total[node];
      change->n_nodes++;
    }

  for (FlgId node = 0; node < base->n_nodes;)
    if (path_of_base_node[node] < n_paths)
      {
        FlgChange *change = &self->changes[path_of_base_node[node]];

        change->base_self = flg_forest_scale_base (tree->forest, base->self[node]);
        change->base_total = flg_forest_scale_base (tree->forest, base->total[node]);
        node++;
      }
    else
      {
        self->vanished += base->total[node];
        node = base->end[node];
      }
  self->vanished = flg_forest_scale_base (tree->forest, self->vanished);
  return self;
}

void
flg_comparison_free (FlgComparison *self)
{
  g_free (self->path_of_node);
  g_free (self->changes);
  g_free (self);
}
