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
  FLG_DOCUMENT (self)->needs_findings = FALSE;
  set_findings (self, findings);
  if (error != NULL)
    g_signal_emit_by_name (self, "failed", error->message);
  g_signal_emit_by_name (self, "findings-changed");
  flg_document_notify_flags (self);
}

void
flg_document_resume_findings (FlgDocument *self)
{
  static const FlgJobKind kind = { inspect, on_inspected, discard_forest,
                                   (GDestroyNotify) flg_findings_unref };

  if (self->needs_findings && !flg_job_is_running (&self->view_job))
    flg_job_start_later (&self->findings_job, &kind, self, flg_forest_ref (self->shown->forest));
}

void
flg_document_update_findings (FlgDocument *self, const FlgForest *old)
{
  FlgForest *forest = self->shown->forest;

  if (old == NULL || old->profile != forest->profile)
    {
      set_findings (self, NULL);
      self->needs_findings = TRUE;
    }
  else if (!flg_forest_views_agree (old->view, forest->view))
    self->needs_findings = TRUE;
  flg_document_resume_findings (self);
}

FlgFindings *
flg_document_get_findings (FlgDocument *self)
{
  return self->findings;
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

static void
on_awaited_matched (gpointer self, gpointer input, gpointer matches, const GError *error)
{
  const FlgMatchQuery *query = input;

  select_finding (self, flg_findings_get (query->findings, query->index), matches);
  flg_document_finish_matching (self);
}

void
flg_document_show_awaited_finding (FlgDocument *self)
{
  static const FlgJobKind kind = { flg_match_query_run, on_awaited_matched, flg_match_query_free,
                                   (GDestroyNotify) flg_matches_unref };
  g_autoptr (FlgFindings) findings = g_steal_pointer (&self->awaited_findings);

  if (findings != NULL && findings->profile == self->shown->tree->profile)
    flg_document_start_matching (
        self, &kind,
        (FlgMatchQuery){ .findings = g_steal_pointer (&findings), .index = self->awaited_index });
}

/* A method has frames where it ran and where it was compiled, and a finding means only one sort. */
gboolean
flg_document_measures_finding (FlgDocument *self, const FlgFinding *finding)
{
  const FlgForest *forest = self->shown->forest;
  const FlgMetric *metric = finding->metric;

  if (metric == forest->metric)
    return TRUE;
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
  flg_view_switch_metric (view, forest->profile, forest->metric, metric);
  flg_document_set_view (self, view);
}

static void
await_finding (FlgDocument *self, FlgFindings *findings, guint index)
{
  switch_metric (self, flg_findings_get (findings, index)->metric);
  self->awaited_findings = flg_findings_ref (findings);
  self->awaited_index = index;
}

static void
on_matched (gpointer owner, gpointer input, gpointer result, const GError *error)
{
  FlgDocument *self = owner;
  const FlgMatchQuery *query = input;
  const FlgFinding *finding = flg_findings_get (query->findings, query->index);
  FlgMatches *matches = result;

  if (matches->n_nodes > 0 || finding->metric == self->shown->forest->metric)
    select_finding (self, finding, matches);
  else
    await_finding (self, query->findings, query->index);
  flg_document_finish_matching (self);
}

void
flg_document_show_finding (FlgDocument *self, guint index)
{
  static const FlgJobKind kind = { flg_match_query_run, on_matched, flg_match_query_free,
                                   (GDestroyNotify) flg_matches_unref };

  g_return_if_fail (self->findings != NULL && index < self->findings->list->len);

  if (!flg_job_is_running (&self->view_job)
      && flg_document_measures_finding (self, flg_findings_get (self->findings, index)))
    flg_document_start_matching (
        self, &kind,
        (FlgMatchQuery){ .findings = flg_findings_ref (self->findings), .index = index });
  else
    await_finding (self, self->findings, index);
  flg_document_notify_flags (self);
}
