/* The one selection that all panes share. */

#include "flg-document-private.h"
#include "flg-label.h"

static void
set_selection (FlgDocument *self, FlgId frame, FlgLevel level, FlgId node)
{
  g_clear_pointer (&self->selection.matches, flg_matches_unref);
  self->selection = (FlgSelection){ frame, level, node, .line = frame, .line_level = level };
  self->selected_finding = (FlgFindingMark){ 0 };
  if (frame != FLG_NONE && node == FLG_NONE)
    self->selection.matches = flg_matches_new_for_frame (self->shown->tree, frame, level);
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

void
flg_document_carry_selection_over (FlgDocument *self, FlgTree *old_tree)
{
  FlgTree *tree = self->shown->tree;
  FlgSelection old = self->selection;
  FlgLevel level;

  if (old.frame == FLG_NONE || old_tree == NULL)
    set_selected_node (self, FLG_NONE);
  else if (old.node != FLG_NONE)
    set_selected_node (self, flg_tree_find_counterpart (tree, old_tree, old.node));
  else
    {
      level = old.level == old_tree->level ? tree->level : old.level;
      if (old_tree->profile != tree->profile)
        old.frame = find_namesake (tree->profile, old_tree->profile, old.frame, level);
      if (old.frame != FLG_NONE
          && (self->shown->tables[level] == NULL
              || flg_table_find_compared (self->shown->tables[level], old.frame) == FLG_NONE))
        old.frame = FLG_NONE;
      set_selection (self, old.frame, level, FLG_NONE);
    }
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
  g_signal_emit_by_name (self, "selection-changed");
}

void
flg_document_select_row (FlgDocument *self, FlgId frame, FlgLevel level)
{
  g_return_if_fail (flg_document_get_table (self, level) != NULL);

  set_selection (self, frame, level, FLG_NONE);
  g_signal_emit_by_name (self, "selection-changed");
}

void
flg_document_set_matches (FlgDocument *self, FlgMatches *matches)
{
  set_selected_node (self, flg_matches_get_widest (matches));
  self->selection.matches = flg_matches_ref (matches);
}

void
flg_document_select_matches (FlgDocument *self, FlgMatches *matches)
{
  flg_document_set_matches (self, matches);
  g_signal_emit_by_name (self, "selection-changed");
}

void
flg_document_reveal_selection (FlgDocument *self)
{
  FlgId node = self->selection.node;

  if (self->selection.matches != NULL)
    node = flg_matches_get_widest (self->selection.matches);
  if (node != FLG_NONE)
    g_signal_emit_by_name (self, "reveal", node);
}
