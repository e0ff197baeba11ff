/* What to change, ranked by the time at stake. A finding is a value, which flg-finding-text.h puts
 * into words. Making them formats no label. They never change. */

#pragma once

#include "flg-coverage.h"
#include "flg-invalidations.h"
#include "flg-savings.h"

G_BEGIN_DECLS

typedef enum
{
  FLG_FINDING_INVALIDATION,
  FLG_FINDING_DISPATCH,
  FLG_FINDING_SPECIALIZATION,
  FLG_FINDING_GENERATED,
  FLG_FINDING_PRECOMPILE,
  FLG_FINDING_LOAD,
  FLG_FINDING_HOT,
  FLG_N_FINDING_KINDS
} FlgFindingKind;

extern const char *const flg_finding_kind_names[];

/* Which part of an invalidation the user can change. */
typedef enum
{
  FLG_REMEDY_DEFINITION, /* the method or the constant is mine */
  FLG_REMEDY_CALLER,     /* the poorly inferred caller is */
  FLG_REMEDY_IMPORT,     /* neither, but the line that loads the package is */
} FlgRemedy;

typedef struct
{
  FlgFindingKind kind;
  gint64 weight; /* what following the advice could save; for a hot method, all that it weighs */
  FlgId frame;   /* what it is about */

  /* The line to edit is the place of this frame at this level. */
  FlgId line;
  FlgLevel line_level;

  /* Its frames are these stacks, or else those of its method. This metric shows them. */
  GArray *stacks;
  const FlgMetric *metric;

  union
  {
    struct
    {
      FlgReason reason;
      FlgRemedy remedy;
      gint64 victims;
      FlgId caller; /* the poorly inferred one, or FLG_NONE */
    } invalidation;
    struct
    {
      FlgId callee;
      guint n_signatures;
      gint64 cost;
    } dispatch;
    FlgSaving specialization;
    struct
    {
      guint n_runs;
    } generated;
    struct
    {
      const FlgWorkload *workload;
      gboolean is_script;
    } precompile;
    struct
    {
      gboolean is_init, is_mine;
      FlgId importer; /* the frame of the package that was asked for, which may be another */
    } load;
    struct
    {
      FlgHotSpot spot;
      gint64 whole;
    } hot;
  };
} FlgFinding;

typedef struct
{
  FlgProfile *profile;
  const FlgMetric *metric; /* for the unit of weights; NULL if the profile measures nothing known */
  gboolean has_mine;       /* whether any code counts as mine */
  GArray *list;            /* of FlgFinding, heaviest first; empty if nothing stands out */

  /* NULL unless the profile has the inference time of each signature. */
  FlgCoverage *coverage;
  FlgSaving *savings; /* by key of methods */
} FlgFindings;

/* Looks at the stacks that the view of @shown keeps, in all metrics. */
FlgFindings *flg_findings_new (FlgForest *shown, GCancellable *cancellable, GError **error);
FlgFindings *flg_findings_ref (FlgFindings *self);
void flg_findings_unref (FlgFindings *self);

static inline const FlgFinding *
flg_findings_get (const FlgFindings *self, guint index)
{
  return &g_array_index (self->list, FlgFinding, index);
}

/* Returns the estimate for the method of @frame, or NULL if the profile allows none. */
const FlgSaving *flg_findings_get_saving (const FlgFindings *self, FlgId frame);

/* Returns a flag for each stack of the profile: whether it is one of the frames of @finding. */
guint8 *flg_findings_mark_stacks (const FlgFindings *self, const FlgFinding *finding);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FlgFindings, flg_findings_unref)

G_END_DECLS
