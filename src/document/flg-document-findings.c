/* What to change. It is worked out after the graph is shown, so that it never delays that. */

#include "flg-document-private.h"

static gpointer
inspect (gpointer forest, GCancellable *cancellable, GError **error)
{
  return flg_findings_new (forest, cancellable, error);
}

static void
discard_forest (gpointer forest)
{
  flg_job_discard (forest, (GDestroyNotify) flg_forest_unref);
}

static void
set_findings (FlgDocument *self, FlgFindings *findings)
{
  flg_job_discard (self->findings, (GDestroyNotify) flg_findings_unref);
  self->findings = findings != NULL ? flg_findings_ref (findings) : NULL;
}

static void
on_inspected (gpointer self, gpointer forest, gpointer findings, const GError *error)
{
  set_findings (self, findings);
  if (error != NULL)
    g_signal_emit_by_name (self, "failed", error->message);
  g_signal_emit_by_name (self, "findings-changed");
  flg_document_notify_flags (self);
}

void
flg_document_update_findings (FlgDocument *self, const FlgForest *old)
{
  static const FlgJobKind kind = { inspect, on_inspected, discard_forest,
                                   (GDestroyNotify) flg_findings_unref };
  FlgForest *forest = self->shown->forest;

  if (old == NULL || old->profile != forest->profile)
    set_findings (self, NULL);
  else if (flg_forest_views_agree (old->view, forest->view))
    return;
  flg_job_start (&self->findings_job, &kind, self, flg_forest_ref (forest));
}

FlgFindings *
flg_document_get_findings (FlgDocument *self)
{
  return self->findings;
}

static FlgMatches *
match_finding (FlgDocument *self, const FlgFindings *findings, const FlgFinding *finding)
{
  g_autofree guint8 *marks = flg_findings_mark_stacks (findings, finding);

  return flg_matches_new_for_stacks (self->shown->tree, marks);
}

static void
select_finding (FlgDocument *self, const FlgFinding *finding, FlgMatches *matches)
{
  flg_document_set_matches (self, matches);
  self->selection.line = finding->line;
  self->selection.line_level = finding->line_level;
  self->selected_finding = (FlgFindingMark){ finding->kind, finding->frame, finding->weight };
  g_signal_emit_by_name (self, "selection-changed");
  g_signal_emit_by_name (self, "finding-shown");
}

gboolean
flg_document_shows_finding (FlgDocument *self, const FlgFinding *finding)
{
  const FlgFindingMark *mark = &self->selected_finding;

  return mark->kind == finding->kind && mark->frame == finding->frame
         && mark->weight == finding->weight;
}

void
flg_document_show_awaited_finding (FlgDocument *self)
{
  g_autoptr (FlgFindings) findings = g_steal_pointer (&self->awaited_findings);
  g_autoptr (FlgMatches) matches = NULL;

  if (findings == NULL || findings->profile != self->shown->tree->profile)
    return;
  matches = match_finding (self, findings, flg_findings_get (findings, self->awaited_index));
  select_finding (self, flg_findings_get (findings, self->awaited_index), matches);
}

/* A method has frames where it ran and where it was compiled, and a finding means only one sort. */
static gboolean
measures_alike (const FlgForest *forest, const FlgMetric *metric)
{
  return metric->kind == FLG_METRIC_INFERENCE
             ? flg_forest_has_entrances (forest)
             : metric->kind == FLG_METRIC_LOAD && forest->metric->kind == FLG_METRIC_LOAD;
}

static void
switch_metric (FlgDocument *self, const FlgMetric *metric)
{
  const FlgForest *forest = self->shown->forest;
  g_autoptr (FlgView) view = flg_document_copy_view (self);

  /* That grouping suits packages, and would merge a finding's frames with their neighbours. */
  if (forest->metric->kind == FLG_METRIC_LOAD && metric->kind != FLG_METRIC_LOAD
      && view->level == FLG_LEVEL_MODULE)
    view->level = FLG_AUTO;
  flg_forest_adapt_view (forest, view, metric);
  flg_document_set_view (self, view);
}

void
flg_document_show_finding (FlgDocument *self, guint index)
{
  g_autoptr (FlgMatches) matches = NULL;
  const FlgFinding *finding;
  const FlgForest *forest;

  g_return_if_fail (self->findings != NULL && index < self->findings->list->len);

  finding = flg_findings_get (self->findings, index);
  forest = self->shown->forest;
  if (!flg_job_is_running (&self->view_job)
      && (finding->metric == forest->metric || measures_alike (forest, finding->metric)))
    matches = match_finding (self, self->findings, finding);
  if (matches != NULL && (matches->n_nodes > 0 || finding->metric == forest->metric))
    {
      select_finding (self, finding, matches);
      return;
    }

  switch_metric (self, finding->metric);
  self->awaited_findings = flg_findings_ref (self->findings);
  self->awaited_index = index;
}
