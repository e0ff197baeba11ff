/* How pictures go out. */

#include "config.h"

#include "flg-export-dialog.h"
#include "flg-pattern.h"
#include "flg-window-private.h"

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

  gtk_window_present (GTK_WINDOW (
      flg_export_dialog_new (data, self->document, self->settings, capture_screen (self))));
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

  flg_export_configure (export, self->settings, flg_export_suggest_part (export),
                        flg_export_is_sparse (export));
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
