#include "config.h"

#include <glib/gi18n.h>

#include "flg-callout-group.h"
#include "flg-caption.h"
#include "flg-comparison-bar.h"
#include "flg-finding-bar.h"
#include "flg-menu.h"
#include "flg-panels.h"
#include "flg-phase-bar.h"
#include "flg-recent-list.h"
#include "flg-style.h"
#include "flg-suggestion-bar.h"
#include "flg-toolbar.h"
#include "flg-wait-text.h"
#include "flg-weight.h"
#include "flg-window-private.h"

/* Also how long a load may take before the loading page shows, so that a quick one never flashes.
 */
#define PROGRESS_INTERVAL_MS 100

G_DEFINE_FINAL_TYPE (FlgWindow, flg_window, ADW_TYPE_APPLICATION_WINDOW)

enum
{
  PROP_SETTINGS = 1,
};

void
flg_window_show_error (FlgWindow *self, const char *message)
{
  flg_notices_show_error (self->notices, message);
}

void
flg_window_show_toast (FlgWindow *self, const char *text)
{
  g_autofree char *markup = g_markup_escape_text (text, -1);

  adw_toast_overlay_add_toast (self->toasts, adw_toast_new (markup));
}

static gboolean
show_progress (gpointer data)
{
  FlgWindow *self = data;
  double progress = flg_document_get_progress (self->document);

  gtk_stack_set_visible_child_name (self->pages, "loading");
  if (progress < 0)
    gtk_progress_bar_pulse (self->progress_bar);
  else
    gtk_progress_bar_set_fraction (self->progress_bar, progress);
  return G_SOURCE_CONTINUE;
}

/* A window that opens with a file never needs it. */
static void
show_start_page (FlgWindow *self)
{
  if (gtk_stack_get_child_by_name (self->pages, "empty") == NULL)
    {
      g_autoptr (GtkBuilder) builder = NULL;

      flg_style_ensure_app_icon ();
      g_type_ensure (FLG_TYPE_RECENT_LIST);
      builder = gtk_builder_new_from_resource ("/org/flameglass/Flameglass/flg-start-page.ui");
      gtk_stack_add_named (self->pages, GTK_WIDGET (gtk_builder_get_object (builder, "start_page")),
                           "empty");
    }
  gtk_stack_set_visible_child_name (self->pages, "empty");
}

static void
on_loading_changed (FlgWindow *self)
{
  GFile *file = flg_document_get_loading_file (self->document);

  g_clear_handle_id (&self->progress_source, g_source_remove);
  if (file != NULL)
    {
      g_autofree char *name = flg_file_dup_name (file);
      g_autofree char *markup = g_markup_escape_text (name, -1);

      adw_status_page_set_description (self->loading_page, markup);
      gtk_progress_bar_set_fraction (self->progress_bar, 0);
      self->progress_source = g_timeout_add (PROGRESS_INTERVAL_MS, show_progress, self);
    }
  else if (flg_document_get_tree (self->document) != NULL)
    {
      gtk_stack_set_visible_child_name (self->pages, "profile");
      gtk_widget_grab_focus (GTK_WIDGET (self->graph));
    }
  else
    show_start_page (self);
}

static char *
summarize (const FlgTree *tree)
{
  g_autofree char *total = flg_caption_describe_total (tree);
  g_autofree char *count = flg_weight_format_count (tree->n_nodes);
  g_autofree char *wall = NULL;

  if (!flg_profile_has_phases (tree->profile))
    /* Translators: as in "32.5 s of inference, 31,680 frames". */
    return g_strdup_printf (ngettext ("%s, %s frame", "%s, %s frames", tree->n_nodes), total,
                            count);

  wall = flg_weight_format (&flg_wait_metric, tree->profile->wait->counters[FLG_COUNTER_WALL]);
  /* Translators: as in "7.37 s wait · 1.75 s of inference". */
  return g_strdup_printf (_ ("%s wait · %s"), wall, total);
}

static void
on_tree_changed (FlgWindow *self)
{
  const FlgTree *tree = flg_document_get_tree (self->document);
  g_autofree char *name = flg_file_dup_name (flg_document_get_file (self->document));
  g_autofree char *summary = summarize (tree);

  g_clear_pointer (&self->callouts, g_ptr_array_unref);
  self->callouts = flg_callout_entries_new ();
  gtk_window_set_title (GTK_WINDOW (self), name);
  adw_window_title_set_title (self->title, name);
  adw_window_title_set_subtitle (self->title, summary);
  flg_panels_update (self->detail_pages, tree);
  gtk_widget_set_visible (self->panel_tabs, flg_panels_update (self->panels, tree) > 1);
  gtk_widget_set_visible (self->profile_buttons, TRUE);
}

static void
on_file_changed (FlgWindow *self)
{
  flg_recent_list_note (flg_document_get_file (self->document));
}

/* Whoever saves again has seen why the last attempt failed. */
static void
on_write_queued (FlgWindow *self)
{
  flg_notices_clear_write_errors (self->notices);
}

static void
on_written (FlgWindow *self, GFile *file, const GError *error)
{
  if (error != NULL)
    {
      /* The window stays open, so that the profile can still be saved elsewhere. */
      flg_notices_add_write_error (self->notices, error->message);
      if (self->is_closing)
        gtk_window_present (GTK_WINDOW (self));
      self->is_closing = FALSE;
      return;
    }

  flg_window_announce_file (self, file);
}

static void
on_writing_changed (FlgWindow *self)
{
  GtkApplication *application = gtk_window_get_application (GTK_WINDOW (self));
  GFile *file = flg_document_get_writing_file (self->document);

  gtk_widget_set_visible (self->saving, file != NULL);
  if (file != NULL)
    {
      g_autofree char *name = flg_file_dup_name (file);
      g_autofree char *text = g_strdup_printf (
          self->is_closing ? _ ("Closing once “%s” is saved…") : _ ("Saving “%s”…"), name);

      gtk_label_set_text (self->saving_label, text);
      if (self->inhibit_cookie == 0)
        self->inhibit_cookie = gtk_application_inhibit (application, GTK_WINDOW (self),
                                                        GTK_APPLICATION_INHIBIT_LOGOUT, text);
      return;
    }

  if (self->inhibit_cookie != 0)
    gtk_application_uninhibit (application, self->inhibit_cookie);
  self->inhibit_cookie = 0;
  if (self->is_closing)
    gtk_window_destroy (GTK_WINDOW (self));
}

void
flg_window_close_when_written (FlgWindow *self)
{
  self->is_closing = TRUE;
  on_writing_changed (self);
}

static gboolean
flg_window_close_request (GtkWindow *window)
{
  if (flg_document_get_writing_file (FLG_WINDOW (window)->document) == NULL)
    return GTK_WINDOW_CLASS (flg_window_parent_class)->close_request (window);
  flg_window_close_when_written (FLG_WINDOW (window));
  return GDK_EVENT_STOP;
}

void
flg_window_open (FlgWindow *self, GFile *file, GFile *base, const FlgView *view)
{
  self->is_closing = FALSE;
  flg_window_show_error (self, NULL);
  flg_document_load (self->document, file, base, view);
}

gboolean
flg_window_has_file (FlgWindow *self, GFile *file)
{
  GFile *own = flg_document_get_loading_file (self->document);

  if (own == NULL)
    own = flg_document_get_file (self->document);
  return own != NULL && !self->is_closing && g_file_is_native (file) && g_file_equal (own, file);
}

gboolean
flg_window_is_empty (FlgWindow *self)
{
  return flg_document_get_tree (self->document) == NULL
         && flg_document_get_loading_file (self->document) == NULL;
}

static void
flg_window_realize (GtkWidget *widget)
{
  if (flg_window_is_empty (FLG_WINDOW (widget)))
    show_start_page (FLG_WINDOW (widget));
  GTK_WIDGET_CLASS (flg_window_parent_class)->realize (widget);
}

static void
flg_window_unmap (GtkWidget *widget)
{
  flg_window_save_layout (FLG_WINDOW (widget));
  GTK_WIDGET_CLASS (flg_window_parent_class)->unmap (widget);
}

static void
flg_window_dispose (GObject *object)
{
  FlgWindow *self = FLG_WINDOW (object);

  if (self->document != NULL)
    {
      flg_window_clear_actions (self);
      gtk_widget_unparent (GTK_WIDGET (self->frame_menu));
      g_object_run_dispose (G_OBJECT (self->document));
      gtk_widget_dispose_template (GTK_WIDGET (self), FLG_TYPE_WINDOW);
    }
  g_clear_handle_id (&self->details_source, g_source_remove);
  flg_job_cancel (&self->editor_job);
  flg_job_cancel (&self->copy_job);
  g_clear_weak_pointer (&self->file_toast);
  g_clear_pointer (&self->callouts, g_ptr_array_unref);
  g_clear_handle_id (&self->progress_source, g_source_remove);

  G_OBJECT_CLASS (flg_window_parent_class)->dispose (object);

  g_clear_object (&self->settings);
}

static void
flg_window_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  FLG_WINDOW (object)->settings = g_value_dup_object (value);
}

static void
flg_window_constructed (GObject *object)
{
  FlgWindow *self = FLG_WINDOW (object);
  GtkDropTarget *target = gtk_drop_target_new (GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);

  G_OBJECT_CLASS (flg_window_parent_class)->constructed (object);

  g_settings_bind (self->settings, "reload-on-change", self->document, "auto-reload",
                   G_SETTINGS_BIND_GET);
  flg_document_keep_corrections (self->document, self->settings);
  g_signal_connect_swapped (target, "drop", G_CALLBACK (flg_window_on_drop), self);
  gtk_widget_add_controller (GTK_WIDGET (self->toasts), GTK_EVENT_CONTROLLER (target));

  flg_menu_defer (self->open_menu_button, self->open_menu);
  flg_menu_defer (self->main_menu_button, self->main_menu);
  flg_panels_fill (self->panels, FLG_PANEL_BESIDE_GRAPH, self->document, self->settings);
  flg_panels_fill (self->detail_pages, FLG_PANEL_UNDER_GRAPH, self->document, self->settings);
  flg_window_init_actions (self);
  flg_window_init_focus (self);
  flg_window_init_graph (self);
  flg_window_init_layout (self);
  flg_window_init_menu (self);
}

static void
flg_window_class_init (FlgWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->constructed = flg_window_constructed;
  G_OBJECT_CLASS (klass)->dispose = flg_window_dispose;
  G_OBJECT_CLASS (klass)->set_property = flg_window_set_property;
  widget_class->realize = flg_window_realize;
  widget_class->unmap = flg_window_unmap;
  GTK_WINDOW_CLASS (klass)->close_request = flg_window_close_request;

  g_object_class_install_property (
      G_OBJECT_CLASS (klass), PROP_SETTINGS,
      g_param_spec_object ("settings", NULL, NULL, G_TYPE_SETTINGS,
                           G_PARAM_WRITABLE | G_PARAM_CONSTRUCT_ONLY | G_PARAM_STATIC_STRINGS));

  g_type_ensure (FLG_TYPE_COMPARISON_BAR);
  g_type_ensure (FLG_TYPE_DOCUMENT);
  g_type_ensure (FLG_TYPE_FINDING_BAR);
  g_type_ensure (FLG_TYPE_FLAME_GRAPH);
  g_type_ensure (FLG_TYPE_NOTICES);
  g_type_ensure (FLG_TYPE_SUGGESTION_BAR);
  g_type_ensure (FLG_TYPE_MINIMAP);
  g_type_ensure (FLG_TYPE_OVERVIEW);
  g_type_ensure (FLG_TYPE_PHASE_BAR);
  g_type_ensure (FLG_TYPE_SEARCH_BAR);
  g_type_ensure (FLG_TYPE_TOOLBAR);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/flameglass/Flameglass/flg-window.ui");
  gtk_widget_class_bind_template_child (widget_class, FlgWindow, columns);
  gtk_widget_class_bind_template_child (widget_class, FlgWindow, detail_pages);
  gtk_widget_class_bind_template_child (widget_class, FlgWindow, detail_tabs);
  gtk_widget_class_bind_template_child (widget_class, FlgWindow, details);
  gtk_widget_class_bind_template_child (widget_class, FlgWindow, document);
  gtk_widget_class_bind_template_child (widget_class, FlgWindow, graph);
  gtk_widget_class_bind_template_child (widget_class, FlgWindow, history_buttons);
  gtk_widget_class_bind_template_child (widget_class, FlgWindow, loading_page);
  gtk_widget_class_bind_template_child (widget_class, FlgWindow, main_menu);
  gtk_widget_class_bind_template_child (widget_class, FlgWindow, main_menu_button);
  gtk_widget_class_bind_template_child (widget_class, FlgWindow, notices);
  gtk_widget_class_bind_template_child (widget_class, FlgWindow, open_menu);
  gtk_widget_class_bind_template_child (widget_class, FlgWindow, open_menu_button);
  gtk_widget_class_bind_template_child (widget_class, FlgWindow, minimap);
  gtk_widget_class_bind_template_child (widget_class, FlgWindow, minimap_band);
  gtk_widget_class_bind_template_child (widget_class, FlgWindow, overview);
  gtk_widget_class_bind_template_child (widget_class, FlgWindow, pages);
  gtk_widget_class_bind_template_child (widget_class, FlgWindow, panel_tabs);
  gtk_widget_class_bind_template_child (widget_class, FlgWindow, panels);
  gtk_widget_class_bind_template_child (widget_class, FlgWindow, profile_buttons);
  gtk_widget_class_bind_template_child (widget_class, FlgWindow, progress_bar);
  gtk_widget_class_bind_template_child (widget_class, FlgWindow, rows);
  gtk_widget_class_bind_template_child (widget_class, FlgWindow, saving);
  gtk_widget_class_bind_template_child (widget_class, FlgWindow, saving_label);
  gtk_widget_class_bind_template_child (widget_class, FlgWindow, search_bar);
  gtk_widget_class_bind_template_child (widget_class, FlgWindow, sidebar);
  gtk_widget_class_bind_template_child (widget_class, FlgWindow, stage);
  gtk_widget_class_bind_template_child (widget_class, FlgWindow, title);
  gtk_widget_class_bind_template_child (widget_class, FlgWindow, toasts);
  gtk_widget_class_bind_template_callback (widget_class, flg_window_show_error);
  gtk_widget_class_bind_template_callback (widget_class, on_loading_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_file_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_tree_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_write_queued);
  gtk_widget_class_bind_template_callback (widget_class, on_writing_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_written);
}

static void
flg_window_init (FlgWindow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

FlgWindow *
flg_window_new (GtkApplication *application, GSettings *settings)
{
  return g_object_new (FLG_TYPE_WINDOW, "application", application, "settings", settings,
                       "default-width", g_settings_get_int (settings, "window-width"),
                       "default-height", g_settings_get_int (settings, "window-height"),
                       "maximized", g_settings_get_boolean (settings, "window-maximized"), NULL);
}
