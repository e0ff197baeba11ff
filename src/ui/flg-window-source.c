/* The ways from the selection to its source: the editor, and the page under the graph. */

#include "config.h"

#include <glib/gi18n.h>

#include "flg-editor.h"
#include "flg-source-request.h"
#include "flg-window-private.h"

static void
on_found (gpointer owner, gpointer input, gpointer path, const GError *search_error)
{
  FlgWindow *self = owner;
  const FlgPlace *place = &((FlgSourceRequest *) input)->place;
  g_autofree char *setting = g_settings_get_string (self->settings, "editor");
  const char *command = flg_editor_choose (setting);
  g_autoptr (GdkAppLaunchContext) context =
      gdk_display_get_app_launch_context (gtk_widget_get_display (GTK_WIDGET (self)));
  GtkWidget *page = gtk_stack_get_child_by_name (self->detail_pages, "source");
  g_autoptr (GError) error = NULL;

  if (path != NULL)
    {
      flg_editor_launch (command, path, place->line, G_APP_LAUNCH_CONTEXT (context), &error);
      flg_window_show_error (self, error != NULL ? error->message : NULL);
    }
  else if (place->file == NULL || page == NULL)
    flg_window_show_error (self, search_error->message);

  /* The page shows the line if no editor can, and offers to locate a file that is missing. */
  if (place->file != NULL && page != NULL && (path == NULL || error != NULL || command == NULL))
    flg_window_show_page (self, page);
}

static void
open_in_editor (FlgWindow *self, FlgSourceRequest *request)
{
  static const FlgJobKind kind = { flg_source_request_run, on_found, flg_source_request_free,
                                   g_free };

  flg_job_start (&self->editor_job, &kind, self, request);
}

void
flg_window_on_open_in_editor (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  FlgWindow *self = data;

  open_in_editor (self, flg_source_request_new (self->document, self->settings));
}

/* The editor need not wait for the selection, which may come only after a change of metric. */
void
flg_window_on_edit_finding (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  FlgWindow *self = data;
  const FlgFindings *findings = flg_document_get_findings (self->document);
  guint index = g_variant_get_uint32 (parameter);
  FlgSourceRequest *request;

  if (findings == NULL || index >= findings->list->len)
    return;

  request = flg_source_request_new (self->document, self->settings);
  request->frame = flg_findings_get (findings, index)->line;
  request->level = flg_findings_get (findings, index)->line_level;
  open_in_editor (self, request);
  flg_document_show_finding (self->document, index);
}
