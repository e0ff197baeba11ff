#include "config.h"

#include "flg-export-dialog.h"

#include <glib/gi18n.h>

#include "flg-caption.h"
#include "flg-compat.h"
#include "flg-export-preview.h"
#include "flg-run-vs-inference.h"
#include "flg-settings.h"

/* The dialog leaves this much of its parent in view, up to a size that shows a blog column whole.
 */
#define PARENT_MARGIN 40
#define MAX_WIDTH 1140
#define MAX_HEIGHT 680

struct _FlgExportDialog
{
  AdwWindow parent_instance;

  AdwToastOverlay *toasts;
  FlgExportPreview *preview;
  GtkWidget *save_button;
  GtkDropDown *picture, *part, *labels, *sort, *size, *theme, *format;
  GtkSpinButton *width, *scale, *rows;
  GtkEditable *heading, *match;
  GtkCheckButton *close_gaps, *transparent, *legend, *axis;
  GtkWidget *graph_checks;

  GSettings *settings;
  FlgExport *screen;                               /* NULL until the controls are filled in */
  FlgImagePicture pictures[FLG_IMAGE_SCATTER + 1]; /* the choices of @picture */
  gboolean has_gaps;
  FlgDocument *document;
  GFile *output; /* while it is being written */
  FlgJob copy_job;
};

G_DEFINE_FINAL_TYPE (FlgExportDialog, flg_export_dialog, ADW_TYPE_WINDOW)

static const char *const size_names[] = { "blog", "slide", "custom", NULL };
static const char *const theme_names[] = { "light", "dark", NULL };

static void
replace_text (char **field, const char *text, const char *usual)
{
  g_free (*field);
  *field = g_str_equal (text, usual) ? NULL : g_strdup (text);
}

static FlgExport *
gather (FlgExportDialog *self)
{
  FlgExport *export = flg_export_copy (self->screen);
  FlgImageOptions *options = export->options;

  options->picture = self->pictures[gtk_drop_down_get_selected (self->picture)];
  options->labels = gtk_drop_down_get_selected (self->labels);
  options->sort = gtk_drop_down_get_selected (self->sort);
  options->rows = gtk_spin_button_get_value_as_int (self->rows);
  replace_text (&options->title, gtk_editable_get_text (self->heading), export->input_name);
  replace_text (&options->match, gtk_editable_get_text (self->match), "");
  flg_export_configure (export, self->settings, gtk_drop_down_get_selected (self->part),
                        gtk_check_button_get_active (self->close_gaps));
  return export;
}

static void
on_changed (FlgExportDialog *self)
{
  FlgExport *export;
  FlgImagePicture picture;

  if (self->screen == NULL)
    return;

  export = gather (self);
  picture = export->options->picture;
  gtk_widget_set_visible (GTK_WIDGET (self->part), picture == FLG_IMAGE_GRAPH);
  gtk_widget_set_visible (GTK_WIDGET (self->labels), picture == FLG_IMAGE_GRAPH);
  gtk_widget_set_visible (self->graph_checks, picture == FLG_IMAGE_GRAPH);
  gtk_widget_set_visible (GTK_WIDGET (self->close_gaps),
                          self->has_gaps && export->options->zoom == NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->sort), picture == FLG_IMAGE_TABLE);
  gtk_widget_set_visible (GTK_WIDGET (self->rows), picture == FLG_IMAGE_TABLE);
  gtk_widget_set_visible (GTK_WIDGET (self->match), picture == FLG_IMAGE_HISTOGRAM);
  gtk_widget_set_visible (GTK_WIDGET (self->width),
                          g_strcmp0 (size_names[gtk_drop_down_get_selected (self->size)], "custom")
                              == 0);
  flg_export_preview_show (self->preview, export);
}

static void
show_outcome (gpointer owner, const char *message, const GError *error)
{
  g_autofree char *markup = g_markup_escape_text (error != NULL ? error->message : message, -1);
  AdwToast *toast = adw_toast_new (markup);

  if (error != NULL)
    {
      adw_toast_set_priority (toast, ADW_TOAST_PRIORITY_HIGH);
      adw_toast_set_timeout (toast, 0);
    }
  adw_toast_overlay_add_toast (FLG_EXPORT_DIALOG (owner)->toasts, toast);
}

static void
set_output (FlgExportDialog *self, GFile *file)
{
  g_set_object (&self->output, file);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "export.save", file == NULL);
  gtk_button_set_label (GTK_BUTTON (self->save_button),
                        file != NULL ? _ ("Saving…") : _ ("_Save…"));
}

/* After a failure the dialog stays, so that its choices can go to another file. */
static void
on_written (FlgExportDialog *self, GFile *file, const GError *error)
{
  if (file != self->output)
    return;
  set_output (self, NULL);
  if (error != NULL)
    show_outcome (self, NULL, error);
  else
    gtk_window_destroy (GTK_WINDOW (self));
}

static void
save_to (GtkWindow *window, GFile *file)
{
  FlgExportDialog *self = FLG_EXPORT_DIALOG (window);

  set_output (self, file);
  flg_export_save (gather (self), self->document, file);
}

static void
on_save (GtkWidget *widget, const char *name, GVariant *parameter)
{
  g_autoptr (FlgExport) export = gather (FLG_EXPORT_DIALOG (widget));
  g_autoptr (GFile) folder =
      g_file_is_native (export->input) ? g_file_get_parent (export->input) : NULL;
  g_autofree char *file_name = flg_export_suggest_name (export);

  flg_compat_choose_file (GTK_WINDOW (widget), _ ("Save Image"), folder, file_name, save_to);
}

static const struct
{
  const char *name;
  FlgExportAction action;
  guint key;
} copies[] = {
  { "export.copy-image", FLG_EXPORT_COPY_IMAGE, GDK_KEY_c },
  { "export.copy-table", FLG_EXPORT_COPY_TABLE, GDK_KEY_m },
  { "export.copy-description", FLG_EXPORT_COPY_DESCRIPTION, GDK_KEY_t },
  { "export.copy-command", FLG_EXPORT_COPY_COMMAND, GDK_KEY_l },
};

static void
on_copy (GtkWidget *widget, const char *name, GVariant *parameter)
{
  FlgExportDialog *self = FLG_EXPORT_DIALOG (widget);

  for (guint i = 0; i < G_N_ELEMENTS (copies); i++)
    if (g_str_equal (name, copies[i].name))
      flg_export_start (gather (self), copies[i].action, &self->copy_job, widget, show_outcome);
}

/* Fills the drop-down, and returns the names of its choices. */
static const char *const *
list_formats (FlgExportDialog *self)
{
  static GStrv names;
  g_autoptr (GtkStringList) titles = gtk_string_list_new (NULL);

  if (names == NULL)
    names = flg_exporter_list_names (FLG_EXPORTER_PICTURE);
  for (guint i = 0; names[i] != NULL; i++)
    gtk_string_list_append (titles,
                            _ (flg_exporter_find_by_name (names[i], FLG_EXPORTER_PICTURE)->title));
  gtk_drop_down_set_model (self->format, G_LIST_MODEL (titles));
  return (const char *const *) names;
}

static void
list_pictures (FlgExportDialog *self, const FlgTree *tree)
{
  const char *const titles[] = {
    [FLG_IMAGE_GRAPH] = _ ("Flame Graph"),
    [FLG_IMAGE_TABLE] = _ ("Top Methods"),
    [FLG_IMAGE_HISTOGRAM] = _ ("Histogram"),
    [FLG_IMAGE_SCATTER] = _ ("Scatter Plot"),
  };
  const gboolean applies[] = {
    [FLG_IMAGE_GRAPH] = TRUE,
    [FLG_IMAGE_TABLE] = TRUE,
    [FLG_IMAGE_HISTOGRAM] = tree->profile->has_signatures && tree->metric->kind != FLG_METRIC_LOAD
                            && !(tree->profile->traits & FLG_TRAIT_UNTIMED_SIGNATURES),
    [FLG_IMAGE_SCATTER] = flg_run_vs_inference_is_known (tree->profile),
  };
  g_autoptr (GtkStringList) choices = gtk_string_list_new (NULL);
  guint n_choices = 0;

  for (FlgImagePicture picture = 0; picture < G_N_ELEMENTS (titles); picture++)
    if (applies[picture])
      {
        self->pictures[n_choices++] = picture;
        gtk_string_list_append (choices, titles[picture]);
      }
  gtk_drop_down_set_model (self->picture, G_LIST_MODEL (choices));
}

static void
bind_settings (FlgExportDialog *self, GSettings *settings)
{
  self->settings = g_object_ref (settings);
  flg_settings_bind_choice (settings, "export-size", self->size, size_names);
  flg_settings_bind_choice (settings, "export-theme", self->theme, theme_names);
  flg_settings_bind_choice (settings, "export-format", self->format, list_formats (self));
  g_settings_bind (settings, "export-width", self->width, "value", G_SETTINGS_BIND_DEFAULT);
  g_settings_bind (settings, "export-scale", self->scale, "value", G_SETTINGS_BIND_DEFAULT);
  g_settings_bind (settings, "export-legend", self->legend, "active", G_SETTINGS_BIND_DEFAULT);
  g_settings_bind (settings, "export-axis", self->axis, "active", G_SETTINGS_BIND_DEFAULT);
  g_settings_bind (settings, "export-transparent", self->transparent, "active",
                   G_SETTINGS_BIND_DEFAULT);
  g_signal_connect_object (settings, "changed", G_CALLBACK (on_changed), self,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
}

FlgExportDialog *
flg_export_dialog_new (GtkWindow *parent, FlgDocument *document, GSettings *settings,
                       FlgExport *screen)
{
  FlgExportDialog *self = g_object_new (FLG_TYPE_EXPORT_DIALOG, "transient-for", parent, NULL);
  const FlgImageOptions *options = screen->options;

  gtk_window_set_default_size (
      GTK_WINDOW (self),
      CLAMP (gtk_widget_get_width (GTK_WIDGET (parent)) - PARENT_MARGIN, 1, MAX_WIDTH),
      CLAMP (gtk_widget_get_height (GTK_WIDGET (parent)) - PARENT_MARGIN, 1, MAX_HEIGHT));
  self->document = g_object_ref (document);
  g_signal_connect_object (document, "written", G_CALLBACK (on_written), self, G_CONNECT_SWAPPED);
  bind_settings (self, settings);
  list_pictures (self, screen->tree);
  gtk_drop_down_set_selected (self->part, flg_export_suggest_part (screen));
  gtk_drop_down_set_selected (self->labels, options->labels);
  gtk_spin_button_set_value (self->rows, options->rows);
  gtk_check_button_set_active (self->close_gaps, flg_export_is_sparse (screen));
  gtk_editable_set_text (self->heading, screen->input_name);
  gtk_editable_set_text (self->match, options->match != NULL ? options->match : "");
  gtk_window_set_focus (GTK_WINDOW (self), self->save_button);

  self->has_gaps = flg_caption_measure_gaps (screen->tree) > 0;
  self->screen = screen;
  on_changed (self);
  return self;
}

static void
flg_export_dialog_dispose (GObject *object)
{
  FlgExportDialog *self = FLG_EXPORT_DIALOG (object);

  g_clear_object (&self->output);
  g_clear_object (&self->document);
  flg_job_cancel (&self->copy_job);
  g_clear_pointer (&self->screen, flg_export_free);

  G_OBJECT_CLASS (flg_export_dialog_parent_class)->dispose (object);

  g_clear_object (&self->settings);
}

static void
flg_export_dialog_class_init (FlgExportDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = flg_export_dialog_dispose;

  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
  gtk_widget_class_install_action (widget_class, "export.save", NULL, on_save);
  for (guint i = 0; i < G_N_ELEMENTS (copies); i++)
    {
      gtk_widget_class_install_action (widget_class, copies[i].name, NULL, on_copy);
      gtk_widget_class_add_binding_action (widget_class, copies[i].key,
                                           GDK_CONTROL_MASK | GDK_SHIFT_MASK, copies[i].name, NULL);
    }

  g_type_ensure (FLG_TYPE_EXPORT_PREVIEW);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/flameglass/Flameglass/flg-export-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, FlgExportDialog, axis);
  gtk_widget_class_bind_template_child (widget_class, FlgExportDialog, close_gaps);
  gtk_widget_class_bind_template_child (widget_class, FlgExportDialog, format);
  gtk_widget_class_bind_template_child (widget_class, FlgExportDialog, graph_checks);
  gtk_widget_class_bind_template_child (widget_class, FlgExportDialog, heading);
  gtk_widget_class_bind_template_child (widget_class, FlgExportDialog, labels);
  gtk_widget_class_bind_template_child (widget_class, FlgExportDialog, legend);
  gtk_widget_class_bind_template_child (widget_class, FlgExportDialog, match);
  gtk_widget_class_bind_template_child (widget_class, FlgExportDialog, part);
  gtk_widget_class_bind_template_child (widget_class, FlgExportDialog, picture);
  gtk_widget_class_bind_template_child (widget_class, FlgExportDialog, preview);
  gtk_widget_class_bind_template_child (widget_class, FlgExportDialog, rows);
  gtk_widget_class_bind_template_child (widget_class, FlgExportDialog, save_button);
  gtk_widget_class_bind_template_child (widget_class, FlgExportDialog, scale);
  gtk_widget_class_bind_template_child (widget_class, FlgExportDialog, size);
  gtk_widget_class_bind_template_child (widget_class, FlgExportDialog, sort);
  gtk_widget_class_bind_template_child (widget_class, FlgExportDialog, theme);
  gtk_widget_class_bind_template_child (widget_class, FlgExportDialog, toasts);
  gtk_widget_class_bind_template_child (widget_class, FlgExportDialog, transparent);
  gtk_widget_class_bind_template_child (widget_class, FlgExportDialog, width);
  gtk_widget_class_bind_template_callback (widget_class, on_changed);
}

static void
activate_default_on_enter (GtkSpinButton *button)
{
  gtk_text_set_activates_default (GTK_TEXT (gtk_editable_get_delegate (GTK_EDITABLE (button))),
                                  TRUE);
}

static void
flg_export_dialog_init (FlgExportDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  activate_default_on_enter (self->width);
  activate_default_on_enter (self->scale);
  activate_default_on_enter (self->rows);
  flg_compat_name_drop_down (self->picture);
  flg_compat_name_drop_down (self->part);
  flg_compat_name_drop_down (self->labels);
  flg_compat_name_drop_down (self->sort);
  flg_compat_name_drop_down (self->size);
  flg_compat_name_drop_down (self->theme);
  flg_compat_name_drop_down (self->format);
}
