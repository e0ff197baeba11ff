/* The pages beside and under the graph. Each declares itself in its own file, and joins the list in
 * flg-panels.c. */

#pragma once

#include "flg-pane.h"

G_BEGIN_DECLS

typedef struct
{
  const char *name;  /* for actions */
  const char *title; /* to go through _() */
  const char *icon_name;
  GtkWidget *(*create) (FlgDocument *document, GSettings *settings);
  gboolean (*has_content) (const FlgTree *tree); /* or else it has no tab; NULL for always */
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

/* Adds the panels of @place to @stack, and keeps their tabs in step with @document. */
void flg_panels_fill (GtkStack *stack, FlgPanelPlace place, FlgDocument *document,
                      GSettings *settings);

G_END_DECLS
