#include "flg-comparison.h"

#include "flg-interner.h"
#include "flg-limits.h"
#include "flg-tree-private.h"

/* About what numbering takes for a node, in tables that double as they grow. */
#define PATH_BYTES 48

static FlgId *
number_paths (const FlgTree *tree, FlgInterner *paths, GCancellable *cancellable, GError **error)
{
  g_autofree FlgId *path_of_node = g_new (FlgId, tree->n_nodes + 1);

  for (FlgId node = 0; node < tree->n_nodes; node++)
    {
      FlgId parent = tree->parent[node];
      FlgId step[] = { parent == FLG_NONE ? FLG_NONE : path_of_node[parent],
                       flg_tree_get_key (tree, node) };

      if (flg_tree_is_cancelled (node, cancellable, error))
        return NULL;
      path_of_node[node] = flg_interner_add (paths, step);
    }
  return g_steal_pointer (&path_of_node);
}

FlgComparison *
flg_comparison_new (const FlgTree *tree, const FlgTree *base, GCancellable *cancellable,
                    GError **error)
{
  g_auto (FlgInterner) paths = { 0 };
  g_autofree FlgId *path_of_node = NULL;
  g_autofree FlgId *path_of_base_node = NULL;
  FlgComparison *self;
  guint n_paths;

  flg_interner_init (&paths, 2 * sizeof (FlgId));
  if (!flg_limits_check_view (((guint64) tree->n_nodes + base->n_nodes) * PATH_BYTES, error)
      || (path_of_node = number_paths (tree, &paths, cancellable, error)) == NULL)
    return NULL;
  n_paths = paths.records->len;
  if ((path_of_base_node = number_paths (base, &paths, cancellable, error)) == NULL
      || !flg_limits_check_view ((guint64) n_paths * sizeof (FlgChange), error))
    return NULL;

  self = g_new0 (FlgComparison, 1);
  self->path_of_node = g_steal_pointer (&path_of_node);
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
