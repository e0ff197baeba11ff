/* The pages beside and under the graph. Each declares itself in its own file, and joins the list in
 * flg-panels.c. */

#pragma once

#include "flg-pane.h"

G_BEGIN_DECLS

typedef struct
{
  const char *name;  /* for actions */
  const char *title; /* still to be translated */
  const char *icon_name;
  GtkWidget *(*create) (FlgDocument *document, GSettings *settings);
  gboolean (*has_content) (const FlgTree *tree);  /* or else it has no tab; NULL for always */
  const char *(*get_title) (const FlgTree *tree); /* (nullable): for a title that depends on it */
} FlgPanel;

typedef enum
{
  FLG_PANEL_BESIDE_GRAPH,
  FLG_PANEL_UNDER_GRAPH,
} FlgPanelPlace;

typedef struct
{
  const FlgPanel *panel;
  FlgPanelPlace place;
  const char *key; /* (nullable): the accelerator that goes to it */
} FlgPanelEntry;

/* In the order of their tabs. It ends at one without a panel. */
extern const FlgPanelEntry flg_panels[];

/* Adds a page to @stack for each panel of @place. A panel is made when its page is first shown. */
void flg_panels_fill (GtkStack *stack, FlgPanelPlace place, FlgDocument *document,
                      GSettings *settings);

/* Leaves a tab to those that have something to show for @tree, and returns how many they are. */
guint flg_panels_update (GtkStack *stack, const FlgTree *tree);

G_END_DECLS
