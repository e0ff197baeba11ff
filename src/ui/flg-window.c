#include "config.h"

#include <glib/gi18n.h>

#include "flg-caption.h"
#include "flg-chips.h"
#include "flg-details.h"
#include "flg-recent-list.h"
#include "flg-scatter-panel.h"
#include "flg-suggestion-bar.h"
#include "flg-toolbar.h"
#include "flg-weight.h"
#include "flg-window-private.h"

/* Also how long a load may take before the loading page shows, so that a quick one never flashes.
 */
#define PROGRESS_INTERVAL_MS 100

G_DEFINE_FINAL_TYPE (FlgWindow, flg_window, ADW_TYPE_APPLICATION_WINDOW)

void
flg_window_show_error (FlgWindow *self, const char *message)
{
  g_free (self->last_error);
  self->last_error = g_strdup (message);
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

static void
on_loading_changed (FlgWindow *self)
{
  GFile *file = flg_document_get_loading_file (self->document);

  g_clear_handle_id (&self->progress_source, g_source_remove);
  if (file != NULL)
    {
      g_autofree char *name = flg_window_dup_file_name (file);
      g_autofree char *markup = g_markup_escape_text (name, -1);

      adw_status_page_set_description (self->loading_page, markup);
      gtk_progress_bar_set_fraction (self->progress_bar, 0);
      self->progress_source = g_timeout_add (PROGRESS_INTERVAL_MS, show_progress, self);
      if (flg_document_get_tree (self->document) == NULL)
        gtk_stack_set_visible_child_name (self->pages, "loading");
    }
  else if (flg_document_get_tree (self->document) != NULL)
    {
      gtk_stack_set_visible_child_name (self->pages, "profile");
      gtk_widget_grab_focus (GTK_WIDGET (self->graph));
    }
  else
    gtk_stack_set_visible_child_name (self->pages, "empty");
}

static void
on_tree_changed (FlgWindow *self)
{
  FlgTree *tree = flg_document_get_tree (self->document);
  g_autofree char *name = flg_window_dup_file_name (flg_document_get_file (self->document));
  g_autofree char *total = flg_caption_describe_total (tree);
  g_autofree char *count = flg_weight_format_count (tree->n_nodes);
  /* Translators: as in "32.5 s of inference, 31,680 frames". */
  g_autofree char *summary =
      g_strdup_printf (ngettext ("%s, %s frame", "%s, %s frames", tree->n_nodes), total, count);

  gtk_window_set_title (GTK_WINDOW (self), name);
  adw_window_title_set_title (self->title, name);
  adw_window_title_set_subtitle (self->title, summary);
  gtk_widget_set_visible (self->profile_buttons, TRUE);
  gtk_widget_set_visible (self->history_buttons, TRUE);
  flg_pane_set_available (gtk_stack_page_get_child (self->specializations_page),
                          tree->profile->has_signatures);
}

void
flg_window_open (FlgWindow *self, GFile *file, const FlgView *view)
{
  flg_window_show_error (self, NULL);
  flg_document_load (self->document, file, view);
}

gboolean
flg_window_has_file (FlgWindow *self, GFile *file)
{
  GFile *own = flg_document_get_loading_file (self->document);

  if (own == NULL)
    own = flg_document_get_file (self->document);
  return own != NULL && g_file_is_native (file) && g_file_equal (own, file);
}

gboolean
flg_window_is_empty (FlgWindow *self)
{
  return flg_document_get_tree (self->document) == NULL
         && flg_document_get_loading_file (self->document) == NULL;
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
  flg_job_cancel (&self->editor_job);
  flg_job_cancel (&self->export_job);
  flg_job_cancel (&self->copy_job);
  flg_job_cancel (&self->save_job);
  flg_window_stop_watching (self);
  flg_job_cancel (&self->compare_job);
  g_clear_object (&self->awaited_base);
  g_clear_object (&self->base);
  g_clear_handle_id (&self->progress_source, g_source_remove);
  g_clear_pointer (&self->last_error, g_free);

  G_OBJECT_CLASS (flg_window_parent_class)->dispose (object);

  g_clear_object (&self->settings);
}

static void
flg_window_class_init (FlgWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = flg_window_dispose;
  widget_class->unmap = flg_window_unmap;

  g_type_ensure (FLG_TYPE_CALLS_PAGE);
  g_type_ensure (FLG_TYPE_CHIPS);
  g_type_ensure (FLG_TYPE_DETAILS);
  g_type_ensure (FLG_TYPE_DOCUMENT);
  g_type_ensure (FLG_TYPE_FLAME_GRAPH);
  g_type_ensure (FLG_TYPE_FRAME_TABLE);
  g_type_ensure (FLG_TYPE_NOTICES);
  g_type_ensure (FLG_TYPE_SUGGESTION_BAR);
  g_type_ensure (FLG_TYPE_OVERVIEW);
  g_type_ensure (FLG_TYPE_RECENT_LIST);
  g_type_ensure (FLG_TYPE_SCATTER_PANEL);
  g_type_ensure (FLG_TYPE_SEARCH_BAR);
  g_type_ensure (FLG_TYPE_SPECIALIZATION_PANEL);
  g_type_ensure (FLG_TYPE_TOOLBAR);
  g_type_ensure (FLG_TYPE_TRIGGERS_PANEL);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/flameglass/Flameglass/flg-window.ui");
  gtk_widget_class_bind_template_child (widget_class, FlgWindow, calls_page);
  gtk_widget_class_bind_template_child (widget_class, FlgWindow, columns);
  gtk_widget_class_bind_template_child (widget_class, FlgWindow, detail_pages);
  gtk_widget_class_bind_template_child (widget_class, FlgWindow, details);
  gtk_widget_class_bind_template_child (widget_class, FlgWindow, document);
  gtk_widget_class_bind_template_child (widget_class, FlgWindow, graph);
  gtk_widget_class_bind_template_child (widget_class, FlgWindow, history_buttons);
  gtk_widget_class_bind_template_child (widget_class, FlgWindow, loading_page);
  gtk_widget_class_bind_template_child (widget_class, FlgWindow, methods);
  gtk_widget_class_bind_template_child (widget_class, FlgWindow, notices);
  gtk_widget_class_bind_template_child (widget_class, FlgWindow, overview);
  gtk_widget_class_bind_template_child (widget_class, FlgWindow, pages);
  gtk_widget_class_bind_template_child (widget_class, FlgWindow, panels);
  gtk_widget_class_bind_template_child (widget_class, FlgWindow, profile_buttons);
  gtk_widget_class_bind_template_child (widget_class, FlgWindow, progress_bar);
  gtk_widget_class_bind_template_child (widget_class, FlgWindow, rows);
  gtk_widget_class_bind_template_child (widget_class, FlgWindow, search_bar);
  gtk_widget_class_bind_template_child (widget_class, FlgWindow, sidebar);
  gtk_widget_class_bind_template_child (widget_class, FlgWindow, specialization_panel);
  gtk_widget_class_bind_template_child (widget_class, FlgWindow, specializations);
  gtk_widget_class_bind_template_child (widget_class, FlgWindow, specializations_page);
  gtk_widget_class_bind_template_child (widget_class, FlgWindow, title);
  gtk_widget_class_bind_template_child (widget_class, FlgWindow, toasts);
  gtk_widget_class_bind_template_child (widget_class, FlgWindow, triggers);
  gtk_widget_class_bind_template_callback (widget_class, flg_window_show_error);
  gtk_widget_class_bind_template_callback (widget_class, on_loading_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_tree_changed);
}

static void
flg_window_init (FlgWindow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

FlgWindow *
flg_window_new (GtkApplication *application, GSettings *settings)
{
  FlgWindow *self = g_object_new (FLG_TYPE_WINDOW, "application", application, "default-width",
                                  g_settings_get_int (settings, "window-width"), "default-height",
                                  g_settings_get_int (settings, "window-height"), "maximized",
                                  g_settings_get_boolean (settings, "window-maximized"), NULL);

  self->settings = g_object_ref (settings);
  flg_window_init_actions (self);
  flg_window_init_compare (self);
  flg_window_init_desktop (self);
  flg_window_init_export (self);
  flg_window_init_files (self);
  flg_window_init_focus (self);
  flg_window_init_graph (self);
  flg_window_init_source (self);
  flg_window_init_layout (self);
  flg_window_init_menu (self);
  flg_window_init_reload (self);
  flg_window_init_save (self);
  flg_window_init_state (self);
  return self;
}
