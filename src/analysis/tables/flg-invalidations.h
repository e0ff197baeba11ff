/* The causes of invalidations, ranked by their price: the inference and code generation that each
 * made necessary. It never changes. */

#pragma once

#include "flg-forest.h"

G_BEGIN_DECLS

typedef enum
{
  FLG_ROLE_CAUSE,
  FLG_ROLE_CALL, /* whose target the cause changed, as its callers had inferred it */
  FLG_ROLE_VICTIM,
} FlgRole;

/* A node in a tree of victims. The children of a victim are its callers. */
typedef struct
{
  FlgRole role;
  FlgId frame;
  FlgId cause;       /* an index into the causes */
  FlgId parent, end; /* nodes; the descendants are those after this one and before @end */
  guint depth;       /* 0 for a cause */

  /* Of the whole subtree. */
  gint64 victims;
  gint64 recompiled; /* the victims that were inferred again */
  gint64 time;       /* the price */
} FlgVictimNode;

typedef struct
{
  FlgId frame;    /* the method or the constant */
  FlgPlace place; /* of its definition */
  FlgReason reason;
  gint64 victims, recompiled, time;
  FlgId node; /* the root of its tree */

  /* Nodes, or FLG_NONE: the direct victim through which most of the price spread, or else most of
   * the victims; and the call that it made. A redefined constant has no call. */
  FlgId caller, call;
} FlgCause;

typedef struct _FlgInvalidations
{
  FlgProfile *profile;
  const FlgMetric *time_metric; /* for formatting; NULL without inference, and then times are 0 */
  gint64 victims, recompiled, time; /* a victim counts once for each cause */

  guint n_causes;
  FlgCause *causes; /* by falling price, then by falling victims */

  guint n_nodes;
  FlgVictimNode *nodes; /* in preorder, with siblings in the order of the causes */

  /* By stack, or FLG_NONE: the node that it is, or else the victim whose recompilation it is part
   * of. That is the nearest recompiled call towards the root. */
  FlgId *node_of_stack;

  /* Those of the profile's base, or NULL. Its frames have the same ids. */
  struct _FlgInvalidations *base;
} FlgInvalidations;

/* Whether the profile has Julia's logs, even if they are empty. */
gboolean flg_invalidations_are_logged (const FlgProfile *profile);

/* Of the whole recording. Without logs there are no causes. */
FlgInvalidations *flg_invalidations_new (FlgProfile *profile);

/* Counts only the victims and the compilation on the stacks that @view keeps, whatever its metric.
 * Victims have no time, so a range changes only the prices. Neither has a thread. */
FlgInvalidations *flg_invalidations_new_for_view (FlgProfile *profile, const FlgView *view,
                                                  GCancellable *cancellable, GError **error);

FlgInvalidations *flg_invalidations_ref (FlgInvalidations *self);
void flg_invalidations_unref (FlgInvalidations *self);

/* Returns the cause whose tree or price holds @stack, or NULL. */
const FlgCause *flg_invalidations_get_owner (const FlgInvalidations *self, FlgId stack);

/* Returns the cause that equals one of the other side of a comparison, or NULL. */
const FlgCause *flg_invalidations_find (const FlgInvalidations *self, const FlgCause *other);

/* Returns the at most @limit heaviest descendants (FlgId) of @node, in preorder. */
GArray *flg_invalidations_list_heaviest (const FlgInvalidations *self, FlgId node, guint limit);

/* Returns a flag for each stack of the profile: whether it is in the subtree of @node, or is
 * compilation that those victims made necessary. */
guint8 *flg_invalidations_mark_stacks (const FlgInvalidations *self, FlgId node);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FlgInvalidations, flg_invalidations_unref)

G_END_DECLS
