/* The one selection that all panes share. */

#include "flg-document-private.h"
#include "flg-label.h"

gpointer
flg_match_query_run (gpointer query, GCancellable *cancellable, GError **error)
{
  FlgMatchQuery *self = query;

  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return NULL;
  if (self->findings != NULL)
    self->stacks =
        flg_findings_mark_stacks (self->findings, flg_findings_get (self->findings, self->index));
  return self->stacks != NULL ? flg_matches_new_for_stacks (self->tree, self->stacks)
                              : flg_matches_new_for_frame (self->tree, self->frame, self->level);
}

void
flg_match_query_free (gpointer query)
{
  FlgMatchQuery *self = query;

  g_object_unref (self->tree);
  g_free (self->stacks);
  g_clear_pointer (&self->findings, flg_findings_unref);
  g_free (self);
}

void
flg_document_start_matching (FlgDocument *self, const FlgJobKind *kind, FlgMatchQuery query)
{
  query.tree = g_object_ref (self->shown->tree);
  self->reveals_matches = FALSE;
  flg_job_start (&self->match_job, kind, self, g_memdup2 (&query, sizeof query));
}

void
flg_document_finish_matching (FlgDocument *self)
{
  if (self->reveals_matches)
    flg_document_reveal_selection (self);
  flg_document_notify_flags (self);
}

static void
on_row_matched (gpointer owner, gpointer query, gpointer matches, const GError *error)
{
  FlgDocument *self = owner;

  self->selection.matches = flg_matches_ref (matches);
  g_signal_emit_by_name (self, "matches-changed");
  flg_document_finish_matching (self);
}

static void
set_selection (FlgDocument *self, FlgId frame, FlgLevel level, FlgId node)
{
  static const FlgJobKind kind = { flg_match_query_run, on_row_matched, flg_match_query_free,
                                   (GDestroyNotify) flg_matches_unref };

  g_clear_pointer (&self->selection.matches, flg_matches_unref);
  self->selection = (FlgSelection){ frame, level, node, .line = frame, .line_level = level };
  self->selected_finding = (FlgFindingMark){ 0 };
  flg_job_cancel (&self->match_job);
  if (frame != FLG_NONE && node == FLG_NONE)
    flg_document_start_matching (self, &kind, (FlgMatchQuery){ .frame = frame, .level = level });
}

static void
set_selected_node (FlgDocument *self, FlgId node)
{
  FlgTree *tree = self->shown->tree;

  set_selection (self, node == FLG_NONE ? FLG_NONE : tree->frame[node], tree->level, node);
}

static FlgId
find_namesake (const FlgProfile *profile, const FlgProfile *other, FlgId frame, FlgLevel level)
{
  const FlgKeys *keys = &profile->keys[level];

  for (FlgId key = 0; key < keys->n_keys; key++)
    if (flg_label_equal (profile, keys->first_frame[key], other, frame, level))
      return keys->first_frame[key];
  return FLG_NONE;
}

static FlgId
carry_node_over (const FlgTree *tree, const FlgTree *old_tree, FlgId node)
{
  return node != FLG_NONE ? flg_tree_find_counterpart (tree, old_tree, node) : FLG_NONE;
}

FlgBearings
flg_bearings_carry_over (FlgBearings bearings, const FlgTree *old_tree, const FlgAnalysis *analysis)
{
  const FlgTree *tree = analysis->tree;
  FlgBearings next = {
    .frame = bearings.node == FLG_NONE ? bearings.frame : FLG_NONE,
    .level = bearings.level == old_tree->level ? tree->level : bearings.level,
    .node = carry_node_over (tree, old_tree, bearings.node),
    .anchor = carry_node_over (tree, old_tree, bearings.anchor),
  };
  const FlgTable *table = analysis->tables[next.level];

  if (next.frame != FLG_NONE && old_tree->profile != tree->profile)
    next.frame = find_namesake (tree->profile, old_tree->profile, next.frame, next.level);
  if (next.frame != FLG_NONE
      && (table == NULL || flg_table_find_compared (table, next.frame) == FLG_NONE))
    next.frame = FLG_NONE;
  return next;
}

FlgBearings
flg_document_get_bearings (FlgDocument *self)
{
  const FlgSelection *selection = &self->selection;

  return (FlgBearings){ selection->frame, selection->level, selection->node, self->anchor };
}

void
flg_document_set_bearings (FlgDocument *self, const FlgBearings *bearings)
{
  self->anchor = bearings != NULL ? bearings->anchor : FLG_NONE;
  if (bearings != NULL && bearings->frame != FLG_NONE)
    set_selection (self, bearings->frame, bearings->level, FLG_NONE);
  else
    set_selected_node (self, bearings != NULL ? bearings->node : FLG_NONE);
}

FlgId
flg_document_get_anchor (FlgDocument *self)
{
  return self->anchor;
}

void
flg_document_set_anchor (FlgDocument *self, FlgId node)
{
  g_return_if_fail (node == FLG_NONE || (self->shown != NULL && node < self->shown->tree->n_nodes));

  self->anchor = node;
}

static void
announce (FlgDocument *self)
{
  g_signal_emit_by_name (self, "selection-changed");
  flg_document_notify_flags (self);
}

const FlgSelection *
flg_document_get_selection (FlgDocument *self)
{
  return &self->selection;
}

void
flg_document_select_node (FlgDocument *self, FlgId node)
{
  g_return_if_fail (self->shown != NULL);

  set_selected_node (self, node);
  announce (self);
}

void
flg_document_select_row (FlgDocument *self, FlgId frame, FlgLevel level)
{
  g_return_if_fail (flg_document_get_table (self, level) != NULL);

  set_selection (self, frame, level, FLG_NONE);
  announce (self);
}

void
flg_document_set_matches (FlgDocument *self, FlgMatches *matches)
{
  set_selected_node (self, flg_matches_get_widest (matches));
  self->selection.matches = flg_matches_ref (matches);
}

static void
on_stacks_matched (gpointer owner, gpointer input, gpointer matches, const GError *error)
{
  FlgDocument *self = owner;
  const FlgMatchQuery *query = input;

  flg_document_set_matches (self, matches);
  self->selection.origin = query->origin;
  g_signal_emit_by_name (self, "selection-changed");
  flg_document_finish_matching (self);
}

void
flg_document_select_stacks (FlgDocument *self, guint8 *is_wanted, gconstpointer origin)
{
  static const FlgJobKind kind = { flg_match_query_run, on_stacks_matched, flg_match_query_free,
                                   (GDestroyNotify) flg_matches_unref };

  g_return_if_fail (self->shown != NULL && is_wanted != NULL);

  flg_document_start_matching (self, &kind,
                               (FlgMatchQuery){ .stacks = is_wanted, .origin = origin });
  flg_document_notify_flags (self);
}

void
flg_document_reveal_selection (FlgDocument *self)
{
  FlgId node = self->selection.node;

  self->reveals_matches = flg_job_is_running (&self->match_job);
  if (self->reveals_matches)
    return;
  if (self->selection.matches != NULL)
    node = flg_matches_get_widest (self->selection.matches);
  if (node != FLG_NONE)
    g_signal_emit_by_name (self, "reveal", node);
}
