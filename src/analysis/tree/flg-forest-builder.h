/* A forest in the making. It has the profile's own stack numbers, and a transform only redirects
 * them towards the root, so each is a pass or two over flat arrays. */

#pragma once

#include "flg-forest.h"

G_BEGIN_DECLS

typedef struct
{
  const FlgProfile *profile;
  guint n_stacks;
  FlgId *home;    /* the live stack that stands for this one, or FLG_NONE if no frame is left */
  FlgId *parent;  /* of a live stack, and itself live */
  guint8 *fate;   /* FlgFate */
  guint8 *used;   /* whether any sample that the view looks at lies on it */
  gint64 *weight; /* of those samples */

  FlgId *calling_line; /* (nullable): the frame that a hidden stack shows if it stays live */
  gboolean is_only_mine;
  gint64 weight_outside_mine;
} FlgForestBuilder;

void flg_forest_builder_init (FlgForestBuilder *self, const FlgProfile *profile);
void flg_forest_builder_clear (FlgForestBuilder *self);

static inline gboolean
flg_forest_builder_is_live (const FlgForestBuilder *self, FlgId stack)
{
  return self->home[stack] == stack;
}

/* Of a live stack. */
static inline FlgId
flg_forest_builder_get_frame (const FlgForestBuilder *self, FlgId stack)
{
  return self->calling_line != NULL && self->fate[stack] & FLG_FATE_HIDDEN
             ? self->calling_line[stack]
             : self->profile->stacks[stack].frame;
}

static inline gboolean
flg_forest_builder_keeps_samples (const FlgForestBuilder *self, FlgId stack)
{
  return self->used[stack] && self->home[stack] != FLG_NONE
         && !(self->fate[stack] & FLG_FATE_DROPPED);
}

/* Moves what each live stack holds to @targets[stack]: itself, an ancestor that stays, or FLG_NONE.
 * Whatever moves gets @fate. */
void flg_forest_builder_redirect (FlgForestBuilder *self, const FlgId *targets, FlgFate fate);

/* Fills the columns of @forest with the live stacks that lead to a sample. */
void flg_forest_builder_finish (FlgForestBuilder *self, FlgForest *forest);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (FlgForestBuilder, flg_forest_builder_clear)

G_END_DECLS
