/* What a profile with a base adds to its trees. */

#pragma once

#include "flg-tree.h"

G_BEGIN_DECLS

/* The figures of one path of keys from a root, in the profile and in the base. In time order a path
 * may have many nodes, which are added up, as no call of one run is a certain call of the other. */
typedef struct
{
  gint64 self, total;
  gint64 base_self, base_total;
  guint n_nodes;
} FlgChange;

struct _FlgComparison
{
  gint64 vanished; /* the base's weight under the paths that the tree lacks */

  /*< private >*/
  FlgId *path_of_node;
  FlgChange *changes;
};

/* @base is the tree of the base of @tree's forest. */
FlgComparison *flg_comparison_new (const FlgTree *tree, const FlgTree *base,
                                   GCancellable *cancellable, GError **error);
void flg_comparison_free (FlgComparison *self);

static inline const FlgChange *
flg_comparison_get_change (const FlgComparison *self, FlgId node)
{
  return &self->changes[self->path_of_node[node]];
}

G_END_DECLS
