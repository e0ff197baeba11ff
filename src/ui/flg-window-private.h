#pragma once

#include "flg-job.h"
#include "flg-minimap.h"
#include "flg-notices.h"
#include "flg-overview.h"
#include "flg-search-bar.h"
#include "flg-window.h"

G_BEGIN_DECLS

/* The line between the graph and the pane at the end of a GtkPaned. */
typedef struct
{
  const char *key;    /* of the pane's size in the settings */
  double usual_share; /* until the user chooses a size, though never under @useful_size */
  int useful_size;
  int graph_size; /* what even a size that the user chose leaves to the graph */

  int size;
  gboolean is_chosen;
  int position, least, most; /* of the paned, as last seen */
} FlgDivider;

struct _FlgWindow
{
  AdwApplicationWindow parent_instance;

  GSettings *settings;
  FlgJob copy_job, editor_job;
  gboolean is_closing; /* once its writes have ended */
  guint inhibit_cookie;
  guint progress_source;
  GtkPopoverMenu *frame_menu;
  AdwToast *file_toast; /* weak */
  GPtrArray *callouts;  /* on the tree that is shown; see flg-callout-group.h */

  FlgDivider sidebar_divider, details_divider;
  gboolean is_narrow, wants_sidebar, wants_details;
  guint details_source;

  /* From the template. */
  FlgDocument *document;
  AdwWindowTitle *title;
  AdwToastOverlay *toasts;
  GtkStack *pages, *panels, *detail_pages;
  AdwStatusPage *loading_page;
  GtkProgressBar *progress_bar;
  FlgNotices *notices;
  FlgSearchBar *search_bar;
  GtkPaned *columns, *rows;
  FlgOverview *overview;
  FlgMinimap *minimap;
  GtkWidget *minimap_band;
  GtkStack *stage; /* shows the graph, or the call tree */
  FlgFlameGraph *graph;
  GtkWidget *profile_buttons, *history_buttons, *sidebar, *panel_tabs, *details;
  GtkWidget *detail_tabs;
  GtkMenuButton *open_menu_button, *main_menu_button;
  GMenuModel *open_menu, *main_menu;
  GtkWidget *saving;
  GtkLabel *saving_label;
};

void flg_window_show_error (FlgWindow *self, const char *message);
void flg_window_show_toast (FlgWindow *self, const char *text);

typedef void FlgActionFunc (GSimpleAction *action, GVariant *parameter, gpointer window);

/* flg-window-actions.c */
void flg_window_init_actions (FlgWindow *self);
void flg_window_clear_actions (FlgWindow *self);

/* flg-window-desktop.c */
FlgActionFunc flg_window_on_preferences, flg_window_on_shortcuts, flg_window_on_help,
    flg_window_on_about;

/* flg-window-export.c */
FlgActionFunc flg_window_on_export, flg_window_on_export_to, flg_window_on_copy_image,
    flg_window_on_copy_table, flg_window_on_launch, flg_window_on_show_in_files;

/* Says that @file has been written, and offers to open it. */
void flg_window_announce_file (FlgWindow *self, GFile *file);

/* flg-window-files.c */
FlgActionFunc flg_window_on_open_recent, flg_window_on_open, flg_window_on_open_file,
    flg_window_on_open_url, flg_window_on_open_example, flg_window_on_compare,
    flg_window_on_compare_with, flg_window_on_save, flg_window_on_save_view;
gboolean flg_window_on_drop (FlgWindow *self, const GValue *value);

/* The open file's name, with @suffix in place of its own. */
char *flg_window_suggest_name (FlgWindow *self, const char *suffix);

/* flg-window-focus.c */
FlgActionFunc flg_window_on_focus_graph, flg_window_on_focus_next, flg_window_on_focus_page;
void flg_window_init_focus (FlgWindow *self);

/* flg-window-graph.c */
void flg_window_init_graph (FlgWindow *self);
gboolean flg_window_shows_call_tree (FlgWindow *self);
void flg_window_show_call_tree (FlgWindow *self, gboolean is_shown);

/* flg-window-layout.c */
FlgActionFunc flg_window_on_details, flg_window_on_close_details;
void flg_window_init_layout (FlgWindow *self);

/* Shows a page of the side panels or of the details, and whichever of those holds it. */
void flg_window_show_page (FlgWindow *self, GtkWidget *page);
void flg_window_save_layout (FlgWindow *self);

/* flg-window-menu.c */
FlgActionFunc flg_window_on_frame_menu, flg_window_on_copy_name;
void flg_window_init_menu (FlgWindow *self);

/* flg-window-source.c */
FlgActionFunc flg_window_on_open_in_editor, flg_window_on_edit_finding;

/* flg-window-state.c */
FlgActionFunc flg_window_on_request_frame, flg_window_on_refresh_state;

G_END_DECLS
