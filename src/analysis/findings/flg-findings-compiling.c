/* The findings on what was compiled for the first time. */

#include "flg-findings-private.h"

#include "flg-interner.h"
#include "flg-label.h"

/* Turning a script into a package is much to ask, so that is advised only where the other findings
 * leave nearly all of the wait. */
#define MAX_EXPLAINED_SHARE 0.2

static FlgFinding
make_finding (const FlgInspection *self, FlgFindingKind kind, gint64 weight, FlgId frame)
{
  return (FlgFinding){ kind,  weight,           frame,
                       frame, FLG_LEVEL_METHOD, .metric = self->compilation->forest->metric };
}

/* The entrances that one specialization made on one line, into one function. */
typedef struct
{
  GArray *stacks;
  gint64 cost, heaviest;
} CallSite;

static void
clear_call_site (gpointer data)
{
  g_array_unref (((CallSite *) data)->stacks);
}

/* A loop at top level that tries several types means to. */
static gboolean
is_my_dispatch (const FlgInspection *self, FlgId stack)
{
  const FlgStack *stacks = self->profile->stacks;
  FlgId callers = self->compilation->callers[stack];

  return callers != FLG_NONE && self->is_mine[stacks[callers].frame]
         && self->compilation->total[stack] > 0
         && !(flg_compilation_get_flags (self->compilation, stack) & FLG_FLAG_RECOMPILED)
         && flg_findings_get_saving (self->findings, stacks[stack].frame)->weight == 0
         && !g_str_equal (
             flg_label_get_short (self->profile, stacks[callers].frame, FLG_LEVEL_FUNCTION),
             "top-level scope");
}

static GArray *
list_call_sites (const FlgInspection *self)
{
  const FlgProfile *profile = self->profile;
  GArray *sites = g_array_new (FALSE, TRUE, sizeof (CallSite));
  g_auto (FlgInterner) keys = { 0 };

  g_array_set_clear_func (sites, clear_call_site);
  flg_interner_init (&keys, 3 * sizeof (FlgId));
  for (guint i = 0; i < profile->n_triggers; i++)
    {
      FlgId stack = profile->triggers[i].call, line = profile->triggers[i].caller, compiled = line;
      CallSite *site;
      FlgId id;

      if (!is_my_dispatch (self, stack))
        continue;
      while (flg_compilation_get_flags (self->compilation, compiled) & FLG_FLAG_INLINED
             && profile->stacks[compiled].parent != FLG_NONE)
        compiled = profile->stacks[compiled].parent;
      id = flg_interner_add (
          &keys,
          (FlgId[]){ profile->stacks[line].frame, profile->stacks[compiled].frame,
                     profile->keys[FLG_LEVEL_FUNCTION].of_frame[profile->stacks[stack].frame] });

      site = &g_array_index (g_array_set_size (sites, keys.records->len), CallSite, id);
      if (site->stacks == NULL)
        site->stacks = g_array_new (FALSE, FALSE, sizeof (FlgId));
      g_array_append_val (site->stacks, stack);
      site->cost += self->compilation->total[stack];
      site->heaviest = MAX (site->heaviest, self->compilation->total[stack]);
    }
  return sites;
}

/* Knowing the types spares no compilation by itself. It does where one call met several. */
void
flg_inspect_dispatch (FlgInspection *self)
{
  const FlgStack *stacks = self->profile->stacks;
  g_autoptr (GArray) sites = list_call_sites (self);

  for (guint i = 0; i < sites->len; i++)
    {
      const CallSite *site = &g_array_index (sites, CallSite, i);
      FlgId entrance = g_array_index (site->stacks, FlgId, 0);
      FlgFinding finding = make_finding (self, FLG_FINDING_DISPATCH, site->cost - site->heaviest,
                                         stacks[self->compilation->callers[entrance]].frame);

      finding.line_level = FLG_LEVEL_LINE;
      finding.stacks = g_array_ref (site->stacks);
      finding.dispatch.callee = stacks[entrance].frame;
      finding.dispatch.n_signatures = site->stacks->len;
      finding.dispatch.cost = site->cost;
      flg_inspection_offer (self, &finding);
    }
}

void
flg_inspect_specializations (FlgInspection *self)
{
  for (FlgId key = 0; key < self->profile->keys[FLG_LEVEL_METHOD].n_keys; key++)
    {
      const FlgSaving *saving = &self->findings->savings[key];
      FlgFinding finding =
          make_finding (self, FLG_FINDING_SPECIALIZATION, saving->weight, saving->frame);

      finding.specialization = *saving;
      flg_inspection_offer (self, &finding);
    }
}

/* A generator that runs inside another is part of that one. */
void
flg_inspect_generators (FlgInspection *self)
{
  const FlgProfile *profile = self->profile;
  const FlgKeys *methods = &profile->keys[FLG_LEVEL_METHOD];
  g_autofree FlgFinding *findings = g_new0 (FlgFinding, methods->n_keys + 1);
  g_autofree guint8 *is_inside = g_new0 (guint8, profile->n_stacks + 1);

  for (FlgId stack = 0; stack < profile->n_stacks; stack++)
    {
      FlgId frame = profile->stacks[stack].frame, parent = profile->stacks[stack].parent;
      FlgFinding *finding = &findings[methods->of_frame[frame]];

      is_inside[stack] = parent != FLG_NONE && is_inside[parent];
      if (is_inside[stack] || !(profile->frames[frame].flags & FLG_FLAG_GENERATOR)
          || !self->is_mine[frame] || self->compilation->total[stack] == 0)
        continue;

      is_inside[stack] = TRUE;
      if (finding->weight == 0)
        *finding = make_finding (self, FLG_FINDING_GENERATED, 0, frame);
      finding->weight += self->compilation->total[stack];
      finding->generated.n_runs++;
    }
  for (FlgId key = 0; key < methods->n_keys; key++)
    flg_inspection_offer (self, &findings[key]);
}

static void
offer_workload (FlgInspection *self, const FlgWorkload *workload, gboolean is_script)
{
  FlgFinding finding;

  if (workload->entry_points->len == 0)
    return;
  finding = make_finding (self, FLG_FINDING_PRECOMPILE, workload->weight,
                          g_array_index (workload->entry_points, FlgEntryPoint, 0).frame);
  if (flg_profile_get_method (self->profile, finding.frame)->line == 0)
    finding.line_level = FLG_LEVEL_LINE;
  finding.stacks = g_array_ref (workload->stacks);
  finding.precompile.workload = workload;
  finding.precompile.is_script = is_script;
  flg_inspection_offer (self, &finding);
}

void
flg_inspect_workloads (FlgInspection *self)
{
  const FlgCoverage *coverage = self->findings->coverage;
  gint64 explained = 0;

  for (guint i = 0; i < coverage->workloads->len; i++)
    offer_workload (self, &g_array_index (coverage->workloads, FlgWorkload, i), FALSE);

  for (guint i = 0; i < self->findings->list->len; i++)
    explained += flg_findings_get (self->findings, i)->weight;
  if ((double) explained < MAX_EXPLAINED_SHARE * (double) self->whole)
    offer_workload (self, &coverage->script, TRUE);
}
