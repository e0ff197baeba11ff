/* How exports go out, and the way to the file afterwards. */

#include "config.h"

#include <glib/gi18n.h>

#include "flg-callout-group.h"
#include "flg-compat.h"
#include "flg-export-dialog.h"
#include "flg-pattern.h"
#include "flg-window-private.h"

#define FILE_TOAST_SECONDS 10

/* The histogram is of the selected method, or else of what the search finds. */
static char *
choose_match (FlgWindow *self, const char *search)
{
  const FlgSelection *selection = flg_document_get_selection (self->document);

  if (selection->frame == FLG_NONE)
    return g_strdup (search);
  return flg_pattern_for_frame (flg_document_get_tree (self->document)->profile, selection->frame,
                                MAX (selection->level, FLG_LEVEL_METHOD));
}

static FlgExport *
capture_screen (FlgWindow *self)
{
  FlgExport *export = g_new0 (FlgExport, 1);

  export->tree = g_object_ref (flg_document_get_tree (self->document));
  export->input = g_object_ref (flg_document_get_file (self->document));
  export->input_name = flg_file_dup_name (export->input);
  export->stem = flg_window_suggest_name (self, "");
  g_set_object (&export->base, flg_document_get_base (self->document));
  export->exporter = flg_exporters;

  export->options = flg_flame_graph_dup_image_options (self->graph);
  g_object_get (self->search_bar, "pattern", &export->options->highlight, NULL);
  if (export->options->highlight != NULL && !flg_pattern_check (export->options->highlight, NULL))
    g_clear_pointer (&export->options->highlight, g_free);
  export->options->match = choose_match (self, export->options->highlight);
  return export;
}

static void
on_done (gpointer self, const char *message, const GError *error)
{
  flg_window_show_error (self, error != NULL ? error->message : NULL);
  if (message != NULL)
    flg_window_show_toast (self, message);
}

void
flg_window_on_export (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  FlgWindow *self = data;

  gtk_window_present (GTK_WINDOW (flg_export_dialog_new (data, self->document, self->settings,
                                                         capture_screen (self), self->callouts)));
}

void
flg_window_on_export_to (GSimpleAction *action, GVariant *path, gpointer self)
{
  g_autoptr (GFile) file = g_file_new_for_commandline_arg (g_variant_get_string (path, NULL));

  flg_export_save (capture_screen (self), FLG_WINDOW (self)->document, file);
}

/* What the dialog would show at first. */
static void
copy (FlgWindow *self, FlgExportAction action)
{
  FlgExport *export = capture_screen (self);

  if (action == FLG_EXPORT_COPY_IMAGE)
    export->options->picture = flg_export_suggest_picture (export);
  flg_callout_entries_apply (self->callouts, export->options);
  flg_export_configure (export, self->settings, flg_export_suggest_part (export), FALSE);
  flg_export_start (export, action, &self->copy_job, GTK_WIDGET (self), on_done);
}

void
flg_window_on_copy_image (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  copy (self, FLG_EXPORT_COPY_IMAGE);
}

void
flg_window_on_copy_table (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  copy (self, FLG_EXPORT_COPY_TABLE);
}

static void
on_launch_failed (GtkWindow *self, const char *message)
{
  flg_window_show_error (FLG_WINDOW (self), message);
}

void
flg_window_on_launch (GSimpleAction *action, GVariant *uri, gpointer self)
{
  g_autoptr (GFile) file = g_file_new_for_uri (g_variant_get_string (uri, NULL));

  flg_compat_launch (self, file, FALSE, on_launch_failed);
}

void
flg_window_on_show_in_files (GSimpleAction *action, GVariant *uri, gpointer self)
{
  g_autoptr (GFile) file = g_file_new_for_uri (g_variant_get_string (uri, NULL));

  flg_compat_launch (self, file, TRUE, on_launch_failed);
}

static GtkWidget *
create_file_button (const char *label, const char *name, const char *action, const char *uri)
{
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "label", label, "name", name, "valign",
                                    GTK_ALIGN_CENTER, "focus-on-click", FALSE, NULL);

  gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "s", uri);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (button), action);
  return button;
}

/* A toast has room for one button, so both are part of its title. */
void
flg_window_announce_file (FlgWindow *self, GFile *file)
{
  g_autofree char *name = flg_file_dup_name (file);
  g_autofree char *uri = g_file_get_uri (file);
  g_autofree char *text = g_strdup_printf (
      flg_exporter_find_by_suffix (name, FLG_EXPORTER_PROFILE) != NULL ? _ ("Saved “%s”")
                                                                       : _ ("Exported “%s”"),
      name);
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", text, "ellipsize",
                                   PANGO_ELLIPSIZE_MIDDLE, "margin-end", 6, NULL);
  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6));
  AdwToast *toast =
      g_object_new (ADW_TYPE_TOAST, "custom-title", box, "timeout", FILE_TOAST_SECONDS, NULL);

  gtk_widget_add_css_class (label, "heading");
  gtk_box_append (box, label);
  gtk_box_append (box, create_file_button (_ ("Open"), "launch_button", "win.launch", uri));
  gtk_box_append (
      box, create_file_button (_ ("Show in Files"), "files_button", "win.show-in-files", uri));

  /* Toasts queue, and an earlier one would go on offering the earlier file. */
  if (self->file_toast != NULL)
    adw_toast_dismiss (self->file_toast);
  g_set_weak_pointer (&self->file_toast, toast);
  adw_toast_overlay_add_toast (self->toasts, toast);
}
