#pragma once

#include "flg-calls-page.h"
#include "flg-frame-table.h"
#include "flg-job.h"
#include "flg-notices.h"
#include "flg-overview.h"
#include "flg-search-bar.h"
#include "flg-specialization-panel.h"
#include "flg-triggers-panel.h"
#include "flg-window.h"

G_BEGIN_DECLS

struct _FlgWindow
{
  AdwApplicationWindow parent_instance;

  GSettings *settings;
  FlgJob export_job, copy_job, editor_job, compare_job;
  GFile *awaited_base;
  GFile *base;            /* that the open file was last compared with, or NULL */
  GtkWidget *source_page; /* NULL in a build without GtkSourceView */
  FlgJob save_job;
  struct
  {
    GFileMonitor *monitor;
    guint source;
    FlgJob job;
  } reload;
  guint progress_source;
  char *last_error;
  GtkPopoverMenu *frame_menu;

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
  FlgFlameGraph *graph;
  GtkWidget *profile_buttons, *history_buttons, *sidebar, *details;
  GtkStackPage *specializations_page;
  FlgFrameTable *methods, *specializations;
  FlgCallsPage *calls_page;
  FlgSpecializationPanel *specialization_panel;
  FlgTriggersPanel *triggers;
};

void flg_window_show_error (FlgWindow *self, const char *message);
void flg_window_show_toast (FlgWindow *self, const char *text);

/* flg-window-actions.c */
void flg_window_init_actions (FlgWindow *self);
void flg_window_clear_actions (FlgWindow *self);

/* flg-window-compare.c */
void flg_window_init_compare (FlgWindow *self);

/* flg-window-desktop.c */
void flg_window_init_desktop (FlgWindow *self);

/* flg-window-export.c */
void flg_window_init_export (FlgWindow *self);

/* flg-window-files.c */
void flg_window_init_files (FlgWindow *self);
char *flg_window_dup_file_name (GFile *file);

/* The open file's name, with @suffix in place of its own. */
char *flg_window_suggest_name (FlgWindow *self, const char *suffix);
GFile *flg_window_dup_folder (FlgWindow *self);

/* flg-window-focus.c */
void flg_window_init_focus (FlgWindow *self);

/* flg-window-graph.c */
void flg_window_init_graph (FlgWindow *self);

/* flg-window-layout.c */
void flg_window_init_layout (FlgWindow *self);
void flg_window_save_layout (FlgWindow *self);

/* flg-window-menu.c */
void flg_window_init_menu (FlgWindow *self);

/* flg-window-reload.c */
void flg_window_init_reload (FlgWindow *self);
void flg_window_stop_watching (FlgWindow *self);

/* flg-window-save.c */
void flg_window_init_save (FlgWindow *self);

/* flg-window-source.c */
void flg_window_init_source (FlgWindow *self);

/* flg-window-state.c */
void flg_window_init_state (FlgWindow *self);

/* Adds actions that are enabled only while a profile is open. */
void flg_window_add_profile_actions (FlgWindow *self, const GActionEntry *entries, int n_entries);

G_END_DECLS
