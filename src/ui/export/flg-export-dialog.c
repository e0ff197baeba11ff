#include "config.h"

#include "flg-export-dialog.h"

#include <glib/gi18n.h>

#include "flg-callout-group.h"
#include "flg-caption.h"
#include "flg-compat.h"
#include "flg-export-preview.h"
#include "flg-format-row.h"
#include "flg-picture.h"
#include "flg-settings.h"

/* The dialog leaves this much of its parent in view, up to a size that shows a blog column whole.
 */
#define PARENT_MARGIN 40
#define MAX_WIDTH 1200
#define MAX_HEIGHT 760

/* The rows lie beside the preview, or under it in a dialog too narrow for both. */
#define ROWS_WIDTH 370
#define NARROW_WIDTH 760
#define NARROW_ROWS_HEIGHT 290

struct _FlgExportDialog
{
  AdwWindow parent_instance;

  AdwToastOverlay *toasts;
  FlgExportPreview *preview;
  GtkWidget *save_button;
  GtkPaned *panes;
  GtkSliceListModel *sorts;
  AdwComboRow *format, *picture, *contents, *part, *labels, *sort, *size, *theme;
  GtkSpinButton *width, *scale, *rows;
  GtkEditable *heading, *subtitle, *match;
  GtkSwitch *close_gaps, *transparent, *legend, *axis;
  GtkWidget *headings, *graph_group, *look_group;
  FlgCalloutGroup *callout_group;

  GSettings *settings;
  FlgExport *screen;
  GPtrArray *callouts;
  const char *usual_title;                        /* what stands for the picture's own */
  FlgImagePicture pictures[FLG_N_IMAGE_PICTURES]; /* the choices of @picture */
  gboolean is_filled;                             /* the controls can be read */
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

  export->exporter = flg_format_row_get_exporter (self->format);
  export->is_view = adw_combo_row_get_selected (self->contents) != 0;
  options->picture = self->pictures[adw_combo_row_get_selected (self->picture)];
  options->labels = adw_combo_row_get_selected (self->labels);
  options->sort = adw_combo_row_get_selected (self->sort);
  options->rows = gtk_spin_button_get_value_as_int (self->rows);
  replace_text (&options->title, gtk_editable_get_text (self->heading), self->usual_title);
  replace_text (&options->subtitle, gtk_editable_get_text (self->subtitle), "");
  flg_callout_entries_apply (self->callouts, options);
  replace_text (&options->match, gtk_editable_get_text (self->match), "");
  flg_export_configure (export, self->settings, adw_combo_row_get_selected (self->part),
                        gtk_switch_get_active (self->close_gaps));
  return export;
}

/* Returns @is_shown. */
static gboolean
show_row (gpointer control, gboolean is_shown)
{
  gtk_widget_set_visible (gtk_widget_get_ancestor (control, GTK_TYPE_LIST_BOX_ROW), is_shown);
  return is_shown;
}

static void
show_rows_that_apply (FlgExportDialog *self, const FlgExport *export)
{
  const char *size = size_names[adw_combo_row_get_selected (self->size)];
  gboolean has_graph_rows, has_look_rows;

  show_row (self->picture, flg_export_takes (export, "--picture"));
  show_row (self->contents, (export->exporter->flags & FLG_EXPORTER_HOLDS_ALL) != 0);
  show_row (self->part, flg_export_takes (export, "--zoom"));
  show_row (self->sort, flg_export_takes (export, "--sort"));
  show_row (self->rows, flg_export_takes (export, "--rows"));
  show_row (self->match, flg_export_takes (export, "--match"));

  show_row (self->subtitle, flg_export_takes (export, "--subtitle"));
  gtk_widget_set_visible (self->headings, flg_export_takes (export, "--title"));
  gtk_widget_set_visible (GTK_WIDGET (self->callout_group), flg_export_takes (export, "--callout"));

  has_graph_rows = show_row (self->labels, flg_export_takes (export, "--labels"));
  has_graph_rows |= show_row (self->legend, flg_export_takes (export, "--no-legend"));
  has_graph_rows |= show_row (self->axis, flg_export_takes (export, "--no-axis"));
  show_row (self->close_gaps, self->has_gaps && flg_export_can_close_gaps (export));
  gtk_widget_set_visible (self->graph_group, has_graph_rows);

  has_look_rows = show_row (self->size, flg_export_takes (export, "--width"));
  show_row (self->width, has_look_rows && g_strcmp0 (size, "custom") == 0);
  has_look_rows |= show_row (self->scale, flg_export_takes (export, "--scale"));
  has_look_rows |= show_row (self->theme, flg_export_takes (export, "--theme"));
  has_look_rows |= show_row (self->transparent, flg_export_takes (export, "--transparent"));
  gtk_widget_set_visible (self->look_group, has_look_rows);
}

static void
on_changed (FlgExportDialog *self)
{
  FlgExport *export;
  gboolean has_picture;

  if (!self->is_filled)
    return;

  export = gather (self);
  has_picture = flg_export_takes (export, "--picture");
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "export.copy-image", has_picture);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "export.copy-description", has_picture);
  show_rows_that_apply (self, export);
  flg_export_preview_show (self->preview, export);
}

/* Before and after is headed by its change, and ranks only by self or total weight. */
static void
on_picture_changed (FlgExportDialog *self)
{
  gboolean is_pair, is_edited;

  if (!self->is_filled)
    return;

  is_pair = self->pictures[adw_combo_row_get_selected (self->picture)] == FLG_IMAGE_BEFORE_AFTER;
  is_edited = !g_str_equal (gtk_editable_get_text (self->heading), self->usual_title);
  self->usual_title = is_pair ? "" : self->screen->input_name;

  self->is_filled = FALSE;
  if (!is_edited)
    gtk_editable_set_text (self->heading, self->usual_title);
  gtk_slice_list_model_set_size (self->sorts, is_pair ? FLG_COLUMN_TOTAL + 1 : G_MAXINT);
  self->is_filled = TRUE;
  on_changed (self);
}

static gboolean
offers_picture (FlgExportDialog *self, FlgImagePicture picture)
{
  const FlgExporter *exporter = flg_format_row_get_exporter (self->format);
  const FlgFindings *findings = flg_document_get_findings (self->document);

  if (!exporter->takes ("--picture"))
    return picture == FLG_IMAGE_GRAPH;
  if (exporter->kind == FLG_EXPORTER_MARKDOWN && !flg_picture_check_markdown (picture, NULL))
    return FALSE;
  if (picture == FLG_IMAGE_FINDINGS && findings != NULL && findings->list->len == 0)
    return FALSE;
  return flg_picture_applies (picture, self->screen->tree);
}

/* The suggested picture comes first. @wanted is chosen if the format has it. */
static void
list_pictures (FlgExportDialog *self, FlgImagePicture wanted)
{
  FlgImagePicture first = flg_export_suggest_picture (self->screen);
  g_autoptr (GtkStringList) choices = gtk_string_list_new (NULL);
  guint n_choices = 0, chosen = 0;

  if (offers_picture (self, first))
    self->pictures[n_choices++] = first;
  for (FlgImagePicture picture = 0; picture < FLG_N_IMAGE_PICTURES; picture++)
    if (picture != first && offers_picture (self, picture))
      self->pictures[n_choices++] = picture;

  for (guint i = 0; i < n_choices; i++)
    {
      gtk_string_list_append (choices, flg_picture_get_title (self->pictures[i]));
      if (self->pictures[i] == wanted)
        chosen = i;
    }

  self->is_filled = FALSE;
  adw_combo_row_set_model (self->picture, G_LIST_MODEL (choices));
  adw_combo_row_set_selected (self->picture, chosen);
  self->is_filled = TRUE;
  on_picture_changed (self);
}

/* A picture that was merely the first of its list gives way to the first of the new one. */
static void
on_format_changed (FlgExportDialog *self)
{
  guint chosen = adw_combo_row_get_selected (self->picture);

  if (self->is_filled)
    list_pictures (self, chosen > 0 ? self->pictures[chosen] : FLG_N_IMAGE_PICTURES);
}

static void
arrange_panes (FlgExportDialog *self)
{
  int width, height;
  GtkOrientation orientation;

  gtk_window_get_default_size (GTK_WINDOW (self), &width, &height);
  orientation = width < NARROW_WIDTH ? GTK_ORIENTATION_VERTICAL : GTK_ORIENTATION_HORIZONTAL;
  gtk_orientable_set_orientation (GTK_ORIENTABLE (self->panes), orientation);
  gtk_widget_set_size_request (gtk_paned_get_end_child (self->panes),
                               width < NARROW_WIDTH ? -1 : ROWS_WIDTH,
                               width < NARROW_WIDTH ? MIN (NARROW_ROWS_HEIGHT, height / 2) : -1);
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
show_failure (FlgExportDialog *self, const char *message)
{
  show_outcome (self, message, NULL);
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

  flg_compat_choose_file (GTK_WINDOW (widget), _ ("Export As"), folder, file_name, save_to);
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

static void
bind_settings (FlgExportDialog *self, GSettings *settings)
{
  self->settings = g_object_ref (settings);
  flg_settings_bind_choice (settings, "export-size", self->size, size_names);
  flg_settings_bind_choice (settings, "export-theme", self->theme, theme_names);
  flg_format_row_fill (self->format, settings);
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
                       FlgExport *screen, GPtrArray *callouts)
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
  flg_callout_group_fill (self->callout_group, callouts, document);
  adw_combo_row_set_selected (self->part, flg_export_suggest_part (screen));
  adw_combo_row_set_selected (self->labels, options->labels);
  gtk_spin_button_set_value (self->rows, options->rows);
  gtk_editable_set_text (self->match, options->match != NULL ? options->match : "");
  gtk_window_set_focus (GTK_WINDOW (self), self->save_button);

  self->has_gaps = flg_caption_measure_gaps (screen->tree) > 0;
  self->screen = screen;
  self->callouts = g_ptr_array_ref (callouts);
  list_pictures (self, flg_export_suggest_picture (screen));
  return self;
}

static void
flg_export_dialog_dispose (GObject *object)
{
  FlgExportDialog *self = FLG_EXPORT_DIALOG (object);

  self->is_filled = FALSE;
  g_clear_pointer (&self->callouts, g_ptr_array_unref);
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

  g_type_ensure (FLG_TYPE_CALLOUT_GROUP);
  g_type_ensure (FLG_TYPE_EXPORT_PREVIEW);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/flameglass/Flameglass/flg-export-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, FlgExportDialog, axis);
  gtk_widget_class_bind_template_child (widget_class, FlgExportDialog, callout_group);
  gtk_widget_class_bind_template_child (widget_class, FlgExportDialog, close_gaps);
  gtk_widget_class_bind_template_child (widget_class, FlgExportDialog, contents);
  gtk_widget_class_bind_template_child (widget_class, FlgExportDialog, format);
  gtk_widget_class_bind_template_child (widget_class, FlgExportDialog, graph_group);
  gtk_widget_class_bind_template_child (widget_class, FlgExportDialog, heading);
  gtk_widget_class_bind_template_child (widget_class, FlgExportDialog, headings);
  gtk_widget_class_bind_template_child (widget_class, FlgExportDialog, labels);
  gtk_widget_class_bind_template_child (widget_class, FlgExportDialog, legend);
  gtk_widget_class_bind_template_child (widget_class, FlgExportDialog, look_group);
  gtk_widget_class_bind_template_child (widget_class, FlgExportDialog, match);
  gtk_widget_class_bind_template_child (widget_class, FlgExportDialog, panes);
  gtk_widget_class_bind_template_child (widget_class, FlgExportDialog, part);
  gtk_widget_class_bind_template_child (widget_class, FlgExportDialog, picture);
  gtk_widget_class_bind_template_child (widget_class, FlgExportDialog, preview);
  gtk_widget_class_bind_template_child (widget_class, FlgExportDialog, rows);
  gtk_widget_class_bind_template_child (widget_class, FlgExportDialog, save_button);
  gtk_widget_class_bind_template_child (widget_class, FlgExportDialog, scale);
  gtk_widget_class_bind_template_child (widget_class, FlgExportDialog, size);
  gtk_widget_class_bind_template_child (widget_class, FlgExportDialog, sort);
  gtk_widget_class_bind_template_child (widget_class, FlgExportDialog, sorts);
  gtk_widget_class_bind_template_child (widget_class, FlgExportDialog, subtitle);
  gtk_widget_class_bind_template_child (widget_class, FlgExportDialog, theme);
  gtk_widget_class_bind_template_child (widget_class, FlgExportDialog, toasts);
  gtk_widget_class_bind_template_child (widget_class, FlgExportDialog, transparent);
  gtk_widget_class_bind_template_child (widget_class, FlgExportDialog, width);
  gtk_widget_class_bind_template_callback (widget_class, arrange_panes);
  gtk_widget_class_bind_template_callback (widget_class, on_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_format_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_picture_changed);
  gtk_widget_class_bind_template_callback (widget_class, show_failure);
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
  self->usual_title = "";
  gtk_widget_init_template (GTK_WIDGET (self));
  activate_default_on_enter (self->width);
  activate_default_on_enter (self->scale);
  activate_default_on_enter (self->rows);
}
