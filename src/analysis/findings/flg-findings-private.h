#pragma once

#include "flg-findings.h"

G_BEGIN_DECLS

/* What the functions that look for one kind of finding share. */
typedef struct
{
  FlgFindings *findings;
  FlgForest *shown;
  const FlgProfile *profile;
  const guint8 *is_mine;       /* by frame */
  FlgCompilation *compilation; /* nullable */
  FlgHotSpots *hot_spots;      /* nullable */
  gint64 whole;                /* what a finding is a share of */
} FlgInspection;

gboolean flg_inspection_is_notable (const FlgInspection *self, gint64 weight);

/* Keeps @finding if it is notable, and takes its stacks either way. */
void flg_inspection_offer (FlgInspection *self, const FlgFinding *finding);

void flg_inspect_dispatch (FlgInspection *self);
void flg_inspect_specializations (FlgInspection *self);
void flg_inspect_generators (FlgInspection *self);
void flg_inspect_workloads (FlgInspection *self);
gboolean flg_inspect_invalidations (FlgInspection *self, GCancellable *cancellable, GError **error);
gboolean flg_inspect_loading (FlgInspection *self, GCancellable *cancellable, GError **error);

G_END_DECLS
