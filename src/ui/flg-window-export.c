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
  export->input_name = flg_window_dup_file_name (export->input);
  export->stem = flg_window_suggest_name (self, "");
  if (export->tree->profile->base != NULL)
    g_set_object (&export->base, self->base);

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

static void
on_export (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  FlgExportDialog *dialog =
      flg_export_dialog_new (self, FLG_WINDOW (self)->settings, capture_screen (self));

  g_signal_connect_object (dialog, "saved", G_CALLBACK (flg_window_show_toast), self,
                           G_CONNECT_SWAPPED);
  gtk_window_present (GTK_WINDOW (dialog));
}

static void
on_export_to (GSimpleAction *action, GVariant *path, gpointer self)
{
  FlgExport *export = capture_screen (self);

  export->output = g_file_new_for_commandline_arg (g_variant_get_string (path, NULL));
  flg_export_start (export, FLG_EXPORT_SAVE, &FLG_WINDOW (self)->export_job, self, on_done);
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

static void
on_copy_image (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  copy (self, FLG_EXPORT_COPY_IMAGE);
}

static void
on_copy_table (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  copy (self, FLG_EXPORT_COPY_TABLE);
}

void
flg_window_init_export (FlgWindow *self)
{
  static const GActionEntry entries[] = {
    { "export", on_export },
    { "export-to", on_export_to, "s" },
    { "copy-image", on_copy_image },
    { "copy-table", on_copy_table },
  };

  flg_window_add_profile_actions (self, entries, G_N_ELEMENTS (entries));
}
