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

typedef struct
{
  const FlgPanel *panel;
  FlgDocument *document;
  GSettings *settings;
} Page;

static void
on_page_shown (AdwBin *bin, const Page *page)
{
  GtkWidget *panel;

  if (adw_bin_get_child (bin) != NULL)
    return;
  panel = page->panel->create (page->document, page->settings);
  flg_pane_catch_up (panel);
  adw_bin_set_child (bin, panel);
}

void
flg_panels_fill (GtkStack *stack, FlgPanelPlace place, FlgDocument *document, GSettings *settings)
{
  for (const FlgPanelEntry *entry = flg_panels; entry->panel != NULL; entry++)
    if (entry->place == place)
      {
        GtkWidget *bin = adw_bin_new ();
        Page *page = g_memdup2 (&(Page){ entry->panel, document, settings }, sizeof (Page));

        g_object_set_data_full (G_OBJECT (bin), "page", page, g_free);
        g_signal_connect (bin, "map", G_CALLBACK (on_page_shown), page);
        gtk_stack_add_titled (stack, bin, entry->panel->name, _ (entry->panel->title));
      }
}

guint
flg_panels_update (GtkStack *stack, const FlgTree *tree)
{
  guint n_tabs = 0;

  for (const FlgPanelEntry *entry = flg_panels; entry->panel != NULL; entry++)
    {
      const FlgPanel *panel = entry->panel;
      GtkWidget *page = gtk_stack_get_child_by_name (stack, panel->name);
      gboolean has_content;

      if (page == NULL)
        continue;
      has_content = panel->has_content == NULL || panel->has_content (tree);
      flg_pane_set_available (page, has_content);
      if (panel->get_title != NULL)
        gtk_stack_page_set_title (gtk_stack_get_page (stack, page), panel->get_title (tree));
      n_tabs += has_content;
    }
  return n_tabs;
}
