#include "config.h"

#include "flg-panels.h"

#include <glib/gi18n.h>

extern const FlgPanel flg_panel_methods;
extern const FlgPanel flg_panel_findings;
extern const FlgPanel flg_panel_specializations;
extern const FlgPanel flg_panel_triggers;
extern const FlgPanel flg_panel_invalidations;
extern const FlgPanel flg_panel_scatter;
extern const FlgPanel flg_panel_frame;
extern const FlgPanel flg_panel_calls;
extern const FlgPanel flg_panel_source;

/* The first of each place always has content, as it stands in for one that has none. */
const FlgPanelEntry flg_panels[] = {
  { .panel = &flg_panel_methods, .place = FLG_PANEL_BESIDE_GRAPH, .key = "<Alt>1" },
  { .panel = &flg_panel_findings, .place = FLG_PANEL_BESIDE_GRAPH, .key = "<Alt>9" },
  { .panel = &flg_panel_specializations, .place = FLG_PANEL_BESIDE_GRAPH, .key = "<Alt>2" },
  { .panel = &flg_panel_triggers, .place = FLG_PANEL_BESIDE_GRAPH, .key = "<Alt>3" },
  { .panel = &flg_panel_invalidations, .place = FLG_PANEL_BESIDE_GRAPH, .key = "<Alt>8" },
  { .panel = &flg_panel_scatter, .place = FLG_PANEL_BESIDE_GRAPH, .key = "<Alt>4" },
  { .panel = &flg_panel_frame, .place = FLG_PANEL_UNDER_GRAPH, .key = "<Alt>5" },
  { .panel = &flg_panel_calls, .place = FLG_PANEL_UNDER_GRAPH, .key = "<Alt>6" },
#if HAVE_GTKSOURCEVIEW
  { .panel = &flg_panel_source, .place = FLG_PANEL_UNDER_GRAPH, .key = "<Alt>7" },
#endif
  { NULL },
};

static void
update_tabs (GtkStack *stack, FlgDocument *document)
{
  for (const FlgPanelEntry *entry = flg_panels; entry->panel != NULL; entry++)
    {
      GtkWidget *page = gtk_stack_get_child_by_name (stack, entry->panel->name);

      if (page != NULL && entry->panel->has_content != NULL)
        flg_pane_set_available (page, entry->panel->has_content (flg_document_get_tree (document)));
    }
}

void
flg_panels_fill (GtkStack *stack, FlgPanelPlace place, FlgDocument *document, GSettings *settings)
{
  for (const FlgPanelEntry *entry = flg_panels; entry->panel != NULL; entry++)
    if (entry->place == place)
      gtk_stack_add_titled (stack, entry->panel->create (document, settings), entry->panel->name,
                            _ (entry->panel->title));
  g_signal_connect_object (document, "tree-changed", G_CALLBACK (update_tabs), stack,
                           G_CONNECT_SWAPPED);
}
