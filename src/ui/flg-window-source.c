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
  g_autoptr (GdkAppLaunchContext) context =
      gdk_display_get_app_launch_context (gtk_widget_get_display (GTK_WIDGET (self)));
  GtkWidget *page = gtk_stack_get_child_by_name (self->detail_pages, "source");
  g_autoptr (GError) error = NULL;

  if (path != NULL)
    {
      flg_editor_launch (flg_editor_choose (setting), path, place->line,
                         G_APP_LAUNCH_CONTEXT (context), &error);
      flg_window_show_error (self, error != NULL ? error->message : NULL);
    }
  else if (place->file != NULL && page != NULL)
    {
      /* The page says what is missing, and offers to locate it. */
      gtk_widget_set_visible (self->details, TRUE);
      gtk_stack_set_visible_child (self->detail_pages, page);
    }
  else
    flg_window_show_error (self, search_error->message);
}

void
flg_window_on_open_in_editor (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  static const FlgJobKind kind = { flg_source_request_run, on_found, flg_source_request_free,
                                   g_free };
  FlgWindow *self = data;

  flg_job_start (&self->editor_job, &kind, self,
                 flg_source_request_new (self->document, self->settings));
}
