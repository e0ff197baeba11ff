#include "config.h"

#include "flg-comparison.h"

#include <glib/gi18n.h>

#include "flg-interner.h"
#include "flg-pattern.h"

/* The totals are those before anything is picked out, or else whatever is in focus would never seem
 * to change. Only what the file's kind hides stays out of them. */
static gboolean
find_scale (FlgForest *forest, GCancellable *cancellable, GError **error)
{
  const FlgView *view = forest->view;
  g_autoptr (FlgView) plain = flg_view_new ();
  g_autoptr (FlgForest) whole = NULL;

  plain->raw = TRUE;
  plain->metric = g_strdup (view->metric);
  plain->idle = view->idle;
  plain->native = view->native;
  for (guint i = 0; i < view->transforms->len; i++)
    {
      const FlgTransform *transform = &g_array_index (view->transforms, FlgTransform, i);

      if (transform->kind == FLG_TRANSFORM_HIDE
          && g_str_equal (transform->argument, FLG_PATTERN_ROOT))
        flg_view_add_transform (plain, transform->kind, transform->argument);
    }

  whole = flg_forest_new (forest->profile, plain, cancellable, error);
  if (whole == NULL)
    return FALSE;
  if (whole->weight > 0 && whole->base->weight > 0)
    forest->base_scale = (long double) whole->weight / whole->base->weight;
  else
    g_ptr_array_add (forest->warnings,
                     g_strdup (_ ("The base is not normalized, as a total is zero or less.")));
  return TRUE;
}

static void
add_warnings (FlgForest *forest)
{
  const GPtrArray *theirs = forest->base->warnings;
  const GArray *transforms = forest->view->transforms;
  gboolean has_minimum = FALSE;

  for (guint i = 0; i < theirs->len; i++)
    if (!g_ptr_array_find_with_equal_func (forest->warnings, theirs->pdata[i], g_str_equal, NULL))
      g_ptr_array_add (forest->warnings,
                       g_strjoin (": ", forest->profile->base_name, theirs->pdata[i], NULL));

  for (guint i = 0; i < transforms->len; i++)
    has_minimum |= g_array_index (transforms, FlgTransform, i).kind == FLG_TRANSFORM_MIN;
  if (has_minimum)
    g_ptr_array_add (forest->warnings,
                     g_strdup (_ ("A frame that is under the minimum weight in only one of the "
                                  "profiles seems to be new or gone.")));
}

gboolean
flg_comparison_add_base (FlgForest *forest, GCancellable *cancellable, GError **error)
{
  g_autoptr (FlgView) view = flg_view_copy (forest->view);

  view->order = FLG_ORDER_WEIGHT;
  forest->base_scale = 1;
  forest->base = flg_forest_new (forest->profile->base, view, cancellable, error);
  if (forest->base == NULL)
    {
      g_prefix_error (error, "%s: ", forest->profile->base_name);
      return FALSE;
    }
  add_warnings (forest);
  return !view->normalize || find_scale (forest, cancellable, error);
}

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
