/* A part of the window that follows the document in its "document" property. */

#pragma once

#include <adwaita.h>
#include <json-glib/json-glib.h>

#include "flg-document.h"

G_BEGIN_DECLS

#define FLG_TYPE_PANE (flg_pane_get_type ())
G_DECLARE_DERIVABLE_TYPE (FlgPane, flg_pane, FLG, PANE, AdwBin)

struct _FlgPaneClass
{
  AdwBinClass parent_class;

  /* Each may be NULL. A new tree is always followed by a new selection. */
  void (*tree_changed) (FlgPane *self, FlgTree *tree);
  void (*selection_changed) (FlgPane *self, const FlgSelection *selection);
  void (*matches_changed) (FlgPane *self, const FlgSelection *selection);
  void (*findings_changed) (FlgPane *self, FlgFindings *findings);
  void (*search_changed) (FlgPane *self);

  /* Adds members to the state that the window tests read, whether it is on screen or not. It must
   * format no label for a pane that shows none. */
  void (*describe_state) (FlgPane *self, JsonObject *state);
};

FlgDocument *flg_pane_get_document (gpointer self);
FlgTree *flg_pane_get_tree (gpointer self);

/* (transfer none): The document's search if it is of @profile, or else NULL. */
FlgSearch *flg_pane_get_search (gpointer self, const FlgProfile *profile);

void flg_pane_reveal_selection (gpointer self);
void flg_pane_add_transform (gpointer self, FlgTransformKind kind, const char *argument);

/* Tells the panes in @widget, which were made after a profile was opened, what they have missed. */
void flg_pane_catch_up (GtkWidget *widget);

/* For any page of a stack: whether its tab is there. */
void flg_pane_set_available (gpointer self, gboolean available);

G_END_DECLS
